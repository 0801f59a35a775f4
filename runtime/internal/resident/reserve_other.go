//go:build !unix && !windows

package resident

// WebAssembly and Plan 9 cannot reserve addresses, so there they are Go's, and read as zeros.

const chunkSize, quarantine = 1 << 20, 1 << 24

func reserve(n int) ([]byte, error) { return make([]byte, n), nil }

func available(int) bool { return true }
