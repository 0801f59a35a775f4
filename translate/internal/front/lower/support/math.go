package support

// MathF is math.F in 32 bits. The functions of package math that are not here
// compile from their own source, with float64 meaning float32.
//
// NaNs and infinities are told by their bits, because drivers may assume that there are none.

const (
	signBit = 1 << 31
	infBits = 0xff << 23
	pi      = 3.14159265358979323846
)

func MathAbs(x float32) float32         { return Abs(x) }
func MathFloor(x float32) float32       { return Floor(x) }
func MathCeil(x float32) float32        { return Ceil(x) }
func MathTrunc(x float32) float32       { return Trunc(x) }
func MathRoundToEven(x float32) float32 { return RoundEven(x) }
func MathSqrt(x float32) float32        { return Sqrt(x) }
func MathSin(x float32) float32         { return Sin(x) }
func MathCos(x float32) float32         { return Cos(x) }
func MathTan(x float32) float32         { return Tan(x) }
func MathAsin(x float32) float32        { return Asin(x) }
func MathAcos(x float32) float32        { return Acos(x) }
func MathAtan(x float32) float32        { return Atan(x) }
func MathSinh(x float32) float32        { return Sinh(x) }
func MathCosh(x float32) float32        { return Cosh(x) }
func MathExp(x float32) float32         { return Exp(x) }
func MathExp2(x float32) float32        { return Exp2(x) }
func MathLog(x float32) float32         { return Log(x) }
func MathLog2(x float32) float32        { return Log2(x) }
func MathLog10(x float32) float32       { return Log2(x) * 0.30102999566398120 }

// MathFMA keeps what rounding takes from the product and from the sum, as a GPU's own fma need not be fused.
func MathFMA(x, y, z float32) float32 {
	const upperHalf = 0xfffff000 // 12 bits of the significand, so that products of halves are exact
	xh, yh := FromBits(Bits(x)&upperHalf), FromBits(Bits(y)&upperHalf)
	xl, yl := x-xh, y-yh
	product := float32(x * y)
	sum := product + z
	if Bits(sum)&infBits == infBits {
		return sum
	}
	late := sum - product
	return sum + ((xh*yh - product + xh*yl + xl*yh + xl*yl) + (product - (sum - late) + (z - late)))
}

func MathSincos(x float32) (sin, cos float32) { return Sin(x), Cos(x) }

func MathNaN() float32           { return FromBits(infBits | 1<<22) }
func MathInf(sign int) float32   { return FromBits(infBits | bit(sign < 0)<<31) }
func MathIsNaN(x float32) bool   { return Bits(x)&^signBit > infBits }
func MathSignbit(x float32) bool { return Bits(x) >= signBit }

func MathIsInf(x float32, sign int) bool {
	return sign >= 0 && Bits(x) == infBits || sign <= 0 && Bits(x) == infBits|signBit
}

func MathCopysign(x, sign float32) float32 { return FromBits(Bits(x)&^signBit | Bits(sign)&signBit) }

func MathTanh(x float32) float32 {
	if MathIsNaN(x) {
		return x
	}
	return Tanh(x)
}

func MathRound(x float32) float32 {
	// Adding a half first would round twice.
	whole := Trunc(x)
	return MathCopysign(Abs(whole)+float32(bit(Abs(x-whole) >= 0.5)), x)
}

func MathModf(x float32) (whole, frac float32) {
	whole = MathCopysign(Trunc(x), x)
	return whole, MathCopysign(x-whole, x)
}

// ordered maps floats to integers in the same order, with -0 below +0.
func ordered(x float32) int32 {
	b := int32(Bits(x))
	return b ^ int32(uint32(b>>31)>>1)
}

func MathMax(x, y float32) float32 {
	if Bits(x) != infBits && (Bits(y) == infBits || MathIsNaN(y) || !MathIsNaN(x) && ordered(y) > ordered(x)) {
		return y
	}
	return x
}

func MathMin(x, y float32) float32 {
	negated := func(x float32) float32 { return FromBits(Bits(x) ^ signBit) }
	return negated(MathMax(negated(x), negated(y)))
}

// MathMod is exact: it subtracts the largest y times a power of two that fits, until none does.
func MathMod(x, y float32) float32 {
	rest, step := Bits(x)&^signBit, Bits(y)&^signBit
	if rest >= infBits || step > infBits || step < 1<<23 {
		return MathNaN()
	}
	for rest >= step {
		rest = Bits(FromBits(rest) - FromBits(step+(rest-step)&infBits))
	}
	return FromBits(rest | Bits(x)&signBit)
}

