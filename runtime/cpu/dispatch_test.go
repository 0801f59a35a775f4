package cpu_test

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

var device = &cpu.Device{Workers: 4, SubgroupSize: 8}

func compute[R any](size uint32, f func(*R, gpu.Invocation)) shader.Compute[R] {
	return shader.Compute[R]{Module: shader.Module{Name: "Test", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{size, 1, 1}}, Func: f}
}

func writable(size, stride uint32, path ...int) shader.Binding {
	return shader.Binding{Path: path, Kind: shader.StorageBuffer, Access: shader.ReadWrite, Used: true, Size: size, Stride: stride}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestEveryInvocationRunsOnce(t *testing.T) {
	var seen [4][6][4]gpu.UVec4
	cs := compute(0, func(_ *shader.None, id gpu.Invocation) {
		cell := &seen[id.Global.Z][id.Global.Y][id.Global.X]
		*cell = cell.Add(id.Group.Mul(gpu.UV3(2, 2, 4)).Add(id.Local).Add(id.Groups).Extend(id.LocalIndex))
	})
	cs.WorkgroupSize = [3]uint32{2, 2, 4}
	must(t, cpu.Dispatch(device, cs, nil, 2, 3, 1))
	for i := range uint32(96) {
		x, y, z := i%4, i/4%6, i/24
		if got, want := seen[z][y][x], gpu.UV4(x+2, y+3, z+1, x%2+y%2*2+z*4); got != want {
			t.Fatalf("invocation (%d, %d, %d) saw %v, want %v", x, y, z, got, want)
		}
	}
}

type scratchpad struct{ tile [64]uint32 }

type reduction struct {
	Sums  []uint32
	Total uint32
	pad   *scratchpad
}

func reduce(r *reduction, id gpu.Invocation) {
	tile, i := &r.pad.tile, id.LocalIndex
	tile[i] += id.Global.X // and so needs zeros
	for n := uint32(32); n > 0; n /= 2 {
		id.Barrier()
		if i < n {
			tile[i] += tile[i+n]
		}
	}
	if i == 0 {
		r.Sums[id.Group.X] = tile[0]
		atomic.AddUint32(&r.Total, tile[0])
	}
}

func TestBarriersAndWorkgroupMemory(t *testing.T) {
	cs := compute(64, reduce)
	cs.Shared = []shader.SharedField{{Path: shader.Path{2, 0}}}
	for _, bindings := range [][]shader.Binding{{writable(0, 4, 0)}, {writable(0, 4, 0), writable(4, 0, 1)}} {
		cs.Bindings = bindings
		r := reduction{Sums: make([]uint32, 40), Total: 7, pad: &scratchpad{[64]uint32{99}}}
		must(t, cpu.Dispatch(device, cs, &r, 40, 1, 1))
		for g, sum := range r.Sums {
			if want := uint32(g*64*64 + 63*32); sum != want {
				t.Fatalf("group %d summed to %d, want %d", g, sum, want)
			}
		}
		if want := uint32(7 + 2559*1280); len(bindings) == 2 && r.Total != want {
			t.Errorf("total = %d, want %d", r.Total, want)
		}
		if r.pad.tile != [64]uint32{99} {
			t.Error("the caller's workgroup field changed")
		}
	}
}

func TestSubgroups(t *testing.T) {
	type inv = gpu.Invocation
	for name, c := range map[string]struct {
		f    func(id inv, i uint32) uint32
		want []uint32 // of a subgroup of 8, and then one of 2
	}{
		"prefix sum": {func(id inv, i uint32) uint32 { return id.SubgroupPrefixSumUint32(i) }, []uint32{0, 0, 1, 3, 6, 10, 15, 21, 0, 8}},
		"shuffle":    {func(id inv, i uint32) uint32 { return id.SubgroupShuffleXorUint32(i, 1) }, []uint32{1, 0, 3, 2, 5, 4, 7, 6, 9, 8}},
		"ballot":     {func(id inv, i uint32) uint32 { return id.SubgroupBallot(i%3 == 0).X }, []uint32{73, 73, 73, 73, 73, 73, 73, 73, 2, 2}},
		"signed and float": {func(id inv, i uint32) uint32 {
			return uint32(-id.SubgroupMinInt32(3-int32(i))) + uint32(id.SubgroupSumFloat32(0.5))*10
		}, []uint32{44, 44, 44, 44, 44, 44, 44, 44, 16, 16}},
		"branches meet again": {func(id inv, i uint32) (n uint32) {
			if i%4 == 1 {
				n = id.SubgroupFirstUint32(i)
			} else if id.SubgroupElect() {
				n = 20
			}
			return n + 100*id.SubgroupSumUint32(1)
		}, []uint32{820, 801, 800, 800, 800, 801, 800, 800, 220, 209}},
		"a branch at the end of a loop": {func(id inv, i uint32) (n uint32) {
			for range 3 {
				n += id.SubgroupSumUint32(10)
				if i%2 == 0 {
					n += id.SubgroupSumUint32(1)
				}
			}
			return n
		}, []uint32{252, 240, 252, 240, 252, 240, 252, 240, 63, 60}},
		"lanes that leave a loop wait after it": {func(id inv, i uint32) (n uint32) {
			for id.SubgroupFirstUint32(i/3) != i/3 {
				n++
			}
			return n + id.SubgroupSumUint32(10)
		}, []uint32{80, 80, 80, 81, 81, 81, 82, 82, 20, 21}},
	} {
		got := make([]uint32, 10)
		err := cpu.Dispatch(device, compute(10, func(_ *shader.None, id inv) { got[id.LocalIndex] = c.f(id, id.LocalIndex) }), nil, 1, 1, 1)
		if _, file, _, _ := runtime.Caller(0); !filepath.IsAbs(file) && strings.Contains(name, "loop") {
			wantError(t, err, "-trimpath")
		} else if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v and error %v, want %v", name, got, err, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	var unwound atomic.Int32
	run := func(groups int, f func(gpu.Invocation)) error {
		return cpu.Dispatch(device, compute(4, func(_ *shader.None, id gpu.Invocation) { f(id) }), nil, groups, 1, 1)
	}
	short := make([]int, 9)
	err := run(50, func(id gpu.Invocation) {
		id.Barrier()
		short[id.Global.X]++
		id.Barrier()
	})
	wantError(t, err, "dispatch_test.go:", "Test: invocation (9, 0, 0): panic:", "index out of range [9]")
	if _, ok := errors.AsType[runtime.Error](err); !ok {
		t.Errorf("%v does not wrap the panic's value", err)
	}
	wantError(t, run(1, func(id gpu.Invocation) {
		defer unwound.Add(1)
		if id.LocalIndex != 2 {
			id.Barrier()
		}
	}), "dispatch_test.go:", "(2, 0, 0) returned without reaching it")
	if n := unwound.Load(); n != 4 {
		t.Errorf("%d of 4 invocations ended; the rest have leaked", n)
	}
	wantError(t, run(1, func(id gpu.Invocation) {
		if id.LocalIndex < 3 {
			id.Barrier()
			return
		}
		id.Barrier()
	}), "(3, 0, 0) waits at a different call")
	wantError(t, run(1, func(gpu.Invocation) { runtime.Goexit() }), "Goexit")
	wantError(t, run(-1, nil), "cannot dispatch")
	wantError(t, run(1<<30, nil), "invocations along X")
	must(t, run(0, nil))
	wantError(t, cpu.Dispatch(device, shader.Compute[shader.None]{}, nil, 1, 1, 1), "empty")
	wantError(t, cpu.Dispatch(device, compute[shader.None](1, nil), nil, 1, 1, 1), "no Go function")
	wantError(t, cpu.Dispatch(&cpu.Device{SubgroupSize: 3}, compute[shader.None](1, nil), nil, 1, 1, 1), "SubgroupSize")
}

// TestBarriersThatDifferByCaller has all lanes in one call of Barrier, which they reach through two calls of a helper.
func TestBarriersThatDifferByCaller(t *testing.T) {
	var wait func(id gpu.Invocation, depth int)
	wait = func(id gpu.Invocation, depth int) {
		if depth == 0 {
			id.Barrier()
		} else {
			wait(id, depth-1)
		}
	}
	cs := compute(4, func(_ *shader.None, id gpu.Invocation) {
		if id.Global.X == 4*900+2 {
			wait(id, 5)
			return
		}
		if id.Group.X%100 == 0 { // between workgroups that never wait
			wait(id, 5)
		}
	})
	wantError(t, cpu.Dispatch(device, cs, nil, 1000, 1, 1), "invocation (3600, 0, 0) waits at this Barrier, but (3602, 0, 0) waits at a different call")
}

func TestNoGoroutinePerInvocation(t *testing.T) {
	before, most := runtime.NumGoroutine(), 0
	cs := compute(256, func(*shader.None, gpu.Invocation) { most = max(most, runtime.NumGoroutine()) })
	must(t, cpu.Dispatch(&cpu.Device{Workers: 1}, cs, nil, 2, 1, 1))
	if most > before+2 {
		t.Errorf("goroutines went from %d to %d", before, most)
	}
}

func BenchmarkDispatch(b *testing.B) {
	r := reduction{Sums: make([]uint32, 1024)}
	barriers := compute(64, reduce)
	barriers.Shared = []shader.SharedField{{Path: shader.Path{2, 0}}}
	plain := compute(64, func(r *reduction, id gpu.Invocation) { r.Sums[id.Group.X]++ })
	for name, cs := range map[string]shader.Compute[reduction]{"barriers": barriers, "plain": plain} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, cpu.Dispatch(new(cpu.Device), cs, &r, len(r.Sums), 1, 1))
			}
		})
	}
}
