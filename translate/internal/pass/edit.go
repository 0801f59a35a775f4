package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// UnnamedCopy returns an instruction that does what in does, to be part of what replaces it.
func UnnamedCopy(in *ir.Instr) *ir.Instr {
	c := *in
	c.Name, c.Args = "", slices.Clone(in.Args)
	return &c
}

// InRange marks an access as needing no check.
func InRange(access *ir.Instr) *ir.Instr {
	access.Safe = ir.AllSafe
	return access
}

// DropUnused removes the pure values and loads that nothing uses. Unlike the
// optimizer's passes, it works on switches and on loops with two blocks.
func DropUnused(f *ir.Func) {
	const unused, used = 0, 1 // as a Note
	for in := range f.Body.All() {
		in.Note = unused
	}
	var sweep func(*ir.Block)
	sweep = func(block *ir.Block) {
		kept := len(block.Instrs)
		for _, in := range slices.Backward(block.Instrs) {
			if in.Note == unused && (in.IsPure() || in.Op == ir.OpLoad) {
				continue
			}
			for _, inner := range in.Blocks {
				sweep(inner)
			}
			for _, a := range in.Args {
				a.Note = used
			}
			kept--
			block.Instrs[kept] = in
		}
		block.Instrs = block.Instrs[kept:]
	}
	sweep(f.Body)
}
