package resident

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/windows"
)

// These are as in reserve_unix.go.

const chunkSize, quarantine = 1 << (22 + bits.UintSize/8), 1 << (16 + bits.UintSize*3/8)

func reserve(n int) ([]byte, error) {
	p, err := windows.VirtualAlloc(0, uintptr(n), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, p)), n), nil
}

func available(n int) bool {
	p, err := windows.VirtualAlloc(0, uintptr(n), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(p, 0, windows.MEM_RELEASE) == nil
}
