package lower

import (
	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

func addBits() {
	bitcast := pure(func(b *ir.Builder, t *ir.Type, args []*ir.Instr) *ir.Instr { return b.Bitcast(t, args[0]) })
	for _, name := range []string{"math.Float32bits", "math.Float32frombits", "support.Bits", "support.FromBits"} {
		handlers[name] = bitcast
	}
	for name, emulated := range map[string]string{"math.Float64bits": "WidenBits", "math.Float64frombits": "NarrowBits"} {
		handlers[name] = func(l *lowerer, fn *ssa.Function, args []value) value {
			if l.float64 == ir.Float {
				return data(l.support(emulated, args[0].ir))
			}
			return bitcast(l, fn, args)
		}
	}
	for i, name := range []string{"support.Low", "support.High"} {
		handlers[name] = pure(func(b *ir.Builder, _ *ir.Type, args []*ir.Instr) *ir.Instr { return b.Extract(args[0], i) })
	}
	handlers["support.Pair"] = pure(func(b *ir.Builder, t *ir.Type, args []*ir.Instr) *ir.Instr { return b.Construct(t, args...) })

	// The Go compiler replaces this one, and its body only panics.
	handlers["crypto/internal/constanttime.boolToUint8"] = standIn("BoolToUint8")

	// These use tables in package bits, and are an instruction or two on a GPU.
	for name, emulated := range map[string]string{
		"Len8": "Len32", "Len16": "Len32", "Len32": "Len32", "Len64": "Len64", "Mul32": "Mul32",
		"OnesCount8": "OnesCount32", "OnesCount16": "OnesCount32", "OnesCount32": "OnesCount32", "OnesCount64": "OnesCount64",
		"Reverse8": "Reverse8", "Reverse16": "Reverse16", "Reverse32": "BitReverse", "Reverse64": "Reverse64",
		"TrailingZeros8": "TrailingZeros8", "TrailingZeros16": "TrailingZeros16", "TrailingZeros32": "TrailingZeros32", "TrailingZeros64": "TrailingZeros64",
	} {
		handlers["math/bits."+name] = standIn(emulated)
	}
}
