package gpu

// Append is the built-in append for a slice that has room. Where append would allocate, which
// a GPU cannot do, it panics. So a shader treats an overflow as any other index out of range.
//
// Use it where only you know that the elements fit, as on the stack of a traversal. The
// built-in compiles only where the counts are constants, or after a test of len against cap.
func Append[S ~[]E, E any](s S, v ...E) S {
	longer := s[:len(s)+len(v)]
	copy(longer[len(s):], v)
	return longer
}
