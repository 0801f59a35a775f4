package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// TableLoads disguises what is looked up in a constant table, where that is an index or a loop passes
// it on unchanged, and what a loop copies from a computed place in a local array to a fixed one.
// FXC moves such a lookup to where it is used, and then crashes or fails (X3531, X4014, "argument
// pulled into unrelated predicate").
var TableLoads = pass.Pass{Name: "table-loads", Needs: ir.RoundingKept, Run: func(m *ir.Module) {
	risky := map[*ir.Instr]bool{}
	walkLoops(m, func(in *ir.Instr, loops int) {
		moved := in.Path()
		if loops > 0 && slices.Contains(copyOps, in.Op) {
			moved = in.Args
		}
		for _, x := range moved {
			if from := lookedUpIn(x); from != nil && from.Space == ir.Table {
				risky[x] = true
			}
		}
		if loops > 0 && in.Op == ir.OpStore && in.Var.IsPrivate() && ir.AllConst(in.Path()) {
			markLookups(in.Stored(), in.Var, risky)
		}
	})
	if len(risky) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if !risky[in] {
			return b.Append(in)
		}
		plain := *in // in itself is replaced wherever it is used
		plain.Name = ""
		return disguised(b, b.Append(&plain))
	})
}}

// copyOps are the operations that may pass on an operand as it is.
var copyOps = []ir.Op{ir.OpStore, ir.OpCall, ir.OpReturn, ir.OpSelect, ir.OpConstruct}

// lookedUpIn returns the variable of which x is a small part at a computed index, or nil.
func lookedUpIn(x *ir.Instr) *ir.Var {
	load := x
	for load.Op == ir.OpBitcast || load.Op == ir.OpExtract || load.Op == ir.OpSwizzle {
		load = load.Args[0]
	}
	if load.Op != ir.OpLoad || ir.AllConst(load.Path()) || x.Type.NumScalars() > maxDisguised {
		return nil
	}
	return load.Var
}

// markLookups marks the parts of x that are looked up in v.
func markLookups(x *ir.Instr, v *ir.Var, risky map[*ir.Instr]bool) {
	if lookedUpIn(x) == v {
		risky[x] = true
	} else if x.Op == ir.OpConstruct {
		for _, member := range x.Args {
			markLookups(member, v, risky)
		}
	}
}
