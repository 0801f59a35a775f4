// Package dense generates short shaders that each keep to one subject, and so reach in a few
// hundred programs what those of package randprog, which mix all of Go, reach once in thousands.
package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const head = `package p

import "github.com/shadergen/shadergen/runtime/gpu"

type R$ struct {
	In  [][2]int32
	Out [][8]int32 "shader:\"readwrite\""
}

func (r *R$) Init() {
	edges := []int32{0, 1, -1, 2, 3, 4, -4, 7, 8, 31, 32, 127, 255, 256, 1<<31 - 1, -1 << 31}
	r.In, r.Out = nil, make([][8]int32, len(edges)*len(edges))
	for _, a := range edges {
		for _, b := range edges {
			r.In = append(r.In, [2]int32{a, b})
		}
	}
}

func helper$(a, b int32, p *int32, s []int32) int32 {
	var c int32
	var flag bool
	var t [4]int32
	var pair struct{ x, y int32 }
	o := &t
%s	return a + b + c + t[0] + t[3] + pair.x + pair.y + o[1] + bit$(flag)
}

func bit$(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

//shader:compute 256
func Shader$(r *R$, id gpu.Invocation) {
	a, b, o := r.In[id.Global.X][0], r.In[id.Global.X][1], &r.Out[id.Global.X]
	var c int32
	var flag bool
	var t, u [4]int32
	var pair struct{ x, y int32 }
	p, s := &c, t[:below$(b)]
%s	o[4], o[5], o[6] = o[4]+a, o[5]+b+bit$(flag), o[6]+c+*p+int32(len(s))
	o[7] += t[0] + 3*t[1] + 5*t[2] + 7*t[3] + pair.x - pair.y + u[0] + 2*u[1] + 4*u[2] + 6*u[3]
}

func below$(x int32) int32 { return int32(uint32(x) %% 5) }
`

// A Program is the statements of a shader and of its helper, and the frame of the file that they go in.
type Program struct{ frame, helper, entry string }

// Generate returns a program that tests and indexes with the same expressions again and again,
// and with constants that the inputs hit, so the optimizer has many facts to draw from each branch.
func Generate(seed uint64) Program {
	r := rand.New(rand.NewPCG(seed, 0))
	helper, entry := &generator{Rand: r, isHelper: true}, &generator{Rand: r}
	return Program{head, helper.block(1, 3), entry.block(1, 7)}
}

// Source returns p as a file of package p, whose names all end in suffix.
func (p Program) Source(suffix string) string {
	return strings.ReplaceAll(fmt.Sprintf(p.frame, p.helper, p.entry), "$", suffix)
}

// String returns only what differs from one program to the next.
func (p Program) String() string { return "helper:\n" + p.helper + "shader:\n" + p.entry }

// A generator writes one function. None of what it writes can panic or run for long.
type generator struct {
	*rand.Rand
	isHelper bool
	counters []string // of the loops that it is in
	seen     []string // numbers that it has written, without counters in them
	tested   []string // and conditions
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) constant() string {
	return g.pick("0", "0", "1", "1", "2", "3", "3", "4", "4", "7", "8", "31", "32", "127", "255", "256", "-1", "-4", "2147483647")
}

func (g *generator) natural() string { return strings.TrimPrefix(g.constant(), "-") }

func (g *generator) place() string {
	return g.pick("a", "a", "b", "b", "c", "c", "*p", "pair.x", "pair.y", "t[0]", "t[a&3]", "t[uint32(b)%4]", "o[1]", "o[c&3]")
}

// recall returns something from list, half of the time.
func (g *generator) recall(list *[]string, fresh func() string) string {
	if len(*list) > 0 && g.IntN(2) == 0 {
		return g.pick(*list...)
	}
	text := fresh()
	if !strings.Contains(text, "i_") {
		*list = append(*list, text)
	}
	return text
}

// number returns an int32 that is not a constant.
func (g *generator) number(depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		if len(g.counters) > 0 && g.IntN(2) == 0 {
			return g.pick(g.counters...)
		}
		return g.pick("a", "a", "b", "b", "c", "int32(len(s))", "("+g.place()+")")
	}
	return g.recall(&g.seen, func() string {
		x, y := g.number(depth-1), g.operand(depth-1)
		switch g.IntN(9) {
		case 0:
			return fmt.Sprintf("int32(%s(%s))", g.pick("uint8", "int8", "int16", "uint16"), x)
		case 1:
			return fmt.Sprintf("%s(%s, %s)", g.pick("min", "max"), x, y)
		case 2:
			return fmt.Sprintf("(%s %s %s)", x, g.pick("/", "%"), g.pick("2", "3", "4", "-1", "-4", "256"))
		case 3:
			return fmt.Sprintf("(%s %s %s)", x, g.pick("<<", ">>"), g.pick("1", "2", "24", "31", "uint32("+g.number(0)+")", "("+g.number(0)+" & 31)"))
		case 4:
			return fmt.Sprintf("int32(uint32(%s) %s %s)", x, g.pick("/", "%", ">>", "-"), g.pick("1", "3", "4", "8"))
		case 5:
			return fmt.Sprintf("(%s%s)", g.pick("-", "^"), x)
		}
		return fmt.Sprintf("(%s %s %s)", x, g.pick("+", "+", "-", "-", "*", "&", "&", "|", "^", "&^"), y)
	})
}

