package optimize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/partial"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DeadZeroing drops the zeroing of a local array when loops go on to assign each element
// before it is read. It finds out by running the code, on only the integers that are known.
var DeadZeroing = pass.Pass{Name: "dead zeroing", Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		indexed := map[*ir.Var]bool{}
		for in := range f.Body.All() {
			if in.Op == ir.OpStore && in.Var.Space == ir.Local && !ir.AllConst(in.Path()) {
				indexed[in.Var] = true
			}
		}
		if len(indexed) > 0 {
			partial.DropZeroing(f, indexed)
		}
	}
}}
