package optimize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Ranges works out the range of each integer, from how it is computed and from
// the branches that lead to it. It marks the indices, shifts and divisions that
// need no guard, and removes the comparisons, masks and clamps that do nothing.
// The pass remembers the range of each function's result, for the callers in its next run.
func Ranges() pass.Pass {
	results := map[*ir.Func]ranges.Interval{}
	return pass.Pass{Name: "ranges", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) { ranges.Annotate(m, results) }}
}
