package translate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/testdata/undefined"
)

// No software driver fuses, so running the code cannot show what may be fused.
func TestWhatMayBeFused(t *testing.T) {
	const opExtInst, opDecorate, fma, noContraction = 12, 71, 50, 42
	for expr, want := range map[string]struct{ fmas, precise int }{
		"a*b + c":                       {0, 0},
		"(a*c+b)*c + d":                 {0, 0},
		"a*b + c*d":                     {0, 0},
		"a*b + c + d":                   {1, 2},
		"a + b*c - d*d":                 {2, 2},
		"float32(a*b) + c":              {0, 2},
		"float32(float64(a*b)) + c":     {0, 2},
		"float32(-(a * b)) + c*d":       {1, 2},
		"(a*b + c) * gpu.Floor(a*b)":    {0, 2},
		"v.Scale(a).Add(r.In[0]).Sum()": {1, 4},
	} {
		l := spirvOf(t, "v := r.In[i]; a, b, c, d := v.X, v.Y, v.Z, v.W; _, _, _, _ = a, b, c, d; r.Out[i].X = "+expr)
		fmas := slices.DeleteFunc(l[opExtInst], func(operands []uint32) bool { return operands[3] != fma })
		precise := slices.DeleteFunc(l[opDecorate], func(operands []uint32) bool { return operands[1] != noContraction })
		if len(fmas) != want.fmas || len(precise) != want.precise {
			t.Errorf("%s has %d FMAs and %d precise operations, want %d and %d", expr, len(fmas), len(precise), want.fmas, want.precise)
		}
	}
}

func TestDebugReportsWhatIsUndefined(t *testing.T) {
	want := map[string][]string{"FarLane": {"lane 200 is out of range in a subgroup of "}}
	for i, line := range strings.Split(readAll(t, "testdata/undefined/undefined.go")["undefined.go"], "\n") {
		if _, start, ok := strings.Cut(strings.TrimSpace(line), " // "); ok {
			want["Operands"] = append(want["Operands"], fmt.Sprintf("undefined.go:%d: panic: runtime error: %s", i+1, start))
		}
	}
	result, err := translate.Compile(t.Context(), translate.Config{Debug: true}, "./testdata/undefined")
	toolchain.Check(t, err)
	dev := openDebugDevice(t)
	for _, e := range result.Entries {
		err := vulkan.Dispatch(dev.Device, shader.Compute[undefined.Data]{Module: *e.Module}, &undefined.Data{One: 1}, 1, 1, 1)
		if got, want := texts(panics(t, err)), want[e.Module.Name]; !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("%s reports\n%s\nwant\n%s", e.Module.Name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestGoShowsWhatIsUndefined(t *testing.T) {
	check := func(name string, f func(*undefined.Data, gpu.Invocation), x int) {
		d := undefined.Data{One: 1}
		if f(&d, invocation(x)); !gpu.IsNaN(d.Out) && !gpu.IsInf(d.Out) {
			t.Errorf("invocation %d of %s gives %v", x, name, d.Out)
		}
	}
	const calls = 12 // the cases that follow are conversions
	for x := range calls {
		check("Operands", undefined.Operands, x)
	}
	check("FarLane", undefined.FarLane, 0)
}
