package jobtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func attribute(location uint32, format shader.VertexFormat, offset uint32) shader.Attribute {
	return shader.Attribute{Location: location, Format: format, Offset: offset, Semantic: shader.Semantic{Name: "IN", Index: location}}
}

// plain returns a vertex shader that passes on a buffer of clip positions.
func (s Suite) plain(t *testing.T) *shader.Module {
	return s.module(t, shader.Module{
		Stage: shader.VertexStage,
		HLSL: `
			struct Out {
				float4 clip : SV_Position;
			#ifdef VULKAN
				[[vk::builtin("PointSize")]] float size : PSIZE;
			#endif
			};
			Out main(float2 p : IN0) {
				Out o = (Out)1;
				o.clip = float4(p, 0.5, 1);
				return o;
			}`,
		VertexBuffers: []shader.VertexBuffer{{Stride: 8, Step: shader.PerVertex, Attributes: []shader.Attribute{attribute(0, "float32x2", 0)}}},
		Outputs:       shader.Interface{Variables: []shader.Variable{{Builtin: shader.PointSize}}},
	})
}

func corners(xy ...float32) []shader.VertexData {
	return []shader.VertexData{{Bytes: bytesOf(xy...), Stride: 8}}
}

var everywhere = corners(-1, -1, 3, -1, -1, 3)

// geometry draws instances of a triangle that covers one pixel of four.
func (s Suite) geometry(t *testing.T) {
	const varyings = `struct V { float4 clip : SV_Position; nointerpolation uint2 ids : IDS; };`
	vs := s.module(t, shader.Module{
		Stage: shader.VertexStage,
		HLSL: varyings + `
			cbuffer Host : register(b13) { uint2 base; }
			V main(float2 p : IN0, float3 move : IN1, uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
				V v = {float4(p + move.xy, move.z, 1), uint2(vertex, instance)};
			#ifndef VULKAN
				v.ids += base;
			#endif
				return v;
			}`,
		VertexBuffers: []shader.VertexBuffer{
			{Stride: 8, Step: shader.PerVertex, Attributes: []shader.Attribute{attribute(0, "float32x2", 0)}},
			{Stride: 12, Step: shader.PerInstance, Attributes: []shader.Attribute{attribute(1, "float32x3", 0)}},
		},
	}, shader.HostValue{Kind: shader.HostBaseVertex}, shader.HostValue{Kind: shader.HostBaseInstance, Offset: 4})
	fs := s.module(t, shader.Module{
		Stage: shader.FragmentStage, Outputs: colours(shader.Float32, shader.Uint32),
		HLSL: varyings + `
			void main(V v, bool front : SV_IsFrontFace, out float4 colour : SV_Target0, out uint4 ids : SV_Target1) {
				colour = front ? 1.0 : 0.2;
				ids = uint4(10 * v.ids.x + v.ids.y, 0, 0, 0);
			}`,
	})
	vertices := append(corners(9, 9, 9, 9, -1, 0, 0, 0, -0.5, 1), // counter-clockwise, at the top left
		shader.Vertices([][3]float32{{9, 9, 0}, {0, 0, 0.25}, {1, -1, 0.5}, {0, 0, 0.75}}))
	for _, c := range []struct {
		name   string
		call   shader.DrawCall
		colour byte
		ids    [2]uint32 // top left, bottom right
		depths [2]float32
	}{
		{"first vertex", shader.DrawCall{First: 2, Cull: shader.CullBack}, 255, [2]uint32{21, 22}, [2]float32{0.25, 0.5}},
		{"indexed", shader.DrawCall{Indices: []uint32{0, 2, 1, 3}, First: 1, BaseVertex: 1}, 51, [2]uint32{31, 32}, [2]float32{0.25, 0.5}},
		{"negative base", shader.DrawCall{Indices: []uint32{7, 8, 9}, BaseVertex: -5}, 255, [2]uint32{21, 22}, [2]float32{0.25, 0.5}},
		{"depth only read", shader.DrawCall{First: 2, Depth: shader.DepthTarget{ReadOnly: true}}, 255, [2]uint32{23, 22}, [2]float32{1, 1}},
		{"culled", shader.DrawCall{First: 2, Cull: shader.CullFront}, 7, [2]uint32{99, 99}, [2]float32{1, 1}},
	} {
		colour := image(gpu.R8Unorm, 2, 2, 2, []byte{1, 2, 3, 4, 7, 7, 7, 7})
		ids, depth := image(gpu.R32Uint, 2, 2, 1), image(gpu.Depth32Float, 2, 2, 1)
		c.call.Color = []shader.ColorTarget{{Image: colour, Layer: 1}, {Image: ids, Clear: &gpu.Vec4{X: 99}}}
		c.call.Depth.Image, c.call.Depth.Clear = depth, new(float32(1))
		c.call.Vertices, c.call.FirstInstance, c.call.Instances = vertices, 1, 3
		s.draw(t, vs, fs, c.call)
		equal(t, c.name+": colour", colour.Levels[0], []byte{1, 2, 3, 4, c.colour, 7, 7, c.colour})
		equal(t, c.name+": vertex and instance", pixels[uint32](ids), []uint32{c.ids[0], 99, 99, c.ids[1]})
		equal(t, c.name+": depth", pixels[float32](depth), []float32{c.depths[0], 1, 1, c.depths[1]})
	}
}

