package cfamily

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestNamesNeverHideEachOther(t *testing.T) {
	n := NewNamer(func(s string) bool { return s == "in" || strings.HasPrefix(s, "gl_") })
	global := func(hint string) string { return n.Global(hint) }
	var got []string
	name := func(give func(string) string, hints ...string) {
		for _, hint := range hints {
			got = append(got, give(hint))
		}
	}
	name(global, "x")
	n.open()
	name(n.Local, "x", "x_1", "in", "in", "gl_Position", "θ", "Δt", "_a__b", "", "a.b[0]", "9", "世")
	n.open()
	name(n.Local, "i", "theta")
	n.close()
	name(n.Local, "i")
	n.close()
	name(global, "i")
	const want = "x x_1 x_1_1 in_ in_1 v_gl_Position_1 theta Deltat a_b t1 a_b_0 v9 u4e16 i theta_1 i i_1"
	if got := strings.Join(got, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestParentheses(t *testing.T) {
	a, b, c := Atom("a"), Atom("b"), Atom("c")
	for want, got := range map[string]Expr{
		"a - b - c":         Infix(Infix(a, "-", b), "-", c),
		"a + (b + c)":       Infix(a, "+", Infix(b, "+", c)),
		"a * b + c":         Infix(Infix(a, "*", b), "+", c),
		"(a & b) == c":      Infix(Infix(a, "&", b), "==", c),
		"(a < b) != c":      Infix(Infix(a, "<", b), "!=", c),
		"a << (b + c)":      Infix(a, "<<", Infix(b, "+", c)),
		"a | b | c":         Infix(Infix(a, "|", b), "|", c),
		"(a && b) || c":     Infix(Infix(a, "&&", b), "||", c),
		"-(-1)":             Prefix("-", Number("-1")),
		"(-a).x":            Prefix("-", a).Postfix(".x"),
		"a ? b : b ? c : a": Ternary(a, b, Ternary(b, c, a)),
		"(a ? b : c) * a":   Infix(Ternary(a, b, c), "*", a),
	} {
		if got.Text != want {
			t.Errorf("got %s, want %s", got.Text, want)
		}
	}
}

func TestRealsSurviveADetourThroughDouble(t *testing.T) {
	for _, v := range []float32{1, 0.1, -2.5e-7, 1e9, 16777216, 7.038531e-26, math.MaxFloat32} {
		text := Real(float64(v), 32)
		wide, err := strconv.ParseFloat(text, 64)
		if err != nil || float32(wide) != v || wide > math.MaxFloat32 || !strings.ContainsAny(text, ".e") {
			t.Errorf("%v is spelled %s", v, text)
		}
	}
}
