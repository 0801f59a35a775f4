package sdf

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/random"
)

var v3 = gpu.V3

// Each shape has some points, with their distances worked out by hand.
var shapes = []struct {
	name  string
	field func(p gpu.Vec3) float32
	known map[gpu.Vec3]float32
}{
	{"Circle", func(p gpu.Vec3) float32 { return Circle(p.XY(), 2) }, map[gpu.Vec3]float32{{}: -2, v3(3, 4, 0): 3}},
	{"Rect", func(p gpu.Vec3) float32 { return Rect(p.XY(), gpu.V2(1, 2)) }, map[gpu.Vec3]float32{{}: -1, v3(-4, 6, 0): 5}},
	{"Segment", func(p gpu.Vec3) float32 { return Segment(p.XY(), gpu.V2(1, 1), gpu.V2(1, 3)) }, map[gpu.Vec3]float32{v3(3, 2, 0): 2, v3(4, 7, 0): 5, v3(1, 0, 0): 1}},
	{"a point", func(p gpu.Vec3) float32 { return Segment(p.XY(), gpu.V2(3, 4), gpu.V2(3, 4)) }, map[gpu.Vec3]float32{{}: 5}},
	{"Polygon", func(p gpu.Vec3) float32 { return Polygon(p.XY(), 3, 1) }, map[gpu.Vec3]float32{{}: -1, v3(0, 5, 0): 3, v3(1, -3, 0): 2}},
	{"Sphere", func(p gpu.Vec3) float32 { return Sphere(p, 2) }, map[gpu.Vec3]float32{{}: -2, v3(1, 2, 2): 1}},
	{"Plane", func(p gpu.Vec3) float32 { return Plane(p, v3(0, 0.6, 0.8), 1) }, map[gpu.Vec3]float32{{}: -1, v3(9, 3, 4): 4}},
	{"Box", func(p gpu.Vec3) float32 { return Box(p, v3(1, 2, 3)) }, map[gpu.Vec3]float32{{}: -1, v3(2, -4, 5): 3}},
	{"Torus", func(p gpu.Vec3) float32 { return Torus(p, 3, 1) }, map[gpu.Vec3]float32{v3(0, 0, 3): -1, v3(0, 4, 0): 4}},
	{"Cylinder", func(p gpu.Vec3) float32 { return Cylinder(p, 2, 1) }, map[gpu.Vec3]float32{{}: -1, v3(3, 5, 4): 5}},
	{"Capsule", func(p gpu.Vec3) float32 { return Capsule(p, v3(1, 0, 0), v3(1, 0, 2), 1) }, map[gpu.Vec3]float32{v3(1, 0, 1): -1, v3(1, 3, 6): 4}},
	{"Repeat", func(p gpu.Vec3) float32 { return Sphere(Repeat(p, v3(3, 4, 5)), 1) }, map[gpu.Vec3]float32{v3(-6, 4, 15): -1, v3(3, 6, 0): 1}},
}

// An exact distance never changes faster than the point moves, and a step of that length against the normal lands on the surface.
func TestShapesAreExact(t *testing.T) {
	for _, s := range shapes {
		for p, want := range s.known {
			if got := s.field(p); !(gpu.Abs(got-want) < 1e-5) {
				t.Errorf("%s at %v: %v, want %v", s.name, p, got, want)
			}
		}
		const n = 2000
		var g random.Generator
		missed := 0
		for range n {
			p := g.Vec3().Scale(8).SubScalar(4)
			d := s.field(p)
			if change := s.field(p.Add(g.OnSphere().Scale(0.1))) - d; !(gpu.Abs(change) < 0.1001) {
				t.Fatalf("%s changes by %v near %v", s.name, change, p)
			}
			if !(gpu.Abs(s.field(p.Sub(Normal(s.field, p, 1e-3).Scale(d)))) < 5e-3) {
				missed++
			}
		}
		if missed > n/200 { // where two parts of the surface are equally near, there is no normal
			t.Errorf("%s: %d of %d steps miss the surface", s.name, missed, n)
		}
	}
}

func TestCombinations(t *testing.T) {
	for i, c := range []struct{ got, want float32 }{
		{Union(1, -2), -2}, {Intersect(1, -2), 1}, {Subtract(-1, -2), 2}, {Subtract(-1, 2), -1},
		{SmoothUnion(1, 3, 2), 1}, {SmoothUnion(1, 2, 2), 0.875}, {SmoothUnion(1, 1, 2), 0.5}, {SmoothUnion(1, 1, 0), 1},
		{SmoothIntersect(1, 3, 2), 3}, {SmoothIntersect(1, 1, 2), 1.5},
		{SmoothSubtract(-1, -2, 1), 2}, {SmoothSubtract(1, -1, 2), 1.5},
	} {
		if c.got != c.want {
			t.Errorf("case %d: %v, want %v", i, c.got, c.want)
		}
	}
}
