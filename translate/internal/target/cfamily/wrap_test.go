package cfamily

import "testing"

func TestBreakLine(t *testing.T) {
	for line, want := range map[string][2]string{
		"x = f(a, b);":                          {"x = f(a, b);", ""},
		"x = first(a, b) + second(c, d) * e;":   {"x = first(a, b)", "+ second(c, d) * e;"},
		"x = f(alpha + 1, beta + 2, gamma);":    {"x = f(alpha + 1,", "beta + 2, gamma);"},
		"x = one_very_long_name_indeed - y;":    {"x = one_very_long_name_indeed", "- y;"},
		"x = one_very_long_name_with_no_joint":  {"x = one_very_long_name_with_no_joint", ""},
		"// a comment, which would become code": {"// a comment, which would become code", ""},
	} {
		if first, rest := breakLine(line, 24); [2]string{first, rest} != want {
			t.Errorf("%q breaks into %q and %q", line, first, rest)
		}
	}
}
