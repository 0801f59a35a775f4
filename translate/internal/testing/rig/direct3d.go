package rig

import (
	"fmt"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/runtime/shader"
)

func profile(m *shader.Module) string { return m.Target(shader.HLSL).Profile }

func needModel5(modules ...*shader.Module) error {
	for _, m := range modules {
		if !strings.Contains(profile(m), "_5_") {
			return notApplicable("it needs " + profile(m))
		}
	}
	return nil
}

// direct3D returns the executors of HLSL. All but d3d11-conda share one host.
func (b *Bench) direct3D() []*Executor {
	open := lazily(b, d3d.Start)
	compiler := func(name string, compile func(*d3d.Host, *shader.Module) error) *Executor {
		return &Executor{Name: name, Target: shader.HLSL, open: needs(open), run: eachModule(func(m *shader.Module) error {
			host, _ := open() // Open has succeeded
			return compile(host, m)
		})}
	}
	dxc := func(year int) *Executor {
		return compiler(fmt.Sprint("dxc-", year), func(host *d3d.Host, m *shader.Module) error {
			_, err := host.DXC(m.HLSL, strings.Replace(profile(m), "_5_0", "_6_0", 1), year)
			return err
		})
	}
	fxc := compiler("fxc", func(host *d3d.Host, m *shader.Module) error {
		err := needModel5(m)
		if err == nil {
			_, err = host.FXC(m.HLSL, profile(m))
		}
		return err
	})
	return []*Executor{fxc, dxc(2018), dxc(2021), direct3D11("d3d11", open), direct3D11("d3d11-conda", lazily(b, d3d.StartOnNewMesa))}
}

func direct3D11(name string, open func() (*d3d.Host, error)) *Executor {
	return &Executor{Name: name, Target: shader.HLSL, Executes: true, open: needs(open), run: each(func(c *Case) error {
		if err := needModel5(c.Modules...); err != nil {
			return err
		}
		host, _ := open() // Open has succeeded
		return c.runOn(host)
	})}
}
