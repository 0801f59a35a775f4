package load

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// What a variable's interfaces and functions hold is not in its type. It comes from
// the initializer, which is reached, so these questions are put to the SSA form.

// dynamicTypes returns the types that the initializer of g, or what it calls,
// puts in interfaces, and all the functions that it may run or keep.
func (p *Program) dynamicTypes(g *ssa.Global) (dynamic []types.Type, funcs []*ssa.Function) {
	seen := map[*ssa.Function]bool{nil: true}
	add := func(v ssa.Value) {
		fn, _ := v.(*ssa.Function)
		if g, ok := v.(*ssa.Global); ok {
			fn, _ = p.Initializer(g)
		}
		if !seen[fn] {
			seen[fn], funcs = true, append(funcs, fn)
		}
	}
	add(g)
	for i := 0; i < len(funcs); i++ {
		for _, block := range funcs[i].Blocks {
			for _, instr := range block.Instrs {
				for _, operand := range instr.Operands(nil) {
					add(*operand)
				}
				box, ok := instr.(*ssa.MakeInterface)
				if !ok || slices.ContainsFunc(dynamic, func(t types.Type) bool { return types.Identical(t, box.X.Type()) }) {
					continue
				}
				dynamic = append(dynamic, box.X.Type())
				for method := range p.SSA.MethodSets.MethodSet(box.X.Type()).Methods() {
					add(p.SSA.MethodValue(method))
				}
			}
		}
	}
	return dynamic, funcs
}

// capturedWrite returns an instruction by which a closure that funcs make, and may keep, changes what it has captured.
func capturedWrite(funcs []*ssa.Function) ssa.Instruction {
	w := writeFinder{funcs, map[ssa.Value]bool{}}
	for _, fn := range funcs {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				closure, ok := instr.(*ssa.MakeClosure)
				if !ok || isOnlyCalled(closure) || closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield" {
					continue
				}
				for _, captured := range closure.Fn.(*ssa.Function).FreeVars {
					if write := w.through(captured); write != nil {
						return write
					}
				}
			}
		}
	}
	return nil
}

func isOnlyCalled(closure *ssa.MakeClosure) bool {
	return !slices.ContainsFunc(*closure.Referrers(), func(use ssa.Instruction) bool {
		if call, ok := use.(ssa.CallInstruction); ok {
			return slices.Contains(call.Common().Args, ssa.Value(closure))
		}
		_, isName := use.(*ssa.DebugRef)
		return !isName
	})
}

type writeFinder struct {
	funcs []*ssa.Function // that a dynamic call may lead to
	seen  map[ssa.Value]bool
}

// through returns an instruction that may write to memory which v leads to, or nil.
func (w writeFinder) through(v ssa.Value) ssa.Instruction {
	if w.seen[v] || !contains(v.Type(), isReference) {
		return nil
	}
	w.seen[v] = true
	for _, use := range *v.Referrers() {
		var next []ssa.Value
		switch use := use.(type) {
		case *ssa.Store:
			if use.Addr == v {
				return use
			}
			next = loadsFrom(variableOf(use.Addr))
		case *ssa.MakeClosure:
			next = append(next, use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, v)])
		case ssa.CallInstruction:
			c := use.Common()
			if b, ok := c.Value.(*ssa.Builtin); ok && c.Args[0] == v && slices.Contains([]string{"append", "copy", "clear"}, b.Name()) {
				return use
			}
			next = w.parameters(c, v)
		}
		if derived, ok := use.(ssa.Value); ok {
			next = append(next, derived)
		}
		for _, v := range next {
			if write := w.through(v); write != nil {
				return write
			}
		}
	}
	return nil
}

func variableOf(addr ssa.Value) ssa.Value {
	switch v := addr.(type) {
	case *ssa.FieldAddr:
		return variableOf(v.X)
	case *ssa.IndexAddr:
		return variableOf(v.X)
	}
	return addr
}

// loadsFrom returns what is read from a local variable, or from its parts.
func loadsFrom(addr ssa.Value) (loads []ssa.Value) {
	if addr.Referrers() == nil {
		return nil
	}
	for _, use := range *addr.Referrers() {
		switch use := use.(type) {
		case *ssa.UnOp:
			loads = append(loads, use)
		case *ssa.FieldAddr, *ssa.IndexAddr:
			loads = append(loads, loadsFrom(use.(ssa.Value))...)
		}
	}
	return loads
}

// parameters returns those that v may become in the call.
func (w writeFinder) parameters(c *ssa.CallCommon, v ssa.Value) (params []ssa.Value) {
	args := c.Args
	if c.IsInvoke() {
		args = append([]ssa.Value{c.Value}, args...)
	}
	for _, fn := range w.funcs {
		switch {
		case fn.Blocks == nil || len(fn.Params) != len(args):
		case c.IsInvoke() && fn.Name() == c.Method.Name(), c.StaticCallee() == fn,
			!c.IsInvoke() && c.StaticCallee() == nil && types.Identical(fn.Signature, c.Signature()):
			for i, arg := range args {
				if arg == v {
					params = append(params, fn.Params[i])
				}
			}
		}
	}
	return params
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Interface, *types.Tuple:
		return true
	}
	return false
}
