package colors

import "github.com/shadergen/shadergen/runtime/gpu"

// Reinhard takes radiance into [0, 1] as c / (1 + c). Like the other tone curves, it
// takes no negative components, and its result is still linear.
func Reinhard(c gpu.Vec3) gpu.Vec3 { return c.Div(c.AddScalar(1)) }

// ACES is Narkowicz's fit of the ACES tone curve, which adds contrast as film does.
func ACES(c gpu.Vec3) gpu.Vec3 {
	above := c.Mul(c.Scale(2.51).AddScalar(0.03))
	below := c.Mul(c.Scale(2.43).AddScalar(0.59)).AddScalar(0.14)
	return above.Div(below).Saturate()
}

// Neutral is the Khronos PBR Neutral tone curve. It keeps hues, and shows a material
// under white light in its own base colour.
func Neutral(c gpu.Vec3) gpu.Vec3 {
	const (
		fresnel      = 0.04          // what a common dielectric reflects, head on
		knee         = 0.8 - fresnel // where highlights begin to be compressed
		desaturation = 0.15
	)
	least := gpu.Min(c.MinComponent(), 2*fresnel)
	c = c.SubScalar(least - least*least*(1/(4*fresnel)))
	peak := c.MaxComponent()
	if peak <= knee {
		return c
	}
	shown := 1 - (1-knee)*(1-knee)/(peak+(1-2*knee))
	kept := 1 / (desaturation*(peak-shown) + 1)
	return gpu.Splat3(shown).Mix(c.Scale(shown/peak), kept)
}
