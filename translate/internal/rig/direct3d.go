package rig

import (
	"fmt"
	"strings"

	"github.com/shadergen/shadergen/internal/d3d"
	"github.com/shadergen/shadergen/runtime/shader"
)

// direct3D returns the executors of HLSL, which share one host.
func (b *Bench) direct3D() []*Executor {
	open := lazily(b, d3d.Start)
	host := func() *d3d.Host {
		h, _ := open() // Open has succeeded
		return h
	}
	profile := func(m *shader.Module) string { return m.Target(shader.HLSL).Profile }
	model5 := func(modules ...*shader.Module) error {
		for _, m := range modules {
			if !strings.Contains(profile(m), "_5_") {
				return notApplicable("it needs " + profile(m))
			}
		}
		return nil
	}
	dxc := func(year int) *Executor {
		return &Executor{Name: fmt.Sprint("dxc-", year), run: eachModule(func(m *shader.Module) error {
			_, err := host().DXC(m.HLSL, strings.Replace(profile(m), "_5_0", "_6_0", 1), year)
			return err
		})}
	}
	all := []*Executor{
		{Name: "fxc", run: eachModule(func(m *shader.Module) error {
			err := model5(m)
			if err == nil {
				_, err = host().FXC(m.HLSL, profile(m))
			}
			return err
		})},
		dxc(2018), dxc(2021),
		{Name: "d3d11", Executes: true, run: each(func(c *Case) error {
			if err := model5(c.Modules...); err != nil {
				return err
			}
			return c.runOn(host())
		})},
	}
	for _, e := range all {
		e.Target, e.open = shader.HLSL, needs(open)
	}
	return all
}
