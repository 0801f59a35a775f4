// Package mesh draws a textured, lit, depth-tested torus knot.
// Start here: shaders.go is what the GPU runs, and host.go runs it on Vulkan.
package mesh

import "github.com/shadergen/shadergen/runtime/gpu"

//go:generate go tool shadergen -targets spirv,hlsl,msl,wgsl

// The same shaders again, as TransformShaderGL, ShadeShaderSDL and so on, for the programs in examples/hosts.
//go:generate go tool shadergen -suffix GL -targets glsl330,essl300 -flip-y -gl-depth
//go:generate go tool shadergen -suffix SDL -bindings sdl3

// Scene is all that the shaders read. Each field is one binding.
type Scene struct {
	Camera  Camera        // plain data: a uniform buffer
	Lights  [3]Light      // another; a slice would be a storage buffer, which OpenGL 3.3 lacks
	Albedo  gpu.Texture2D `shader:"group=1"`
	Sampler gpu.Sampler   `shader:"group=1"`
}

// A Camera is uploaded as it lies in memory, so it needs no padding.
type Camera struct {
	ViewProj gpu.Mat4
	Eye      gpu.Vec3
}

// A Light shines equally in all directions from a point.
type Light struct {
	Pos, Intensity gpu.Vec3
}

// A Vertex is an element of the vertex buffer. Each field is one attribute.
type Vertex struct {
	Pos, Normal gpu.Vec3
	UV          gpu.Vec2
}

// Varyings pass from the vertex shader to the fragment shader.
type Varyings struct {
	Clip        gpu.Vec4 `shader:"position"`
	Pos, Normal gpu.Vec3
	UV          gpu.Vec2
}

// Transform projects a vertex.
//
//shader:vertex
func Transform(s *Scene, v Vertex) Varyings {
	return Varyings{
		Clip:   s.Camera.ViewProj.MulVec(v.Pos.Extend(1)),
		Pos:    v.Pos,
		Normal: v.Normal,
		UV:     v.UV,
	}
}

// Shade lights a pixel with the Blinn-Phong model.
//
//shader:fragment
func Shade(s *Scene, in Varyings, f gpu.Fragment) gpu.Vec4 {
	const ambient, gloss, shininess = 0.05, 0.6, 90

	albedo := s.Albedo.Sample(f, s.Sampler, in.UV).XYZ()
	normal := in.Normal.Normalize()
	toEye := s.Camera.Eye.Sub(in.Pos).Normalize()

	color := albedo.Scale(ambient)
	for _, light := range s.Lights {
		offset := light.Pos.Sub(in.Pos)
		toLight := offset.Normalize()
		irradiance := light.Intensity.Scale(max(normal.Dot(toLight), 0) / offset.LenSq())
		halfway := toLight.Add(toEye).Normalize()
		highlight := gloss * gpu.Pow(max(normal.Dot(halfway), 0), shininess)
		color = color.Add(albedo.Add(gpu.Splat3(highlight)).Mul(irradiance))
	}
	return color.Extend(1)
}
