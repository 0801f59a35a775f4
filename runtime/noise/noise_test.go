package noise

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// points returns points within 50 of the origin along each axis.
func points(n int) []gpu.Vec3 {
	r := rand.New(rand.NewPCG(1, 2))
	all := make([]gpu.Vec3, n)
	for i := range all {
		all[i] = gpu.V3(r.Float32(), r.Float32(), r.Float32()).Scale(100).SubScalar(50)
	}
	return all
}

func flat(f func(gpu.Vec2) float32) func(gpu.Vec3) float32 {
	return func(p gpu.Vec3) float32 { return f(p.XY()) }
}

var noises = []struct {
	name      string
	at        func(gpu.Vec3) float32
	deviation float64 // the least standard deviation
}{
	{"Value2", flat(Value2), 0.4}, {"Value3", Value3, 0.35},
	{"Gradient2", flat(Gradient2), 0.28}, {"Gradient3", Gradient3, 0.2},
	{"Simplex2", flat(Simplex2), 0.45}, {"Simplex3", Simplex3, 0.3},
	{"Fractal", func(p gpu.Vec3) float32 { return Fractal(Simplex3, p, 3) }, 0.2},
}

func TestDistribution(t *testing.T) {
	const n = 40000
	for _, noise := range noises {
		var mean, variance, covariance float64
		for _, p := range points(n) {
			v := float64(noise.at(p))
			if !(math.Abs(v) <= 1) {
				t.Fatalf("%s(%v) = %v", noise.name, p, v)
			}
			mean += v / n
			variance += v * v / n
			covariance += v * float64(noise.at(p.Add(gpu.V3(3, 0, 0)))+noise.at(p.Neg())+noise.at(p.YZX())) / n
		}
		if math.Abs(mean) > 0.02 || math.Sqrt(variance) < noise.deviation || math.Abs(covariance/variance) > 0.08 {
			t.Errorf("%s: mean %.3f, deviation %.3f, correlation with itself elsewhere %.3f", noise.name, mean, math.Sqrt(variance), covariance/variance)
		}
	}
}

// A seam or a crease between cells makes a second difference large. Multiples of 1/4 lie on the borders, and tie in a simplex.
func TestSmooth(t *testing.T) {
	step := gpu.V3(3, 2, -1).DivScalar(2048)
	for _, noise := range noises {
		for _, p := range points(10000) {
			for _, p := range []gpu.Vec3{p, p.Floor().DivScalar(4)} {
				if bend := noise.at(p.Sub(step)) - 2*noise.at(p) + noise.at(p.Add(step)); gpu.Abs(bend) > 6e-4 {
					t.Fatalf("%s bends by %v at %v", noise.name, bend, p)
				}
			}
		}
	}
}

func TestGradientIsZeroOnTheLattice(t *testing.T) {
	for _, p := range points(100) {
		if p = p.Floor(); Gradient2(p.XY()) != 0 || Gradient3(p) != 0 {
			t.Errorf("at %v: %v and %v", p, Gradient2(p.XY()), Gradient3(p))
		}
	}
}

// Simplex noise is greatest if every corner's slope points at the sample.
func TestSimplexScales(t *testing.T) {
	const n = 60
	most := func(d float32) float32 { return gpu.Pow(max(0.5-d*d, 0), 4) * d }
	var peak2, peak3 float32
	for i := range int32(n * n * n) {
		f := gpu.IV3(i%n, i/n%n, i/n/n).Vec().DivScalar(n)
		var sum2, sum3 float32
		for c := range int32(8) {
			d := f.Sub(gpu.IV3(c, c>>1, c>>2).AndScalar(1).Vec())
			sum2 += most(unskewed2(d.XY()).Len()) / 2 // each corner of the square comes twice
			sum3 += most(unskewed3(d).Len())
		}
		peak2, peak3 = max(peak2, sum2*simplexScale2), max(peak3, sum3*simplexScale3)
	}
	if min(peak2, peak3) < 0.99 || max(peak2, peak3) > 1 {
		t.Errorf("the peaks are %v and %v, want just under 1", peak2, peak3)
	}
}

func TestCellularAgreesWithAWiderSearch(t *testing.T) {
	for _, p := range points(3000) {
		var plane, space []float32
		var nearest gpu.Vec3
		for i := range int32(125) {
			cell := p.Floor().Add(gpu.IV3(i%5, i/5%5, i/25).SubScalar(2).Vec())
			site := cell.AddScalar(0.5).Add(key3(cell).point3().Scale(jitter / extent3))
			if i == 0 || p.Distance(site) < p.Distance(nearest) {
				nearest = site
			}
			space = append(space, p.Distance(site))
			if cell := cell.XY(); i < 25 {
				plane = append(plane, p.XY().Distance(cell.AddScalar(0.5).Add(key2(cell).point2().Scale(jitter/extent2))))
			}
		}
		check := func(got Cell, all []float32) {
			slices.Sort(all)
			if gpu.V2(got.Nearest, got.Second).Distance(gpu.V2(all[0], all[1])) > 1e-4 {
				t.Fatalf("at %v: %+v, want %v", p, got, all[:2])
			}
		}
		check(Cellular2(p.XY()), plane)
		check(Cellular3(p), space)
		if here := Cellular3(p).Value; here != Cellular3(nearest).Value || here == Cellular3(p.AddScalar(3)).Value {
			t.Fatalf("the value at %v does not belong to its site", p)
		}
	}
}

func TestFractal(t *testing.T) {
	p := gpu.V2(0.3, 0.8)
	first, second := Value2(p), Value2(p.Scale(3).AddScalar(7.31))
	minusHalf := func(gpu.Vec2) float32 { return -0.5 }
	for i, c := range []struct{ got, want float32 }{
		{Fractal(Value2, p, 0), 0},
		{Fractal(Value2, p, 1), first},
		{FractalWith(Value2, p, 2, 3, 0.25), 0.8*first + 0.2*second},
		{Fractal(minusHalf, p, 6), -0.5},
		{Turbulence(minusHalf, p, 6), 0.5},
	} {
		if !(gpu.Abs(c.got-c.want) < 1e-5) {
			t.Errorf("case %d: %v, want %v", i, c.got, c.want)
		}
	}
}

// MurmurHash3 of no bytes is its finalizer of the seed, so these are its usual test vectors.
func TestHash(t *testing.T) {
	for seed, want := range map[key]uint32{0: 0, 0xfba4c795: 0x6a396f08, 0xffffffff: 0x81f16f39} {
		if got := uint32((seed - 0x9e3779b9).hash()); got != want {
			t.Errorf("seed %#x: %#x, want %#x", seed, got, want)
		}
	}
}