func MathPow(x, y float32) float32 {
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 1:
		return x
	case y == 2:
		return x * x
	case MathIsNaN(x) || MathIsNaN(y):
		return MathNaN()
	}
	var size float32
	switch base := Abs(x); {
	case base == 1:
		size = 1
	case base != 0 && Bits(base) != infBits && !MathIsInf(y, 0):
		size = Pow(base, y)
	case (base > 1) == (y > 0):
		size = MathInf(1)
	}
	switch {
	case Floor(y) != y && x < 0 && !MathIsInf(x, 0):
		return MathNaN()
	case Floor(y) == y && Floor(y*0.5) != y*0.5:
		return MathCopysign(size, x)
	}
	return size
}

// PowInteger is MathPow for an exponent that is an integer, given rounded to y and also as its bits, which still tell if it is odd.
func PowInteger(x, y float32, bits uint32) float32 {
	return FromBits(Bits(MathPow(Abs(x), y)) | Bits(x)&(bits<<31))
}

// Angle returns the angle from -Pi to Pi that is an integer's number of radians, which may be more than a float32 can count.
func Angle(n uint64, negative bool) float32 {
	// A float64 keeps 53 bits, and rounds a tie to even.
	low, high := Low(n), High(n)
	drop := uint32(max(Len32(high^-bit(negative))-21, 0))
	mask := uint32(1)<<drop - 1
	kept := (low + mask>>1 + low>>drop&1&mask) &^ mask
	high += bit(kept < low&^mask)
	negative = negative && high != 0

	const c0, c1, c2 = 0x28be60db, 0x9391054a, 0x7f09d5f4 // the words of the fraction 1/2π
	turn := kept*c0 + MulHigh(kept, c1) + high*c1 + MulHigh(high, c2) - bit(negative)*c2
	return float32(int32(turn)) * (pi / (1 << 31))
}

func MathAtan2(y, x float32) float32 {
	if MathIsNaN(x) || MathIsNaN(y) {
		return MathNaN()
	}
	return Atan2(y, x)
}

func MathHypot(x, y float32) float32 {
	// Scaling keeps the squares from overflowing.
	p, q := Bits(x)&^signBit, Bits(y)&^signBit
	large, small := FromBits(max(p, q)), FromBits(min(p, q))
	switch {
	case p == infBits || q == infBits:
		return MathInf(1)
	case p|q == 0:
		return 0
	}
	small /= large
	return large * Sqrt(1+small*small)
}

func MathCbrt(x float32) float32 {
	if x == 0 || MathIsInf(x, 0) {
		return x
	}
	root := Pow(Abs(x), 1.0/3)
	return MathCopysign((2*root+Abs(x)/(root*root))/3, x)
}

func MathExpm1(x float32) float32 {
	if Abs(x) < 0.1 {
		return x * (1 + x*(1.0/2+x*(1.0/6+x*(1.0/24+x*(1.0/120)))))
	}
	return Exp(x) - 1
}

func MathLog1p(x float32) float32 {
	if Abs(x) < 0.25 {
		s := x / (2 + x)
		return 2 * s * (1 + s*s*(1.0/3+s*s*(1.0/5+s*s*(1.0/7))))
	}
	return Log(1 + x)
}

func MathFrexp(x float32) (frac float32, exp int) {
	biased := int(Bits(x) >> 23 & 0xff)
	if biased == 0 || biased == 0xff {
		return x, 0
	}
	return FromBits(Bits(x)&^infBits | 126<<23), biased - 126
}

func MathLdexp(x float32, exp int) float32 {
	biased := int(Bits(x) >> 23 & 0xff)
	if biased == 0 || biased == 0xff {
		return x
	}
	biased = min(max(biased+min(max(exp, -512), 512), 0), 0xff)
	if biased == 0 || biased == 0xff {
		return FromBits(Bits(x)&signBit | uint32(biased)<<23)
	}
	return FromBits(Bits(x)&^infBits | uint32(biased)<<23)
}

func MathNextafter(x, y float32) float32 {
	switch {
	case MathIsNaN(x) || MathIsNaN(y):
		return MathNaN()
	case x == y:
		return x
	case x == 0:
		return MathCopysign(FromBits(1), y)
	case (y > x) == (x > 0):
		return FromBits(Bits(x) + 1)
	}
	return FromBits(Bits(x) - 1)
}
