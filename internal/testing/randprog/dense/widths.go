package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const widthsHead = `package p

import "github.com/shadergen/shadergen/runtime/gpu"

type In$ struct {
	A, B int32
	F    float32
	U    uint8
	W    int
}

type R$ struct {
	In     []In$
	Out    [][6]int "shader:\"readwrite\""
	Shared [128]int "shader:\"workgroup\""
}

func (r *R$) Init() {
	words := []int32{0, 1, -1, 3, -4, 7, 255, 65537, 1<<31 - 1, -1 << 31, 1 << 30}
	wide := []int{0, 2, -1, 1 << 31, -1<<31 - 1, 1<<32 - 1, 1 << 32, 1<<32 + 3, 1<<63 - 1, -1 << 63, 0x1234567_89abcdef, -5 << 40, 9}
	floats := []float32{0, 2.5, -0.75, -3, 300.25, 1<<31 - 128, 1 << 31, -1 << 31, -1<<31 - 256, 1<<32 + 512, -1 << 40, 1 << 62, 7, 1, 255, 65536, -1}
	r.In, r.Out = nil, make([][6]int, 128)
	for i := range r.Out {
		r.In = append(r.In, In${words[i%%11], words[i/11%%11], floats[i%%17], uint8(i * 37), wide[i%%13]})
	}
}

type box$ struct {
	p, q int
	t    [4]int
}

var table$ = [4]int{3, -1 << 31, 1<<31 - 1, 0}

func helper$(in In$, x, y int, z *int, s box$) (int, box$) {
	var o [6]int
	var t [4]int
	var shared int
	_, _ = t, shared
%s	return x + o[0] + o[1] + o[2] + o[3] + o[4] + o[5], s
}

func bit$(b bool) int {
	if b {
		return 1
	}
	return 0
}

//shader:compute 128
func Shader$(r *R$, id gpu.Invocation) {
	in, o := r.In[id.Global.X], &r.Out[id.Global.X]
	x, y, z := int(id.Global.X), int(in.U), new(int)
	var s box$
	var t [4]int
	_, _, _, _, _ = x, y, z, s, t
%s}
`

// Widths returns a program that computes with ints at the edges of what 32 bits hold, and shows only parts of its results.
// So the narrowing pass finds some values that fit, some of which only the low bits count, and some that need all 64.
func Widths(seed uint64) Program {
	r := rand.New(rand.NewPCG(seed, 0))
	wide := r.IntN(3)
	helper, entry := &widths{generator{Rand: r, isHelper: true}, wide}, &widths{generator{Rand: r}, wide}
	return Program{widthsHead, helper.block(1, 3), entry.block(1, 9) + "\t" + entry.show() + "\n\t" + entry.show() + "\n"}
}

type widths struct {
	generator
	wide int // how often, from 0 to 2, a value comes from 64 bits
}

func (g *widths) constant() string {
	if g.IntN(8) < g.wide {
		return g.pick("1<<31", "(-1<<31 - 1)", "(1<<32 - 1)", "1<<32", "6364136223846793005", "(1<<63 - 1)", "(-1<<63)", "1<<40")
	}
	return g.pick("0", "1", "1", "2", "3", "4", "7", "255", "1000", "65536", "-1", "-3", "(1<<31 - 1)", "(-1<<31)", "(1<<30)", "(1<<31 - 128)")
}

func (g *widths) place() string {
	shared := "r.Shared[id.LocalIndex]"
	if g.isHelper {
		shared = "shared"
	}
	return g.pick("x", "x", "y", "y", "*z", "s.p", "s.q", "s.t[1]", "s.t[x&3]", "t[2]", "t[y&3]", shared)
}

// number returns an int that is not a constant.
func (g *widths) number(depth int) string {
	if depth == 0 || g.IntN(4) == 0 {
		switch n := g.IntN(12); {
		case n < g.wide:
			return "in.W"
		case n < 4 && len(g.counters) > 0:
			return g.pick(g.counters...)
		case n < 7:
			return g.pick("int(in.A)", "int(in.B)", "int(uint32(in.A))", "int(in.U)", "int(int16(in.B))", "int(in.F)", "table$[in.U&3]", "int(gpu.Clamp(in.F, -2, 9)*100)")
		}
		return "(" + g.place() + ")"
	}
	return g.recall(&g.seen, func() string {
		x, y := g.number(depth-1), g.operand(depth-1)
		switch g.IntN(12) {
		case 0:
			return fmt.Sprintf("int(%s(%s))", g.pick("uint8", "int16", "int32", "int32", "uint32"), x)
		case 1, 2:
			return fmt.Sprintf("%s(%s, %s)", g.pick("min", "max"), x, y)
		case 3:
			return fmt.Sprintf("min(max(%s, %s), %s)", x, g.pick("0", "-1", "(-1<<31)"), y)
		case 4:
			return fmt.Sprintf("(%s %s %s)", x, g.pick("/", "%"), g.pick("2", "3", "8", "-1", "1000", "(1<<31)", "(1<<33 + 1)", "("+g.number(0)+" | 1)"))
		case 5:
			return fmt.Sprintf("(%s %s %s)", x, g.pick("<<", ">>", ">>"), g.pick("1", "8", "24", "31", "32", "33", "63", "uint("+g.number(0)+")", "("+g.number(0)+" & 63)"))
		case 6:
			return fmt.Sprintf("int(uint(%s) %s %s)", x, g.pick("/", "%", ">>", "-"), g.pick("1", "3", "8", "32", "uint("+g.number(0)+" | 1)"))
		case 7:
			return fmt.Sprintf("(%s%s)", g.pick("-", "^"), x)
		}
		return fmt.Sprintf("(%s %s %s)", x, g.pick("+", "+", "+", "-", "-", "*", "&", "&", "|", "^", "&^"), y)
	})
}

