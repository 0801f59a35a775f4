package support

// These stand in for the functions of math/bits.

func Len8(x uint8) int   { return Len32(uint32(x)) }
func Len16(x uint16) int { return Len32(uint32(x)) }
func Len32(x uint32) int { return int(int32(HighestBit(x))) + 1 }

func Len64(x uint64) int {
	if High(x) != 0 {
		return 32 + Len32(High(x))
	}
	return Len32(Low(x))
}

func Mul32(x, y uint32) (high, low uint32) { return MulHigh(x, y), x * y }

func OnesCount8(x uint8) int   { return OnesCount32(uint32(x)) }
func OnesCount16(x uint16) int { return OnesCount32(uint32(x)) }
func OnesCount32(x uint32) int { return int(BitCount(x)) }
func OnesCount64(x uint64) int { return int(BitCount(Low(x)) + BitCount(High(x))) }

func Reverse8(x uint8) uint8    { return uint8(BitReverse(uint32(x)) >> 24) }
func Reverse16(x uint16) uint16 { return uint16(BitReverse(uint32(x)) >> 16) }
func Reverse32(x uint32) uint32 { return BitReverse(x) }
func Reverse64(x uint64) uint64 { return Pair(BitReverse(High(x)), BitReverse(Low(x))) }

func TrailingZeros8(x uint8) int   { return int(int32(LowestBit(uint32(x) | 1<<8))) }
func TrailingZeros16(x uint16) int { return int(int32(LowestBit(uint32(x) | 1<<16))) }
func TrailingZeros32(x uint32) int { return int(min(LowestBit(x), 32)) }

func TrailingZeros64(x uint64) int {
	if Low(x) == 0 {
		return 32 + TrailingZeros32(High(x))
	}
	return TrailingZeros32(Low(x))
}

// WidenBits is math.Float64bits where a float64 is a float32. A denormal counts as zero.
func WidenBits(x float32) uint64 {
	sign, exp, frac := Bits(x)&signBit, Bits(x)>>23&0xff, Bits(x)&(1<<23-1)
	switch exp {
	case 0:
		return Pair(0, sign)
	case 0xff:
		exp = 0x7ff
	default:
		exp += 1023 - 127
	}
	return Pair(frac<<29, sign|exp<<20|frac>>3)
}

// NarrowBits is math.Float64frombits where a float64 is a float32.
func NarrowBits(b uint64) float32 {
	sign, exp := High(b)&signBit, int32(High(b)>>20&0x7ff)-(1023-127)
	frac := High(b)&(1<<20-1)<<3 | Low(b)>>29
	switch {
	case b&^(1<<63) > 0x7ff<<52:
		return MathNaN()
	case exp >= 0xff:
		return FromBits(sign | infBits)
	case exp <= 0:
		return FromBits(sign)
	}
	return FromBits(sign | (uint32(exp)<<23 | frac + Low(b)>>28&1))
}