func (g *generator) operand(depth int) string {
	if g.IntN(2) == 0 {
		return g.constant()
	}
	return g.number(depth)
}

func (g *generator) condition(depth int) string {
	compare := g.pick("==", "!=", "<", "<=", ">", ">=")
	switch n := g.IntN(8); {
	case n < 3 && depth > 0:
		return fmt.Sprintf("%s(%s %s %s)", g.pick("", "", "!"), g.condition(depth-1), g.pick("&&", "||"), g.condition(depth-1))
	case n == 3:
		return g.pick("flag", "flag", "!flag", "true", "false")
	case n == 4 || n == 5:
		return fmt.Sprintf("uint32(%s) %s %s", g.number(1), compare, g.pick(g.natural(), "uint32("+g.number(1)+")"))
	}
	return g.recall(&g.tested, func() string { return fmt.Sprintf("%s %s %s", g.number(1), compare, g.operand(1)) })
}

func (g *generator) block(depth, most int) string {
	var b strings.Builder
	for range 1 + g.IntN(most) {
		b.WriteString(strings.Repeat("\t", depth) + g.statement(depth) + "\n")
		if g.IntN(3) == 0 {
			b.WriteString(strings.Repeat("\t", depth) + g.probe() + "\n")
		}
	}
	return b.String()
}

// probe records some conditions, so that a wrong belief about any of them shows.
func (g *generator) probe() string {
	return fmt.Sprintf("o[3] = 31*o[3] + bit$(%s) + 2*bit$(%s) + 4*bit$(%s)", g.condition(0), g.condition(0), g.condition(0))
}

func (g *generator) braced(depth int) string {
	return "{\n" + g.block(depth+1, 3) + strings.Repeat("\t", depth) + "}"
}

func (g *generator) statement(depth int) string {
	x, y := g.number(2), g.number(1)
	kinds := 18
	if depth > 3 {
		kinds = 11
	}
	switch g.IntN(kinds) {
	case 0, 1, 2:
		return g.place() + g.pick(" = ", " = ", " += ", " -= ") + g.operand(2)
	case 3:
		return "flag = " + g.condition(2)
	case 4:
		return fmt.Sprintf("if k := %s; %s { %s }", x, g.pick("k >= 0 && k < 4", "uint32(k) < 4", "!(k < 0 || k > 3)"), g.pick("t[k] += "+y, "c += t[k]", "o[k] = "+y, "p = &t[k]"))
	case 5:
		return fmt.Sprintf("if k := %s; k > 0 && int(k) <= len(s) { %s }", x, g.pick("s[k-1] += "+y, "c ^= s[k-1]", "s = s[k:]", "s = s[:k]"))
	case 6:
		return fmt.Sprintf("if k := %s; %s { c += %s %s k }", x, g.pick("k != 0", "k > 0", "k < 0"), y, g.pick("/", "%"))
	case 7:
		return fmt.Sprintf("if k := %s; %s { c ^= %s %s k }", x, g.pick("k >= 0", "k >= 0 && k < 32", "k > 0 && k <= 32"), y, g.pick("<<", ">>"))
	case 8:
		return "if " + g.condition(1) + " { " + g.exit(x) + " }"
	case 9:
		return g.pick("p = &a", "p = &pair.x", "a, b = b, a", "t = [4]int32{}", "s = t[:]", "s = o[1:3]", "pair.x, pair.y = pair.y, c")
	case 10:
		if g.isHelper {
			return "c++"
		}
		return fmt.Sprintf("{ k := helper$(%s, %s, %s, s); %s = k }", g.operand(1), g.operand(1), g.pick("p", "&b", "&o[2]"), g.place())
	case 11, 12:
		return "if " + g.condition(2) + " " + g.braced(depth)
	case 13, 14:
		return "if " + g.condition(2) + " " + g.braced(depth) + " else " + g.braced(depth)
	case 15:
		return fmt.Sprintf("switch %s { case 0, 3: %s; case %s: %s; default: %s }", y, g.braced(depth), g.pick("1", "4", "-1"), g.braced(depth), g.braced(depth))
	}
	return g.loop(depth, y)
}

func (g *generator) exit(result string) string {
	switch {
	case len(g.counters) > 0 && g.IntN(4) > 0:
		return g.pick("break", "continue")
	case g.isHelper:
		return "return " + result
	}
	return "o[0] = " + result + "; return"
}

func (g *generator) loop(depth int, x string) string {
	counter := fmt.Sprint("i_", len(g.counters))
	form := g.pick(
		"for # := range int32(4) { _ = #; @ }",
		"for # := range int32("+g.pick("3", "4")+") { @; t[#] = ? }",
		"for # := range min(?, 5) { _ = #; @ }",
		"for # := int32(len(s)) - 1; # >= 0; #-- { @ }",
		"for # := max(?, -2); # < 4; # += 2 { @ }",
		"for # := ? & 7; # > 0; # /= 2 { @ }",
		"for #, n := ?, 0; n < 3; #, n = #+1, n+1 { @ }",
		"for _, # := range s { _ = #; @ }",
	)
	g.counters = append(g.counters, counter)
	body := g.braced(depth)
	g.counters = g.counters[:len(g.counters)-1]
	return strings.NewReplacer("#", counter, "?", x, "@", body).Replace(form)
}
