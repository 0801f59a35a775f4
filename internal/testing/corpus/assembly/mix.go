// Package assembly has a function in assembly, and the same in Go for other builds.
package assembly

// Mix returns 3x + y, rotated left by one bit.
func Mix(x, y uint32) uint32 { return mix(x, y) }