// vertexFormats reads the last component of an attribute in each format.
func (s Suite) vertexFormats(t *testing.T) {
	for _, c := range []struct {
		scalar, hlsl string
		data         []byte
		want         []float32
	}{
		{"unorm8", "float", []byte{0, 51, 0, 255}, []float32{0, 0.2, 1}},
		{"snorm8", "float", bytesOf[int8](127, -127, 0, 127), []float32{1, -1, 1}},
		{"uint8", "uint", []byte{1, 2, 3, 200}, []float32{1, 2, 200}},
		{"sint8", "int", bytesOf[int8](1, 2, 3, -4), []float32{1, 2, -4}},
		{"unorm16", "float", bytesOf[uint16](0, 13107, 0, 65535), []float32{0, 0.2, 1}},
		{"snorm16", "float", bytesOf[int16](32767, -32767, 0, 32767), []float32{1, -1, 1}},
		{"uint16", "uint", bytesOf[uint16](1, 2, 3, 50000), []float32{1, 2, 50000}},
		{"sint16", "int", bytesOf[int16](1, 2, 3, -4), []float32{1, 2, -4}},
		{"float16", "float", bytesOf[uint16](0x3800, 0x3c00, 0, 0xc000), []float32{0.5, 1, -2}},
		{"uint32", "uint", bytesOf[uint32](1, 2, 3, 1<<31), []float32{1, 2, 1 << 31, 3}},
		{"sint32", "int", bytesOf[int32](1, 2, 3, -4), []float32{1, 2, -4, 3}},
		{"float32", "float", bytesOf[float32](1, 2, 3, 4), []float32{1, 2, 4, 3}},
	} {
		buffer := shader.VertexBuffer{Stride: uint32(len(c.data)), Step: shader.PerInstance}
		var params, values strings.Builder
		for i, n := range []int{1, 2, 4, 3}[:len(c.want)] {
			buffer.Attributes = append(buffer.Attributes, attribute(uint32(i), shader.VertexFormat(strings.TrimSuffix(fmt.Sprint(c.scalar, "x", n), "x1")), 0))
			fmt.Fprintf(&params, "%s4 a%d : IN%[2]d, ", c.hlsl, i)
			fmt.Fprintf(&values, "v.value[%d] = a%[1]d[%d];", i, n-1)
		}
		const varyings = `struct V { float4 clip : SV_Position; nointerpolation float4 value : VALUE; };`
		vs := s.module(t, shader.Module{Stage: shader.VertexStage, VertexBuffers: []shader.VertexBuffer{buffer}, HLSL: fmt.Sprintf(
			"%s V main(%s uint i : SV_VertexID) { V v = {float4(i %% 2 * 4.0 - 1, i / 2 * 4.0 - 1, 0, 1), (float4)0}; %s return v; }", varyings, &params, &values)})
		fs := s.module(t, shader.Module{Stage: shader.FragmentStage, Outputs: colours(shader.Float32), HLSL: varyings + "float4 main(V v) : SV_Target0 { return v.value; }"})
		got := image(gpu.RGBA32Float, 1, 1, 1)
		s.draw(t, vs, fs, shader.DrawCall{Count: 3, Color: []shader.ColorTarget{{Image: got}}, Vertices: []shader.VertexData{{Bytes: c.data, Stride: len(c.data)}}})
		equal(t, c.scalar, pixels[float32](got)[:len(c.want)], c.want)
	}
}

