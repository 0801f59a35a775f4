package cfamily

import "strings"

const maxColumns = 120

// joints are where a line may break, the loosest first. A comma ends a line, and an operator starts the next.
var joints = []string{", ", " ? ", " : ", " || ", " && ", " + ", " - ", " * "}

// breakLine splits a statement so that its first part has at most width columns, if it can.
// It prefers the joint that is within the fewest brackets, then the loosest, then the last.
func breakLine(s string, width int) (first, rest string) {
	if len(s) <= width || strings.Contains(s, "\n") || strings.Contains(s, "//") {
		return s, ""
	}
	best, bestRank, depth := 0, 0, 0
	for i := 0; i < len(s) && (i < width || best == 0); i++ {
		switch s[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',', ' ':
			for j, joint := range joints {
				if rank := depth*len(joints) + j; i > width/4 && (best == 0 || rank <= bestRank) && strings.HasPrefix(s[i:], joint) {
					best, bestRank = i+strings.IndexByte(joint, ' '), rank
				}
			}
		}
	}
	if best == 0 {
		return s, ""
	}
	return s[:best], s[best+1:]
}
