package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks for the first bytes of the heap in huge pages, as faulting them in one small
// page at a time takes a fifth of a run. Go cannot ask for its heap, but it reuses what is freed.
func useHugePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
