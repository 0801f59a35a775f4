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
