package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Parameters trims each function's parameters. Lowering passes every part of
// every argument, such as a slice's offset and capacity and all of a context's
// built-in inputs; most are unused, or the same at every call.
var Parameters = pass.Pass{Name: "parameters", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	calls := map[*ir.Func][]*ir.Instr{}
	for in := range m.All() {
		if in.Op == ir.OpCall {
			calls[in.Callee] = append(calls[in.Callee], in)
		}
	}
	effects := m.Effects()
	byValue := map[*ir.Instr][]int{} // the Ref arguments of each call that are to be loaded
	// Constants propagate from callers to callees. Unused parameters are then dropped from callees to callers.
	for _, f := range slices.Backward(m.Funcs) {
		substituteFixed(m, f, calls[f])
	}
	for _, f := range m.Funcs {
		dropUnusedParams(f, calls[f])
		narrowParams(m, f, calls[f])
	}
	for _, f := range m.Funcs {
		for i, p := range f.Params {
			if p.Op == ir.OpRef && !effects[f].Writes[p.Var] && !p.Var.Type.HoldsArray() {
				passByValue(f, i)
				for _, call := range calls[f] {
					byValue[call] = append(byValue[call], i)
				}
			}
		}
	}
	if len(byValue) > 0 {
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			for _, i := range byValue[in] {
				in.Args[i] = b.Load(in.Args[i].Var)
			}
			return b.Append(in)
		})
	}
}}

// substituteFixed moves into f the arguments that are the same at every call: constants and buffers' lengths.
func substituteFixed(m *ir.Module, f *ir.Func, calls []*ir.Instr) {
	if len(calls) == 0 {
		return
	}
	prologue, changed := &ir.Block{}, false
	b := &ir.Builder{Module: m, Func: f, Block: prologue, Pos: f.Pos}
	for i, p := range f.Params {
		x := calls[0].Args[i]
		differs := func(call *ir.Instr) bool {
			y := call.Args[i]
			return x != y && (x.Op != ir.OpLength || y.Op != ir.OpLength || x.Var != y.Var)
		}
		if x.Op != ir.OpConst && x.Op != ir.OpLength || slices.ContainsFunc(calls, differs) {
			continue
		}
		if x.Op == ir.OpLength {
			x = b.Length(x.Var)
		}
		p.ReplaceWith(x)
		changed = true
	}
	if changed {
		f.Body.Instrs = append(prologue.Instrs, f.Body.Instrs...)
		for in := range f.Body.All() {
			in.Resolve()
		}
	}
}

func dropUnusedParams(f *ir.Func, calls []*ir.Instr) {
	if len(f.Params) == 0 {
		return
	}
	used := map[*ir.Instr]bool{}
	for in := range f.Body.All() {
		if in.Var != nil && in.Var.Space == ir.Ref {
			used[in.Var.Ref()] = true
		}
		for _, a := range in.Args {
			if !a.InBlock() {
				used[a] = true
			}
		}
	}
	for i, p := range slices.Backward(f.Params) {
		if !used[p] {
			f.Params = slices.Delete(f.Params, i, i+1)
			for _, call := range calls {
				call.Args = slices.Delete(call.Args, i, i+1)
			}
		}
	}
}

// passByValue turns a Ref parameter that is only read into a local copy of a value parameter.
func passByValue(f *ir.Func, i int) {
	v := f.Params[i].Var
	f.Params[i] = &ir.Instr{Op: ir.OpParam, Type: v.Type, Name: v.Name}
	v.Space, f.Locals = ir.Local, append(f.Locals, v)
	f.Body.Instrs = slices.Insert(f.Body.Instrs, 0, &ir.Instr{Op: ir.OpStore, Var: v, Args: []*ir.Instr{f.Params[i]}, Pos: f.Pos})
}
