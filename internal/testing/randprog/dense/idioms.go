package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Idioms returns a program of the choices, comparisons and roundings that compilers know shorter forms of.
// Its floats are small multiples of 1/4, so that every result is exact.
func Idioms(seed uint64) Program {
	g := idiomGenerator{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 5))}}
	var b strings.Builder
	for i := range 40 {
		inputs, result := "num(a), num(b)", "int32(%s)"
		if g.typ = g.pick("int32", "uint32", "float32"); g.typ == "float32" {
			inputs, result = "num(a%23)/4, num(b%13)/4", "int32(%s * 256)"
		}
		fmt.Fprintf(&b, "\t{ type num = %s; x, y := %s; var zero num; _, _, _ = x, y, zero; t[%d] = 31*t[%[3]d] + %s }\n", g.typ, inputs, i%4, fmt.Sprintf(result, g.shape(1)))
	}
	return Program{frame: head + picker, entry: b.String()}
}

type idiomGenerator struct {
	*generator
	typ string
}

// In these, V is a value, L a literal, C a condition, and ~ a comparison.
var (
	idioms = []string{
		"pick$(v1 ~ v2, v1, v2)", "pick$(v1 ~ v2, v2, v1)", "pick$(v ~ l, v, l)", "pick$(v ~ L, L, v)", "pick$(v1 ~ v2, v1+1, v2)", "pick$(v ~ l, v+1, l)",
		"pick$(v1 ~ v2, V, min(v1, v2))", "pick$(v1 ~ v2, max(v1, v2), V)", "pick$(v ~ 0, v, -v)", "pick$(v ~ 0, -v, v)", "pick$(v ~ 0, 0, pick$(v ~ 1, 1, v))",
		"pick$(C, v+1, v)", "pick$(C, v-1, v)", "pick$(C, v+V, v)", "pick$(C, v*L, v*L)", "pick$(C, V-v, V-v)", "pick$(C, -V, -V)", "pick$(C, V+V, 0)", "pick$(C, 0, V*L)",
		"pick$(c, pick$(c, V, V), V)", "pick$(C, v, pick$(C, v, V))", "pick$(C, pick$(C, V, 0), 0)", "pick$(v ~ 0, V, v)", "pick$(C, L, L)", "pick$(C, min(V, L), 0)",
		"min(max(V, L), L)", "max(min(V, L), L)", "min(min(V, L), L)", "max(max(V, L), L)", "max(v, -v)", "min(v, -v)", "min(v, v+L)",
		"num(bit$(C))", "-num(bit$(C))", "num(bit$(C))+num(bit$(C))", "num(bit$(C))*V", "1-num(bit$(C))", "v+v", "(v+L)-(v+L)", "L-(L-V)", "V*L+V", "-(V*L)",
	}
	integerIdioms = []string{
		"pick$(v != 0, v>>(L&31), 0)", "pick$(v<<(L&31) != 0, V, V)", "pick$(v ~ 0, V, v<<(L&31))", "V<<(y&31)*L", "L<<(y&31)*L", "V<<(l&31)^V<<(l&31)", "V>>(l&31)|V>>(l&31)",
		"V&V|V&V", "v&V|v&V", "V^L^L", "(V|L)&L", "V%(L|1)", "V/(L|1)", "V%(V|1)", "V%8", "V/4", "V*l/(l|1)", "-num(bit$(C))&V", "pick$(C, ^V, 0)",
		"num(gpu.FirstLeadingBit(uint32(V)))", "num(gpu.FirstTrailingBit(uint32(V)))", "num(gpu.FirstLeadingBitSigned(int32(V)))", "pick$(v != 0, num(gpu.FirstTrailingBit(uint32(v))), L)",
		"num(float32(V&255)/4)", "num(int32(float32(int8(V))/2))",
	}
	floatIdioms = []string{
		"gpu.Abs(V)", "-gpu.Abs(V)", "gpu.Saturate(V)", "gpu.Saturate(V-L)", "gpu.Floor(V)", "gpu.Ceil(V)", "gpu.Trunc(V)", "gpu.RoundEven(V)", "gpu.Round(V)", "gpu.Fract(V)", "gpu.Fract(V+L)",
		"gpu.Fract(V+gpu.Floor(V))", "v-gpu.Floor(v)", "gpu.Sign(V)", "gpu.Step(V, V)", "gpu.Mix(V, L, num(bit$(C)))", "gpu.Mod(V, 2)", "gpu.Fmod(V, 2)", "gpu.Clamp(V, -1, 2)",
		"num(int32(V))", "num(uint32(gpu.Abs(V)))", "V/2", "(v+v)*0.5", "V*y", "x*x", "gpu.V3(V, L, 0).Dot(gpu.V3(L, V, V))", "gpu.V2(V, V).Abs().Max(gpu.V2(L, L)).Y",
	}
	conditions = []string{
		"V ~ V", "V ~ L", "V ~ 0", "V*L ~ L", "V*l ~ l*L", "L ~ V*L", "v+v ~ L", "V+L ~ L", "V-V ~ 0", "-V ~ L", "-V ~ -V", "v ~ pick$(V ~ L, v, L)", "l ~ pick$(V ~ L, L, l)",
		"V != 0 || V != 0", "V == 0 && V == 0", "v ~ L && v ~ L", "v ~ L || v ~ L", "(V ~ L) == (V ~ L)", "!(V ~ V)",
	}
)

func (g idiomGenerator) shape(depth int) string {
	own := integerIdioms
	if g.typ == "float32" {
		own = floatIdioms
	}
	return g.expand(g.pick(g.pick(idioms...), g.pick(own...)), depth)
}

func (g idiomGenerator) expand(shape string, depth int) string {
	for strings.Contains(shape, "~") {
		shape = strings.Replace(shape, "~", g.pick("==", "!=", "<", "<", "<=", ">", ">=", ">="), 1)
	}
	return fill(shape, func(kind string) string {
		switch {
		case kind == "X" || kind == "Y":
			return strings.ToLower(kind)
		case kind == "L":
			return "zero + " + g.literal() // not a Go constant, whose overflow would be an error
		case kind == "C":
			return g.expand(g.pick(conditions...), depth)
		case depth > 0 && g.IntN(2) == 0:
			return g.shape(depth - 1)
		}
		return g.pick("x", "y")
	})
}

func (g idiomGenerator) literal() string {
	if g.typ == "float32" {
		return g.pick("0", "1", "1", "-1", "2", "-2", "0.5", "-0.5", "3")
	}
	return formulaGenerator(g).literal()
}
