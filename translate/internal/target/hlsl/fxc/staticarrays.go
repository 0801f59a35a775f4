package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// maxCopied is the most scalars of an array that is still passed by reference.
const maxCopied = 4

// StaticArrays makes a global of each local array that is passed by reference, and copies a function that
// is given different ones. HLSL's inout copies in and out, and FXC really does: 64 moves for one push on a stack of 32.
// Nothing recurses, so one variable serves all calls. No pass that follows it knows of such globals.
var StaticArrays = pass.Pass{Name: "static-arrays", Needs: ir.Reloaded, Run: func(m *ir.Module) {
	if !slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool { return slices.ContainsFunc(f.Params, isArrayRef) }) {
		return
	}
	s := arrayBinder{m: m, copies: map[*ir.Func][]boundFunc{}}
	entry := m.Entry()
	m.Funcs = nil
	s.bind(entry, nil)
}}

func isArrayRef(x *ir.Instr) bool {
	return x.Op == ir.OpRef && x.Var.Type.HoldsArray() && x.Var.Type.NumScalars() > maxCopied
}

// arrayRefs returns the variables of the parameters or arguments that become globals.
func arrayRefs(values []*ir.Instr) (arrays []*ir.Var) {
	for _, x := range values {
		if isArrayRef(x) {
			arrays = append(arrays, x.Var)
		}
	}
	return arrays
}

type arrayBinder struct {
	m      *ir.Module
	copies map[*ir.Func][]boundFunc
}

type boundFunc struct {
	arrays []*ir.Var
	f      *ir.Func
}

// bind puts arrays in place of f's parameters, and adds f to the module after its callees.
func (s arrayBinder) bind(f *ir.Func, arrays []*ir.Var) {
	params := arrayRefs(f.Params)
	bound := func(v *ir.Var) *ir.Var {
		if i := slices.Index(params, v); i >= 0 {
			return arrays[i]
		}
		return v
	}
	for in := range f.Body.All() {
		if in.Var = bound(in.Var); in.Op != ir.OpCall {
			continue
		}
		passed := arrayRefs(in.Args)
		for i, v := range passed {
			if passed[i] = bound(v); v.Space == ir.Local {
				v.Space, s.m.Globals = ir.Static, append(s.m.Globals, v)
			}
		}
		in.Callee, in.Args = s.copyFor(in.Callee, passed), slices.DeleteFunc(in.Args, isArrayRef)
	}
	f.Params = slices.DeleteFunc(f.Params, isArrayRef)
	f.Locals = slices.DeleteFunc(f.Locals, func(v *ir.Var) bool { return v.Space == ir.Static })
	s.m.Funcs = append(s.m.Funcs, f)
}

func (s arrayBinder) copyFor(f *ir.Func, arrays []*ir.Var) *ir.Func {
	for _, c := range s.copies[f] {
		if slices.Equal(c.arrays, arrays) {
			return c.f
		}
	}
	g := f.Clone()
	s.copies[f] = append(s.copies[f], boundFunc{arrays, g})
	s.bind(g, arrays)
	return g
}
