package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Inline replaces each call of a function that is picked with its body, for a target that has no calls,
// or cannot declare some functions. pick sees a function after the calls within it have been inlined.
// An early return becomes the break of a Scope, so Exits has to come later.
func Inline(pick func(*ir.Func) bool) pass.Pass {
	return pass.Pass{Name: "inline", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
		picked := map[*ir.Func]bool{}
		for _, f := range m.Funcs {
			m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
				if picked[in.Callee] {
					return inline(b, in)
				}
				return b.Append(in)
			})
			picked[f] = f != m.Entry() && pick(f)
			if last := f.Body.Last(); picked[f] && (f.ReturnsEarly() || f.Result != nil && last.Op != ir.OpReturn) {
				jumps.OneReturn(m, f)
			}
		}
		m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return picked[f] })
	}}
}

// inline emits the body of call's callee, which returns only at its end.
func inline(b *ir.Builder, call *ir.Instr) (result *ir.Instr) {
	f, refs := call.Callee.Clone(), map[*ir.Var]*ir.Var{}
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			refs[p.Var] = call.Args[i].Var
		} else {
			p.ReplaceWith(call.Args[i])
		}
	}
	for i, v := range call.Callee.Locals {
		// No function is recursive, so its copies can share an array, of which a target has room for few.
		if !v.Type.IsLarge() {
			v = f.Locals[i]
		} else if refs[f.Locals[i]] = v; slices.Contains(b.Func.Locals, v) {
			continue
		}
		b.Func.Locals = append(b.Func.Locals, v)
	}
	for in := range f.Body.All() {
		if in.Resolve(); refs[in.Var] != nil {
			in.Var = refs[in.Var]
		}
		for i, a := range in.Args {
			if a.Op == ir.OpRef && refs[a.Var] != nil {
				in.Args[i] = refs[a.Var].Ref()
			}
		}
	}
	for _, in := range f.Body.Instrs {
		if in.Op != ir.OpReturn {
			b.Append(in)
		} else if len(in.Args) > 0 {
			result = in.Args[0]
		}
	}
	return result
}
