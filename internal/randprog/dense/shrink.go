package dense

import (
	"slices"
	"strings"
)

// Smaller returns each program that p becomes without one of its statements, the shortest first.
func (p Program) Smaller() (all []Program) {
	for _, text := range withoutOne(p.helper) {
		all = append(all, Program{text, p.entry})
	}
	for _, text := range withoutOne(p.entry) {
		all = append(all, Program{p.helper, text})
	}
	slices.SortStableFunc(all, func(a, b Program) int { return len(a.helper+a.entry) - len(b.helper+b.entry) })
	return all
}

// withoutOne relies on each statement having lines of its own, and on no later one needing it.
func withoutOne(body string) (all []string) {
	lines := slices.Collect(strings.Lines(body))
	for first, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "}") {
			continue
		}
		end := first
		for depth := 0; end == first || depth > 0; end++ {
			depth += strings.Count(lines[end], "{") - strings.Count(lines[end], "}")
		}
		all = append(all, strings.Join(slices.Concat(lines[:first], lines[end:]), ""))
	}
	return all
}
