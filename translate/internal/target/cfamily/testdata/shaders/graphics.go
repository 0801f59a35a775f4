package shaders

import "github.com/shadergen/shadergen/runtime/gpu"

type Varyings struct {
	Shade    float32    `shader:"noperspective"`
	Clip     gpu.Vec4   `shader:"position,invariant"`
	Planes   [5]float32 `shader:"clip_distance"`
	Size     float32    `shader:"point_size"`
	Instance uint32
	UV       gpu.Vec2
}

// Cover draws one triangle over the whole target, and clips away the bottom half.
//
//shader:vertex
func Cover(v gpu.Vertex) Varyings {
	p := gpu.V2(float32(v.Index&1)*4-1, float32(v.Index>>1)*4-1)
	return Varyings{Shade: 3, Clip: gpu.V4(p.X*2, p.Y*2, 1, 2), Planes: [5]float32{1, 1, 1, 1, p.Y}, Size: 1, Instance: v.Instance, UV: gpu.V2(7, 8)}
}

// Report shows what arrived, and discards the first column.
//
//shader:fragment
func Report(in Varyings, f gpu.Fragment) gpu.Vec4 {
	if f.Coord.X < 1 {
		f.Discard()
	}
	return gpu.V4(in.Clip.W, float32(in.Instance), in.Shade, in.UV.Y)
}

type Targets struct {
	Color gpu.Vec4
	Blend gpu.Vec4 `shader:"location=0,blend_src=1"`
	Depth float32  `shader:"depth=greater"`
	Mask  uint32   `shader:"sample_mask"`
}

//shader:fragment
func Everything(in Varyings, f gpu.Fragment) Targets {
	uv := f.AtOffset2(in.UV, gpu.V2(0.25, 0)).Add(in.UV).Add(f.PointCoord)
	shade := f.AtSample(in.Shade, f.SampleIndex) + f.DdxFine(uv.X)
	if !f.FrontFacing {
		shade = -shade
	}
	return Targets{gpu.V4(uv.X, uv.Y, shade, 1), gpu.Splat4(shade), in.Clip.Z, f.SampleMask}
}

type Camera struct {
	ViewProj gpu.Mat4
	Eye      gpu.Vec3
}

type Scene struct {
	Camera  Camera
	Lights  []Light
	Albedo  gpu.Texture2D `shader:"group=1"`
	Sampler gpu.Sampler   `shader:"group=1"`
}

type Vertex struct {
	Pos    gpu.Vec3
	Normal gpu.Vec3 `shader:"semantic=NORMAL0"`
	UV     gpu.Vec2
}

type Surface struct {
	Clip          gpu.Vec4 `shader:"position"`
	World, Normal gpu.Vec3
	UV            gpu.Vec2
}

//shader:vertex
func Transform(s *Scene, v Vertex) Surface {
	return Surface{s.Camera.ViewProj.MulVec(v.Pos.Extend(1)), v.Pos, v.Normal, v.UV}
}

//shader:fragment
func Shade(s *Scene, in Surface, f gpu.Fragment) gpu.Vec4 {
	albedo := s.Albedo.Sample(f, s.Sampler, in.UV)
	normal := in.Normal.Normalize()
	var lit float32
	for _, light := range s.Lights {
		toLight := light.Pos.Sub(in.World)
		lit += gpu.Saturate(normal.Dot(toLight.Normalize())) * light.Power / toLight.Dot(toLight)
	}
	return albedo.XYZ().Scale(lit).Extend(albedo.W)
}

func field(p gpu.Vec3) float32 {
	ball := p.Len() - 1
	ground := p.Y + 1 + 0.1*gpu.Sin(p.X)*gpu.Cos(p.Z)
	return gpu.Min(ball, ground)
}

//shader:fragment
func March(s *Scene, in Surface) gpu.Vec4 {
	dir := in.World.Sub(s.Camera.Eye).Normalize()
	var travelled float32
	for i := 0; i < 64; i++ {
		d := field(s.Camera.Eye.Add(dir.Scale(travelled)))
		if d < 0.001 {
			break
		}
		travelled += d
	}
	p := s.Camera.Eye.Add(dir.Scale(travelled))
	return gpu.Splat4(field(p.Add(gpu.V3(0, 0.1, 0))) - field(p))
}

type Tally struct {
	Least []int32 `shader:"readwrite"`
	Skip  bool    `shader:"spec"`
}

//shader:vertex
func Tallied(t *Tally, v gpu.Vertex) gpu.Vec4 {
	if t.Skip {
		return gpu.Vec4{}
	}
	return gpu.Splat4(float32(gpu.AtomicMinInt32(&t.Least[0], t.Least[v.Index])))
}
