package examples

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/examples/renderer"
	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
)

// A backend is a way of running the compiled shaders.
type backend struct {
	name string
	open func(*testing.T) device.Device
}

var backends = []backend{{"vulkan", openVulkan}, {"dxbc-d3d11", openDirect3D11}, {"dxc-d3d12", openDirect3D12}, {"dawn", openDawn}}

// openVulkan returns a device on which any message of the validation layer is an error.
func openVulkan(t *testing.T) device.Device {
	driver := toolchain.Need(t, toolchain.SystemLavapipe)
	toolchain.Need(t, toolchain.ValidationLayer)
	dev, err := vulkan.Open(vulkan.WithDriver(driver), vulkan.WithValidation())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := dev.Close(); err != nil {
			t.Error(err)
		}
	})
	return dev
}

// host is started by the first test that needs it.
var host struct {
	once sync.Once
	*d3d.Host
	err error
}

func TestMain(m *testing.M) {
	m.Run()
	if host.Host != nil {
		host.Close()
	}
}

func needHost(t *testing.T) *d3d.Host {
	host.once.Do(func() { host.Host, host.err = d3d.Start() })
	toolchain.Check(t, host.err)
	return host.Host
}

// compiled returns a function that compiles all the examples once, and gives their modules by name.
func compiled(cfg translate.Config) func() (map[string]*shader.Module, error) {
	return sync.OnceValues(func() (map[string]*shader.Module, error) {
		result, err := translate.Compile(context.Background(), cfg, "./...", "../runtime/kernels")
		if err != nil {
			return nil, err
		}
		modules := map[string]*shader.Module{}
		for _, e := range result.Entries {
			if modules[e.Module.Name] != nil {
				return nil, fmt.Errorf("%s: another example has a shader called %s", e.Source, e.Module.Name)
			}
			addVariants(modules, e.Module)
		}
		if len(modules) == 0 {
			return nil, fmt.Errorf("the examples have no shaders")
		}
		return modules, nil
	})
}

// addVariants adds m under its name or, if it has variants, each of those under that name and its number.
func addVariants(modules map[string]*shader.Module, m *shader.Module) {
	if m.Variants == nil {
		modules[m.Name] = m
		return
	}
	for combination, i := range m.Variants.Index {
		modules[fmt.Sprint(m.Name, combination)] = &m.Variants.Modules[i]
	}
}

// recompiled returns the one of modules that stands for the generated m.
func recompiled(modules map[string]*shader.Module, m *shader.Module) *shader.Module {
	variants := map[string]*shader.Module{}
	addVariants(variants, &renderer.ProjectShader.Module)
	addVariants(variants, &renderer.FinishShader.Module)
	for name, variant := range variants {
		if variant == m {
			return modules[name]
		}
	}
	return modules[m.Name]
}

var (
	defaultModules = compiled(translate.Config{})
	dxbcModules    = compiled(translate.Config{Targets: []shader.Target{shader.DXBC}})
)

// direct3D runs each job with fresh builds of its shaders, as the generated files have no DXBC.
type direct3D struct {
	host    *d3d.Device
	modules map[string]*shader.Module
}

func openDirect3D11(t *testing.T) device.Device {
	return job.Device("Direct3D 11", direct3D{needHost(t).Direct3D11(shader.DXBC), toolchain.Need(t, dxbcModules)})
}

func openDirect3D12(t *testing.T) device.Device {
	h := toolchain.Need(t, needHost(t).Start12)
	t.Cleanup(func() { toolchain.Check(t, h.Close()) })
	return job.Device("Direct3D 12", direct3D{h.Direct3D12(shader.HLSL), toolchain.Need(t, defaultModules)})
}

func (d direct3D) Dispatch(j *job.Dispatch) error {
	j.Module = recompiled(d.modules, j.Module)
	return d.host.Dispatch(j)
}

func (d direct3D) Draw(j *job.Draw) error {
	j.Vertex.Module = recompiled(d.modules, j.Vertex.Module)
	j.Fragment.Module = recompiled(d.modules, j.Fragment.Module)
	return d.host.Draw(j)
}
