package octahedral

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/random"
)

func TestAxes(t *testing.T) {
	for axis, want := range map[gpu.Vec3]gpu.Vec2{
		{X: 1}: {X: 1}, {X: -1}: {X: -1}, {Y: 1}: {Y: 1}, {Y: -1}: {Y: -1}, {Z: 1}: {}, {Z: -1}: {X: 1, Y: 1},
	} {
		if got, back := Encode(axis.Scale(3)), Unpack(Pack(axis)); got != want || back != axis {
			t.Errorf("%v encodes as %v, want %v, and comes back as %v", axis, got, want, back)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	var g random.Generator
	for range 200000 {
		n := g.OnSphere()
		if p := Encode(n); p.Abs().MaxComponent() > 1 || !(Decode(p).Distance(n) < 1e-6) {
			t.Fatalf("%v encodes as %v, which decodes as %v", n, p, Decode(p))
		}
		if off := gpu.Degrees(Unpack(Pack(n)).Distance(n)); !(off < 0.004) {
			t.Fatalf("%v comes back %v degrees off", n, off)
		}
	}
}
