package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

func qualified(pkg, name string) string { return pkg + string(rune('.')) + name }

// JoinedStrings joins constants that a helper is given, and what is only printed.
//
//shader:compute 256
//case:feature strings
func JoinedStrings(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	s := qualified("gpu", qualified("Vec", "X"))
	if b > 0 {
		s = qualified("a", "bc")
	}
	o[0], o[1] = int32(len(s)), int32(s[uint32(a)%uint32(len(s))])
	if a == 12345 && b == 54321 {
		println("<" + s + ">")
	}
}
