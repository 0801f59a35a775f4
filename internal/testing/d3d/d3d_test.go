package d3d

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/shadergen/shadergen/internal/testing/jobtest"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

const kernel = `
RWByteAddressBuffer data : register(u0);
[numthreads(1, 1, 1)] void main() { uint2 v = data.Load2(0); uint x = VALUE; data.Store(0, x); }`

// TestHost shares one host between its parts, as starting one is slow.
func TestHost(t *testing.T) {
	h := toolchain.Need(t, Start)
	defer h.Close()
	t.Run("FXC", func(t *testing.T) { testFXC(t, h) })
	t.Run("DXC", func(t *testing.T) { testDXC(t, h) })
	t.Run("Direct3D 11", jobtest.Suite{Executor: h.Direct3D11(shader.HLSL)}.Run)
	t.Run("Direct3D 12", func(t *testing.T) {
		h12 := toolchain.Need(t, h.Start12)
		defer h12.Close()
		jobtest.Suite{Executor: h12.Direct3D12(shader.HLSL)}.Run(t)
	})
	t.Run("ending", func(t *testing.T) { testEnding(t, h) })
}

func testFXC(t *testing.T, h *Host) {
	short, err := h.FXC(kernel, "cs_5_0", Macro{"VALUE", "1u"})
	if err != nil {
		t.Fatal(err)
	}
	long, err := h.FXC(kernel, "cs_5_0", Macro{"VALUE", "v * v + 1"})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.HasPrefix(short.Bytecode, []byte("DXBC")) || short.Log != "" || short.Instructions != 2 {
		t.Errorf("a store and a return gave %+v", short)
	}
	if r, err := h.Inspect(short.Bytecode); err != nil || r.Instructions != 2 || !strings.Contains(r.Assembly, "store_raw") || len(r.Resources) != 1 || r.Resources[0].Name != "data" {
		t.Errorf("inspecting it gave %+v, %v", r, err)
	}
	short.Bytecode[4]++
	if _, err := h.Inspect(short.Bytecode); err == nil {
		t.Error("a wrong checksum was accepted")
	}
	if long.Instructions <= short.Instructions || !strings.Contains(long.Log, "warning X3206") {
		t.Errorf("a truncated product gave %d instructions and the log %q", long.Instructions, long.Log)
	}
	var refusal *CompileError
	if _, err := h.FXC(kernel, "cs_5_0"); !errors.As(err, &refusal) || !strings.Contains(refusal.Log, "error X3004") {
		t.Errorf("an undeclared name gave %v", err)
	}
}

func testDXC(t *testing.T, h *Host) {
	vectorSelect := Macro{"VALUE", "(v > 1 ? v : 2 * v).x"}
	if out, err := h.DXC(kernel, "cs_6_0", 2018, vectorSelect); err != nil || !bytes.Contains(out.Bytecode, []byte("DXIL")) || out.Log != "" {
		t.Errorf("HLSL 2018 gave %+v, %v", out, err)
	}
	var refusal *CompileError
	if _, err := h.DXC(kernel, "cs_6_0", 2021, vectorSelect); !errors.As(err, &refusal) || !strings.Contains(refusal.Log, "select") {
		t.Errorf("HLSL 2021 gave %v, want it to refuse ?: on vectors", err)
	}
}

func testEnding(t *testing.T, h *Host) {
	compile := func(value string) error {
		_, err := h.FXC(kernel, "cs_5_0", Macro{"VALUE", value})
		return err
	}
	dirs := []string{h.process.dir}
	h.process.cmd.Process.Kill()
	if err := compile("1u"); err == nil || !strings.Contains(err.Error(), "crashed") {
		t.Errorf("after a crash: %v", err)
	}
	if err := compile("1u"); err != nil {
		t.Fatalf("after a restart: %v", err)
	}

	// A request that promises bytes and never sends them hangs the host.
	dirs = append(dirs, h.process.dir)
	h.process.in.Write([]byte{0, 0, 0, 1})
	h.Timeout = time.Millisecond
	if err := compile("1u"); err == nil || !strings.Contains(err.Error(), "did not answer") {
		t.Errorf("after a hang: %v", err)
	}
	if err := h.Close(); err != nil {
		t.Error(err)
	}
	if err := compile("1u"); err == nil || !strings.Contains(err.Error(), "closed") {
		t.Errorf("after Close: %v", err)
	}
	for _, dir := range dirs {
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%s is left", dir)
		}
	}
}
