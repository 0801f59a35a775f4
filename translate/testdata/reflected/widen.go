package reflected

import "github.com/shadergen/shadergen/runtime/gpu"

type Widening struct {
	Bytes  []uint8
	Words  []uint32 `shader:"readwrite"`
	Images [2]gpu.Texture2DMS
}

//shader:compute 1
func Widen(r *Widening, id gpu.Invocation) { r.Words[id.Global.X] = uint32(r.Bytes[id.Global.X]) }
