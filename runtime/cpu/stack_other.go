//go:build !(amd64 || arm64) || !gc

package cpu

import "runtime"

// returnAddresses is as in stack_fp.go, where Go keeps no frame pointers.
func returnAddresses(pcs *[maxDepth]uintptr) int { return runtime.Callers(2, pcs[:]) }
