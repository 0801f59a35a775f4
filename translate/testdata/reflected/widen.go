package reflected

import "github.com/shadergen/shadergen/runtime/gpu"

type Widening struct {
	Bytes  []uint8
	Words  []uint32 `shader:"readwrite"`
	Images [2]gpu.Texture2DMS
}

//shader:compute 1
func Widen(r *Widening, id gpu.Invocation) { r.Words[id.Global.X] = uint32(r.Bytes[id.Global.X]) }

// Roomy has a slice whose capacity matters.
type Roomy struct {
	Out []int32 `shader:"readwrite"`
}

//shader:compute 1
func Room(r *Roomy) { r.Out[0] = int32(cap(r.Out)) }

// Mark stores from a vertex shader, which takes a higher feature level of Direct3D.
//
//shader:vertex
func Mark(r *Roomy) gpu.Vec4 {
	r.Out[0] = 1
	return gpu.Vec4{}
}

// Choosy has variants, and a constant with a default.
type Choosy struct {
	On   bool    `shader:"variant"`
	Gain float32 `shader:"spec,default=2"`
}

//shader:fragment
func Choose(c *Choosy) gpu.Vec4 { return gpu.Splat4(gpu.Select(0, c.Gain, c.On)) }
