package metal

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A testJob is a kernel whose first binding is the buffer that it answers in.
type testJob struct {
	*job.Dispatch
	name    string
	want    []uint32
	failure string           // part of the error, if there is to be one
	after   func(*testing.T) // checks other results
}

// newJob runs source on one group of threads, with as many words of output as want has.
func newJob(name, source string, threads uint32, want ...uint32) *testJob {
	m := &shader.Module{
		Name: name, Stage: shader.ComputeStage, MSL: source, WorkgroupSize: [3]uint32{threads, 1, 1},
		Targets: []shader.TargetInfo{{Target: shader.MSL, Entry: "k"}},
	}
	j := &testJob{Dispatch: &job.Dispatch{Stage: job.Stage{Module: m}, Groups: [3]uint32{1, 1, 1}}, name: name, want: want}
	return j.buffer(0, shader.ReadWrite, make([]byte, 4*len(want)))
}

const safePrelude = prelude + "#pragma METAL fp math_mode(safe)\n"

func kernel(params, body string) string {
	return safePrelude + "[[max_total_threads_per_threadgroup(64)]] kernel void k(device uint* out [[buffer(0)]], uint i [[thread_index_in_threadgroup]]" + params + ") {\n" + body + "\n}"
}

func failing(name, params, body, failure string) *testJob {
	j := newJob(name, kernel(params, body), 4, 0, 0, 0)
	j.failure = failure
	return j
}

func (j *testJob) bind(index uint32, b shader.Binding, r job.Resource) *testJob {
	b.Used = true
	j.Module.Bindings = append(j.Module.Bindings, b)
	j.Module.Targets[0].Slots = append(j.Module.Targets[0].Slots, shader.Slot{Index: index})
	j.Resources = append(j.Resources, r)
	return j
}

func (j *testJob) buffer(index uint32, access shader.Access, data []byte) *testJob {
	return j.bind(index, shader.Binding{Kind: shader.StorageBuffer, Access: access, Stride: 4}, job.Resource{Bytes: data})
}

func (j *testJob) texture(index uint32, dim shader.Dimension, images ...*gpu.Image) *testJob {
	b := shader.Binding{Kind: shader.SampledTexture, Access: shader.ReadOnly, Dimension: dim, SampleType: job.SampleType(images[0].Format)}
	if len(images) > 1 {
		b.Count = uint32(len(images))
	}
	return j.bind(index, b, job.Resource{Images: images})
}

func (j *testJob) sampler(index uint32, kind shader.SamplerType, s gpu.Sampler) *testJob {
	return j.bind(index, shader.Binding{Kind: shader.Sampler, SamplerType: kind}, job.Resource{Sampler: gpu.ComparisonSampler{Sampler: s}})
}

