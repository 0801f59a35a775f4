package shadertest

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// These tests pair Go with hand-written GLSL, so that a real driver judges
// runtime/gpu and runtime/cpu with no part played by shadergen's compiler.

func module(t *testing.T, stage shader.Stage, glsl string) shader.Module {
	t.Helper()
	if _, err := sharedDevice(); errors.Is(err, vulkan.ErrNoDriver) {
		toolchain.Skip(t, err)
	}
	out := filepath.Join(t.TempDir(), "out.spv")
	cmd := exec.Command(toolchain.Need(t, toolchain.Glslang), "-V", "--stdin", "-S", string(stage[:4]), "-o", out)
	cmd.Stdin = strings.NewReader("#version 450\n" + glsl)
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	data, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	m := shader.Module{Name: "Test", Stage: stage, SPIRV: make([]uint32, len(data)/4), WorkgroupSize: [3]uint32{1, 1, 1}}
	if _, err := binary.Decode(data, binary.LittleEndian, m.SPIRV); err != nil {
		t.Fatal(err)
	}
	m.Targets = []shader.TargetInfo{{Target: shader.SPIRV, Entry: "main", Profile: "1.0"}}
	return m
}

// bind gives m the fields of its resources, in order.
func bind(m *shader.Module, bindings ...shader.Binding) {
	for i, b := range bindings {
		b.Path, b.Number, b.Used = shader.Path{i}, uint32(i), true
		m.Bindings = append(m.Bindings, b)
		m.Targets[0].Slots = append(m.Targets[0].Slots, shader.Slot{Index: b.Number})
	}
}

func texture(dim shader.Dimension) shader.Binding {
	return shader.Binding{Kind: shader.SampledTexture, Access: shader.ReadOnly, Dimension: dim, SampleType: shader.SampleFloat}
}

func noise(r *rand.Rand) gpu.Vec4 { return gpu.V4(r.Float32(), r.Float32(), r.Float32(), r.Float32()) }

func noiseImage(r *rand.Rand, size, depth int) *gpu.Image {
	im := gpu.NewImage3D(gpu.RGBA16Float, size, size, depth)
	for i := range size * size * depth {
		im.Set(gpu.Texel{X: i % size, Y: i / size % size, Z: i / size / size}, noise(r))
	}
	im.GenerateMips()
	return im
}

type lookups struct {
	Points  []gpu.Vec4
	Flat    gpu.Texture2D
	Cube    gpu.TextureCube
	Volume  gpu.Texture3D
	Sampler gpu.Sampler
}

func lookupShader(t *testing.T, glsl string, f func(*lookups, gpu.Vec4) gpu.Vec4) shader.Compute[lookups] {
	m := module(t, shader.ComputeStage, `
		layout(binding=0) buffer B { vec4 points[]; };
		layout(binding=1) uniform texture2D plane;
		layout(binding=2) uniform textureCube cube;
		layout(binding=3) uniform texture3D volume;
		layout(binding=4) uniform sampler s;
		void main() { vec4 p = points[gl_GlobalInvocationID.x]; points[gl_GlobalInvocationID.x] = `+glsl+`; }`)
	bind(&m, shader.Binding{Field: "Points", Kind: shader.StorageBuffer, Access: shader.ReadWrite, Stride: 16, Type: vec4Type},
		texture(shader.Dim2D), texture(shader.DimCube), texture(shader.Dim3D), shader.Binding{Kind: shader.Sampler, SamplerType: shader.Filtering})
	return shader.Compute[lookups]{Module: m, Func: func(r *lookups, id gpu.Invocation) { r.Points[id.Global.X] = f(r, r.Points[id.Global.X]) }}
}

func newLookups(s gpu.Sampler) *lookups {
	r := rand.New(rand.NewPCG(5, 6))
	l := &lookups{nil, gpu.NewTexture2D(noiseImage(r, 8, 1)), gpu.NewTextureCube(noiseImage(r, 4, 6)), gpu.NewTexture3D(noiseImage(r, 4, 4)), s}
	l.Volume.Image().GenerateMips3D()
	for range 300 {
		l.Points = append(l.Points, noise(r).Scale(4).Sub(gpu.Splat4(2)))
	}
	return l
}

func TestSamplingAgreesWithADriver(t *testing.T) {
	for glsl, f := range map[string]func(*lookups, gpu.Vec4) gpu.Vec4{
		"textureLodOffset(sampler2D(plane, s), p.xy, p.w, ivec2(1, -2))": func(l *lookups, p gpu.Vec4) gpu.Vec4 {
			return l.Flat.SampleLevelOffset(l.Sampler, p.XY(), p.W, gpu.IV2(1, -2))
		},
		"textureGather(sampler2D(plane, s), p.xy, 1)":  func(l *lookups, p gpu.Vec4) gpu.Vec4 { return l.Flat.Gather(l.Sampler, p.XY(), 1) },
		"textureLod(samplerCube(cube, s), p.xyz, p.w)": func(l *lookups, p gpu.Vec4) gpu.Vec4 { return l.Cube.SampleLevel(l.Sampler, p.XYZ(), p.W) },
		"textureLod(sampler3D(volume, s), p.xyz, p.w)": func(l *lookups, p gpu.Vec4) gpu.Vec4 { return l.Volume.SampleLevel(l.Sampler, p.XYZ(), p.W) },
	} {
		cs := lookupShader(t, glsl, f)
		for _, s := range []gpu.Sampler{{}, {Mip: gpu.Nearest, WrapU: gpu.MirrorRepeat, WrapV: gpu.ClampToEdge}} {
			cs.Name = glsl
			Dispatch(t, cs, newLookups(s), 300, 1, 1, Tolerance(0.01))
		}
	}
}

