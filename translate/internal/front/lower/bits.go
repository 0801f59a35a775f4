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

	// The Go compiler replaces this one, and its body only panics.
	handlers["crypto/internal/constanttime.boolToUint8"] = standIn("BoolToUint8")

	// These use tables in package bits, and are an instruction or two on a GPU.
	for _, size := range []string{"8", "16", "32", "64"} {
		for _, name := range []string{"Len", "OnesCount", "Reverse", "TrailingZeros"} {
			handlers["math/bits."+name+size] = standIn(name + size)
		}
	}
	handlers["math/bits.Mul32"] = standIn("Mul32")
}
