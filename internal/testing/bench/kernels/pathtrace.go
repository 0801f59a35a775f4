package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Sphere is a ball with a paint.
type Sphere struct {
	Center gpu.Vec3
	Radius float32
	Paint  Paint
}

// A Plane is the points whose product with Normal is Offset.
type Plane struct {
	Normal gpu.Vec3
	Offset float32
	Paint  Paint
}

// A Paint is a colour and one of Matte, Metal and Glass.
type Paint struct {
	Color gpu.Vec3
	Kind  uint32
}

// The kinds of paint.
const (
	Matte = iota
	Metal
	Glass
)

// World holds a scene under a bright sky, and its picture.
type World struct {
	Samples int32 `shader:"push"`
	Bounces int32 `shader:"push"`
	Camera  Camera
	Spheres []Sphere
	Planes  []Plane
	Out     []gpu.Vec4 `shader:"readwrite"`
}

const near, missed = 1e-2, 1e9

type ray struct{ from, dir gpu.Vec3 }

func (r ray) at(t float32) gpu.Vec3 { return r.from.Add(r.dir.Scale(t)) }

type hit struct {
	t      float32
	normal gpu.Vec3
	paint  Paint
}

type shape interface {
	distance(r ray) float32 // at most near if r misses
	surface(p gpu.Vec3) (normal gpu.Vec3, paint Paint)
}

func (s Sphere) distance(r ray) float32 {
	oc := r.from.Sub(s.Center)
	b := oc.Dot(r.dir)
	disc := b*b - oc.Dot(oc) + s.Radius*s.Radius
	if disc < 0 {
		return 0
	}
	root := gpu.Sqrt(disc)
	if -b-root > near {
		return -b - root
	}
	return root - b
}

func (s Sphere) surface(p gpu.Vec3) (gpu.Vec3, Paint) { return p.Sub(s.Center).Normalize(), s.Paint }

func (p Plane) distance(r ray) float32 {
	return (p.Offset - p.Normal.Dot(r.from)) / p.Normal.Dot(r.dir)
}

func (p Plane) surface(gpu.Vec3) (gpu.Vec3, Paint) { return p.Normal, p.Paint }

// intersect moves h to the nearest of shapes that r meets before it.
func intersect[S shape](shapes []S, r ray, h *hit) {
	best := -1
	for i, s := range shapes {
		if t := s.distance(r); t > near && t < h.t {
			h.t, best = t, i
		}
	}
	if best >= 0 {
		h.normal, h.paint = shapes[best].surface(r.at(h.t))
	}
}

type material interface {
	scatter(dir, normal gpu.Vec3, random func() float32) gpu.Vec3
}

type (
	matte struct{}
	metal struct{ fuzz float32 }
	glass struct{ index float32 }
)

func (p Paint) material() material {
	switch p.Kind {
	case Metal:
		return metal{fuzz: 0.1}
	case Glass:
		return glass{index: 1.5}
	}
	return matte{}
}

func onSphere(random func() float32) gpu.Vec3 {
	z, angle := 2*random()-1, 2*gpu.Pi*random()
	r := gpu.Sqrt(1 - z*z)
	return gpu.V3(r*gpu.Cos(angle), r*gpu.Sin(angle), z)
}

func (matte) scatter(_, normal gpu.Vec3, random func() float32) gpu.Vec3 {
	return normal.Add(onSphere(random).Scale(0.999))
}

func (m metal) scatter(dir, normal gpu.Vec3, random func() float32) gpu.Vec3 {
	return dir.Reflect(normal).Add(onSphere(random).Scale(m.fuzz))
}

func (g glass) scatter(dir, normal gpu.Vec3, random func() float32) gpu.Vec3 {
	cos, eta := -dir.Dot(normal), 1/g.index
	if cos < 0 {
		cos, eta, normal = -cos, g.index, normal.Neg()
	}
	grazing := gpu.Pow(gpu.Saturate(1-cos), 5)
	if random() < 0.04+0.96*grazing || eta*eta*(1-cos*cos) > 1 {
		return dir.Reflect(normal)
	}
	return dir.Refract(normal, eta)
}

// pcg returns a generator of numbers from 0 up to 1.
func pcg(state uint32) func() float32 {
	return func() float32 {
		state = state*747796405 + 2891336453
		word := (state>>(state>>28+4) ^ state) * 277803737
		return float32((word>>22^word)>>8) / (1 << 24)
	}
}

func (w *World) radiance(r ray, random func() float32) gpu.Vec3 {
	through := gpu.Splat3(1)
	for range w.Bounces {
		h := hit{t: missed}
		intersect(w.Spheres, r, &h)
		intersect(w.Planes, r, &h)
		if h.t == missed {
			return through.Mul(gpu.Splat3(1).Mix(gpu.V3(0.5, 0.7, 1), 0.5+0.5*r.dir.Y))
		}
		through = through.Mul(h.paint.Color)
		r = ray{r.at(h.t), h.paint.material().scatter(r.dir, h.normal, random).Normalize()}
	}
	return gpu.Vec3{}
}

// PathTrace averages random paths through each pixel.
//
//shader:compute 8 8
func PathTrace(w *World, id gpu.Invocation) {
	pixel := id.Global.Y*w.Camera.Side + id.Global.X
	random := pcg(pixel * 9781)
	var sum gpu.Vec3
	for range w.Samples {
		at := id.Global.XY().Vec().Add(gpu.V2(random(), random()))
		sum = sum.Add(w.radiance(ray{w.Camera.Eye, w.Camera.direction(at)}, random))
	}
	w.Out[pixel] = sum.Scale(1 / float32(w.Samples)).Extend(1)
}
