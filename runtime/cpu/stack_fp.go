//go:build (amd64 || arm64) && gc

package cpu

// returnAddresses fills pcs with the return addresses on the goroutine's stack, and says how many there are.
// It follows the frame pointers, since runtime.Callers costs several times as much as all the rest of a barrier.
//
//go:noescape
func returnAddresses(pcs *[maxDepth]uintptr) int
