package examples

import (
	"maps"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

// eachModule runs check on every entry point of the examples, freshly compiled.
func eachModule(t *testing.T, check func(*testing.T, *shader.Module)) {
	modules := toolchain.Need(t, defaultModules)
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		t.Run(name, func(t *testing.T) { check(t, modules[name]) })
	}
}

func TestSPIRVIsValid(t *testing.T) {
	t.Parallel()
	toolchain.Need(t, toolchain.SPIRVVal)
	eachModule(t, func(t *testing.T, m *shader.Module) {
		toolchain.Check(t, toolchain.Validate(m.SPIRV, "vulkan1.0"))
	})
}

func TestHLSLCompiles(t *testing.T) {
	t.Parallel()
	h := needHost(t)
	eachModule(t, func(t *testing.T, m *shader.Module) {
		check := func(compiler string) func(*d3d.Output, error) {
			return func(out *d3d.Output, err error) {
				toolchain.Check(t, err)
				if out.Log != "" {
					t.Logf("%s warns:\n%s", compiler, out.Log)
				}
			}
		}
		profile := m.Target(shader.HLSL).Profile
		check("FXC")(h.FXC(m.HLSL, profile))
		check("DXC")(h.DXC(m.HLSL, profile[:len("cs_")]+"6_0", 2021))
	})
}

func TestMSLCompiles(t *testing.T) {
	t.Parallel()
	var sources []string
	for _, m := range toolchain.Need(t, defaultModules) {
		sources = append(sources, m.MSL)
	}
	errs := metal.CheckAll(t.Context(), sources)
	eachModule(t, func(t *testing.T, m *shader.Module) {
		toolchain.Check(t, errs[slices.Index(sources, m.MSL)])
	})
}
