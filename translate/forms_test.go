package translate_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
)

// These check forms of the output that matter on drivers which the tests cannot run.

func TestConstantSwitchIsASwitch(t *testing.T) {
	const opSwitch, cases = 251, 90
	body := "switch id.Global.X + i {"
	for i := range cases {
		body += fmt.Sprintf("\ncase %d: r.Out[%d] = r.In[%d]; return", 3*i, i, i*i)
	}
	body += "}"
	if switches := spirvOf(t, body)[opSwitch]; len(switches) != 1 || len(switches[0]) != 2+2*cases {
		t.Errorf("the SPIR-V has these switches, and not one with %d cases: %v", cases, switches)
	}
	m := moduleOf(t, body, shader.HLSL, shader.MSL, shader.WGSL, shader.GLSL450)
	for _, info := range m.Targets {
		if n := strings.Count(string(m.Code(info.Target)), "case "); n != cases {
			t.Errorf("the %s has %d cases, want %d", info.Target, n, cases)
		}
	}
}

// MSL and WGSL may carry out v.x = a as a load and a store of the whole of v.
func TestSharedComponentIsNotStoredThroughItsVector(t *testing.T) {
	m := moduleOf(t, "r.Out[i].X = 1; r.Tile[i].Y = 2; id.Barrier(); r.Out[i+1] = r.Tile[0]", shader.MSL, shader.WGSL)
	for target, patterns := range map[shader.Target][]string{
		shader.MSL:  {`\(device float\*\)&Out\[.* = 1`, `\(threadgroup float\*\)&Tile\[.* = 2`},
		shader.WGSL: {`Out: array<array<f32, 4>>`, `Tile: array<array<f32, 4>, 64>`},
	} {
		for _, pattern := range patterns {
			if code := m.Code(target); !regexp.MustCompile(pattern).Match(code) {
				t.Errorf("no %s in\n%s", pattern, code)
			}
		}
	}
}
