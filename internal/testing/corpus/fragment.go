package corpus

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Position has a W of 0.5, as the vertices have 2.
//
//shader:fragment
//case:draw Cover FourTargets
//case:feature fragment-position
func Position(in Surface, f gpu.Fragment) Four {
	return Four{A: in.Clip, B: f.Coord, C: gpu.V4(in.UV.X, in.UV.Y, 0, 0)}
}

// A Blended has the two sources of one target.
type Blended struct {
	Color  gpu.Vec4 `shader:"blend_src=0"`
	Weight gpu.Vec4 `shader:"blend_src=1"`
}

// DualSource blends by the second source.
func DualSource() shader.DrawCall {
	t := target(gpu.RGBA16Float)
	t.Blend = &shader.Blend{Src: shader.Src1Color, Dst: shader.OneMinusSrc1Color, SrcAlpha: shader.Src1Alpha, DstAlpha: shader.One}
	return shader.DrawCall{Color: []shader.ColorTarget{t}, Count: 3}
}

//shader:fragment
//case:draw Cover DualSource
//case:feature dual-source-blending
func DualSourceBlending(in Surface) Blended {
	return Blended{gpu.V4(0.25, 1, in.UV.X, 0.5), gpu.V4(in.UV.X, in.UV.Y, 0.5, 0.25)}
}

type (
	// AnyDepth replaces the depth.
	AnyDepth struct {
		Color gpu.Vec4
		Depth float32 `shader:"depth"`
	}
	// Farther only adds to the depth.
	Farther struct {
		Color gpu.Vec4
		Depth float32 `shader:"depth=greater"`
	}
	// Nearer only takes from the depth.
	Nearer struct {
		Color gpu.Vec4
		Depth float32 `shader:"depth=less"`
	}
)

//shader:fragment
//case:draw Cover DepthTested
//case:feature depth-output
func Depth(in Surface) AnyDepth { return AnyDepth{in.color(), in.UV.Y / 2} }

//shader:fragment
//case:draw Cover DepthTested
//case:feature conservative-depth
func DepthGreater(in Surface) Farther { return Farther{in.color(), in.Clip.Z + in.UV.Y/10} }

//shader:fragment
//case:draw Cover DepthTested
//case:feature conservative-depth
func DepthLess(in Surface) Nearer { return Nearer{in.color(), in.Clip.Z - in.UV.Y/10} }

// EarlyTests stores nothing for hidden pixels.
//
//shader:fragment early_tests
//case:draw Cover DepthTested
//case:feature early-fragment-tests fragment-stores
func EarlyTests(r *PerPixel, in Surface, f gpu.Fragment) gpu.Vec4 {
	r.Out[pixel(f)] = r.In[pixel(f)]
	return in.color()
}

// StoresAroundDiscard keeps the store before it, and returns before the next.
//
//shader:fragment
//case:draw Cover OneTarget
//case:feature discard fragment-stores
func StoresAroundDiscard(r *PerPixel, in Surface, f gpu.Fragment) gpu.Vec4 {
	i := pixel(f)
	r.Out[i] = 1
	if r.In[i]&1 == 0 {
		f.Discard()
		return gpu.Vec4{}
	}
	atomic.AddInt32(&r.Out[i], 2)
	return in.color()
}

//shader:fragment
//case:draw Cover DepthTested
//case:feature discard
func DiscardInLoop(r *Noise, in Surface, f gpu.Fragment) gpu.Vec4 {
	for i := range r.In[pixel(f)] & 3 {
		if i == 1 {
			f.Discard()
		}
	}
	return in.color()
}

// A Material is a texture whose levels differ.
type Material struct {
	Albedo  gpu.Texture2D
	Sampler gpu.Sampler
}

// Init makes the level exact.
func (r *Material) Init() { r.Sampler.Mip = gpu.Nearest }

