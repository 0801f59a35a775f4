package quat

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/random"
)

func near(t *testing.T, what string, got, want gpu.Vec3) {
	t.Helper()
	if !(got.Distance(want) < 5e-5) {
		t.Fatalf("%s: %v, want %v", what, got, want)
	}
}

func TestHamiltonsRules(t *testing.T) {
	i, j, k, minusOne := Quat{X: 1}, Quat{Y: 1}, Quat{Z: 1}, Quat{W: -1}
	if i.Mul(i) != minusOne || j.Mul(j) != minusOne || k.Mul(k) != minusOne || i.Mul(j).Mul(k) != minusOne {
		t.Error("i² = j² = k² = ijk = -1 does not hold")
	}
}

func TestAgainstMatrices(t *testing.T) {
	var g random.Generator
	for range 1000 {
		axis, angle, v := g.OnSphere(), 6*g.Float32()-3, g.OnSphere()
		q, m := AxisAngle(axis, angle), gpu.Rotate(axis, angle).Mat3()
		r := AxisAngle(g.OnSphere(), 6*g.Float32())
		near(t, "Identity", Identity().Rotate(v), v)
		near(t, "Rotate", q.Rotate(v), m.MulVec(v))
		near(t, "Mat3", q.Mat3().MulVec(v), m.MulVec(v))
		near(t, "Mul", q.Mul(r).Rotate(v), m.MulVec(r.Rotate(v)))
		near(t, "Inverse", q.Inverse().Rotate(v), m.Transpose().MulVec(v))

		for _, angle := range []float32{angle, angle / 40, 0} {
			part, end := g.Float32(), AxisAngle(axis, angle).Mul(r)
			for _, end := range []Quat{end, Quat(gpu.Vec4(end).Neg())} {
				near(t, "Slerp", r.Slerp(end, part).Rotate(v), AxisAngle(axis, part*angle).Mul(r).Rotate(v))
				near(t, "Nlerp", r.Nlerp(end, 0.5).Rotate(v), AxisAngle(axis, angle/2).Mul(r).Rotate(v))
			}
		}
	}
}

func TestBetween(t *testing.T) {
	var g random.Generator
	froms := []gpu.Vec3{{X: 1}, {Y: 1}, {Z: -1}}
	for range 1000 {
		froms = append(froms, g.OnSphere())
	}
	for _, from := range froms {
		for _, to := range []gpu.Vec3{g.OnSphere(), from, from.Neg(), g.OnSphere().Scale(1e-4).Sub(from).Normalize()} {
			q := Between(from, to)
			near(t, "Between", q.Rotate(from), to)
			if along := q.vector().Dot(from); gpu.Abs(along) > 1e-4 {
				t.Fatalf("%v to %v is not the shortest: %v", from, to, q)
			}
		}
	}
}
