package rig

import (
	"errors"

	"github.com/shadergen/shadergen/internal/testing/webgpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// webGPU returns the executors of WGSL. Dawn compiles a case even where WebGPU cannot bind its inputs.
func (b *Bench) webGPU() []*Executor {
	dawn := lazily(b, webgpu.Start)
	return []*Executor{
		{Name: "dawn", Target: shader.WGSL, Executes: true, open: needs(dawn), run: each(func(c *Case) error {
			host, _ := dawn() // Open has succeeded
			err := c.runOn(host)
			if !errors.Is(err, webgpu.ErrUnsupported) {
				return err
			}
			for _, m := range c.Modules {
				if invalid := host.Validate(m.WGSL); invalid != nil {
					return invalid
				}
			}
			return notApplicable(err.Error())
		})},
		{Name: "wgpu", Target: shader.WGSL, open: needs(webgpu.OpenWGPU), run: eachModule(func(m *shader.Module) error {
			device, _ := webgpu.OpenWGPU() // Open has succeeded
			err := device.Validate(m.WGSL)
			if errors.Is(err, webgpu.ErrUnsupported) {
				return notApplicable(err.Error())
			}
			return err
		})},
	}
}
