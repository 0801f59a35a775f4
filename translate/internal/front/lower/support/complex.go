package support

func ComplexMul(x, y complex64) complex64 {
	return complex(real(x)*real(y)-imag(x)*imag(y), real(x)*imag(y)+imag(x)*real(y))
}

// ComplexDiv scales the divisor first, so that its square does not overflow.
func ComplexDiv(x, y complex64) complex64 {
	size := Max(Abs(real(y)), Abs(imag(y)))
	re, im := real(y)/size, imag(y)/size
	norm := re*real(y) + im*imag(y)
	return complex((real(x)*re+imag(x)*im)/norm, (imag(x)*re-real(x)*im)/norm)
}

func ComplexMul128(x, y complex128) complex128 {
	return complex(real(x)*real(y)-imag(x)*imag(y), real(x)*imag(y)+imag(x)*real(y))
}

// ComplexDiv128 is Smith's method, as in Go: it divides by the larger part of y first.
func ComplexDiv128(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	switch {
	case c == 0 && d == 0:
		return complex(a/c, b/c)
	case magnitude(c) >= magnitude(d):
		ratio := d / c
		norm := c + ratio*d
		return complex((a+b*ratio)/norm, (b-a*ratio)/norm)
	}
	ratio := c / d
	norm := d + ratio*c
	return complex((a*ratio+b)/norm, (b*ratio-a)/norm)
}

func magnitude(x float64) float64 {
	if x < 0 {
		return -x
	}
	return x
}
