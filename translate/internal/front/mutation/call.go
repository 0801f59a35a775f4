package mutation

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// call returns the results of a call.
func (p place) call(c *ssa.CallCommon) value {
	args := make([]value, len(c.Args))
	for i, arg := range c.Args {
		args[i] = p.get(arg)
	}
	if b, ok := c.Value.(*ssa.Builtin); ok {
		return p.builtin(b.Name(), c.Args, args)
	}
	var results value
	if c.IsInvoke() {
		results = p.invoke(p.get(c.Value), c.Method, args)
	} else {
		results = p.callValue(p.get(c.Value), args)
	}
	if c.Signature().Results().Len() == 1 {
		return results.part(field(0))
	}
	return results
}

// callValue and those below return the results as a tuple, even if there is one.
func (p place) callValue(fun value, args []value) value {
	out := value{}
	for e := range fun {
		switch e.to.kind {
		case closure:
			out.add(p.callFunc(e.to.fn, args, e.to.contents))
		case unknown:
			out.add(p.callUnknown(e.to.object, args, "is passed to a function that cannot be followed"))
		}
	}
	return out
}

func (p place) invoke(recv value, m *types.Func, args []value) value {
	out := value{}
	for e := range recv {
		if fn := p.method(e.to.typ, m.Pkg(), m.Name()); fn != nil {
			out.add(p.callFunc(fn, slices.Concat([]value{e.to.contents}, args), nil))
			continue
		}
		other := e.to.object
		if other.kind != unknown { // its type is a type parameter
			other = p.callers()
		}
		// The receiver may be of any type, so also of one whose method hands out a variable.
		for _, fn := range p.Funcs {
			if sig := fn.Signature; p.traced[fn.Pos()] && sig.Recv() != nil && fn.Object().Id() == m.Id() && (sig.RecvTypeParams() != nil || types.Identical(sig, m.Type())) {
				out.add(p.callFunc(fn, slices.Concat([]value{pointerTo(other)}, args), nil))
			}
		}
		if isReader(m) {
			out.add(p.read(m, args))
			continue
		}
		// The standard library, whose calls are not searched, may be what supplies one of its own interfaces.
		if p.Standard[m.Pkg()] && !other.origin.isCall && p.globals[other.origin.decl] == nil {
			p.lose(union(args), "is passed to "+describe(m))
		}
		out.add(p.callUnknown(other, args, "is passed to "+describe(m)))
	}
	return out
}

// method returns the method of a concrete type, or nil.
func (g *graph) method(t types.Type, pkg *types.Package, name string) *ssa.Function {
	if t == nil {
		return nil
	}
	if sel := g.Prog.MethodSets.MethodSet(t).Lookup(pkg, name); sel != nil {
		return g.Prog.MethodValue(sel)
	}
	return nil
}

func (p place) callUnknown(callee *object, args []value, how string) value {
	p.leak(union(args), callee, how)
	return pointerTo(callee)
}

func (p place) callFunc(fn *ssa.Function, args []value, captured value) value {
	site := origin{decl: p.fn.Pos(), call: p.instr.Pos(), isCall: true}
	obj, _ := fn.Object().(*types.Func)
	if results, ok := p.callOnce(fn, args, captured); ok {
		return results
	}
	switch {
	case obj != nil && obj.Name() == Unreadable:
		return p.lose(union(args), InUnreadable)
	case !p.entered[site] && !p.traced[fn.Pos()] && !isWrapper(fn):
		skipped := p.unknownFrom(site)
		skipped.fn = fn
		return p.callUnknown(skipped, append(slices.Clip(args), captured), "")
	case obj != nil && !isWrapper(fn) && isReader(obj):
		if fn.Signature.Recv() != nil {
			p.lose(args[0], "is passed to "+describe(obj))
			args = args[1:]
		}
		return p.read(obj, args)
	case obj != nil && p.Standard[obj.Pkg()] && isOpaque(obj):
		return p.lose(union(args), "is passed to "+describe(obj))
	case obj != nil && fn.Blocks == nil:
		p.src.AddBody(fn.Pos())
		return p.lose(union(args), "is passed to "+describe(obj)+", which has no body in Go that compiles,")
	}
	c := context{fn: fn, root: p.root, init: p.init}
	c.sites[0] = p.instr
	copy(c.sites[1:], p.sites[:])
	callee := p.graph.frame(c, p)
	for i, param := range fn.Params[:min(len(fn.Params), len(args))] {
		callee.set(param, args[i])
	}
	for i, v := range fn.FreeVars {
		callee.set(v, captured.part(field(i)))
	}
	return callee.results
}

// isWrapper reports whether go/ssa made fn to adapt a method, as for a method value or an embedded field.
func isWrapper(fn *ssa.Function) bool {
	kind, _, _ := strings.Cut(fn.Synthetic, " ")
	return kind == "wrapper" || kind == "bound" || kind == "thunk"
}

func packageOf(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if fn.Object() == nil {
		return nil
	}
	return fn.Object().Pkg()
}

func describe(fn *types.Func) string {
	if fn.Signature().Recv() != nil {
		return "the method " + fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}

func union(vs []value) value {
	out := value{}
	for _, v := range vs {
		out.add(v)
	}
	return out
}

func (p place) builtin(name string, operands []ssa.Value, args []value) value {
	switch name {
	case "len", "cap", "min", "max", "real", "imag", "complex", "print", "println", "Sizeof", "Alignof", "Offsetof":
		return nil
	case "ssa:wrapnilchk":
		return args[0]
	case "clear", "close", "delete":
		p.store(args[0], nil, "is changed by "+name)
		return nil
	case "copy":
		p.store(args[0], p.elements(operands[1]), "is changed by copy")
		return nil
	case "append":
		added := p.elements(operands[1])
		out, roomy := p.allocate(object{}, union([]value{p.elements(operands[0]), added})), value{}
		for e := range args[0] {
			if !e.to.full {
				roomy[e] = true
			}
			if !e.to.full || !isListed(operands[1]) {
				out[e] = true
			}
		}
		p.store(roomy, added, "is changed by append")
		return out
	case "panic", "recover":
		return p.lose(union(args), "is passed to panic, and so to any recover,")
	}
	return p.lose(union(args), "is passed to unsafe."+name)
}

// elements returns the pointers in the elements of a slice.
func (p place) elements(slice ssa.Value) value {
	if s, ok := slice.Type().Underlying().(*types.Slice); ok && !p.hasPointers(s.Elem()) {
		return nil
	}
	return p.get(slice).load()
}

// isListed reports whether the variadic argument v was written as one or more values.
func isListed(v ssa.Value) bool {
	if s, ok := v.(*ssa.Slice); ok {
		array, ok := s.X.(*ssa.Alloc)
		return ok && array.Comment == "varargs"
	}
	return false
}
