package gpu

import "math"

// Pi is the ratio of a circle's circumference to its diameter.
const Pi = math.Pi

const (
	log10Of2 = math.Ln2 / math.Ln10

	// Beyond this, x*x ± 1 is x*x in float32, and not much later it overflows.
	hyperbolicLarge = 4096
	// Below this, a logarithm near 1 loses more digits than a short series does.
	hyperbolicSmall = 0.25
)

// Floor rounds x down.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Ceil rounds x up.
func Ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// Trunc rounds x toward zero.
func Trunc(x float32) float32 { return float32(math.Trunc(float64(x))) }

// RoundEven rounds x to the nearest integer, and halves to the even one.
func RoundEven(x float32) float32 { return float32(math.RoundToEven(float64(x))) }

// Sqrt returns the square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Sin returns the sine of x radians.
func Sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// Cos returns the cosine of x radians.
func Cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// Tan returns the tangent of x radians.
func Tan(x float32) float32 { return float32(math.Tan(float64(x))) }

// Asin returns the arcsine of x, in radians.
func Asin(x float32) float32 { return float32(math.Asin(float64(x))) }

// Acos returns the arccosine of x, in radians.
func Acos(x float32) float32 { return float32(math.Acos(float64(x))) }

// Atan returns the arctangent of x, in radians.
func Atan(x float32) float32 { return float32(math.Atan(float64(x))) }

// Sinh returns the hyperbolic sine of x.
func Sinh(x float32) float32 { return float32(math.Sinh(float64(x))) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float32) float32 { return float32(math.Cosh(float64(x))) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }

// Exp returns e to the power x.
func Exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// Exp2 returns 2 to the power x.
func Exp2(x float32) float32 { return float32(math.Exp2(float64(x))) }

// Log returns the natural logarithm of x.
func Log(x float32) float32 { return float32(math.Log(float64(x))) }

// Log2 returns the base-2 logarithm of x.
func Log2(x float32) float32 { return float32(math.Log2(float64(x))) }

// Log10 returns the base-10 logarithm of x.
func Log10(x float32) float32 { return Log2(x) * log10Of2 }

// InverseSqrt returns 1 / Sqrt(x).
func InverseSqrt(x float32) float32 { return float32(1 / math.Sqrt(float64(x))) }

// Atan2 returns the angle of the point (x, y), from -Pi to Pi.
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

// Pow returns x to the power y. A negative x needs a whole y. On a GPU a small constant whole y becomes multiplications.
func Pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

// FMA returns x*y + z, which is fused or not as that expression may be in Go. For one rounding, use [math.FMA].
func FMA(x, y, z float32) float32 { return x*y + z }

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// Sign returns -1, 0 or 1 as x is negative, zero or positive, and a NaN for a NaN.
func Sign(x float32) float32 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	case x == 0:
		return 0
	}
	return x
}

// Round rounds x to the nearest integer, and halves away from zero.
func Round(x float32) float32 {
	// Adding a half first would itself round.
	t := Trunc(x)
	if Abs(x-t) >= 0.5 {
		t += Sign(x)
	}
	return t
}

// Fract returns x - Floor(x).
func Fract(x float32) float32 { return x - Floor(x) }

// Mod returns what is left of x beyond the multiple y*Floor(x/y). It has the sign of y, as GLSL's mod does.
func Mod(x, y float32) float32 {
	if math.Float32bits(y)&fracMask == 0 {
		return x - y*Floor(x/y)
	}
	// A GPU divides exactly only by a power of two, so 6/3 may have the floor 1. The nearest multiple is not in doubt.
	r := x - float32(y*RoundEven(x/y))
	if r*y < 0 {
		r += y
	}
	return r
}

// Fmod returns what is left of x beyond the multiple y*Trunc(x/y). It has the sign of x, as HLSL's fmod does.
func Fmod(x, y float32) float32 {
	r := Mod(Abs(x), Abs(y))
	return Select(r, -r, x < 0)
}

// Min returns the lesser of x and y. It is one instruction on a GPU, which unlike the builtin min gives any value for a NaN.
func Min(x, y float32) float32 { return min(x, y) }

// Max returns the greater of x and y. It is one instruction on a GPU, which unlike the builtin max gives any value for a NaN.
func Max(x, y float32) float32 { return max(x, y) }

// Clamp returns Min(Max(x, lo), hi).
func Clamp(x, lo, hi float32) float32 { return min(max(x, lo), hi) }

// Saturate clamps x to [0, 1].
func Saturate(x float32) float32 { return Clamp(x, 0, 1) }

// Mix goes linearly from a, where t is 0, to b, where t is 1, and on beyond both.
func Mix(a, b, t float32) float32 { return a*(1-t) + b*t }

// Step returns 0 if x < edge, 1 if x >= edge, and a NaN if either is one.
func Step(edge, x float32) float32 {
	switch {
	case x < edge:
		return 0
	case x >= edge:
		return 1
	}
	return edge + x
}

// Smoothstep goes smoothly from 0 to 1 as x goes from lo to hi. The edges may be in either order.
func Smoothstep(lo, hi, x float32) float32 {
	t := Saturate((x - lo) / (hi - lo))
	return t * t * (3 - 2*t)
}

// Radians converts an angle from degrees.
func Radians(degrees float32) float32 { return degrees * (Pi / 180) }

// Degrees converts an angle from radians.
func Degrees(radians float32) float32 { return radians * (180 / Pi) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float32) float32 {
	a, q := Abs(x), x*x
	if a < hyperbolicSmall {
		return x * (1 + q*(-1.0/6+q*(3.0/40+q*(-15.0/336+q*(105.0/3456)))))
	}
	if a > hyperbolicLarge {
		return Sign(x) * (Log(a) + math.Ln2)
	}
	return Sign(x) * Log(a+Sqrt(q+1))
}

// Acosh returns the inverse hyperbolic cosine of x, which must be at least 1.
func Acosh(x float32) float32 {
	if x > hyperbolicLarge {
		return Log(x) + math.Ln2
	}
	return Log(x + Sqrt(x-1)*Sqrt(x+1))
}

// Atanh returns the inverse hyperbolic tangent of x, which must lie between -1 and 1.
func Atanh(x float32) float32 {
	if Abs(x) < hyperbolicSmall {
		q := x * x
		return x * (1 + q*(1.0/3+q*(1.0/5+q*(1.0/7+q*(1.0/9)))))
	}
	return 0.5 * Log((1+x)/(1-x))
}

// Select returns b if cond is true, and a otherwise.
func Select[T any](a, b T, cond bool) T {
	if cond {
		return b
	}
	return a
}
