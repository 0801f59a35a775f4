package kernels

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// These kernels each isolate one cost. They are compared with one another and have no GLSL twins.

// Aligned takes the natural form in a storage buffer.
type Aligned struct {
	A, B gpu.Vec4
	C    gpu.Vec3
	D    float32
}

// straddled is as large as Aligned, but its vector at offset 36 has to be declared as an array.
type straddled struct {
	A, B gpu.Vec4
	X    float32
	YZD  gpu.Vec3
}

// narrow is as large too, and its 16-bit fields force the raw form on it.
type narrow struct {
	A, B      gpu.Vec4
	C         gpu.Vec3
	Low, High uint16
}

// Stream holds records, and a changed copy of them.
type Stream[T any] struct {
	In  []T
	Out []T `shader:"readwrite"`
}

// StorageNatural copies records, changing every word.
//
//shader:compute Group
func StorageNatural(s *Stream[Aligned], id gpu.Invocation) {
	r := s.In[id.Global.X]
	s.Out[id.Global.X] = Aligned{r.A.Add(r.B), r.A.Sub(r.B), r.C.Scale(2), r.D * 2}
}

// StorageRaw is StorageNatural on the same bytes in the raw form.
//
//shader:compute Group
func StorageRaw(s *Stream[narrow], id gpu.Invocation) {
	r := s.In[id.Global.X]
	d := math.Float32bits(math.Float32frombits(uint32(r.Low)|uint32(r.High)<<16) * 2)
	s.Out[id.Global.X] = narrow{r.A.Add(r.B), r.A.Sub(r.B), r.C.Scale(2), uint16(d), uint16(d >> 16)}
}

// StorageStraddled is StorageNatural with a vector that is not aligned.
//
//shader:compute Group
func StorageStraddled(s *Stream[straddled], id gpu.Invocation) {
	r := s.In[id.Global.X]
	s.Out[id.Global.X] = straddled{r.A.Add(r.B), r.A.Sub(r.B), r.X * 2, r.YZD.Scale(2)}
}

// Curve holds the coefficients of a polynomial in a uniform buffer, and its values.
type Curve[T any] struct {
	Rows         int32 `shader:"push"` // of four coefficients
	Coefficients T
	Out          []float32 `shader:"readwrite"`
}

func abscissa(id gpu.Invocation) float32 { return float32(id.Global.X%1024) / 1024 }

// UniformNatural evaluates a polynomial whose coefficients are in vectors.
//
//shader:compute Group
func UniformNatural(c *Curve[[64]gpu.Vec4], id gpu.Invocation) {
	x, y := abscissa(id), float32(0)
	for i := range c.Rows {
		k := c.Coefficients[i]
		y = (((y*x+k.X)*x+k.Y)*x+k.Z)*x + k.W
	}
	c.Out[id.Global.X] = y
}

// UniformRaw is UniformNatural on an array of scalars, which takes the raw form.
//
//shader:compute Group
func UniformRaw(c *Curve[[256]float32], id gpu.Invocation) {
	x, y := abscissa(id), float32(0)
	for i := range c.Rows {
		k := &c.Coefficients
		y = (((y*x+k[4*i])*x+k[4*i+1])*x+k[4*i+2])*x + k[4*i+3]
	}
	c.Out[id.Global.X] = y
}

// Links holds indices into itself, and where following them leads.
type Links struct {
	Next []uint32
	Out  []uint32 `shader:"readwrite"`
}

// Chase does nothing but index, and no check of it can be proven needless.
//
//shader:compute Group
func Chase(l *Links, id gpu.Invocation) {
	at := id.Local.X
	for range 64 {
		at = l.Next[at]
	}
	l.Out[id.Global.X] = at
}
