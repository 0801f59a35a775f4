// Package shaders holds the game's three shaders. It does not import Ebitengine, so it runs without a display.
package shaders

import (
	"github.com/shadergen/shadergen/examples/lantern/light"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/noise"
)

//go:generate go tool shadergen -targets kage

// Surface is what the corners of a quad pass on.
type Surface struct {
	Clip gpu.Vec4 `shader:"position"`
	UV   gpu.Vec2 // the source position, as a fraction of the first image
	Tint gpu.Vec4
	Glow float32 // Custom0
}

// World is the resources of all that is lit.
type World struct {
	Lights          light.Set
	Colors, Normals gpu.Texture2D // the sprite sheet
	Sampler         gpu.Sampler
}

// Ground is mossy flagstones.
//
//shader:fragment
func Ground(w *World, f gpu.Fragment, _ Surface) gpu.Vec4 {
	at := f.Coord.XY()
	height := func(p gpu.Vec2) float32 {
		stone := noise.Cellular2(p.Scale(1.0 / 36))
		return gpu.Smoothstep(0, 0.2, stone.Second-stone.Nearest)
	}
	h := height(at)
	slope := gpu.V2(height(at.Add(gpu.V2(1, 0))), height(at.Add(gpu.V2(0, 1)))).SubScalar(h)
	normal := slope.Scale(-3).Extend(1).Normalize()

	moss := gpu.Smoothstep(-0.1, 0.5, noise.Fractal(noise.Simplex2, at.Scale(1.0/90), 4))
	color := gpu.V3(0.62, 0.58, 0.55).Mix(gpu.V3(0.3, 0.5, 0.22), moss).Scale(0.3 + 0.7*h)
	return color.Mul(w.Lights.On(at.Extend(0), normal)).Extend(1)
}

// Sprite lights a cell of the sprite sheet by its normals.
//
//shader:fragment
func Sprite(w *World, f gpu.Fragment, s Surface) gpu.Vec4 {
	color := w.Colors.Sample(f, w.Sampler, s.UV).Mul(s.Tint)
	normal := w.Normals.Sample(f, w.Sampler, s.UV).XYZ().Scale(2).SubScalar(1).Normalize()
	cutOut(f, color)
	lit := w.Lights.On(f.Coord.XY().Extend(4), normal).AddScalar(s.Glow)
	return color.XYZ().Mul(lit).MinScalar(color.W).Extend(color.W)
}

func cutOut(f gpu.Fragment, color gpu.Vec4) {
	if color.W < 0.01 {
		f.Discard()
	}
}

// A Wave spreads from where a gem was taken.
type Wave struct {
	From   gpu.Vec2
	Radius float32
}

// Lens is the resources of the screen effect.
type Lens struct {
	Wave    Wave
	Scene   gpu.Texture2D
	Sampler gpu.Sampler
}

// Screen bends the scene under the wave, and darkens its corners.
//
//shader:fragment
func Screen(l *Lens, f gpu.Fragment, s Surface) gpu.Vec4 {
	out := f.Coord.XY().Sub(l.Wave.From)
	behind := (out.Len() - l.Wave.Radius) / 12
	crest := gpu.Exp(-behind*behind - l.Wave.Radius/200)
	bend := out.Scale(10 * behind * crest / (out.Len() + 1)).Div(l.Scene.Size(0).Vec())
	color := l.Scene.Sample(f, l.Sampler, s.UV.Sub(bend)).XYZ()
	return color.Scale(1 + crest - s.UV.SubScalar(0.5).LenSq()).Extend(1)
}

// A Corner is an ebiten.Vertex in vectors.
type Corner struct {
	Dst, Src gpu.Vec2
	Tint     gpu.Vec4
	Glow     float32
}

// Sizes are those of a draw's destination and of its first image.
type Sizes struct{ Dst, Src gpu.Vec2 }

// Place does what Ebitengine's own vertex shader does, for the draws of runtime/cpu.
//
//shader:vertex
//shader:skip kage
func Place(sizes *Sizes, c Corner) Surface {
	at := c.Dst.Div(sizes.Dst)
	return Surface{Clip: gpu.V4(2*at.X-1, 1-2*at.Y, 0, 1), UV: c.Src.Div(sizes.Src), Tint: c.Tint, Glow: c.Glow}
}
