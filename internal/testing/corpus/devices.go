//case:feature device-faults

package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Metal's headers have these names.
type (
	quad          struct{ a, b uint32 }
	vector_float4 struct{ quad2 quad }
)

func tensor(imaginary vector_float4) uint32 { return imaginary.quad2.a ^ imaginary.quad2.b>>3 }

// AppleNames uses them. SPIRV-Cross would keep them in what it makes of SPIR-V.
//
//case:only msl
//shader:compute 256
func AppleNames(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = int32(tensor(vector_float4{quad{uint32(a), uint32(b)}}) + tensor(vector_float4{quad{uint32(b), uint32(a)}}))
}

// NarrowDividends divides numbers whose range a compiler can work out.
//
//shader:compute 256
func NarrowDividends(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x := uint32(a) | 0x10004
	o[0] = int32(x * x >> 16 % 3)
	o[1] = int32(int(x*x>>16) / 7)
	o[2] = int32(4294967294 % (uint32(b)&3 + 1))
	o[3] = int32(uint64(x) * uint64(x) >> 16 % 1000003)
}

// A pose has what Metal cannot keep in workgroup memory.
type pose struct {
	set   bool
	turn  gpu.Mat2
	signs gpu.BVec2
	seen  [12]bool
}

// Poses shares them.
type Poses struct {
	In    []float32
	Out   []gpu.Vec4 `shader:"readwrite"`
	Poses [8]pose    `shader:"workgroup"`
}

// SharedPoses writes poses in parts and whole, and reads a neighbour's.
// SPIRV-Cross makes invalid MSL of its SPIR-V.
//
//case:only hlsl msl wgsl
//shader:compute 8
func SharedPoses(r *Poses, id gpu.Invocation) {
	i := id.LocalIndex
	x := r.In[i]
	if p := &r.Poses[i]; i&1 == 0 {
		p.set, p.signs.Y, p.seen[i] = x > 0, x < 1, true
		p.turn[1].X = x
	} else {
		whole := pose{set: true, turn: gpu.Mat2{gpu.V2(x, 1), gpu.V2(2, -x)}, signs: gpu.BVec2{X: x < 0}}
		whole.seen[i+3] = true
		*p = whole
	}
	id.Barrier()
	p := r.Poses[(i+1)%8]
	id.Barrier()
	r.Poses[i] = pose{}
	v := p.turn.MulVec(gpu.V2(1, 2))
	r.Out[i] = gpu.V4(v.X, v.Y, gpu.Select[float32](0, 1, p.set && p.signs.Any()), gpu.Select[float32](0, 1, p.seen[i+1] || p.seen[i+4]))
}

// OwnSample reads its sample's place and mask, where Metal gives the pixel's.
//
//case:draw EachSize Multisampled
//case:only spirv msl
//shader:fragment
func OwnSample(in Sizes, f gpu.Fragment) gpu.Vec4 {
	return gpu.V4(gpu.Fract(f.Coord.X), gpu.Fract(f.Coord.Y), float32(f.SampleMask), float32(f.SampleIndex))
}
