package hlsl

import "github.com/shadergen/shadergen/translate/internal/ir"

// paramCopies returns the stores that copy an array from a parameter to a variable, only so
// that it can be indexed. HLSL indexes the parameter itself, and FXC then sees at once if all
// elements give a branch the same answer. Where it finds that late, and the branch returns, it aborts.
func paramCopies(m *ir.Module) map[*ir.Instr]bool {
	copies, writes := map[*ir.Instr]bool{}, map[*ir.Var]int{}
	for in := range m.All() {
		for v := range in.Vars() {
			if in.Op != ir.OpLoad && v.Space == ir.Local && v.Type.Kind == ir.KindArray {
				writes[v]++
				if in.Op == ir.OpStore && len(in.Path()) == 0 && isInParam(in.Stored()) {
					copies[in] = true
				}
			}
		}
	}
	for in := range copies {
		copies[in] = writes[in.Var] == 1
	}
	return copies
}

func isInParam(x *ir.Instr) bool {
	for x.Op == ir.OpExtract {
		x = x.Args[0]
	}
	return x.Op == ir.OpParam
}
