//go:build !portable

package assembly

func mix(x, y uint32) uint32
