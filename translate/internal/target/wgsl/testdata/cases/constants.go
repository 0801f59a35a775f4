package cases

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type Options struct {
	Zero  int32   `shader:"spec"`
	Large uint32  `shader:"spec"`
	Tiny  float32 `shader:"spec"`
	On    bool    `shader:"spec"`
	In    []int32
	Ints  [][8]int32   `shader:"readwrite"`
	Reals [][8]float32 `shader:"readwrite"`
}

func (o *Options) Init() { o.Zero, o.Large, o.Tiny, o.On = 0, 4e9, 1e-30, true }

var limits = [...]float32{1, float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}

// Overrides has operations that WebGPU would refuse to make a pipeline of.
//
//shader:compute 8
func Overrides(o *Options, id gpu.Invocation) {
	x, ints, reals := o.In[id.Global.X], &o.Ints[id.Global.X], &o.Reals[id.Global.X]
	if o.Zero != 0 {
		ints[0] = x/o.Zero + 7%o.Zero
		reals[0] = gpu.Log(float32(o.Zero))
	}
	if o.Large < 8 {
		ints[o.Large] = 1
	}
	if o.On {
		ints[1], ints[2], ints[3] = x<<o.Large, int32(o.Large<<4+o.Large*3), -int32(o.Large)<<20
	}
	reals[1] = 1 / o.Tiny / o.Tiny
	reals[2] = gpu.Clamp(float32(x), 1, o.Tiny)
	reals[3] = limits[id.Global.X%4]
}

func both(a, b bool, c int32) int32 {
	if a && b {
		return c
	}
	return -c
}

// Angles has comparisons that look like the brackets of a type.
//
//shader:compute 8
func Angles(o *Options, id gpu.Invocation) {
	i := id.Global.X
	a, b, c, d, ints := o.In[i], o.In[i+8], o.In[i+16], o.In[i+24], &o.Ints[i]
	ints[0] = both(a < b, c > d, d>>2) + both(c < a, b >= d, a)
	if a < d>>3 {
		ints[1] = int32(-uint32(a))
	}
	ints[2] = -64 >> (uint32(b) & 7)
	nan := limits[i%4]
	ints[3] = both(nan != float32(a), !(nan == 1), 1)
}
