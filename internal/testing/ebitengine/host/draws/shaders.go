// Package draws holds fragment shaders whose tests draw with them in Ebitengine, and compare that with runtime/cpu.
// They cover what the corpus cannot there: varyings, images and the host's uniforms.
package draws

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

//go:generate go tool shadergen -targets kage

// A Corner is an ebiten.Vertex, with each position counted from its image's own origin.
type Corner struct {
	Dst, Src      gpu.Vec2
	Color, Custom gpu.Vec4
}

// Sizes are those of the destination and of the first image.
type Sizes struct{ Dst, Src gpu.Vec2 }

func (s *Sizes) clip(c Corner) gpu.Vec4 {
	at := c.Dst.Div(s.Dst)
	return gpu.V4(2*at.X-1, 1-2*at.Y, 0, 1)
}

// Pixels takes all of a vertex.
type Pixels struct {
	Clip   gpu.Vec4 `shader:"position"`
	First  float32
	Src    gpu.Vec2
	Color  gpu.Vec4
	Others gpu.Vec3
}

// Fractions has a source position from 0 to 1.
type Fractions struct {
	Clip gpu.Vec4 `shader:"position"`
	UV   gpu.Vec2
}

//shader:vertex
//shader:skip kage
func InPixels(s *Sizes, c Corner) Pixels {
	return Pixels{s.clip(c), c.Custom.X, c.Src, c.Color, c.Custom.YZW()}
}

//shader:vertex
//shader:skip kage
func InFractions(s *Sizes, c Corner) Fractions { return Fractions{s.clip(c), c.Src.Div(s.Src)} }

// Images is as many as a draw can have.
type Images struct {
	Base    gpu.Texture2D
	Layers  [3]gpu.Texture2D
	Sampler gpu.Sampler
}

// Inputs shows another of its inputs in each column.
//
//shader:fragment
func Inputs(_ *Images, f gpu.Fragment, in Pixels) gpu.Vec4 {
	slopes := gpu.V4(f.Ddx(in.Src.X), f.Ddy(in.Src.Y), f.Fwidth(in.Src.X+in.Src.Y), 1).Scale(0.25)
	switch int(f.Coord.X) % 6 {
	case 0:
		return f.Coord.Mul(gpu.V4(1.0/32, 1.0/32, 1, 1))
	case 1:
		return gpu.V4(in.Src.X/16, in.Src.Y/16, gpu.Select[float32](0, 1, f.FrontFacing), in.Clip.X/32)
	case 2:
		return in.Color
	case 3:
		return in.Others.Extend(in.First)
	case 4:
		return slopes
	}
	dropOddRows(f)
	return gpu.Splat4(1)
}

func dropOddRows(f gpu.Fragment) {
	if uint8(f.Coord.Y)&1 == 1 {
		f.Discard()
	}
}

func (r *Images) pick(n int32) gpu.Texture2D {
	if n&3 == 3 {
		return r.Base
	}
	return r.Layers[n&3]
}

// Loads reads each image, and the texels all round it.
//
//shader:fragment
func Loads(r *Images, f gpu.Fragment, _ Pixels) gpu.Vec4 {
	at := f.Coord.XY().IVec()
	image := r.pick(at.X)
	switch at.Y {
	case 0:
		return image.Size(0).Vec().Extend(float32(image.Levels())).Extend(float32(image.Size(1).X)).Scale(1.0 / 16)
	case 1:
		return image.Load(gpu.IVec2{}, at.X>>2&1)
	}
	return image.Load(gpu.IV2(at.X/4-1, at.Y-4), 0)
}

// Samples filters each image, far beyond its edges.
//
//shader:fragment
func Samples(r *Images, f gpu.Fragment, in Fractions) gpu.Vec4 {
	at, uv := f.Coord.XY().IVec(), in.UV.Scale(4.7).SubScalar(1.913)
	plain := r.Base.Sample(f, r.Sampler, uv)
	switch image := r.pick(at.X); at.Y % 4 {
	case 0:
		return image.SampleLevel(r.Sampler, uv, 2)
	case 1:
		return image.SampleLevelOffset(r.Sampler, uv, 0, gpu.IV2(-3, 2))
	case 2:
		return image.Gather(r.Sampler, uv, 1)
	}
	return plain
}

// A Record has a field of each kind that a uniform can.
type Record struct {
	On    bool
	Small int8
	Count uint16
	Wide  int64
	Word  uint32
	Turn  gpu.Mat3
	Skew  gpu.Mat2x3
	Grid  [2][3]gpu.Vec3
	Cells [2]gpu.IVec3
}

// Numbers is all the ways for the host to pass one.
type Numbers struct {
	Records [3]Record
	Gain    float32 `shader:"push"`
	Shift   int32   `shader:"spec"`
	Invert  bool    `shader:"variant"`
}

// Uniforms shows another field in each row, of another record in each column.
//
//shader:fragment
func Uniforms(n *Numbers, f gpu.Fragment, _ Pixels) (color gpu.Vec4) {
	x, y := int(f.Coord.X), int(f.Coord.Y)
	switch r := &n.Records[x%3]; y % 8 {
	case 0:
		color = gpu.V4(gpu.Select[float32](0, 1, r.On), float32(r.Small)/-128, float32(r.Count)/65535, float32(r.Word)/math.MaxUint32)
	case 1:
		color = gpu.V4(float32(uint8(r.Wide>>(x&63))), float32(uint8(r.Wide/1000003)), float32(uint8(r.Word>>n.Shift)), 255*n.Gain).Scale(1.0 / 255)
	case 2:
		color = r.Turn.MulVec(gpu.V3(0.5, 0.25, 0.125)).Extend(r.Turn[x/3%3].Y)
	case 3:
		color = r.Skew.MulVec(gpu.V2(0.5, 0.25)).Extend(r.Skew.Transpose()[2].X)
	case 4:
		color = r.Grid[x/3%2][x/6%3].Extend(1)
	case 5:
		color = r.Cells[x/3%2].Vec().Scale(1.0 / 255).Extend(1)
	case 6:
		color = gpu.Splat4(float32(uint8(math.Float32bits(n.Gain)>>x)) / 255)
	default:
		color = gpu.Splat4(min(n.Gain*1e30, math.MaxFloat32) / 2e30)
	}
	if n.Invert {
		return color.SubFrom(1)
	}
	return color
}
