//go:build !(armbe || arm64be || m68k || mips || mips64 || mips64p32 || ppc || ppc64 || s390 || s390x || shbe || sparc || sparc64)

package shader

// NeedsLittleEndianHost is named by generated code, and declared only where that holds.
// Buffers are Go's memory as it lies, and a GPU reads them as little-endian.
const NeedsLittleEndianHost = true
