// Package colors converts between colour spaces, and maps radiance to the range of a screen.
// It is plain Go, for shaders and hosts alike. Unless a function says otherwise, a colour is
// linear red, green and blue with the primaries of sRGB.
package colors

import "github.com/shadergen/shadergen/runtime/gpu"

// ToSRGB encodes a colour for a screen, as a render target with an sRGB format does for itself.
func ToSRGB(c gpu.Vec3) gpu.Vec3 {
	const toe = 0.0031308
	curve := c.MaxScalar(toe).PowScalar(1 / 2.4).Scale(1.055).SubScalar(0.055)
	return curve.Select(c.Scale(12.92), c.LessEq(gpu.Splat3(toe)))
}

// FromSRGB is the inverse of [ToSRGB].
func FromSRGB(encoded gpu.Vec3) gpu.Vec3 {
	const toe = 0.04045
	curve := encoded.MaxScalar(toe).Scale(1 / 1.055).AddScalar(0.055 / 1.055).PowScalar(2.4)
	return curve.Select(encoded.Scale(1/12.92), encoded.LessEq(gpu.Splat3(toe)))
}

// Luminance returns how bright a colour looks, with white as 1.
func Luminance(c gpu.Vec3) float32 { return c.Dot(gpu.V3(0.2126, 0.7152, 0.0722)) }

// ToHSV returns hue, saturation and value. The hue is in turns from red, and zero for a grey.
// It takes linear and encoded colours alike. Colour pickers use encoded ones.
func ToHSV(c gpu.Vec3) gpu.Vec3 {
	value := c.MaxComponent()
	chroma := value - c.MinComponent()
	if chroma == 0 || value == 0 {
		return gpu.V3(0, 0, value)
	}
	// The greatest component gives a third of the circle, and the other two lean away from its middle.
	middle, lean := float32(4), c.X-c.Y
	switch value {
	case c.X:
		middle, lean = 6, c.Y-c.Z
	case c.Y:
		middle, lean = 2, c.Z-c.X
	}
	sixths := middle + lean/chroma
	if sixths >= 6 {
		sixths -= 6
	}
	return gpu.V3(sixths/6, chroma/value, value)
}

// FromHSV is the inverse of [ToHSV]. The hue wraps around.
func FromHSV(hsv gpu.Vec3) gpu.Vec3 {
	// A primary is full within a sixth of a turn of its own hue, and gone beyond a third.
	away := gpu.V3(0.5, 0.5-1.0/3, 0.5-2.0/3).AddScalar(hsv.X).Fract().SubScalar(0.5).Abs()
	lacking := away.Scale(6).SubScalar(1).Saturate()
	return lacking.Scale(hsv.Y).SubFrom(1).Scale(hsv.Z)
}

// ToOklab returns the lightness, green to red, and blue to yellow of Björn Ottosson's Oklab,
// in which equal steps look equal. Mix there for even gradients.
func ToOklab(c gpu.Vec3) gpu.Vec3 {
	cones := gpu.V3(
		c.Dot(gpu.V3(0.4122214708, 0.5363325363, 0.0514459929)),
		c.Dot(gpu.V3(0.2119034982, 0.6806995451, 0.1073969566)),
		c.Dot(gpu.V3(0.0883024619, 0.2817188376, 0.6299787005)))
	root := cones.Abs().PowScalar(1.0 / 3).Mul(cones.Sign())
	return gpu.V3(
		root.Dot(gpu.V3(0.2104542553, 0.7936177850, -0.0040720468)),
		root.Dot(gpu.V3(1.9779984951, -2.4285922050, 0.4505937099)),
		root.Dot(gpu.V3(0.0259040371, 0.7827717662, -0.8086757660)))
}

// FromOklab is the inverse of [ToOklab]. A colour that a screen cannot show has components outside [0, 1].
func FromOklab(lab gpu.Vec3) gpu.Vec3 {
	cones := gpu.V3(
		lab.Dot(gpu.V3(1, 0.3963377774, 0.2158037573)),
		lab.Dot(gpu.V3(1, -0.1055613458, -0.0638541728)),
		lab.Dot(gpu.V3(1, -0.0894841775, -1.2914855480))).PowScalar(3)
	return gpu.V3(
		cones.Dot(gpu.V3(4.0767416621, -3.3077115913, 0.2309699292)),
		cones.Dot(gpu.V3(-1.2684380046, 2.6097574011, -0.3413193965)),
		cones.Dot(gpu.V3(-0.0041960863, -0.7034186147, 1.7076147010)))
}
