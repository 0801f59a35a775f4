package support

func Low(x uint64) uint32          { return uint32(x) }
func High(x uint64) uint32         { return uint32(x >> 32) }
func Pair(low, high uint32) uint64 { return uint64(high)<<32 | uint64(low) }
