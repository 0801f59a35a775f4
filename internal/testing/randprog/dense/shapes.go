package dense

import (
	"regexp"
	"strings"
)

var placeholder = regexp.MustCompile(`\.?\b[A-Za-z]\d?\b`)

// fill returns shape with a part for each letter, which part is given in upper case. An upper-case
// letter gets a new part each time. One in lower case, which may have a digit, is the same wherever it stands.
func fill(shape string, part func(kind string) string) string {
	chosen := map[string]string{}
	return placeholder.ReplaceAllStringFunc(shape, func(name string) string {
		if name[0] == '.' { // a selector
			return name
		}
		if kind := strings.ToUpper(name[:1]); chosen[name] == "" || name == kind {
			chosen[name] = "(" + part(kind) + ")"
		}
		return chosen[name]
	})
}

// picker is a function that shapes may call.
const picker = `
func pick$[T any](c bool, x, y T) T {
	if c {
		return x
	}
	return y
}
`
