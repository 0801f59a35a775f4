package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Formulas returns a program of many small integer expressions that repeat their parts,
// which is what a compiler's rules of algebra look for.
func Formulas(seed uint64) Program {
	g := formulaGenerator{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 2))}}
	var b strings.Builder
	for i := range 40 {
		g.typ = g.pick("int32", "int32", "uint32", "uint32", "uint32")
		g.seen = nil
		fmt.Fprintf(&b, "\t{ x, y := %[1]s(a), %[1]s(b); _, _ = x, y; o[%d] = 31*o[%[2]d] + %s }\n", g.typ, i%4, g.result())
	}
	return Program{frame: head, entry: b.String()}
}

type formulaGenerator struct {
	*generator
	typ string // of x, y and each number
}

func (g formulaGenerator) result() string {
	if g.IntN(2) == 0 {
		return "bit$(" + g.test(1) + ")"
	}
	return "int32(" + g.term(3) + ")"
}

func (g formulaGenerator) literal() string {
	if g.IntN(3) > 0 {
		return g.pick("1", "1", "2", "3", "4", "5", "7", "8", "15", "16", "31", "32", "255", "256", "0xff00", "0xffff", "0x40000000", "0x7fffffff")
	}
	if g.typ == "int32" {
		return g.pick("0", "-1", "-2", "-4", "-128", "-256", "-0x7fffffff", "-0x80000000")
	}
	return g.pick("0", "0xffffffff", "0xfffffffe", "0xfffffffc", "0xffffff00", "0xff000000", "0x80000001", "0x80000000")
}

func (g formulaGenerator) termOrLiteral(depth int) string {
	if g.IntN(2) == 0 {
		return g.literal()
	}
	return g.term(depth)
}

// term returns a number that is not a constant.
func (g formulaGenerator) term(depth int) string {
	if depth == 0 || g.IntN(6) == 0 {
		return g.pick(append([]string{"x", "x", "x", "y"}, g.seen...)...)
	}
	text := g.operation(g.term(depth-1), depth-1)
	if len(text) < 40 {
		g.seen = append(g.seen, text)
	}
	return text
}

func (g formulaGenerator) operation(x string, depth int) string {
	switch g.IntN(16) {
	case 0:
		return fmt.Sprintf("%s(%s(%s))", g.typ, g.pick("uint8", "int8", "int16", "uint16"), x)
	case 1, 2:
		return fmt.Sprintf("%s(%s, %s)", g.pick("min", "max"), x, g.termOrLiteral(depth))
	case 3:
		return fmt.Sprintf("(%s %s %s)", x, g.pick("/", "%"), g.pick("2", "3", "8", "256", "0x7fffffff", "("+g.term(depth)+" | 1)"))
	case 4, 5, 6:
		return fmt.Sprintf("(%s %s %s)", x, g.pick("<<", ">>"), g.count())
	case 7:
		return fmt.Sprintf("%s(%s(%s) >> %s)", g.typ, g.pick("int32", "uint32"), x, g.count())
	case 8:
		return "(" + g.pick("-", "^") + x + ")"
	case 9:
		return fmt.Sprintf("(%s %s %s)", g.literal(), g.pick("-", "-", "&^"), x)
	case 10:
		return fmt.Sprintf("func() %s { if %s { return %s }; return %s }()", g.typ, g.test(0), x, g.termOrLiteral(depth))
	}
	return fmt.Sprintf("(%s %s %s)", x, g.pick("+", "+", "-", "*", "&", "&", "|", "|", "^"), g.termOrLiteral(depth))
}

func (g formulaGenerator) count() string {
	return g.pick("1", "1", "2", "4", "8", "8", "16", "24", "30", "31", "(y & 31)", "(x & 7)", "uint32(y)")
}

func (g formulaGenerator) test(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		return fmt.Sprintf("%s %s %s", g.test(0), g.pick("&&", "||"), g.test(0))
	}
	size := g.IntN(depth+1) + g.IntN(2)
	return fmt.Sprintf("%s %s %s", g.term(max(size, depth)), g.pick("==", "!=", "<", "<=", ">", ">="), g.termOrLiteral(size))
}
