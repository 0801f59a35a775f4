package dense

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Arrays returns a program that does little but read and write arrays, local and in a buffer, among loops and their exits.
func Arrays(seed uint64) Program {
	r := rand.New(rand.NewPCG(seed, 1))
	helper := arrayGenerator{&generator{Rand: r, isHelper: true}, "t"}
	entry := arrayGenerator{&generator{Rand: r}, "u"}
	return Program{head, helper.loop(1) + "\n", entry.block(1, 2) + entry.loop(1) + "\n" + entry.block(1, 2)}
}

type arrayGenerator struct {
	*generator
	other string // an array besides t
}

func (g arrayGenerator) element() string {
	if g.isHelper && g.IntN(2) == 0 {
		return "s[" + g.index() + "]" // the caller passes four
	}
	return g.pick("t", "t", "t", g.other, "o") + "[" + g.index() + "]"
}

func (g arrayGenerator) index() string {
	if len(g.counters) > 0 && g.IntN(4) == 0 {
		return g.pick(g.counters...) + "&3"
	}
	return g.pick("0", "0", "0", "1", "3", "a&3", "b&1", "c&3", "t[0]&3")
}

func (g arrayGenerator) value() string {
	return g.pick("0", "1", "7", "a", "b", "c", "c", g.element(), g.element(), g.element()+" + 1")
}

func (g arrayGenerator) test() string {
	if len(g.counters) > 0 && g.IntN(4) == 0 {
		return g.pick(g.counters...) + g.pick(" == 1", " > 0", " == a", " >= b")
	}
	return g.pick("a&1 != 0", "b > 2", "a < b", "c&2 == 0", "c&4 != 0", g.element()+g.pick(" == 0", " > 1", " < a", " != c"))
}

func (g arrayGenerator) block(depth, most int) string {
	var b strings.Builder
	for range 1 + g.IntN(most) {
		b.WriteString(g.statement(depth) + "\n")
	}
	return b.String()
}

func (g arrayGenerator) statement(depth int) string {
	tabs, kinds := strings.Repeat("\t", depth), 16
	if depth > 3 {
		kinds = 9
	}
	switch g.IntN(kinds) {
	case 0, 1, 2:
		return tabs + "c = 31*c + " + g.element() + " + 1"
	case 3, 4, 5:
		return tabs + g.element() + g.pick(" = ", " = ", " += ") + g.value()
	case 6:
		return tabs + g.pick("t = "+g.other, g.other+" = t", "t = [4]int32{}", "t = [4]int32{1, 2, 3, 4}", "t = [4]int32{a, 1, c, t[0]}", "t[0], t[1] = t[1], t[0]")
	case 7:
		return tabs + "if " + g.test() + " { " + g.leave() + " }"
	case 8:
		if g.isHelper || g.IntN(2) == 0 {
			return tabs + "o[1] += " + g.value()
		}
		return tabs + "{ k := helper$(a, " + g.value() + ", &c, " + g.pick("t", "u") + "[:]); c += k }"
	case 9, 10, 11:
		return tabs + "if " + g.test() + " {\n" + g.block(depth+1, 2) + tabs + "\t" + g.leave() + "\n" + tabs + "}"
	case 12:
		return tabs + "if " + g.test() + " {\n" + g.block(depth+1, 2) + tabs + "}"
	case 13:
		return tabs + "if " + g.test() + " {\n" + g.block(depth+1, 2) + tabs + "} else {\n" + g.block(depth+1, 2) + tabs + "}"
	}
	return g.loop(depth)
}

// leave leaves the innermost loop, more often than the function.
func (g arrayGenerator) leave() string {
	if len(g.counters) > 0 && g.IntN(6) > 0 {
		return g.pick("break", "break", "continue")
	}
	return g.finish()
}

func (g arrayGenerator) finish() string {
	if g.isHelper {
		return "return " + g.value()
	}
	return "o[0] = c + " + g.value() + "; return"
}

func (g arrayGenerator) loop(depth int) string {
	tabs, counter := strings.Repeat("\t", depth), fmt.Sprint("i_", len(g.counters))
	passes := g.pick("int32(2)", "int32(3)", "a&3", "b&3 + 1", g.element()+"&3")
	g.counters = append(g.counters, counter)
	body := g.block(depth+1, 7-depth)
	g.counters = g.counters[:len(g.counters)-1]
	if g.IntN(3) == 0 { // tested at its end
		body = strings.ReplaceAll(body, "continue", "break")
		return fmt.Sprintf("%[1]sfor %[2]s := int32(0); ; %[2]s++ {\n%[4]s%[1]sif %[2]s >= %[3]s { %[5]s } }", tabs, counter, passes, body, g.pick("break", "break", g.finish()))
	}
	return fmt.Sprintf("%[1]sfor %[2]s := range %[3]s { _ = %[2]s\n%[4]s%[1]s}", tabs, counter, passes, body)
}
