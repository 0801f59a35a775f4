//go:build !amd64 || portable

package assembly

import "math/bits"

func mix(x, y uint32) uint32 { return bits.RotateLeft32(3*x+y, 1) }
