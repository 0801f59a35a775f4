package mutation

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A context is a function, with as much as is kept of how it came to be called.
type context struct {
	fn    *ssa.Function
	root  *ssa.Function      // that unknown code has called
	init  *ssa.Function      // the initializer that is running, if any
	sites [4]ssa.Instruction // the innermost first; none in a root, which unknown code calls
}

// A frame holds the values of a function in one context.
type frame struct {
	*graph
	context
	caller  place // the first that was found
	values  map[ssa.Value]value
	results value
	made    map[ssa.Instruction]*object
}

// A place is an instruction in a frame.
type place struct {
	*frame
	instr ssa.Instruction
}

func (g *graph) frame(c context, caller place) *frame {
	if g.frameOf[c] == nil {
		f := &frame{graph: g, context: c, caller: caller, values: map[ssa.Value]value{}, results: value{}, made: map[ssa.Instruction]*object{}}
		g.frameOf[c], g.frames, g.changed = f, append(g.frames, f), true
	}
	return g.frameOf[c]
}

func (g *graph) addRoot(fn *ssa.Function) {
	c := context{fn: fn, root: fn}
	if _, ok := g.Inits[fn]; ok {
		c.init = fn
	}
	f := g.frame(c, place{})
	for _, p := range fn.Params {
		f.set(p, pointerTo(f.callers()))
	}
	for _, v := range fn.FreeVars {
		f.set(v, pointerTo(f.callers()))
	}
	for _, anon := range fn.AnonFuncs {
		g.addRoot(anon)
	}
}

// callers returns the memory of the code that calls f's function.
func (f *frame) callers() *object { return f.unknownFrom(origin{decl: f.fn.Pos()}) }

// isGeneric reports whether the types in f are not yet known.
func (f *frame) isGeneric() bool { return f.fn.TypeParams().Len() > len(f.fn.TypeArgs()) }

func (f *frame) get(v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Global:
		return pointerTo(f.global(v))
	case *ssa.Function:
		return pointerTo(intern(f.graph, f.funcs, v, object{kind: closure, fn: v, origin: origin{decl: v.Pos()}}))
	}
	return f.values[v]
}

func (f *frame) set(v ssa.Value, to value) {
	if _, isIterator := v.(*ssa.Range); len(to) == 0 || !isIterator && !f.hasPointers(v.Type()) {
		return
	}
	if f.values[v] == nil {
		f.values[v] = value{}
	}
	f.flow(f.values[v], to)
}

func (f *frame) run() {
	for _, b := range f.fn.Blocks {
		if f.caller.frame != nil {
			f.work += len(b.Instrs)
		}
		for _, instr := range b.Instrs {
			p := place{f, instr}
			result := p.step()
			if v, ok := instr.(ssa.Value); ok {
				f.set(v, result)
				if f.isGeneric() { // only its instances can be followed, and its callers have those
					p.leak(f.values[v], f.callers(), "is used by generic code")
				}
			}
		}
	}
	for i, v := range f.Inits[f.fn] {
		if v != nil {
			f.flow(f.global(v).contents, f.results.part(field(i)))
		}
	}
}

// allocate returns a pointer to the object that p makes, and adds to its contents.
func (p place) allocate(o object, contents value) value {
	o.init = p.init
	made := intern(p.graph, p.made, p.instr, o)
	p.flow(made.contents, contents)
	return pointerTo(made)
}

func (p place) store(addr, v value, how string) {
	if len(addr) > 0 {
		p.effects = append(p.effects, effect{place: p, value: addr, how: how})
	}
	for e := range addr {
		if e.to.kind == unknown {
			p.leak(v, e.to.object, "is stored where it cannot be followed")
		} else {
			p.flow(e.to.contents, v.within(e.to.path))
		}
	}
}

func (p place) leak(v value, to *object, how string) {
	if len(v) > 0 {
		p.expose(v, to)
		p.effects = append(p.effects, effect{p, v, how, to})
	}
}

// lose hands v to code that can never be followed, and returns what that may give back.
func (p place) lose(v value, how string) value {
	nowhere := p.unknownFrom(origin{})
	p.leak(v, nowhere, how)
	return pointerTo(nowhere)
}

// tuple returns a value that has vs as its fields.
func (f *frame) tuple(vs []ssa.Value) value {
	out := value{}
	for i, v := range vs {
		out.add(f.get(v).within(field(i)))
	}
	return out
}

