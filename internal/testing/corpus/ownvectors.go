//case:feature own-vectors

package corpus

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

type (
	// Metres is a named component.
	Metres float32
	// A Duo is a generic vector.
	Duo[T any] struct {
		U T `json:"u"`
		V T `json:"v"`
	}
	// A Trio is a vector that is an array.
	Trio [3]Metres
	// A Paint is a colour.
	Paint struct{ R, G, B, A float32 }
	// A Pose is declared from a matrix.
	Pose mgl32.Mat4

	// OwnUniform has each kind of vector and matrix, packed as Go does it.
	OwnUniform struct {
		Pose    Pose
		Columns [2]Paint
		Cell    Duo[int32]
		Mask    [2]uint32
		Size    Trio
		Scale   float32
		Plain   [4]float32
		Turn    mgl32.Mat2
		Normal  mgl32.Mat3
		Wide    mgl32.Mat2x3
	}
	// OwnResources reads them from each kind of buffer.
	OwnResources struct {
		Uniform OwnUniform
		Pushed  Duo[uint32] `shader:"push"`
		In      []OwnUniform
		Copies  []OwnUniform  `shader:"readwrite"`
		Out     [][12]float32 `shader:"readwrite"`
		Lanes   mgl32.Vec4    `shader:"workgroup"`
	}
)

// OwnInBuffers also indexes vectors and matrices at run time.
//
//shader:compute 64
//case:tolerance 1e-4 1e-4
func OwnInBuffers(r *OwnResources, id gpu.Invocation) {
	i, u := id.Global.X, &r.Uniform
	if i < 4 {
		r.Lanes[i] = u.Plain[3-i]
	}
	id.Barrier()
	r.Copies[i] = *u
	r.Copies[i].Size[i%3], r.Copies[i].Pose[i%16], r.Copies[i].Mask[i&1] = 7, 8, r.Pushed.V
	v := mgl32.Mat4(u.Pose).Mul4(mgl32.Mat4(r.In[i].Pose)).Transpose().Mul4x1(r.Lanes)
	v = mgl32.Vec4{v[0]*u.Scale - 1, v[1]*u.Scale - 2, v[2]*u.Scale - 3, v[3]*u.Scale - 4}
	v[i&3] += 2
	var sum Metres
	for _, x := range u.Size[i&1:] {
		sum += x
	}
	r.Out[i] = [12]float32{
		v[0], v[1], v[2], v.Len(), u.Pose[i%16], u.Normal[i%9], u.Columns[i&1].B, float32(sum), float32(u.Mask[i&1]>>20) + float32(u.Cell.V>>20),
		u.Wide.Mul3(r.In[i].Normal).Mul3x2(u.Wide.Transpose()).Mul2x1(mgl32.Vec2{1, 2})[i&1], u.Turn[i&3], float32(r.In[i].Size[i%3]),
	}
}

type (
	// An OwnCorner is a vertex in the user's types.
	OwnCorner struct {
		Pos  Duo[float32]
		Size Trio
		Cell Duo[int32]
	}
	// An OwnInstance takes a location for each column.
	OwnInstance struct {
		Model mgl32.Mat4 `shader:"instance"`
		Turn  mgl32.Mat2
		Tints [2]Paint
	}
	// OwnVaryings passes them on.
	OwnVaryings struct {
		Clip  mgl32.Vec4 `shader:"position"`
		Size  Trio
		Cell  Duo[int32]
		Mask  [2]uint32
		Basis mgl32.Mat3 `shader:"flat"`
		Tint  Paint
	}
	// OwnTargets is three colours.
	OwnTargets struct {
		Tint  Paint
		Plain [4]float32
		Cell  struct{ X, Y, Z, W int32 }
	}
)

//shader:vertex
func OwnFetch(c OwnCorner, in OwnInstance) OwnVaryings {
	at := in.Turn.Mul2x1(mgl32.Vec2{c.Pos.U, c.Pos.V})
	return OwnVaryings{in.Model.Mul4x1(at.Vec4(0.5, 1)), c.Size, c.Cell, [2]uint32{3, uint32(c.Cell.U)}, in.Model.Mat3(), in.Tints[1]}
}

// OwnCall draws a triangle that covers three targets.
func OwnCall() shader.DrawCall {
	var corners []OwnCorner
	for i := range uint32(3) {
		corners = append(corners, OwnCorner{Duo[float32]{cover(i).X, cover(i).Y}, Trio{Metres(i), 2, -Metres(i * i)}, Duo[int32]{-7, int32(i) + 9}})
	}
	model := mgl32.Ident4()
	model[2], model[6] = 0.0625, 0.03125
	instances := []OwnInstance{{model, mgl32.Mat2{1, 0, 0, 1}, [2]Paint{{}, {0.1, 0.2, 0.3, 0.4}}}}
	return shader.DrawCall{
		Color:    append(floatTargets(2), target(gpu.RGBA32Sint)),
		Vertices: []shader.VertexData{shader.Vertices(corners), shader.Vertices(instances)},
		Count:    3,
	}
}

//shader:fragment
//case:draw OwnFetch OwnCall
//case:tolerance 2e-3 1e-3
func OwnStages(in OwnVaryings) (out OwnTargets) {
	out.Tint, out.Plain = in.Tint, [4]float32{float32(in.Size[0]), float32(in.Size[2]), in.Basis[2], in.Basis[5]}
	out.Cell.X, out.Cell.Y, out.Cell.Z, out.Cell.W = in.Cell.U, in.Cell.V, int32(in.Mask[0]), int32(in.Mask[1])
	return out
}

//shader:vertex
func OwnCover(v gpu.Vertex) mgl32.Vec4 { return mgl32.Vec4{cover(v.Index).X, cover(v.Index).Y, 0.5, 1} }

// OwnColour takes a bare position, and writes one target.
//
//shader:fragment
//case:draw OwnCover OneTarget
func OwnColour(at mgl32.Vec4) Paint { return Paint{at[0], at[1], at[2], 0.25} }
