package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Bitfields returns a program that packs and unpacks fields of bits, in the shapes that compilers
// turn into single instructions. Its operands are partly known, and its masks often just miss.
func Bitfields(seed uint64) Program {
	g := bitfieldGenerator{&generator{Rand: rand.New(rand.NewPCG(seed, 4))}}
	var b strings.Builder
	for i := range 40 {
		fmt.Fprintf(&b, "\t{ x, y, zero := uint32(a)*0x9e3779b1, uint32(b-a)*0x85ebca6b, uint32(0); _, _, _ = x, y, zero; t[%d] = 31*t[%[1]d] + int32(%s) }\n", i%4, g.shape(1))
	}
	return Program{frame: head + picker, entry: b.String()}
}

type bitfieldGenerator struct{ *generator }

// In these, V is a value, M a mask, S a count and P a power of two.
var bitfields = []string{
	"V&M", "V|M", "V<<S", "V>>S", "V*P", "V/P", "V/(M|1)", "V%P", "v+v", "V&M<<S", "V&M>>S", "V<<S&M", "V>>S&M", "V<<S>>S", "V>>s<<s",
	"V|V<<S", "V<<S|V", "V&M|V", "V&m|V&^m", "V<<S&M|V", "V&M|V<<S", "V&M+V<<S", "V&^(m<<s)|V&m<<s", "(V&m|V&^m)<<S",
	"V&(P<<S-1)", "V&^(P<<S-1)", "V|(P<<S-1)", "V&^((P<<S-1)<<S)", "V|(P<<S-1)<<S", "V>>S&(P<<S-1)",
	"uint32(int32(V)>>S)", "uint32(int32(V&M)>>S)", "uint32(int32(V<<S)>>S)", "uint32(int32(V)>>S)&M", "uint32(int8(V>>S))", "uint32(int16(V&M))",
	"pick$(v&p != 0, v|-p, v)", "uint32(bit$(V<<S != 0))", "uint32(bit$(V>>S != 0))",
}

func (g bitfieldGenerator) shape(depth int) string {
	return fill(g.pick(bitfields...), func(kind string) string { return g.part(kind, depth) })
}

// part never returns a Go constant, whose overflow would be an error.
func (g bitfieldGenerator) part(kind string, depth int) string {
	switch n := g.IntN(6); {
	case kind == "S" && n == 0:
		return g.pick("y&7", "y&31", "x>>28", "y&16")
	case kind == "S":
		return g.literal(uint32(g.edge()))
	case kind == "P":
		return g.literal(1 << g.edge())
	case kind == "M" && n > 1:
		return g.mask()
	case depth > 0 && n < 3:
		return g.shape(depth - 1)
	}
	return g.pick("x", "y", "x", "y&"+g.mask(), "x&"+g.mask(), "y|"+g.mask(), "^(x&"+g.mask()+")", "x&"+g.mask()+"|"+g.mask(), g.mask()+"<<(y&3)", "y%3")
}

func (g bitfieldGenerator) edge() int {
	return []int{0, 1, 2, 4, 7, 8, 8, 15, 16, 16, 24, 24, 30, 31}[g.IntN(14)]
}

func (g bitfieldGenerator) mask() string {
	run := (uint32(1)<<g.edge() - 1) << (g.edge() * g.IntN(2))
	return g.literal([]uint32{run, run, run, ^run, run ^ 1<<g.edge()}[g.IntN(5)])
}

func (g bitfieldGenerator) literal(x uint32) string { return fmt.Sprintf("(zero+%#x)", x) }
