// Package scene holds the shaders that the page is tested with. Each gives a colour that tells what it was given.
package scene

import "github.com/shadergen/shadergen/runtime/gpu"

// <img src=x onerror="window.injected = true"> stays text.

type Params struct {
	Time       float32
	Resolution gpu.Vec2
	Mouse      gpu.Vec4
	Level      float32
}

type Basic struct{ P Params }

//shader:fragment
func Corners(s *Basic, f gpu.Fragment) gpu.Vec4 {
	return f.Coord.XY().Div(s.P.Resolution).Extend(s.P.Level).Extend(1)
}

//shader:fragment
func (s *Basic) Pointer() gpu.Vec4 {
	return s.P.Mouse.XY().Div(s.P.Resolution).Extend(gpu.Select[float32](0, 1, s.P.Time > 0)).Extend(1)
}

type Varyings struct {
	Clip   gpu.Vec4 `shader:"position"`
	Unused gpu.Mat2
	ID     uint8
	UV     gpu.Vec2 `shader:"location=7,noperspective"`
	Normal gpu.Vec3 `shader:"centroid"`
}

type Targets struct {
	Color gpu.Vec4
	ID    uint32
	Depth float32 `shader:"depth"`
}

//shader:fragment
func Varied(in Varyings) Targets {
	return Targets{Color: in.UV.Extend(in.Normal.Z / 2).Extend(1), ID: uint32(in.ID), Depth: 0.5}
}

type Mixed struct {
	Odd struct {
		Flag  bool
		Small int8
		Wide  int64
		Rows  [2]gpu.Vec3
		Turn  gpu.Mat2
	} `shader:"group=2"`
	Tint   gpu.Vec3 `shader:"push"`
	Halved bool     `shader:"spec"`
}

//shader:fragment
func Kinds(s *Mixed) gpu.Vec4 {
	c := gpu.V4(s.Odd.Rows[1].Z*s.Odd.Turn[1].Y, float32(s.Odd.Small)*float32(s.Odd.Wide)/8, s.Tint.Z, 1)
	if s.Odd.Flag {
		c.X = 1
	}
	if s.Halved {
		c.Z /= 2
	}
	return c
}

type Textures struct {
	Flat    [2]gpu.Texture2D
	Row     gpu.Texture1D
	Layers  gpu.Texture2DArray
	Volume  gpu.Texture3D
	Cube    gpu.TextureCube
	Whole   gpu.UTexture2D
	Depth   gpu.DepthTexture2D
	Sampler gpu.Sampler
	Compare gpu.ComparisonSampler
}

// Patterns shows the alpha of each texture in blue, and the pattern in red and green.
//
//shader:fragment
func Patterns(s *Textures, in Varyings, f gpu.Fragment) gpu.Vec4 {
	p := in.UV.Extend(0.5)
	alpha := s.Row.Sample(f, s.Sampler, p.X).W * s.Layers.Sample(f, s.Sampler, in.UV, 1).W *
		s.Volume.Sample(f, s.Sampler, p).W * s.Cube.Sample(f, s.Sampler, p).W *
		float32(s.Whole.Load(gpu.IVec2{}, 0).W) / 255 * s.Depth.SampleCompare(f, s.Compare, in.UV, 0)
	return s.Flat[1].Sample(f, s.Sampler, in.UV).XY().Extend(alpha).Extend(1)
}

type List struct {
	Levels []float32
	Bytes  []uint8
}

//shader:fragment
func Listed(s *List) gpu.Vec2 {
	return gpu.V2(s.Levels[3], float32(len(s.Bytes))/16)
}

//shader:fragment
func Solid() gpu.Vec3 { return gpu.V3(0.25, 0.5, 0.75) }

//shader:fragment
func Colourless() {}

// Step keeps the package from compiling for essl300 as a whole.
//
//shader:compute 1
func Step() {}

type Options struct {
	Red   bool    `shader:"variant"`
	Steps int     `shader:"variant=1|3"`
	Blue  float32 `shader:"spec,default=0.75"`
}

//shader:fragment
func Optional(o *Options) gpu.Vec4 {
	return gpu.V4(gpu.Select[float32](0, 1, o.Red), float32(o.Steps)/4, o.Blue, 1)
}
