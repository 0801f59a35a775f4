package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/optimize"
)

// ArrayFields gives each field a variable and a parameter of its own, in the local structs that hold an array
// with a computed index. FXC cannot address such an array, so each push on a stack would have to copy it.
var ArrayFields = pass.Pass{Name: "array-fields", Precedes: ir.RoundingKept | ir.SimpleJumps, Run: func(m *ir.Module) {
	for {
		indexed := map[*ir.Type]bool{}
		for in := range m.All() {
			if !ir.AllConst(in.Path()) && in.Var.Space <= ir.Ref && in.Var.Type.Kind == ir.KindStruct {
				indexed[in.Var.Type] = true
			}
		}
		if len(indexed) == 0 {
			return
		}
		pass.Run(m, legalize.Scalarize(func(t *ir.Type) bool { return indexed[t] }), optimize.Simplify, optimize.Parameters)
	}
}}