func (g *widths) operand(depth int) string {
	if g.IntN(2) == 0 {
		return "(" + g.constant() + ")"
	}
	return g.number(depth)
}

func (g *widths) condition(depth int) string {
	compare := g.pick("==", "!=", "<", "<=", ">", ">=")
	switch n := g.IntN(8); {
	case n < 2 && depth > 0:
		return fmt.Sprintf("(%s %s %s)", g.condition(depth-1), g.pick("&&", "||"), g.condition(depth-1))
	case n == 3 && depth > 0: // a load keeps the right side under a branch
		return fmt.Sprintf("(%s %s o[in.U%%6] %s %s)", g.condition(0), g.pick("&&", "||"), compare, g.number(0))
	case n == 2:
		return fmt.Sprintf("uint(%s) %s uint(%s)", g.number(1), compare, g.number(1))
	}
	return g.recall(&g.tested, func() string { return fmt.Sprintf("%s %s %s", g.number(1), compare, g.operand(1)) })
}

// show records a part of a value.
func (g *widths) show() string {
	x := g.pick(g.number(2), "("+g.place()+")")
	part := g.pick("#", "int(int32(#))", "int(int32(#))", "int(uint8(#))", "int(uint16(# >> 12))", "int(int32(# >> 20))", "bit$("+g.condition(1)+")", "int(float32(# >> 1) / 4)")
	return fmt.Sprintf("o[%d] ^= %s", g.IntN(6), strings.ReplaceAll(part, "#", x))
}

func (g *widths) block(depth, most int) string {
	var b strings.Builder
	for range 1 + g.IntN(most) {
		b.WriteString(strings.Repeat("\t", depth) + g.statement(depth) + "\n")
	}
	return b.String()
}

func (g *widths) braced(depth int) string {
	return "{\n" + g.block(depth+1, 3) + strings.Repeat("\t", depth) + "}"
}

func (g *widths) statement(depth int) string {
	kinds := 17
	if depth > 3 {
		kinds = 11
	}
	switch x, v := g.number(2), g.place(); g.IntN(kinds) {
	case 0, 1:
		return v + " = " + g.operand(2)
	case 2, 3:
		return g.pick("x", "y", v) + g.pick(" += ", " += ", " -= ") + g.pick("1", "int(in.U)", "(1<<28)", g.operand(1))
	case 4, 5:
		return g.show()
	case 6:
		test := g.pick("k >= 0 && k < 4", "uint(k) < 4", "!(k < 0 || k > 3)", "!(k < 0 || k >= int(in.A)) && k < 4")
		return fmt.Sprintf("if k := %s; %s { %s }", x, test, g.pick("t[k] += k", "o[k] ^= k * 3", v+" = k", "x = s.t[k]"))
	case 7:
		return fmt.Sprintf("{ k := %s; if k < %s { k = %s }; if k > %s { k = %s }; %s = k }", x, g.operand(0), g.pick("0", "-k"), g.operand(0), g.operand(0), v)
	case 8:
		return fmt.Sprintf("{ k := (%s %% 4 + 4) %% 4; %s; t[k]++; %s = k + 1 }", x, g.pick("", "s.q = k - 1", "*z = k"), v)
	case 9:
		return g.pick("x, y = y, x", "t = s.t", "s.t = t", "s = box${p: y}", "s.p, s.q = s.q, x", "if "+g.condition(0)+" { z = &s.p }")
	case 10:
		if g.isHelper || len(g.counters) > 0 {
			return "if " + g.condition(1) + " { " + g.leave(x) + " }"
		}
		return fmt.Sprintf("{ k, b := helper$(in, %s, %s, %s, s); %s = k; %s = b }", g.operand(1), g.operand(1), g.pick("z", "&y"), v, g.pick("s", "_"))
	case 11, 12:
		return "if " + g.condition(2) + " " + g.braced(depth)
	case 13:
		return "if " + g.condition(2) + " " + g.braced(depth) + " else " + g.braced(depth)
	}
	return g.loop(depth)
}

func (g *widths) leave(result string) string {
	if len(g.counters) > 0 {
		return g.pick("break", "continue")
	}
	return "return " + result + ", s"
}

func (g *widths) loop(depth int) string {
	counter, x := fmt.Sprint("i_", len(g.counters)), g.number(1)
	form := g.pick(
		"for # := range 4 { _ = #; @ }",
		"for # := range 9 { _ = #; @ }",
		"for # := range min(?, 5) { _ = #; @ }",
		"for # := min(?, 4); # >= 0; #-- { @ }",
		"for # := max(?, -2); # < 4; # += 2 { @ }",
		"for # := ? & 7; # > 0; # /= 2 { @ }",
		"for #, n := ?, 0; n < 3; #, n = #+1, n+1 { @ }",
		"for # := 1<<31 - 2; # <= 1<<31; #++ { @ }",
		"for # := 1; # < 1<<34; # *= 4096 { @ }",
		"for #, u := 0, uint(? & 7); # < 5; #, u = #+1, u-2 { o[5] ^= int(u >> 20); @ }",
		"for # := 0; ; { if #++; # > 3 { break }; @ }",
	)
	g.counters = append(g.counters, counter)
	body := g.braced(depth)
	g.counters = g.counters[:len(g.counters)-1]
	return strings.NewReplacer("#", counter, "?", x, "@", body).Replace(form)
}