func bytesOf[T uint32 | float32](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

// runAll runs jobs as one batch, so that each failure must be pinned on its own job.
func runAll(t *testing.T, jobs ...*testJob) {
	var dispatches []*job.Dispatch
	for _, j := range jobs {
		dispatches = append(dispatches, j.Dispatch)
	}
	for i, err := range Run(t.Context(), dispatches) {
		j := jobs[i]
		t.Run(j.name, func(t *testing.T) {
			if j.failure == "" || err != nil && !strings.Contains(err.Error(), j.failure) {
				toolchain.Check(t, err)
			} else if err == nil {
				t.Errorf("no error, want one with %q", j.failure)
			}
			got := make([]uint32, len(j.want))
			binary.Decode(j.Resources[0].Bytes, binary.LittleEndian, got)
			if !slices.Equal(got, j.want) {
				t.Errorf("got %d, want %d", got, j.want)
			}
			if j.after != nil {
				j.after(t)
			}
		})
	}
}

// assertions makes a job of a source whose lines "ok(condition);" must hold.
func assertions(name, source string) *testJob {
	lines := strings.Split(source, "\n")
	var want []uint32
	for n, line := range lines {
		if condition, ok := strings.CutPrefix(strings.TrimSpace(line), "ok("); ok {
			lines[n] = fmt.Sprintf("out[%d] = %d * (%s", len(want), n+1, condition)
			want = append(want, uint32(n+1))
		}
	}
	return newJob(name, strings.Join(lines, "\n"), 1, want...)
}

func TestRun(t *testing.T) {
	t.Parallel()
	values, err := os.ReadFile("testdata/values.metal")
	toolchain.Check(t, err)

	grid := newJob("grid", kernel(`, uint3 p [[thread_position_in_grid]], uint3 g [[threadgroup_position_in_grid]], uint3 n [[threadgroups_per_grid]]`,
		"out[p.y * 2 + p.x] = 100 * n.y + 10 * g.y + i;"), 2, 200, 201, 202, 203, 210, 211, 212, 213)
	grid.Module.WorkgroupSize, grid.Groups = [3]uint32{2, 2, 1}, [3]uint32{1, 2, 1}

	reduce := newJob("reduce", kernel(", uint g [[threadgroup_position_in_grid]]", `
		threadgroup array<uint, 64> sums;
		sums[i] = i + g;
		for (uint n = 32; n > 0; n /= 2) {
			threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device);
			if (i < n) { sums[i] += sums[i + n]; }
		}
		if (i == 0) { out[g] = sums[0]; }`), 64, 2016, 2080)
	reduce.Groups[0] = 2

	garbage := newJob("garbage", kernel(", uint g [[threadgroup_position_in_grid]]",
		"threadgroup uint x; out[g] = x; x = 0;"), 1, 0xcdcdcdcd, 0xcdcdcdcd)
	garbage.Groups[0] = 2

	extras := newJob("push, lengths and constants", safePrelude+`
		constant float X_value [[function_constant(7)]];
		constant float X = is_function_constant_defined(X_value) ? X_value : 0.0f;
		[[max_total_threads_per_threadgroup(1)]] kernel void k(constant uint4& host [[buffer(9)]], constant uint& push [[buffer(4)]], device uint3& out [[buffer(0)]]) {
			out.xyz = uint3(X, push, host.y);
		}`, 1, 5, 6, 4, 0)
	extras.Module.Specs, extras.Specs = []shader.SpecConstant{{ID: 7, Kind: shader.Float32}}, []uint32{math.Float32bits(5)}
	extras.Module.Push.Size, extras.Push = 4, bytesOf[uint32](6)
	extras.Module.Targets[0].Push = &shader.Slot{Index: 4}
	extras.Module.Targets[0].Host = shader.HostBlock{
		Slot: shader.Slot{Index: 9}, Size: 16, Values: []shader.HostValue{{Kind: shader.HostLength, Offset: 4}},
	}

	aliased := newJob("aliased", kernel(", const device uint* bound [[buffer(1)]]",
		"const device uint* same = i ? (const device uint*)out : bound; out[0] = 3; out[1] = same[0];"), 1, 3, 3)
	aliased.buffer(1, shader.ReadOnly, aliased.Resources[0].Bytes)

	runAll(t, assertions("values", string(values)), grid, reduce, garbage, extras, aliased,
		newJob("atomics", kernel("", `
			device atomic_uint* n = (device atomic_uint*)&out[0];
			uint old = atomic_load_explicit(n, memory_order_relaxed);
			while (!atomic_compare_exchange_weak_explicit(n, &old, old + 2, memory_order_relaxed, memory_order_relaxed)) {
				atomic_fetch_or_explicit((device atomic_uint*)&out[1], 1, memory_order_relaxed);
			}
			atomic_fetch_min_explicit((device atomic_int*)&out[2], -int(i), memory_order_relaxed);`), 8, 16, 1, 1<<32-7),
		newJob("simd", kernel("", `
			uint odd = 0;
			if (i % 2 == 1) { odd = simd_sum(1u); }
			uint4 all = uint4(simd_prefix_exclusive_sum(i), simd_shuffle_xor(i, 1), simd_max(i), simd_or(uint(i > 33) << i % 32));
			if (i == 35) { *(device packed_uint4*)out = all; out[4] = odd; }`), 38, 99, 34, 37, 0b111100, 3),

		failing("past the end", "", "out[i] = 1;", "byte 12 of buffer(0)"),
		failing("before the start", "", "out[0] = out[-1];", "byte -4 of buffer(0)"),
		failing("far away", "", "out[0] = out[0u - 1];", "of buffer(0)"),
		failing("empty", ", device uint* e [[buffer(1)]]", "out[0] = e[0];", "byte 0 of buffer(1)").buffer(1, shader.ReadOnly, nil),
		failing("read-only", ", device uint* r [[buffer(1)]]", "r[0] = 1;", "read-only").buffer(1, shader.ReadOnly, make([]byte, 4)),
		failing("wrong index", ", device uint* r [[buffer(2)]]", "", "binds nothing").buffer(1, shader.ReadOnly, make([]byte, 4)),
		failing("too small", ", constant float4& r [[buffer(1)]]", "", "needs 16").buffer(1, shader.ReadOnly, make([]byte, 12)),
		failing("disputed slot", "", "", "twice").buffer(0, shader.ReadOnly, make([]byte, 4)),
		failing("array", "", "array<uint, 3> a = {}; out[0] = a[i];", "index 3 is out of range"),
		failing("C array", "", "uint a[3] = {}; out[0] = a[i];", "index 3 out of bounds"),
		failing("overflow", "", "out[0] = INT_MAX + int(i);", "signed integer overflow"),
		failing("vector overflow", "", "out[0] = (int2(INT_MAX) * int(i)).x;", "signed integer overflow"),
		failing("shift", "", "out[0] = 1u << (30 + i);", "shift exponent"),
		failing("division", "", "out[0] = 1 / i;", "division by zero"),
		failing("conversion", "", "out[0] = uint(float(i) - 2);", "outside the range"),
		failing("missed barrier", "", "if (i == 2) { return; } threadgroup_barrier(mem_flags::mem_none);", "thread 2 missed the barrier at line 5"),
		failing("other barrier", "", "if (i == 2) { threadgroup_barrier(mem_flags::mem_none); }\nelse { threadgroup_barrier(mem_flags::mem_none); }", "missed the barrier"),
		failing("derivative", "", "out[0] = dfdx(1.0f);", "outside a fragment"),
		failing("does not compile", "", "out[0] = nothing;", "undeclared identifier 'nothing'"),
		failing("reads itself", "", "{ uint i = i + 1; out[0] = i; }", "own initialization"),
	)
}

func TestTextures(t *testing.T) {
	t.Parallel()
	image := func(format gpu.Format, width, height, depth int, levels ...[]byte) *gpu.Image {
		return &gpu.Image{Format: format, Width: width, Height: height, Depth: depth, Samples: 1, Levels: levels}
	}
	quad := image(gpu.R32Float, 2, 2, 1, bytesOf[float32](0, 4, 8, 12), bytesOf[float32](100))
	six := bytesOf[float32](0, 1, 2, 3, 4, 5)
	stored := image(gpu.RGBA8Unorm, 1, 1, 1, make([]byte, 4))

	lookups := assertions("lookups", kernel(`, array<texture2d<float>, 2> t [[texture(0)]], depth2d<float> z [[texture(2)]],
		texturecube<float> cube [[texture(3)]], texture2d_array<float> layers [[texture(4)]], texture3d<float> volume [[texture(5)]],
		texture2d<int> ints [[texture(6)]], texture2d<float, access::read_write> w [[texture(7)]],
		sampler repeats [[sampler(0)]], sampler clamps [[sampler(1)]], sampler less [[sampler(2)]]`, `
		ok(all(t[0].read(uint2(1, 0)) == float4(4, 0, 0, 1)) && t[0].read(uint2(0), 1).x == 100);
		ok(t[0].get_width(1) == 1 && t[0].get_num_mip_levels() == 2 && layers.get_array_size() == 6 && volume.get_depth() == 6);
		ok(t[0].sample(repeats, float2(0.5f)).x == 6 && t[0].sample(repeats, float2(0, 0.25f)).x == 2);
		ok(t[0].sample(clamps, float2(7, -1)).x == 4 && t[0].sample(clamps, float2(0.25f), level(0), int2(0, 1)).x == 8);
		ok(t[0].sample(repeats, float2(0.5f), level(0.5f)).x == 53);
		ok(t[0].sample(repeats, float2(0.5f), gradient2d(float2(1, 0), float2(0))).x == 100);
		ok(all(t[0].gather(repeats, float2(0.5f), int2(0), component::x) == float4(8, 12, 4, 0)));
		ok(fabs(t[1].read(uint2(0)).x - 0.2158605f) < 1e-6f && t[1].read(uint2(0)).w == 0.2f);
		ok(z.sample_compare(less, float2(0.5f), 0.3f, level(0)) == 0.75f && z.read(uint2(1)) == 1);
		ok(all(z.gather_compare(less, float2(0.5f), 0.6f) == float4(1, 1, 0, 0)));
		ok(cube.sample(repeats, float3(0, -1, 0)).x == 3 && cube.sample(repeats, float3(1, 0, 1)).x == 2);
		ok(layers.sample(repeats, float2(0), 4).x == 4 && volume.sample(repeats, float3(0.5f)).x == 2.5f);
		ok(all(ints.read(uint2(0)) == int4(-1, 2, -128, 127)));
		w.write(float4(-1, 0.2f, 1, 9), uint2(0));`)).
		texture(0, shader.Dim2D, quad, image(gpu.RGBA8UnormSRGB, 1, 1, 1, []byte{128, 0, 0, 51})).
		texture(2, shader.Dim2D, image(gpu.Depth32Float, 2, 2, 1, bytesOf[float32](0.25, 0.5, 0.75, 1))).
		texture(3, shader.DimCube, image(gpu.R32Float, 1, 1, 6, six)).
		texture(4, shader.Dim2DArray, image(gpu.R32Float, 1, 1, 6, six)).
		texture(5, shader.Dim3D, image(gpu.R32Float, 1, 1, 6, six)).
		texture(6, shader.Dim2D, image(gpu.RGBA8Sint, 1, 1, 1, []byte{255, 2, 128, 127})).
		bind(7, shader.Binding{
			Kind: shader.StorageTexture, Access: shader.ReadWrite, Dimension: shader.Dim2D, SampleType: shader.SampleFloat, Format: stored.Format,
		}, job.Resource{Images: []*gpu.Image{stored}}).
		sampler(0, shader.Filtering, gpu.Sampler{}).
		sampler(1, shader.Filtering, gpu.Sampler{Mag: gpu.Nearest, WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}).
		sampler(2, shader.Comparison, gpu.Sampler{})
	lookups.after = func(t *testing.T) {
		if got, want := stored.Levels[0], []byte{0, 51, 255, 255}; !slices.Equal(got, want) {
			t.Errorf("stored %d, want %d", got, want)
		}
	}

	runAll(t, lookups,
		failing("outside", ", texture2d<float> t [[texture(0)]]", "t.read(uint2(i, 0));", "texel (2, 0, 0)").texture(0, shader.Dim2D, quad),
		failing("wrong type", ", texture2d<uint> t [[texture(0)]]", "", "does not match").texture(0, shader.Dim2D, quad),
	)
}