// DiscardThenSample needs the discarded pixels for its choice of level.
//
//shader:fragment
//case:draw Cover OneTarget
//case:feature discard
//case:tolerance 0.02 0
func DiscardThenSample(r *Material, in Surface, f gpu.Fragment) gpu.Vec4 {
	if (int(f.Coord.X)+int(f.Coord.Y))&1 == 0 {
		f.Discard()
	}
	return r.Albedo.Sample(f, r.Sampler, in.UV.Mul(gpu.V2(1, 2)))
}

// Derivatives takes fine ones of a product, and the rest of what is linear, on which they all agree.
//
//shader:fragment
//case:draw Cover FourTargets
//case:feature derivatives
func Derivatives(in Surface, f gpu.Fragment) Four {
	product, x := in.UV.X*in.UV.Y*64, in.UV.Dot(gpu.V2(8, -24))
	v := gpu.V4(x, 2*x, in.UV.X, in.UV.Y)
	return Four{
		A: gpu.V4(f.DdxFine(product), f.DdyFine(product), f.DdxCoarse(x), f.DdyCoarse(x)),
		B: gpu.V4(f.Ddx(x), f.Ddy(x), f.Fwidth(x), 0).Add(f.Fwidth4(v)).Add(f.Fwidth3(v.XYZ()).Extend(f.Fwidth2(v.XY()).Y)),
		C: f.Ddx4(v).Add(f.DdyFine4(v)).Add(f.DdxCoarse4(v)).Add(f.Ddy4(v).Add(f.DdxFine4(v)).Add(f.DdyCoarse4(v)).Scale(8)),
		D: f.Ddx3(v.XYZ()).Add(f.Ddy3(v.XYZ())).Add(f.DdxFine3(v.XYZ())).Add(f.DdyFine3(v.XYZ())).Add(f.DdxCoarse3(v.XYZ())).Add(f.DdyCoarse3(v.XYZ())).
			Extend(f.Ddx2(in.UV).Add(f.Ddy2(in.UV)).Add(f.DdxFine2(in.UV)).Add(f.DdyFine2(in.UV)).Add(f.DdxCoarse2(in.UV)).Add(f.DdyCoarse2(in.UV)).Dot(gpu.V2(8, 80))),
	}
}

// DerivativeAfterLoop needs its neighbours, which left the loop on other laps.
//
//shader:fragment
//case:draw Cover OneTarget
//case:feature reconvergence derivatives
func DerivativeAfterLoop(r *Noise, in Surface, f gpu.Fragment) gpu.Vec4 {
	x := in.UV.X
	for lap := int32(0); ; lap++ {
		if lap >= r.In[pixel(f)]&7 {
			break
		}
		x += 3
	}
	out := gpu.V4(f.DdxFine(x), f.DdyFine(x), x, 0)
	for lap := int32(0); ; lap++ {
		x *= 2
		if lap >= r.In[0]&3 {
			out.W = f.DdxFine(x)
			break
		}
	}
	// Lavapipe clips the triangle into two that meet in these quads, and does not run loops for helper pixels.
	return gpu.Select(out, gpu.Vec4{}, int(f.Coord.X)/2+int(f.Coord.Y)/2 == side/2-1)
}

// Modes has one value under each kind of interpolation.
type Modes struct {
	Clip   gpu.Vec4 `shader:"position"`
	Smooth gpu.Vec2
	Linear gpu.Vec2 `shader:"noperspective"`
	Flat   gpu.Vec2 `shader:"flat"`
	On     bool
	Small  int8
	Turn   gpu.Mat2
}

// Tilt gives each corner another w.
//
//shader:vertex
func Tilt(v gpu.Vertex) Modes {
	p := wedge(v.Index)
	return Modes{gpu.V4(p.X, p.Y, 0.5, 1).Scale(float32(1 + v.Index)), p, p, p, v.Index == 0, int8(v.Index) - 5, gpu.Mat2{p, p.Neg()}}
}

//shader:fragment
//case:draw Tilt FourTargets
//case:feature interpolation
//case:tolerance 1e-4 1e-4
func Interpolation(in Modes) Four {
	join := func(a, b gpu.Vec2) gpu.Vec4 { return gpu.V4(a.X, a.Y, b.X, b.Y) }
	return Four{join(in.Smooth, in.Linear), join(in.Flat, in.Flat), gpu.V4(in.Clip.Z, float32(bit(in.On)), float32(in.Small), 0), join(in.Turn[0], in.Turn[1])}
}

