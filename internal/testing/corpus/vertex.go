//case:feature vertex-input

package corpus

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

type (
	// A Corner is a vertex with packed and integer attributes.
	Corner struct {
		Pos    gpu.Vec2      `shader:"semantic=POSITION0"`
		Color  gpu.Unorm8x4  `shader:"semantic=COLOR0"`
		Normal gpu.Snorm16x2 `shader:"location=3"`
		_      uint32
		Half   gpu.Half4
		Joints [4]uint8
		Shorts [2]int16
	}
	// An Extra is a vertex of a second buffer.
	Extra struct {
		Signed gpu.Snorm8x4
		Wide   gpu.Unorm16x4
		ID     gpu.IVec2
	}
	// A Placement is an instance.
	Placement struct {
		Move gpu.Mat3x2 `shader:"instance"`
		Tag  uint32
	}
	// Fetched carries attributes to the fragment shader.
	Fetched struct {
		Clip    gpu.Vec4 `shader:"position"`
		Floats  Four     `shader:"flat"`
		Ints    gpu.IVec4
		Indices gpu.UVec4
	}
	// Targets is colours of every kind.
	Targets struct {
		Four
		Ints    gpu.IVec4
		Indices gpu.UVec4
	}
)

//shader:vertex
func Fetch(c Corner, e Extra, p Placement, v gpu.Vertex) Fetched {
	at, n := p.Move.MulVec(c.Pos.Extend(1)), c.Normal.Vec2()
	return Fetched{
		Clip:    gpu.V4(at.X, at.Y, 0.5, 1),
		Floats:  Four{c.Color.Vec4(), c.Half.Vec4(), e.Signed.Vec4(), e.Wide.Vec4().Add(gpu.V4(n.X, n.Y, 0, 0))},
		Ints:    gpu.IV4(int32(c.Shorts[0]), int32(c.Shorts[1]), e.ID.X, e.ID.Y),
		Indices: gpu.UV4(v.Index, v.Instance, p.Tag, uint32(c.Joints[0])<<8|uint32(c.Joints[3])),
	}
}

// Instanced draws a quad in each of three quarters of the target, from vertex 2 and instance 5 on.
func Instanced() shader.DrawCall {
	corners, extras, placements := make([]Corner, 8), make([]Extra, 8), make([]Placement, 8)
	for i, at := range []gpu.Vec2{{}, {X: 1}, {Y: 1.03}, {Y: 1.03}, {X: 1}, {X: 1, Y: 1.03}} {
		k := float32(i + 1)
		v := gpu.V4(k/7, -k/9, 1, k/16)
		corners[i+2] = Corner{
			Pos: at.Mul(gpu.V2(1, 0.9)), Color: gpu.PackUnorm8x4(v), Normal: gpu.PackSnorm16x2(v.XY()), Half: gpu.PackHalf4(v),
			Joints: [4]uint8{uint8(i), 1, 2, 250}, Shorts: [2]int16{-300, int16(i)},
		}
		extras[i+2] = Extra{gpu.PackSnorm8x4(v), gpu.PackUnorm16x4(v), gpu.IV2(-1<<31, int32(i)<<25+1)}
	}
	for i, at := range []gpu.Vec2{{X: -1, Y: -1}, {Y: -1}, {X: -1}} {
		placements[i+5] = Placement{gpu.Mat3x2{{X: 1}, {Y: 1}, at}, 0xfffffff0 + uint32(i)}
	}
	return shader.DrawCall{
		Color:    append(floatTargets(4), target(gpu.RGBA32Sint), target(gpu.RGBA32Uint)),
		Vertices: []shader.VertexData{shader.Vertices(corners), shader.Vertices(extras), shader.Vertices(placements)},
		First:    2, Instances: 3, FirstInstance: 5,
	}
}

// Indexed is Instanced with indices and a base vertex.
func Indexed() shader.DrawCall {
	call := Instanced()
	call.Indices, call.First, call.BaseVertex = []uint32{0, 1, 2, 0, 5, 3, 4}, 1, 2
	return call
}

//shader:fragment
//case:draw Fetch Instanced
//case:feature vertex-buffers instancing packed-attributes integer-attributes matrix-attributes semantics color-targets integer-targets
func Attributes(in Fetched) Targets { return Targets{in.Floats, in.Ints, in.Indices} }

//shader:fragment
//case:draw Fetch Indexed
//case:feature base-vertex
func BaseVertex(in Fetched) Targets { return Attributes(in) }

// A Dot is a point.
type Dot struct {
	Clip gpu.Vec4 `shader:"position"`
	Size float32  `shader:"point_size"`
}

func dot(i uint32, size float32) Dot {
	centre := gpu.V2(float32(i*4)+size/2, float32(i*3+1)+size/2).Scale(2.0 / side)
	return Dot{gpu.V4(centre.X-1, centre.Y-1, 0, 1), size}
}

//shader:vertex
func LargeDot(v gpu.Vertex) Dot { return dot(v.Index, float32(2+2*v.Index)) }

//shader:vertex
func SmallDot(v gpu.Vertex) Dot { return dot(v.Index, 1) }

//shader:fragment
//case:draw SmallDot Points
//case:feature points
func OnePixelPoints(in Dot, f gpu.Fragment) gpu.Vec4 { return PointCoord(in, f) }

// Points draws two.
func Points() shader.DrawCall {
	return shader.DrawCall{Color: floatTargets(1), Count: 2, Topology: shader.Points}
}

//shader:fragment
//case:draw LargeDot Points
//case:feature large-points
//case:refused hlsl dxbc wgsl
func PointCoord(in Dot, f gpu.Fragment) gpu.Vec4 { return gpu.V4(f.PointCoord.X, f.PointCoord.Y, 0, 1) }

// A Clipped has two planes.
type Clipped struct {
	Clip   gpu.Vec4   `shader:"position,invariant"`
	Planes [2]float32 `shader:"clip_distance"`
	X      float32
}

// Clip reads resources in the vertex stage.
//
//shader:vertex
func Clip(r *Frame, v gpu.Vertex) Clipped {
	p := cover(v.Index)
	return Clipped{gpu.V4(p.X, p.Y, 0, 1), [2]float32{p.X + 0.5, 0.25 - p.Y}, p.X*r.Time + r.Lights[len(r.Lights)-1].X}
}

//shader:fragment
//case:draw Clip OneTarget
//case:feature clip-distances invariant
func ClipDistances(r *Frame, in Clipped) gpu.Vec4 { return gpu.V4(in.X, r.Time, 0, 1) }

// Facing turns the second triangle round, and moves it to the right half.
//
//shader:vertex
func Facing(v gpu.Vertex) gpu.Vec4 {
	p := cover(v.Index % 3)
	if v.Index >= 3 {
		p = gpu.V2(p.Y+1, p.X)
	}
	return gpu.V4(p.X, p.Y, 0, 1)
}

// TwoTriangles draws to 8-bit colours.
func TwoTriangles() shader.DrawCall {
	return shader.DrawCall{Color: []shader.ColorTarget{target(gpu.RGBA8UnormSRGB)}, Count: 6}
}

//shader:fragment
//case:draw Facing TwoTriangles
//case:feature front-facing
func FrontFacing(f gpu.Fragment) gpu.Vec4 {
	return gpu.V4(float32(bit(f.FrontFacing)), f.Coord.X/side, 0.2, 1)
}
