package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A special is a Go function as an IR function, for arguments of one signature.
// Each of the caller's variables that they point into is a Ref parameter, and
// each plain leaf a value parameter.
type special struct {
	fn     *ir.Func // nil if it has to be inlined
	result value    // the result's alternatives; its leaves are placeholders
	refs   []*origin
}

// walkAlts calls visit on every alternative within the values.
func (l *lowerer) walkAlts(values []value, visit func(alt)) {
	l.spend(len(values))
	for _, v := range values {
		l.walkAlts(v.members, visit)
		for _, a := range v.alts {
			visit(a)
			l.walkAlts(a.parts, visit)
		}
	}
}

// localsOf returns the local variable of each pointer and slice within the
// values. It fails if one holds references, because a callee could add alternatives to it.
func (l *lowerer) localsOf(values []value) (locals []*ir.Var, ok bool) {
	ok = true
	l.walkAlts(values, func(a alt) {
		if o := l.originOf(a.head); o != nil && !o.global {
			locals, ok = append(locals, a.root().v), ok && a.root().cell == nil
		}
	})
	return locals, ok
}

// signature sums up all that is known about values at compile time, but for which variables refs are.
func (l *lowerer) signature(values []value, refs []*ir.Var) string {
	var s strings.Builder
	var write func([]value)
	write = func(values []value) {
		l.spend(len(values))
		for _, v := range values {
			s.WriteByte('(')
			write(v.members)
			for _, a := range v.alts {
				if i := slices.Index(refs, a.root().v); i < 0 {
					s.WriteString(strconv.Itoa(a.id))
				} else {
					fmt.Fprintf(&s, "ref%d %p", i, refs[i].Type)
					for h := a.head; h.parent != nil; h = h.parent {
						fmt.Fprint(&s, h.kind, h.step, " ")
					}
				}
				write(a.parts)
			}
			s.WriteByte(')')
		}
	}
	write(values)
	return s.String()
}

// A translation rebuilds values for the other side of a call.
type translation struct {
	leaf func(x *ir.Instr, name string) *ir.Instr
	head func(*head) *head
}

// apply rebuilds v, of type t, visiting its leaves in a fixed order.
func (l *lowerer) apply(tr translation, v value, t types.Type, name string) value {
	l.spend(1)
	out := value{members: slices.Clone(v.members), alts: slices.Clone(v.alts)}
	switch {
	case len(v.alts) > 1:
		out.ir = tr.leaf(v.ir, join(name, "kind"))
	case v.ir != nil:
		out.ir = tr.leaf(v.ir, name)
	}
	for i, m := range v.members {
		out.members[i] = l.apply(tr, m, memberType(t, i), join(name, memberName(t, i)))
	}
	for i, a := range v.alts {
		out.alts[i].parts = slices.Clone(a.parts)
		if tr.head != nil {
			out.alts[i].head = tr.head(a.head)
		}
		for j, part := range a.parts {
			out.alts[i].parts[j] = l.apply(tr, part, a.types[j], join(name, partName(a.head, j)))
		}
	}
	return out
}

// leaves returns the plain leaves of v, in apply's order.
func (l *lowerer) leaves(v value, t types.Type) (list []*ir.Instr, names []string) {
	l.apply(translation{leaf: func(x *ir.Instr, name string) *ir.Instr {
		list, names = append(list, x), append(names, name)
		return x
	}}, v, t, "")
	return list, names
}

// callSpecialized calls h's function as an IR function, if it can be one.
func (l *lowerer) callSpecialized(h *head, args []value) (value, bool) {
	locals, ok := l.localsOf(args)
	if !ok || l.choosesLocal(args) {
		return value{}, false
	}
	// A callee that can see only one member of a variable gets a copy of that, and so serves for any variable.
	args = slices.Clone(args)
	copies := map[*ir.Var]value{}
	for i, arg := range args {
		if len(arg.alts) != 1 || arg.alts[0].kind != pointerHead || arg.alts[0].parent == nil {
			continue
		}
		root := arg.alts[0].root().v
		if j := slices.Index(locals, root); j >= 0 && !slices.Contains(locals[j+1:], root) {
			t := elemType(h.fn.Params[i].Type())
			args[i] = l.spill(l.load(arg, t), t)
			locals[j], copies[args[i].alts[0].v] = args[i].alts[0].v, arg
		}
	}
	var refs []*ir.Var
	for _, v := range locals {
		if !slices.Contains(refs, v) {
			refs = append(refs, v)
		}
	}
	sp := l.special(h, args, refs)
	if sp.fn == nil {
		return value{}, false
	}

	call := &ir.Instr{Op: ir.OpCall, Callee: sp.fn, Type: sp.fn.Result}
	l.passArgs(h, args, refs, func(x *ir.Instr, _ string) *ir.Instr {
		call.Args = append(call.Args, x)
		return x
	})
	l.b.Append(call)
	for i, v := range refs {
		l.origins[v].written = l.origins[v].written || sp.refs[i].written
		if p, copied := copies[v]; copied && sp.refs[i].written {
			l.eachTarget(p, func(a alt) {
				root, path := l.place(a)
				l.mayWrite(a.head)
				l.storeAt(root, path, l.b.Load(v))
			})
		}
	}
	return l.unpackResult(sp, call, resultType(h.fn.Signature)), true
}

