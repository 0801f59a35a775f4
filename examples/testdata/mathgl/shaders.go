// Package mathgl is the mesh example's shaders, written in mgl32 and math32.
package mathgl

import (
	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type Scene struct {
	Camera  Camera
	Lights  [3]Light
	Albedo  gpu.Texture2D `shader:"group=1"`
	Sampler gpu.Sampler   `shader:"group=1"`
}

type Camera struct {
	ViewProj mgl32.Mat4
	Eye      mgl32.Vec3
}

type Light struct {
	Pos, Intensity mgl32.Vec3
}

type Vertex struct {
	Pos, Normal mgl32.Vec3
	UV          mgl32.Vec2
}

type Varyings struct {
	Clip        mgl32.Vec4 `shader:"position"`
	Pos, Normal mgl32.Vec3
	UV          mgl32.Vec2
}

//shader:vertex
func Transform(s *Scene, v Vertex) Varyings {
	return Varyings{Clip: s.Camera.ViewProj.Mul4x1(v.Pos.Vec4(1)), Pos: v.Pos, Normal: v.Normal, UV: v.UV}
}

//shader:fragment
func Shade(s *Scene, in Varyings, f gpu.Fragment) mgl32.Vec4 {
	const ambient, gloss, shininess = 0.05, 0.6, 90

	texel := s.Albedo.Sample(f, s.Sampler, gpu.V2(in.UV.Elem()))
	albedo := mgl32.Vec3{texel.X, texel.Y, texel.Z}
	normal := in.Normal.Normalize()
	toEye := s.Camera.Eye.Sub(in.Pos).Normalize()

	color := albedo.Mul(ambient)
	for _, light := range s.Lights {
		offset := light.Pos.Sub(in.Pos)
		toLight := offset.Normalize()
		irradiance := light.Intensity.Mul(math32.Max(normal.Dot(toLight), 0) / offset.LenSqr())
		halfway := toLight.Add(toEye).Normalize()
		highlight := gloss * math32.Pow(math32.Max(normal.Dot(halfway), 0), shininess)
		lit := albedo.Add(mgl32.Vec3{highlight, highlight, highlight})
		color = color.Add(mgl32.Vec3{lit[0] * irradiance[0], lit[1] * irradiance[1], lit[2] * irradiance[2]})
	}
	return color.Vec4(1)
}
