package random

import (
	"math"
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Other implementations of the PCG hash test against the same values.
func TestHash(t *testing.T) {
	for x, want := range map[uint32]uint32{0: 129708002, 1: 2831084092, 2: 2055130248, 42: 1223963391, math.MaxUint32: 3861530882} {
		if got := Hash(x); got != want {
			t.Errorf("Hash(%d) = %d, want %d", x, got, want)
		}
	}
	if got := new(Generator).Uint32(); got != Hash(0) {
		t.Errorf("the zero generator starts with %d", got)
	}
}

func TestUnit(t *testing.T) {
	if Unit(0) != 0 || Unit(1<<31) != 0.5 || Unit(math.MaxUint32) >= 1 {
		t.Error(Unit(0), Unit(1<<31), Unit(math.MaxUint32))
	}
}

// Each function gives numbers that should be uniform in [0, 1) and independent of the one before.
func TestUniform(t *testing.T) {
	g := New(3, 4)
	turn := func(v gpu.Vec2) float32 { return gpu.Fract(gpu.Atan2(v.Y, v.X)/(2*gpu.Pi) + 1) }
	for name, next := range map[string]func(i uint32) float32{
		"Hash2 along X":    func(i uint32) float32 { return Unit(Hash2(gpu.UV2(i, 7))) },
		"Hash2 on a grid":  func(i uint32) float32 { return Unit(Hash2(gpu.UV2(i/256, i%256))) },
		"Hash3 on a grid":  func(i uint32) float32 { return Unit(Hash3(gpu.UV3(i%32, i/32%32, i/1024))) },
		"across streams":   func(i uint32) float32 { g := New(i, 0); return g.Float32() },
		"across seeds":     func(i uint32) float32 { g := New(0, i); return g.Float32() },
		"Float32":          func(uint32) float32 { return g.Float32() },
		"low bits":         func(uint32) float32 { return float32(g.Uint32()%16) / 16 },
		"Uint32N":          func(uint32) float32 { return float32(g.Uint32N(48)) / 48 },
		"Vec3":             func(uint32) float32 { v := g.Vec3(); return gpu.Fract(v.X - v.Y + v.Z) },
		"InDisk's area":    func(uint32) float32 { return g.InDisk().LenSq() * 0.99999 },
		"InDisk's angle":   func(uint32) float32 { return turn(g.InDisk()) },
		"OnSphere's X":     func(uint32) float32 { return 0.5 + 0.49999*g.OnSphere().X },
		"OnSphere's angle": func(uint32) float32 { return turn(g.OnSphere().YZ()) },
	} {
		const bins, each = 16, 200
		g = New(3, 4)
		var counts [bins][bins]float64
		for i := range uint32(bins * bins * each) {
			counts[int(next(2*i)*bins)][int(next(2*i+1)*bins)]++
		}
		var chiSquared float64
		for _, row := range counts {
			for _, n := range row {
				chiSquared += (n - each) * (n - each) / each
			}
		}
		if math.Abs(chiSquared-255) > 90 { // four standard deviations
			t.Errorf("%s: χ² is %.0f, with 255 degrees of freedom", name, chiSquared)
		}
	}
}