// choosesLocal reports whether a tag in the values stands for a local variable. It would mean nothing to a callee.
func (l *lowerer) choosesLocal(values []value) bool {
	return slices.ContainsFunc(values, func(v value) bool {
		return l.choosesLocal(v.members) || slices.ContainsFunc(v.alts, func(a alt) bool {
			o := l.originOf(a.head)
			return len(v.alts) > 1 && o != nil && !o.global || l.choosesLocal(a.parts)
		})
	})
}

// passArgs runs through a call's IR arguments in order. pass gets each leaf, and
// each of refs where it is first pointed to; the arguments are rebuilt from what it returns.
func (l *lowerer) passArgs(h *head, args []value, refs []*ir.Var, pass func(x *ir.Instr, name string) *ir.Instr) []value {
	roots := map[*ir.Var]*head{}
	var name string
	var reroot func(*head) *head
	reroot = func(old *head) *head {
		switch {
		case !slices.Contains(refs, old.root().v):
			return old
		case old.parent != nil:
			key := old.headKey
			key.parent = reroot(old.parent)
			return l.head(key, old.types...)
		case roots[old.v] == nil:
			roots[old.v] = l.varHead(pass(old.v.Ref(), name).Var)
		}
		return roots[old.v]
	}
	out := make([]value, len(args))
	for i, p := range h.fn.Params {
		name = p.Name()
		out[i] = l.apply(translation{pass, reroot}, args[i], p.Type(), name)
	}
	return out
}

// special returns the IR function for h's function and arguments like args, building it if need be.
func (l *lowerer) special(h *head, args []value, refs []*ir.Var) (sp *special) {
	key := strconv.Itoa(h.id) + strconv.FormatBool(l.heap != nil) + l.signature(args, refs)
	if sp = l.specials[key]; sp != nil {
		return sp
	}
	sp = &special{}
	saved := l.state
	defer func() {
		r := recover()
		stop, abandoned := r.(inlining)
		if r != nil && !abandoned {
			panic(r) // with the state as it is, which says where a fault was
		}
		l.state, l.specials[key] = saved, sp
		if stop.allCallers && l.unit.kind == calleeUnit {
			panic(r)
		}
	}()

	fn := &ir.Func{Name: localName(h.fn, "_"), Pos: h.fn.Pos()}
	for _, t := range h.fn.TypeArgs() {
		fn.Name = join(fn.Name, shortName(t))
	}
	params := l.passArgs(h, args, refs, func(x *ir.Instr, name string) *ir.Instr {
		param := &ir.Instr{Op: ir.OpParam, Type: x.Type, Name: name}
		if x.Op == ir.OpRef {
			param = (&ir.Var{Name: name, Type: x.Var.Type, Space: ir.Ref}).Ref()
			l.origins[param.Var] = l.newOrigin(name)
			sp.refs = append(sp.refs, l.origins[param.Var])
		}
		fn.Params = append(fn.Params, param)
		return param
	})
	t := resultType(h.fn.Signature)
	leave := func(v value) {
		sp.result = v
		l.returnLeaves(fn, v, t)
	}
	l.build(fn, calleeUnit, func(a *activation) {
		if fn.Result = nil; l.isPlainResult(t) {
			l.enter(h, a, params, leave)
			return
		}
		v := l.inline(h, a, params)
		if locals, _ := l.localsOf([]value{v}); len(locals) > 0 {
			l.mustBeInlined()
		}
		leave(v)
	})
	if l.isPlainResult(t) {
		leave(l.zero(t)) // in case it never returns, this gives the result its type
		fn.Body.Instrs = fn.Body.Instrs[:len(fn.Body.Instrs)-1]
	}
	sp.fn, l.m.Funcs = fn, append(l.m.Funcs, fn)
	return sp
}

func (l *lowerer) isPlainResult(t types.Type) bool {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return l.info(t).form == plain
	}
	for v := range tuple.Variables() {
		if l.info(v.Type()).form != plain {
			return false
		}
	}
	return true
}

// returnLeaves returns v's leaves from fn: none, the one, or a struct of them.
func (l *lowerer) returnLeaves(fn *ir.Func, v value, t types.Type) {
	leaves, names := l.leaves(v, t)
	if len(leaves) == 1 {
		fn.Result = leaves[0].Type
	} else if len(leaves) > 1 {
		if fn.Result == nil {
			fields := make([]ir.Field, len(leaves))
			for i, x := range leaves {
				if fields[i] = (ir.Field{Name: names[i], Type: x.Type}); names[i] == "" || names[i] == "_" {
					fields[i].Name = fmt.Sprint("r", i)
				}
			}
			fn.Result = ir.NewStruct(fn.Name+"_result", fields)
			fn.Result.Synthetic = true
		}
		leaves = []*ir.Instr{l.b.Construct(fn.Result, leaves...)}
	}
	l.b.Append(&ir.Instr{Op: ir.OpReturn, Args: leaves})
	l.epoch++
}

func (l *lowerer) unpackResult(sp *special, call *ir.Instr, t types.Type) value {
	i := -1
	return l.apply(translation{leaf: func(*ir.Instr, string) *ir.Instr {
		if i++; call.Type.Synthetic {
			return l.b.Extract(call, i)
		}
		return call
	}}, sp.result, t, "")
}
