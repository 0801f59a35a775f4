// Package variants has a shader with fields tagged variant.
package variants

import "github.com/shadergen/shadergen/runtime/gpu"

type Tone struct {
	Shift int8 `shader:"variant=-1|0|3"`
}

type Filter struct {
	Biased bool `shader:"variant"`
	Taps   int  `shader:"variant=1|2|4"`
	Tone   *Tone
	Bias   *int32 // nil unless Biased
	In     []int32
	Out    []int32 `shader:"readwrite"`
}

func (f *Filter) window() []int32 {
	w := make([]int32, f.Taps) // which only a constant can size
	copy(w, f.In)
	return w
}

//shader:compute 1
func Apply(f *Filter, _ gpu.Invocation) {
	var sum int32
	for _, x := range f.window() {
		sum += x
	}
	if f.Biased {
		sum += *f.Bias
	}
	f.Out[0] = sum << max(f.Tone.Shift, 0)
}