// Centred is evaluated within the covered part of a pixel.
type Centred struct {
	Clip   gpu.Vec4 `shader:"position"`
	Smooth float32  `shader:"centroid"`
	Linear float32  `shader:"noperspective,centroid"`
}

// Sliver covers only the leftmost sample of each pixel in one column.
//
//shader:vertex
func Sliver(v gpu.Vertex) Centred {
	p := cover(v.Index)
	edge := float32(0.25 * 2 / side)
	return Centred{gpu.V4(edge-(p.X+1)*100, p.Y*1000, 0, 1), -(p.X + 1) * 100, (p.X + 1) * 100}
}

// Centroid gets values from the covered side of the edge, though the centres are beyond it.
//
//shader:fragment
//case:draw Sliver Multisampled
//case:feature centroid-interpolation
func Centroid(in Centred) gpu.Vec4 { return gpu.V4(gpu.Sign(in.Smooth), gpu.Sign(in.Linear), 0, 1) }

// Sampled is evaluated at each sample.
type Sampled struct {
	Clip gpu.Vec4 `shader:"position"`
	At   gpu.Vec2 `shader:"sample"`
}

//shader:vertex
func PerSample(v gpu.Vertex) Sampled {
	p := cover(v.Index)
	return Sampled{gpu.V4(p.X, p.Y, 0, 1), p}
}

//shader:fragment
//case:draw Facing Multisampled
//case:feature sample-index
func SampleIndex(f gpu.Fragment) gpu.Vec4 {
	return gpu.V4(0, 0, float32(f.SampleIndex), 1)
}

//shader:fragment
//case:draw PerSample Multisampled
//case:feature sample-interpolation
func SampleInterpolation(in Sampled) gpu.Vec4 { return gpu.V4(in.At.X, in.At.Y, 0, 1) }

// A Masked covers only some samples.
type Masked struct {
	Color gpu.Vec4
	Mask  uint32 `shader:"sample_mask"`
}

//shader:fragment
//case:draw EachSize Multisampled
//case:feature sample-mask
func SampleMask(r *Noise, in Sizes, f gpu.Fragment) Masked {
	return Masked{gpu.V4(in.One, float32(f.SampleMask), 0, 1), uint32(r.In[pixel(f)])}
}

// Sizes has a varying of each size, no two alike at any pixel.
type Sizes struct {
	Clip  gpu.Vec4 `shader:"position"`
	One   float32
	Two   gpu.Vec2
	Three gpu.Vec3
	Four  gpu.Vec4
}

//shader:vertex
func EachSize(v gpu.Vertex) Sizes {
	p := wedge(v.Index)
	return Sizes{gpu.V4(p.X, p.Y, 0, 1), p.X/2 + 0.01, p, gpu.V3(p.Y/4, p.X/4, 0), gpu.V4(p.X/8, 0, 0, p.Y/8)}
}

//shader:fragment
//case:draw EachSize Multisampled
//case:feature interpolation-functions
//case:tolerance 2e-3 0
func InterpolateAt(in Sizes, f gpu.Fragment) gpu.Vec4 {
	if int(f.Coord.Y) <= int(f.Coord.X) {
		f.Discard() // the centroid of a partly covered pixel is the driver's choice
	}
	i, off := uint32(pixel(f))&3, gpu.V2(0.25, -0.375)
	return gpu.V4(
		f.AtCentroid(in.One)+f.AtCentroid2(in.Two).Y+f.AtCentroid3(in.Three).X+f.AtCentroid4(in.Four).W,
		f.AtSample(in.One, i)+f.AtSample2(in.Two, 1).Y+f.AtSample3(in.Three, 2).X+f.AtSample4(in.Four, 3).W,
		f.AtOffset(in.One, off)+f.AtOffset3(in.Three, off).Y+f.AtOffset4(in.Four, off).X,
		f.AtOffset2(in.Two, off).Y,
	)
}
