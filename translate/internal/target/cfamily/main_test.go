package cfamily_test

import (
	"os"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

var direct3D struct {
	once sync.Once
	host *d3d.Host
	err  error
}

func TestMain(m *testing.M) {
	pass.Verify = true
	code := m.Run()
	if direct3D.host != nil {
		direct3D.host.Close()
	}
	os.Exit(code)
}

func needDirect3D(t *testing.T) *d3d.Host {
	direct3D.once.Do(func() { direct3D.host, direct3D.err = d3d.Start() })
	toolchain.Check(t, direct3D.err)
	return direct3D.host
}

func onDirect3D(t *testing.T) func([]*job.Dispatch) []error {
	host := needDirect3D(t)
	return func(jobs []*job.Dispatch) (errs []error) {
		for _, j := range jobs {
			errs = append(errs, host.Direct3D11(shader.HLSL).Dispatch(j))
		}
		return errs
	}
}
