package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Defaulted has specialization constants that the host need not set.
type Defaulted struct {
	Fast  bool    `shader:"spec,default=true"`
	Laps  uint32  `shader:"spec,default=0xfffffff0"`
	Bias  int32   `shader:"spec,default=-2147483648"`
	Scale float32 `shader:"spec,default=-0.1"`

	Out [4]float32 `shader:"readwrite"`
}

// Init sets them as their tags do, so that a test can also run the case with none set.
func (r *Defaulted) Init() { r.Fast, r.Laps, r.Bias, r.Scale = true, 0xfffffff0, -2147483648, -0.1 }

//shader:compute 1
//case:feature specialization-constants
func SpecDefaults(r *Defaulted, _ gpu.Invocation) {
	r.Out = [4]float32{float32(mask(r.Fast)), float32(r.Laps % 1000), float32(r.Bias % 1000), r.Scale}
}
