package corpus

import (
	"math/cmplx"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Complexes holds complex128 in a uniform and in buffers.
type Complexes struct {
	Shift complex128
	In    [][2]complex128
	Out   [][7]complex128 `shader:"readwrite"`
}

// Init keeps the divisors from zero.
func (r *Complexes) Init() {
	r.Shift = 0.1 - 0.3i
	for i := range r.In {
		x := float64(i) / 7
		r.In[i] = [2]complex128{complex(x-3, 1/(x+1)), complex(2-x, x*x/9+0.5)}
	}
}

func (r *Complexes) run(id gpu.Invocation) {
	a, b, o := r.In[id.Global.X][0], r.In[id.Global.X][1], &r.Out[id.Global.X]
	o[0], o[1], o[2], o[3] = a+b-r.Shift, -a*b, a/b, cmplx.Conj(b)*2i
	o[4], o[5] = complex(cmplx.Abs(a), imag(b)), complex128(complex64(a))
	if a != b && a == complex(real(a), imag(a)) {
		o[6] = 1i
	}
}

//shader:compute 64
//case:refused msl
//case:tolerance 1e-13 1e-13
func Complex128(r *Complexes, id gpu.Invocation) { r.run(id) }

//shader:compute 64
//case:flags -float64=32
func Complex128As32(r *Complexes, id gpu.Invocation) { r.run(id) }
