package guard

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/rounding"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Precise keeps Go's rounding on a target that has a precise qualifier. It marks the operations on both sides of each
// hazard that package rounding finds. A driver fuses nothing that is marked, so what Go lets it fuse becomes an FMA.
// In HLSL and GLSL a mark spreads to all that a value is computed from. With spreads set, every such pair therefore becomes an FMA.
func Precise(spreads bool) pass.Pass {
	return pass.Pass{Name: "precise", Precedes: ir.RoundingKept | ir.SimpleJumps, Leaves: ir.RoundingKept, Run: func(m *ir.Module) {
		r, marked := rounding.Analyze(m), false
		for in, hazards := range r.Hazards {
			for i, a := range in.Args {
				if hazards[i]&(rounding.Regroups|rounding.Fuses) != 0 {
					in.Precise, marked = !in.Op.IsComparison(), true
					r.Pin(a)
				}
			}
		}
		products, widens := map[*ir.Instr]int{}, false
		for in := range m.All() {
			widens = widens || converts(in, ir.Float, ir.Double)
			in.Precise = in.Precise || r.IsPinned(in)
			if i := r.Fusable(in); i >= 0 && (in.Precise || in.Args[i].Precise || spreads && marked) {
				products[in] = i
			}
		}
		hideIdentities(m, r)
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if in.Intrinsic == intrinsic.Rounded {
				return in.Args[0]
			}
			if widens && converts(in, ir.Double, ir.Float) {
				// Mesa drops a conversion to a float and back, so the float goes through a fence.
				narrow := b.Append(&ir.Instr{Op: ir.OpConvert, Type: ir.Float, Args: in.Args})
				return b.Bitcast(ir.Float, b.Min(b.Unsigned(narrow), b.Uint(FenceLimit)))
			}
			if i, ok := products[in]; ok {
				fuse(b, in, i)
			}
			return b.Append(in)
		})
		for _, f := range m.Funcs {
			pass.DropUnused(f)
		}
	}}
}

func converts(in *ir.Instr, from, to *ir.Type) bool {
	return in.Op == ir.OpConvert && in.Type == to && in.Args[0].Type == from
}

// fuse turns a sum, whose operand i is a product, into an FMA.
func fuse(b *ir.Builder, sum *ir.Instr, i int) {
	product := sum.Args[i]
	args := []*ir.Instr{product.Args[0], product.Args[1], sum.Args[1-i]}
	if sum.Op == ir.OpSub {
		negated := [...]int{2, 0}[i]
		args[negated] = b.Unary(ir.OpNeg, args[negated])
	}
	sum.Op, sum.Intrinsic, sum.Args, sum.Precise = ir.OpIntrinsic, intrinsic.FMA, args, sum.Precise || product.Precise
}