func TestDispatchNamesTheFirstDifference(t *testing.T) {
	cs := lookupShader(t, "p + 1", func(_ *lookups, p gpu.Vec4) gpu.Vec4 { return p.Add(gpu.Splat4(1)).Min(gpu.Splat4(5)) })
	l := newLookups(gpu.Sampler{})
	l.Points[7].Z, l.Points[9].X = 8, 8
	wantReport(t, func(t testing.TB) { Dispatch(t, cs, l, 300, 1, 1) }, "Test: Points[7].Z is 9 on the GPU, but 5 on the CPU")
}

type vertex struct{ Pos, Smooth, Linear, Flat gpu.Vec4 }

func TestRasterizerAgreesWithADriver(t *testing.T) {
	varyings := shader.Interface{Size: 64, Variables: []shader.Variable{
		{Type: vec4Type, Builtin: shader.Position},
		{Type: vec4Type, Offset: 16},
		{Type: vec4Type, Offset: 32, Location: 1, Interpolation: shader.NoPerspective},
		{Type: vec4Type, Offset: 48, Location: 2, Interpolation: shader.Flat},
	}}
	vs := shader.Vertex[shader.None, vertex]{
		Module: module(t, shader.VertexStage, `
			layout(location=0) in mat4 v;
			layout(location=0) out vec4 a; layout(location=1) noperspective out vec4 b; layout(location=2) flat out vec4 c;
			void main() { gl_Position = v[0]; a = v[1]; b = v[2]; c = v[3]; }`),
		Func: func(_ *shader.None, _ gpu.Vertex, in []unsafe.Pointer, out unsafe.Pointer) {
			*(*vertex)(out) = *(*vertex)(in[0])
		},
	}
	vs.Outputs, vs.VertexBuffers = varyings, []shader.VertexBuffer{{Stride: 64, Step: shader.PerVertex}}
	for i := range uint32(4) {
		vs.VertexBuffers[0].Attributes = append(vs.VertexBuffers[0].Attributes, shader.Attribute{Location: i, Format: "float32x4", Offset: 16 * i})
	}
	fs := shader.Fragment[shader.None, vertex]{
		Module: module(t, shader.FragmentStage, `
			layout(location=0) in vec4 a; layout(location=1) noperspective in vec4 b; layout(location=2) flat in vec4 c;
			layout(location=0) out vec4 color;
			void main() { color = vec4(a.x + dFdy(gl_FragCoord.y) / 8, b.y, gl_FrontFacing ? c.z : gl_FragCoord.w / 2, 0.75); }`),
		Func: func(_ *shader.None, f gpu.Fragment, in, out unsafe.Pointer) {
			v := (*vertex)(in)
			*(*gpu.Vec4)(out) = gpu.V4(v.Smooth.X+f.Ddy(f.Coord.Y)/8, v.Linear.Y, gpu.Select(f.Coord.W/2, v.Flat.Z, f.FrontFacing), 0.75)
		},
	}
	fs.Inputs, fs.Outputs = varyings, shader.Interface{Size: 16, Variables: []shader.Variable{{Type: vec4Type}}}

	r := rand.New(rand.NewPCG(7, 8))
	vertices := make([]vertex, 30)
	for i := range vertices {
		// Some lie outside the picture, and before the near plane or past the far one.
		pos := noise(r).XYZ().Mul(gpu.V3(2.6, 2.6, 1.4)).Sub(gpu.V3(1.3, 1.3, 0.2)).Extend(1).Scale(0.5 + 2*r.Float32())
		vertices[i] = vertex{pos, noise(r), noise(r), noise(r)}
	}
	call := func(topology shader.Topology, cull shader.Cull, samples int) shader.DrawCall {
		return shader.DrawCall{
			Color: []shader.ColorTarget{{
				Image: gpu.NewImageMS(gpu.RGBA8Unorm, 99, 70, samples), Clear: new(gpu.V4(0.1, 0.2, 0.3, 1)),
				Blend: &shader.Blend{Src: shader.SrcAlpha, Dst: shader.OneMinusSrcAlpha, DstAlpha: shader.One},
			}},
			Depth:    shader.DepthTarget{Image: gpu.NewImageMS(gpu.Depth32Float, 99, 70, samples), Clear: new(float32(1))},
			Vertices: []shader.VertexData{shader.Vertices(vertices)}, Topology: topology, Cull: cull,
		}
	}
	Draw(t, vs, nil, fs, nil, call(shader.Triangles, shader.CullNone, 1), Outliers(0.003))
	Draw(t, vs, nil, fs, nil, call(shader.TriangleStrip, shader.CullBack, 1), Outliers(0.003))
	Draw(t, vs, nil, fs, nil, call(shader.Triangles, shader.CullNone, 4), Outliers(0.01))

	fs.Func = func(*shader.None, gpu.Fragment, unsafe.Pointer, unsafe.Pointer) {}
	wantReport(t, func(t testing.TB) { Draw(t, vs, nil, fs, nil, call(shader.Triangles, shader.CullNone, 1)) }, "colour target 0", "difference.png")
}
