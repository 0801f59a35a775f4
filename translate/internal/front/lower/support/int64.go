package support

// A signed integer has the same words as an unsigned one, so all of these take uint64.

func Add64(x, y uint64) uint64 {
	low := Low(x) + Low(y)
	return Pair(low, High(x)+High(y)+bit(low < Low(x)))
}

func Sub64(x, y uint64) uint64 {
	return Pair(Low(x)-Low(y), High(x)-High(y)-bit(Low(x) < Low(y)))
}

func Mul64(x, y uint64) uint64 {
	return Pair(Low(x)*Low(y), MulHigh(Low(x), Low(y))+Low(x)*High(y)+High(x)*Low(y))
}

// In the shifts, a count that wraps below zero is large, and so gives nothing.

func Shl64(x uint64, n uint32) uint64 {
	return Pair(Low(x)<<n, High(x)<<n|Low(x)>>(32-n)|Low(x)<<(n-32))
}

func Shr64(x uint64, n uint32) uint64 {
	return Pair(Low(x)>>n|High(x)<<(32-n)|High(x)>>(n-32), High(x)>>n)
}

func SignedShr64(x uint64, n uint32) uint64 {
	high := int32(High(x))
	if n >= 32 {
		return Pair(uint32(high>>(n-32)), uint32(high>>31))
	}
	return Pair(Low(x)>>n|High(x)<<(32-n), uint32(high>>n))
}

func Less64(x, y uint64) bool {
	return High(x) < High(y) || High(x) == High(y) && Low(x) < Low(y)
}

func SignedLess64(x, y uint64) bool {
	return int32(High(x)) < int32(High(y)) || High(x) == High(y) && Low(x) < Low(y)
}

// divide is long division, with one pass for each bit of the quotient. A divisor of 0 counts as 1.
func divide(x, y uint64) (quotient, remainder uint64) {
	if High(x)|High(y) == 0 {
		return uint64(Low(x) / max(Low(y), 1)), uint64(Low(x) % max(Low(y), 1))
	}
	if y == 0 {
		return x, 0
	}
	n := Len64(x) - Len64(y)
	y <<= uint32(n)
	for ; n >= 0; n-- {
		quotient <<= 1
		if x >= y {
			x -= y
			quotient |= 1
		}
		y >>= 1
	}
	return quotient, x
}

func Div64(x, y uint64) uint64 {
	q, _ := divide(x, y)
	return q
}

func Rem64(x, y uint64) uint64 {
	_, r := divide(x, y)
	return r
}

// withSignOf negates x if sign is negative.
func withSignOf(x, sign uint64) uint64 {
	mask := uint32(int32(High(sign)) >> 31)
	return (x ^ Pair(mask, mask)) - Pair(mask, mask)
}

func SignedDiv64(x, y uint64) uint64 {
	return withSignOf(Div64(withSignOf(x, x), withSignOf(y, y)), x^y)
}

func SignedRem64(x, y uint64) uint64 {
	return withSignOf(Rem64(withSignOf(x, x), withSignOf(y, y)), x)
}

func Uint64ToFloat32(x uint64) float32 {
	// Keep the top 32 bits, and whether any below were set, so that it rounds once.
	n := uint32(Len32(High(x)))
	top := Low(x>>n) | bit(Low(x)<<(32-n) != 0)
	return float32(top) * FromBits((127+n)<<23)
}

func Int64ToFloat32(x uint64) float32 {
	return FromBits(Bits(Uint64ToFloat32(withSignOf(x, x))) | High(x)&signBit)
}

func Uint64ToFloat64(x uint64) float64 { return float64(High(x))*(1<<32) + float64(Low(x)) }

func Int64ToFloat64(x uint64) float64 { return float64(int32(High(x)))*(1<<32) + float64(Low(x)) }

func floatToUint64[F float32 | float64](x F) uint64 {
	high := uint32(x * (1.0 / (1 << 32)))
	return Pair(uint32(x-F(high)*(1<<32)), high)
}

func floatToInt64[F float32 | float64](x F) uint64 {
	if x < 0 {
		return -min(floatToUint64(-x), 1<<63)
	}
	return min(floatToUint64(x), 1<<63-1)
}

func Float32ToUint64(x float32) uint64 { return floatToUint64(x) }
func Float64ToUint64(x float64) uint64 { return floatToUint64(x) }
func Float32ToInt64(x float32) uint64  { return floatToInt64(x) }
func Float64ToInt64(x float64) uint64  { return floatToInt64(x) }
