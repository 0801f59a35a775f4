// Package renderer ships from one source to every API: two compute shaders, two draws and an
// uber-shader, generated for every target, in a release build and, with the tag debug, a checked one.
package renderer

import (
	"math"

	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/gpu"
)

//go:generate go tool shadergen -build !debug -targets spirv,hlsl,dxbc,msl,wgsl,glsl330,glsl430,glsl450,essl300,essl310 -flip-y=glsl330,glsl430,essl300,essl310 -gl-depth
//go:generate go tool shadergen -build debug -debug -targets spirv,hlsl,dxbc,msl,wgsl,glsl330,glsl430,glsl450,essl300,essl310 -flip-y=glsl330,glsl430,essl300,essl310 -gl-depth

// side is the number of cells each way in the grid that the ring is made of.
const side = 96

// A Ring is the mesh that the compute shaders make.
type Ring struct {
	Vertices []Vertex    `shader:"readwrite"`
	Cells    [][6]uint32 `shader:"readwrite"` // the indices of two triangles
}

// A Vertex is an element of the vertex buffer.
type Vertex struct{ Pos, Normal gpu.Vec3 }

// surface returns a point of a twisted ring, for angles around it and around its tube.
func surface(u, v float32) gpu.Vec3 {
	tube := 0.3 + 0.05*gpu.Cos(3*v+4*u)
	reach := 0.7 + tube*gpu.Cos(v)
	return gpu.V3(reach*gpu.Cos(u), reach*gpu.Sin(u), tube*gpu.Sin(v))
}

// Mould computes one vertex. OpenGL 3.3 and WebGL 2 have no compute shaders, so there a host calls it as Go.
//
//shader:compute 8 8
//shader:skip glsl330,essl300
func Mould(r *Ring, id gpu.Invocation) {
	const step, nudge = 2 * math.Pi / side, 0.01
	u, v := step*float32(id.Global.X), step*float32(id.Global.Y)
	pos := surface(u, v)
	normal := surface(u+nudge, v).Sub(pos).Cross(surface(u, v+nudge).Sub(pos))
	r.Vertices[id.Global.Y*side+id.Global.X] = Vertex{pos, normal.Normalize()}
}

// Stitch joins the corners of one cell.
//
//shader:compute 8 8
//shader:skip glsl330,essl300
func Stitch(r *Ring, id gpu.Invocation) {
	left, right := id.Global.X, (id.Global.X+1)%side
	near, far := id.Global.Y*side, (id.Global.Y+1)%side*side
	r.Cells[near+left] = [6]uint32{near + left, near + right, far + right, near + left, far + right, far + left}
}

// A Material is the resources of a draw. The fields tagged variant are constants in the
// code, of which there is one version for each of their four combinations.
type Material struct {
	Striped bool `shader:"variant"`
	Lamps   int  `shader:"variant=1|3"`

	Pose   Pose
	Lights [3]Light
}

// A Pose places the ring.
type Pose struct {
	Turn   gpu.Mat3
	ToClip gpu.Mat4
}

// A Light shines from one direction.
type Light struct{ From, Color gpu.Vec3 }

// Varyings pass from Project to Finish.
type Varyings struct {
	Clip        gpu.Vec4 `shader:"position"`
	Pos, Normal gpu.Vec3
}

// Project places a vertex. It reads no variant, so its code is stored once.
//
//shader:vertex
func Project(m *Material, v Vertex) Varyings {
	return Varyings{m.Pose.ToClip.MulVec(m.Pose.Turn.MulVec(v.Pos).Extend(1)), v.Pos, m.Pose.Turn.MulVec(v.Normal)}
}

// Finish is the uber-shader.
//
//shader:fragment
func Finish(m *Material, in Varyings) gpu.Vec4 {
	albedo := gpu.V3(0.8, 0.75, 0.7)
	if m.Striped {
		albedo = albedo.Mix(gpu.V3(0.7, 0.08, 0.05), gpu.Smoothstep(-0.2, 0.2, gpu.Sin(22*in.Pos.X+9*in.Pos.Z)))
	}
	normal, color := in.Normal.Normalize(), albedo.Scale(0.02)
	for _, light := range m.Lights[:m.Lamps] {
		color = color.Add(albedo.Mul(light.Color).Scale(gpu.Saturate(normal.Dot(light.From))))
	}
	return color.Extend(1)
}

// A Corner passes from Spread to Backdrop.
type Corner struct {
	Clip gpu.Vec4 `shader:"position"`
	At   gpu.Vec2
}

// Spread makes a triangle over the whole picture.
//
//shader:vertex
func Spread(v gpu.Vertex) Corner {
	at := film.FullScreen(v)
	return Corner{gpu.V4(at.X, at.Y, 0, 1), at}
}

// Backdrop is a glow that fades towards the edges.
//
//shader:fragment
func Backdrop(in Corner) gpu.Vec4 {
	return gpu.V3(0.05, 0.07, 0.12).Scale(1 / (1 + 2*in.At.LenSq())).Extend(1)
}