// step applies an instruction, and returns its value.
func (p place) step() value {
	switch in := p.instr.(type) {
	case *ssa.Alloc:
		// Errors travel everywhere, and nothing can change the one that errors.New makes.
		if p.fn.Name() == "New" && p.fn.String() == "errors.New" {
			return p.allocate(object{kind: box}, nil)
		}
		return p.allocate(object{}, nil)
	case *ssa.MakeMap, *ssa.MakeChan:
		return p.allocate(object{}, nil)
	case *ssa.MakeSlice:
		return p.allocate(object{}, nil).offset("", in.Len == in.Cap)
	case *ssa.MakeInterface:
		return p.allocate(object{kind: box, typ: in.X.Type()}, p.get(in.X))
	case *ssa.MakeClosure:
		fn := in.Fn.(*ssa.Function)
		return p.allocate(object{kind: closure, fn: fn, origin: origin{decl: fn.Pos()}}, p.tuple(in.Bindings))

	case *ssa.FieldAddr:
		return p.get(in.X).offset(field(in.Field), false)
	case *ssa.IndexAddr:
		return p.get(in.X).offset("", false)
	case *ssa.Field:
		return p.get(in.X).part(field(in.Field))
	case *ssa.Extract:
		return p.get(in.Tuple).part(field(in.Index))
	case *ssa.Slice:
		return p.slice(in)
	case *ssa.TypeAssert:
		return withOK(p.assert(p.get(in.X), in.AssertedType), in.CommaOk)
	case *ssa.Convert:
		return p.convert(in.X, in.Type())
	case *ssa.MultiConvert:
		return p.convert(in.X, in.Type())
	case *ssa.Phi, *ssa.Index, *ssa.Range, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.SliceToArrayPointer:
		out := value{}
		for _, operand := range in.Operands(nil) {
			out.add(p.get(*operand))
		}
		return out

	case *ssa.UnOp:
		if in.Op == token.ARROW {
			return withOK(p.receive(in.X), in.CommaOk)
		} else if p.hasPointers(in.Type()) {
			return p.get(in.X).load()
		}
	case *ssa.Lookup:
		return withOK(p.get(in.X).load().part(mapElem), in.CommaOk)
	case *ssa.Next:
		return p.get(in.Iter).load()
	case *ssa.Store:
		p.store(p.get(in.Addr), p.get(in.Val), "is assigned to")
	case *ssa.MapUpdate:
		p.store(p.get(in.Map), p.tuple([]ssa.Value{nil, in.Key, in.Value}), "is assigned to")
	case *ssa.Send:
		p.store(p.get(in.Chan), p.get(in.X), "is sent to")
	case *ssa.Select:
		out, next := value{}, 2 // after the index and ok
		for _, s := range in.States {
			if s.Send != nil {
				p.store(p.get(s.Chan), p.get(s.Send), "is sent to")
			} else {
				out.add(p.receive(s.Chan).within(field(next)))
				next++
			}
		}
		return out

	case ssa.CallInstruction:
		return p.call(in.Common())
	case *ssa.Return:
		results := p.tuple(in.Results)
		if p.flow(p.results, results); p.caller.frame == nil && p.init == nil {
			p.leak(results, p.callers(), "is returned")
		}
	case *ssa.Panic:
		p.lose(p.get(in.X), "is passed to panic, and so to any recover,")
	}
	return nil
}

func withOK(v value, commaOK bool) value {
	if commaOK {
		return v.within(field(0))
	}
	return v
}

func (p place) receive(ch ssa.Value) value {
	p.store(p.get(ch), nil, "is received from")
	return p.get(ch).load()
}

func (p place) convert(x ssa.Value, to types.Type) value {
	unsafePointer := types.Typ[types.UnsafePointer]
	if x.Type().Underlying() == unsafePointer || to.Underlying() == unsafePointer {
		return p.lose(p.get(x), "is converted to an unsafe.Pointer")
	}
	if !p.hasPointers(x.Type()) && p.hasPointers(to) { // a string to a slice
		return p.allocate(object{}, nil)
	}
	return p.get(x)
}

// assert returns what the interface value v holds of type t.
func (p place) assert(v value, t types.Type) value {
	if types.IsInterface(t) {
		return v
	}
	out := value{}
	for e := range v {
		if e.to.typ == nil || p.isGeneric() || types.Identical(e.to.typ, t) {
			out.add(e.to.contents)
		}
	}
	return out
}

// slice works out whether the result has room, as appending to one that has none only reads it.
func (p place) slice(in *ssa.Slice) value {
	x := p.get(in.X)
	_, ofArray := in.X.Type().Underlying().(*types.Pointer)
	switch limit, isConst := in.Max.(*ssa.Const); {
	case isConst && limit.Int64() == 0:
		return nil
	case in.High == nil && !ofArray:
		return x
	}
	return x.offset("", in.High == nil || sameNumber(in.High, in.Max))
}

// sameNumber reports whether a and b are plainly equal, as in s[:len(s):len(s)].
func sameNumber(a, b ssa.Value) bool {
	switch a := a.(type) {
	case *ssa.Const:
		b, ok := b.(*ssa.Const)
		return ok && a.Int64() == b.Int64()
	case *ssa.Call:
		if b, ok := b.(*ssa.Call); ok && isLen(a) && isLen(b) {
			return a.Call.Args[0] == b.Call.Args[0]
		}
	}
	return a == b
}

func isLen(c *ssa.Call) bool {
	b, ok := c.Call.Value.(*ssa.Builtin)
	return ok && b.Name() == "len"
}
