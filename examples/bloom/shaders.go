// Package bloom makes the bright parts of an HDR picture glow. Compute shaders
// blur it down a pyramid of storage textures and back up, after Jimenez, "Next
// Generation Post Processing in Call of Duty: Advanced Warfare".
package bloom

import (
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
)

//go:generate go tool shadergen

// Source is a picture that is read between its texels.
type Source struct {
	Texture gpu.Texture2D
	Sampler gpu.Sampler
}

// corners averages four bilinear taps, each reach texels from uv along both axes.
func (s *Source) corners(uv gpu.Vec2, reach float32) gpu.Vec4 {
	d := gpu.Splat2(reach).Div(s.Texture.Size(0).Vec())
	return s.at(uv.Sub(d)).
		Add(s.at(uv.Add(gpu.V2(d.X, -d.Y)))).
		Add(s.at(uv.Add(gpu.V2(-d.X, d.Y)))).
		Add(s.at(uv.Add(d))).
		Scale(0.25)
}

// tent filters with the weights 1 2 1 along each axis, reach texels apart.
func (s *Source) tent(uv gpu.Vec2, reach float32) gpu.Vec4 {
	d := gpu.Splat2(reach).Div(s.Texture.Size(0).Vec())
	var sum gpu.Vec4
	for y := int32(-1); y <= 1; y++ {
		for x := int32(-1); x <= 1; x++ {
			offset := gpu.IV2(x, y).Vec()
			weight := (2 - gpu.Abs(offset.X)) * (2 - gpu.Abs(offset.Y)) / 16
			sum = sum.Add(s.at(uv.Add(offset.Mul(d))).Scale(weight))
		}
	}
	return sum
}

func (s *Source) at(uv gpu.Vec2) gpu.Vec4 { return s.Texture.SampleLevel(s.Sampler, uv, 0) }

// locate returns an invocation's texel in target and the coordinates of its
// middle, and whether there is such a texel.
func locate(id gpu.Invocation, target gpu.StorageTexture2D) (texel gpu.IVec2, uv gpu.Vec2, ok bool) {
	texel, size := id.Global.XY().IVec(), target.Size()
	return texel, texel.Vec().AddScalar(0.5).Div(size.Vec()), texel.Less(size).All()
}

// Down is the resources for a step down the pyramid.
type Down struct {
	Larger Source
	Target gpu.StorageTexture2D `shader:"writeonly,format=rgba16float"`
}

// Downsample halves a picture, with 13 taps so that small highlights do not flicker.
//
//shader:compute 8 8
func Downsample(d *Down, id gpu.Invocation) {
	if texel, uv, ok := locate(id, d.Target); ok {
		d.Target.Store(texel, d.Larger.corners(uv, 1).Mix(d.Larger.tent(uv, 2), 0.5))
	}
}

// Blend is what both kinds of step up the pyramid read.
type Blend struct {
	Amount  float32 `shader:"push"` // of Smaller in the result
	Smaller Source
	Level   gpu.Texture2D // as large as the target
}

func (b *Blend) at(texel gpu.IVec2, uv gpu.Vec2) gpu.Vec4 {
	return b.Level.Load(texel, 0).Mix(b.Smaller.tent(uv, 1), b.Amount)
}

// Up is the resources for a step up the pyramid.
type Up struct {
	Blend
	Target gpu.StorageTexture2D `shader:"writeonly,format=rgba16float"`
}

// Upsample mixes a level with the blur of all the smaller ones.
//
//shader:compute 8 8
func Upsample(u *Up, id gpu.Invocation) {
	if texel, uv, ok := locate(id, u.Target); ok {
		u.Target.Store(texel, u.at(texel, uv))
	}
}

// Final is the resources for the last step up.
type Final struct {
	Blend
	Target gpu.StorageTexture2D `shader:"writeonly,format=rgba8unorm"`
}

// Composite mixes the glow into the picture, and prepares that for display.
//
//shader:compute 8 8
func Composite(f *Final, id gpu.Invocation) {
	if texel, uv, ok := locate(id, f.Target); ok {
		f.Target.Store(texel, colors.ToSRGB(colors.ACES(f.at(texel, uv).XYZ())).Extend(1))
	}
}
