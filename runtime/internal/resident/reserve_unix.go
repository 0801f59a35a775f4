//go:build unix

package resident

import (
	"math/bits"
	"syscall"
)

// chunkSize is the addresses that are reserved at a time, and quarantine how many are reserved before any is used again.
const chunkSize, quarantine = 1 << (22 + bits.UintSize/8), 1 << (16 + bits.UintSize*3/8)

func reserve(n int) ([]byte, error) {
	return syscall.Mmap(-1, 0, n, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
}

// available reports whether the system would give n bytes of memory. If Go asked and were refused, the program would end.
func available(n int) bool {
	b, err := syscall.Mmap(-1, 0, n, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(b) == nil
}
