package cfamily

import (
	"path/filepath"
	"strings"
	"unicode"
)

// fileName returns the last element of path without what could end a string or
// a comment. The languages agree on no escapes, nor on what breaks a line.
func fileName(path string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" .+-", r) {
			return r
		}
		return '_'
	}, filepath.Base(path))
}
