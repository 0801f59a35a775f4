package colors

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/gpu"
)

func near(t *testing.T, what string, got, want gpu.Vec3) {
	t.Helper()
	if !(got.Distance(want) < 3e-5) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

// cube yields colours from black to white, with ties between components.
func cube(yield func(gpu.Vec3) bool) {
	for i := int32(0); i < 11*11*11 && yield(gpu.IV3(i%11, i/11%11, i/121).Vec().DivScalar(10)); i++ {
	}
}

func TestKnownValues(t *testing.T) {
	red, blue, white := gpu.V3(1, 0, 0), gpu.V3(0, 0, 1), gpu.Splat3(1)
	near(t, "ToSRGB", ToSRGB(gpu.V3(0.001, 0.5, 1)), gpu.V3(0.01292, 0.735357, 1))
	near(t, "FromSRGB", FromSRGB(gpu.V3(0.04045, 0.5, 1)), gpu.V3(0.0031308, 0.214041, 1))
	near(t, "Luminance", gpu.V3(Luminance(red), Luminance(blue), Luminance(white)), gpu.V3(0.2126, 0.0722, 1))
	near(t, "orange", ToHSV(gpu.V3(1, 0.5, 0)), gpu.V3(1.0/12, 1, 1))
	near(t, "dull green", ToHSV(gpu.V3(0.2, 0.8, 0.2)), gpu.V3(1.0/3, 0.75, 0.8))
	near(t, "magenta", ToHSV(gpu.V3(1, 0, 1)), gpu.V3(5.0/6, 1, 1))
	near(t, "a hue below zero", FromHSV(gpu.V3(-1.0/3, 1, 1)), blue)

	// As CSS writes these colours with oklab().
	near(t, "red", ToOklab(red), gpu.V3(0.62796, 0.22486, 0.12585))
	near(t, "blue", ToOklab(blue), gpu.V3(0.45201, -0.03246, -0.31153))
	near(t, "white", ToOklab(white), gpu.V3(1, 0, 0))

	near(t, "Reinhard", Reinhard(gpu.V3(0, 1, 3)), gpu.V3(0, 0.5, 0.75))
	near(t, "ACES", ACES(gpu.V3(0, 1, 20)), gpu.V3(0, 2.54/3.16, 1))
}

func TestRoundTrips(t *testing.T) {
	for c := range cube {
		near(t, "HSV", FromHSV(ToHSV(c)), c)
		if hue := ToHSV(c).X; hue < 0 || hue >= 1 {
			t.Errorf("%v has the hue %v", c, hue)
		}
		c = c.Scale(1.3).SubScalar(0.1) // also outside the gamut
		near(t, "sRGB", FromSRGB(ToSRGB(c)), c)
		near(t, "Oklab", FromOklab(ToOklab(c)), c)
	}
}

func TestToneCurvesRiseWithinRange(t *testing.T) {
	for name, curve := range map[string]func(gpu.Vec3) gpu.Vec3{"Reinhard": Reinhard, "ACES": ACES, "Neutral": Neutral} {
		var last gpu.Vec3
		for x := float32(1e-3); x < 1e4; x *= 1.01 {
			c := curve(gpu.V3(1, 0.6, 0.3).Scale(x))
			if step := c.Sub(last); !(step.MinComponent() > -1e-6) || step.MaxComponent() > 0.01 || c.MaxComponent() > 1 {
				t.Fatalf("%s goes from %v to %v at %v", name, last, c, x)
			}
			last = c
		}
		if last.MinComponent() < 0.99 {
			t.Errorf("%s ends at %v", name, last)
		}
	}
}

// The specification, in PBR_Neutral/README.md of KhronosGroup/ToneMapping, promises both.
func TestNeutral(t *testing.T) {
	for c := range cube {
		c = c.Scale(0.72).AddScalar(0.08)
		near(t, "a base colour", Neutral(c), c.SubScalar(0.04))
		if before, after := ToHSV(c).X, ToHSV(Neutral(c.Scale(5))).X; gpu.Abs(before-after) > 1e-4 {
			t.Errorf("the hue of %v goes from %v to %v", c, before, after)
		}
	}
}
