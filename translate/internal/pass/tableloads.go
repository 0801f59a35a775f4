package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// TableLoads writes ~~x for what is looked up in a constant table, where that is an index, or a loop
// passes it on unchanged. FXC moves such a lookup to where it is used, and then fails (X3531, X4014,
// "argument pulled into unrelated predicate"). The back end keeps FXC from removing the two complements.
var TableLoads = Pass{"table loads", func(m *ir.Module) {
	if !slices.ContainsFunc(m.Globals, func(v *ir.Var) bool { return v.Space == ir.Table }) {
		return
	}
	risky := map[*ir.Instr]bool{}
	WalkLoops(m, func(in *ir.Instr, loops int) {
		moved := in.Path()
		if loops > 0 && slices.Contains(movers, in.Op) {
			moved = in.Args
		}
		for _, x := range moved {
			if isLookup(x) && x.Type.NumScalars() <= maxDisguised {
				risky[x] = true
			}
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
		not := func(x *ir.Instr) *ir.Instr {
			return b.Append(&ir.Instr{Op: ir.OpNot, Type: x.Type, Args: []*ir.Instr{x}})
		}
		return mapBits(b, func(words ...*ir.Instr) *ir.Instr { return not(not(words[0])) }, b.Append(&plain))
	})
}}

// movers are the operations that may pass on an operand as it is.
var movers = []ir.Op{ir.OpStore, ir.OpCall, ir.OpReturn, ir.OpSelect, ir.OpConstruct}

// isLookup reports whether x is all or part of a table's element at a computed index.
func isLookup(x *ir.Instr) bool {
	for x.Op == ir.OpBitcast || x.Op == ir.OpExtract || x.Op == ir.OpSwizzle {
		x = x.Args[0]
	}
	return x.Op == ir.OpLoad && x.Var.Space == ir.Table && !isFixed(x.Path())
}