func (s Suite) topologies(t *testing.T) {
	vs := s.plain(t)
	fs := s.module(t, shader.Module{
		Stage: shader.FragmentStage, Outputs: colours(shader.Float32), Features: []shader.Feature{shader.FeatureFragmentStores},
		Bindings: []shader.Binding{{Path: shader.Path{0}, Number: 1, Kind: shader.StorageBuffer, Access: shader.ReadWrite, Size: 4}},
		HLSL: `
			RWByteAddressBuffer covered : register(u1);
			float4 main() : SV_Target0 { uint old; covered.InterlockedAdd(0, 1u, old); return 1; }`,
	})
	for _, c := range []struct {
		topology shader.Topology
		vertices []shader.VertexData
		want     []byte
	}{
		{shader.TriangleStrip, corners(0, -1, 1, -1, 0, 1, 1, 1), []byte{0, 255, 0, 255}},
		{shader.Lines, corners(-2, 0.5, 2, 0.5), []byte{255, 255, 0, 0}},
		{shader.Points, corners(0.5, 0.5, -0.5, -0.5), []byte{0, 255, 255, 0}},
	} {
		got, r := image(gpu.R8Unorm, 2, 2, 1), struct{ covered uint32 }{10}
		d, err := job.NewDraw(vs, nil, fs, &r, shader.DrawCall{Topology: c.topology, Vertices: c.vertices, Color: []shader.ColorTarget{{Image: got}}})
		check(t, err)
		check(t, s.Draw(d))
		equal(t, fmt.Sprint("topology ", c.topology), got.Levels[0], c.want)
		equal(t, "a count that the fragments add to", r.covered, 12)
	}
}

func (s Suite) blending(t *testing.T) {
	outputs := colours(shader.Float32, shader.Float32)
	outputs.Variables[1].Location, outputs.Variables[1].BlendSource = 0, 1
	fs := s.module(t, shader.Module{
		Stage: shader.FragmentStage, Outputs: outputs, Features: []shader.Feature{shader.FeatureDualSourceBlending},
		HLSL: `
			void main(out float4 first : SV_Target0, out float4 second : SV_Target1) {
				first = float4(1, 2, 3, 0.25);
				second = float4(0.5, 0.25, 0, 0.125);
			}`,
	})
	vs := s.plain(t)
	for blend, want := range map[shader.Blend][]float32{
		{Src: shader.SrcAlpha, Dst: shader.OneMinusSrcAlpha, SrcAlpha: shader.One, DstAlpha: shader.DstColor}: {6.25, 6.5, 6.75, 0.5},
		{Src: shader.One, Dst: shader.Src1Color, SrcAlpha: shader.Zero, DstAlpha: shader.OneMinusSrc1Alpha}:   {5, 4, 3, 0.4375},
	} {
		got := image(gpu.RGBA32Float, 1, 1, 1, bytesOf[float32](8, 8, 8, 0.5))
		s.draw(t, vs, fs, shader.DrawCall{Vertices: everywhere, Color: []shader.ColorTarget{{Image: got, Blend: &blend}}})
		equal(t, fmt.Sprint(blend), pixels[float32](got), want)
	}
}

// multisampling draws over the second of two pixels, adding a texture's samples in reverse.
func (s Suite) multisampling(t *testing.T) {
	samples := func(f gpu.Format, data []byte) *gpu.Image {
		img := image(f, 2, 1, 1, slices.Clone(data))
		img.Samples = 4
		return img
	}
	source := texture(0, shader.Dim2D, shader.SampleFloat)
	source.Multisampled = true
	fs := s.module(t, shader.Module{
		Stage: shader.FragmentStage, Outputs: colours(shader.Float32, shader.Int32), Bindings: []shader.Binding{source},
		Features: []shader.Feature{shader.FeatureSampleRateShading},
		HLSL: `
			Texture2DMS<float> source : register(t0);
			void main(uint i : SV_SampleIndex, out float4 colour : SV_Target0, out int4 index : SV_Target1) {
				colour = source.Load(int2(0, 0), 3 - i);
				index = -int(i);
			}`,
	})
	colour := samples(gpu.R32Float, bytesOf[float32](1, 2, 3, 4, 5, 6, 7, 8))
	index := samples(gpu.R32Sint, bytesOf[int32](1, 2, 3, 4, 5, 6, 7, 8))
	depth := samples(gpu.Depth32Float, bytesOf[float32](0.1, 0.2, 0.3, 0.4, 1, 1, 0.25, 1))
	check(t, s.Draw(&job.Draw{
		Vertex:   job.Stage{Module: s.plain(t)},
		Fragment: job.Stage{Module: fs, Resources: []job.Resource{images(samples(gpu.R32Float, bytesOf[float32](10, 20, 30, 40, 0, 0, 0, 0)))}},
		DrawCall: shader.DrawCall{
			Vertices: everywhere, Count: 3, Instances: 1,
			Color: []shader.ColorTarget{{Image: colour}, {Image: index}}, Depth: shader.DepthTarget{Image: depth},
		},
	}))
	equal(t, "colour", pixels[float32](colour), []float32{1, 2, 3, 4, 40, 30, 7, 10})
	equal(t, "index", pixels[int32](index), []int32{1, 2, 3, 4, 0, -1, 7, -3})
	equal(t, "depth", pixels[float32](depth), []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.5, 0.25, 0.5})
}

// sharing gives both stages one uniform buffer and the push constants, and each a buffer of its own.
func (s Suite) sharing(t *testing.T) {
	const common = `
		struct V { float4 clip : SV_Position; nointerpolation float3 seen : SEEN; };
		cbuffer Both : register(b0) { float both; }
		#ifdef VULKAN
		[[vk::push_constant]] cbuffer Push { float pushed; }
		#else
		cbuffer Push : register(b12) { float pushed; }
		#endif
		`
	type resources struct{ both, own, pushed float32 }
	stage := func(m shader.Module, own uint32) *shader.Module {
		m.HLSL = fmt.Sprintf("%scbuffer Own : register(b%d) { float own; }\n%s", common, own, m.HLSL)
		m.Bindings = []shader.Binding{
			{Field: "both", Path: shader.Path{0}, Kind: shader.UniformBuffer, Size: 4, AllocSize: 16},
			{Field: "own", Path: shader.Path{1}, Kind: shader.UniformBuffer, Size: 4, AllocSize: 16, Number: own},
		}
		m.Push = shader.PushRange{Size: 4, Used: true, Fields: []shader.PushField{{Path: shader.Path{2}, Type: &shader.Type{Size: 4}}}}
		return s.module(t, m)
	}
	vs := stage(shader.Module{Stage: shader.VertexStage, HLSL: `
		V main(uint i : SV_VertexID) { V v = {float4(i % 2 * 4.0 - 1, i / 2 * 4.0 - 1, 0, 1), float3(both, own, pushed)}; return v; }`}, 1)
	fs := stage(shader.Module{Stage: shader.FragmentStage, Outputs: colours(shader.Float32), HLSL: `
		float4 main(V v) : SV_Target0 { return float4(10 * v.seen + float3(both, own, pushed), 0); }`}, 2)

	got, unwritten := image(gpu.RGBA32Float, 1, 1, 1), image(gpu.RGBA8Sint, 1, 1, 1)
	d, err := job.NewDraw(vs, &resources{1, 2, 3}, fs, &resources{1, 4, 3}, shader.DrawCall{
		Count: 3, Color: []shader.ColorTarget{{Image: got}, {}, {Image: unwritten, Clear: &gpu.Vec4{X: -1, W: 5}}},
	})
	check(t, err)
	check(t, s.Draw(d))
	equal(t, "what the stages saw", pixels[float32](got), []float32{11, 24, 33, 0})
	equal(t, "a target that is only cleared", pixels[int8](unwritten), []int8{-1, 0, 0, 5})
}
