package jobtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func (s Suite) buffers(t *testing.T) {
	m := s.module(t, shader.Module{
		Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1},
		HLSL: `
			RWByteAddressBuffer results : register(u0);
			cbuffer Scale : register(b1) { uint scale; }
			ByteAddressBuffer words : register(t2);
			ByteAddressBuffer empty : register(t3);
			RWByteAddressBuffer bytes : register(u4);
			RWByteAddressBuffer full : register(u5);
			cbuffer Host : register(b13) { uint byteCount; uint groupsY; }
			#ifdef VULKAN
			[[vk::push_constant]] cbuffer Push { uint pushed; }
			[[vk::constant_id(7)]] const uint SPEC_Bias = 0;
			#define WORDS(n) n
			#else
			cbuffer Push : register(b12) { uint pushed; }
			#define WORDS(n) n / 4
			#endif
			[numthreads(1, 1, 1)] void main(uint3 group : SV_GroupID) {
				results.Store(4 * group.y, words.Load(4 * group.y) * scale + pushed + SPEC_Bias);
				if (group.y > 0) return;
				uint n, none, room;
				full.GetDimensions(room);
				words.GetDimensions(n);
				empty.GetDimensions(none);
				results.Store4(8, uint4(WORDS(n), none + 100 * room, byteCount, groupsY));
				bytes.Store(4, 0xffffffffu);
			}`,
		Bindings: []shader.Binding{
			results,
			{Path: shader.Path{1}, Number: 1, Kind: shader.UniformBuffer, Size: 4, AllocSize: 16},
			{Path: shader.Path{2}, Number: 2, Kind: shader.StorageBuffer, Stride: 4},
			{Path: shader.Path{3}, Number: 3, Kind: shader.StorageBuffer, Stride: 4},
			{Path: shader.Path{4}, Number: 4, Kind: shader.StorageBuffer, Stride: 1, Access: shader.ReadWrite},
			{Path: shader.Path{3}, Number: 5, Kind: shader.StorageBuffer, Stride: 4, Access: shader.ReadWrite},
		},
		Push:  shader.PushRange{Size: 4, Used: true, Fields: []shader.PushField{{Path: shader.Path{5}, Type: &shader.Type{Size: 4}}}},
		Specs: []shader.SpecConstant{{Name: "Bias", Path: shader.Path{6}, ID: 7, Kind: shader.Uint32, Used: true}},
	}, shader.HostValue{Kind: shader.HostLength, Binding: 4}, shader.HostValue{Kind: shader.HostGroupsY, Offset: 4})
	m.Bindings[0].Path = shader.Path{0}

	for _, bias := range []uint32{1000, 2000} { // the second must not get the first's pipeline
		out, bytes := []uint32{6: 9}, []byte{1, 2, 3, 4, 5, 6, 7, 8}
		r := struct {
			out          []uint32
			scale        uint32
			words, empty []uint32
			bytes        []byte
			pushed, bias uint32
		}{out, 2, []uint32{3, 4, 5}, nil, bytes[:5], 100, bias}
		d, err := job.NewDispatch(m, &r, 1, 2, 1)
		check(t, err)
		check(t, s.Dispatch(d))
		equal(t, "results", out, []uint32{bias + 106, bias + 108, 3, 0, 5, 2, 9})
		equal(t, "a slice that ends inside a word", bytes, []byte{1, 2, 3, 4, 255, 6, 7, 8})
	}
}

func (s Suite) textures(t *testing.T) {
	ramp := func(from, n int) []byte {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(from + i)
		}
		return bytesOf(values...)
	}
	pair := texture(8, shader.Dim2D, shader.SampleFloat)
	pair.Count = 2
	got, stored := make([]float32, 9), image(gpu.R32Uint, 2, 1, 1, bytesOf[uint32](5, 6))
	s.compute(t, `
		RWByteAddressBuffer results : register(u0);
		RWTexture2D<uint> stored : register(u1);
		Texture1D<float> row : register(t2);
		Texture3D<float> volume : register(t3);
		Texture2DArray<float> layers : register(t4);
		TextureCube<float> cube : register(t5);
		TextureCubeArray<float> cubes : register(t6);
		Texture2D<float> depth : register(t7);
		Texture2D<float> pair[2] : register(t8);
		SamplerState smooth : register(s10);
		SamplerState clamped : register(s11);
		SamplerComparisonState greater : register(s14);
		[numthreads(1, 1, 1)] void main() {
			results.Store4(0, asuint(float4(
				row.SampleLevel(smooth, 1.5, 0),
				row.SampleLevel(clamped, 1.25, 0),
				volume.Load(int4(1, 0, 1, 0)),
				volume.Load(int4(0, 0, 0, 1)))));
			results.Store4(16, asuint(float4(
				layers.SampleLevel(clamped, float3(0, 0, 1), 1),
				cube.SampleLevel(clamped, float3(0, -1, 0), 0),
				cubes.SampleLevel(clamped, float4(0, 0, 1, 1), 0),
				depth.SampleCmpLevelZero(greater, float2(0.5, 0.5), 0.75))));
			results.Store(32, asuint(pair[1].Load(int3(0, 0, 0)) - pair[0].Load(int3(0, 0, 0))));
			stored[uint2(1, 0)] = stored[uint2(0, 0)] + 10;
		}`,
		[]shader.Binding{
			results,
			{Number: 1, Kind: shader.StorageTexture, Access: shader.ReadWrite, Dimension: shader.Dim2D, Format: gpu.R32Uint},
			texture(2, shader.Dim1D, shader.SampleFloat), texture(3, shader.Dim3D, shader.SampleFloat),
			texture(4, shader.Dim2DArray, shader.SampleFloat), texture(5, shader.DimCube, shader.SampleFloat),
			texture(6, shader.DimCubeArray, shader.SampleFloat), texture(7, shader.Dim2D, shader.SampleDepth), pair,
			{Number: 10, Kind: shader.Sampler, SamplerType: shader.Filtering},
			{Number: 11, Kind: shader.Sampler, SamplerType: shader.Filtering},
			{Number: 14, Kind: shader.Sampler, SamplerType: shader.Comparison},
		},
		job.Resource{Bytes: bytesOf(got...)}, images(stored),
		images(image(gpu.R32Float, 2, 1, 1, ramp(10, 2))),
		images(image(gpu.R32Float, 2, 2, 2, ramp(20, 8), ramp(28, 1))),
		images(image(gpu.R32Float, 2, 2, 2, ramp(30, 8), ramp(38, 2))),
		images(image(gpu.R32Float, 1, 1, 6, ramp(40, 6))),
		images(image(gpu.R32Float, 1, 1, 12, ramp(50, 12))),
		images(image(gpu.Depth32Float, 1, 1, 1, bytesOf[float32](0.5))),
		images(image(gpu.R32Float, 1, 1, 1, ramp(70, 1)), image(gpu.R32Float, 1, 1, 1, ramp(77, 1))),
		job.Resource{},
		job.Resource{Sampler: gpu.ComparisonSampler{Sampler: gpu.Sampler{Mag: gpu.Nearest, Min: gpu.Nearest, Mip: gpu.Nearest, WrapU: gpu.ClampToEdge}}},
		job.Resource{Sampler: gpu.ComparisonSampler{Compare: gpu.Greater}})
	equal(t, "samples", got, []float32{10.5, 11, 25, 28, 39, 43, 60, 1, 7})
	equal(t, "storage texture", pixels[uint32](stored), []uint32{5, 15})
}

// formats loads the first two channels of one texel in each format.
func (s Suite) formats(t *testing.T) {
	const half, one = 0x3800, 0x3c00 // in 16 bits
	texels := []struct {
		format gpu.Format
		data   []byte
		r, g   float32
	}{
		{gpu.R8Unorm, []byte{51}, 0.2, 0},
		{gpu.RG8Unorm, []byte{51, 255}, 0.2, 1},
		{gpu.RGBA8Unorm, []byte{255, 51, 0, 0}, 1, 0.2},
		{gpu.RGBA8UnormSRGB, []byte{255, 51, 0, 0}, 1, 0.0331},
		{gpu.RGBA8Snorm, bytesOf[int8](-127, 127, 0, 0), -1, 1},
		{gpu.RGBA8Uint, []byte{200, 2, 0, 0}, 200, 2},
		{gpu.RGBA8Sint, bytesOf[int8](-3, 4, 0, 0), -3, 4},
		{gpu.R16Float, bytesOf[uint16](half), 0.5, 0},
		{gpu.RG16Float, bytesOf[uint16](half, one), 0.5, 1},
		{gpu.RGBA16Float, bytesOf[uint16](one, half, 0, 0), 1, 0.5},
		{gpu.RGBA16Uint, bytesOf[uint16](50000, 6, 0, 0), 50000, 6},
		{gpu.RGBA16Sint, bytesOf[int16](-300, 8, 0, 0), -300, 8},
		{gpu.R32Float, bytesOf[float32](1.5), 1.5, 0},
		{gpu.R32Uint, bytesOf[uint32](1 << 31), 1 << 31, 0},
		{gpu.R32Sint, bytesOf[int32](-9), -9, 0},
		{gpu.RG32Float, bytesOf[float32](1.5, 2.5), 1.5, 2.5},
		{gpu.RG32Uint, bytesOf[uint32](1<<31, 10), 1 << 31, 10},
		{gpu.RG32Sint, bytesOf[int32](-11, 12), -11, 12},
		{gpu.RGBA32Float, bytesOf[float32](3.5, 4.5, 0, 0), 3.5, 4.5},
		{gpu.RGBA32Uint, bytesOf[uint32](1<<31, 13, 0, 0), 1 << 31, 13},
		{gpu.RGBA32Sint, bytesOf[int32](-14, 15, 0, 0), -14, 15},
	}
	for kind, scalar := range scalars {
		var decls, loads strings.Builder
		var want []float32
		got := make([]float32, 2*len(texels))
		bindings, resources := []shader.Binding{results}, []job.Resource{{Bytes: bytesOf(got...)}}
		for _, x := range texels {
			if n := len(bindings); job.SampleType(x.format) == kind {
				fmt.Fprintf(&decls, "Texture2D<%s4> t%d : register(t%[2]d);\n", scalar, n)
				fmt.Fprintf(&loads, "results.Store2(%d, asuint(float2(t%d.Load(int3(0, 0, 0)).xy)));\n", 4*len(want), n)
				bindings = append(bindings, texture(uint32(n), shader.Dim2D, kind))
				resources = append(resources, images(image(x.format, 1, 1, 1, x.data)))
				want = append(want, x.r, x.g)
			}
		}
		s.compute(t, fmt.Sprintf("RWByteAddressBuffer results : register(u0);\n%s[numthreads(1, 1, 1)] void main() {\n%s}", &decls, &loads), bindings, resources...)
		equal(t, scalar+" formats", got[:len(want)], want)
	}
}

var scalars = map[shader.SampleType]string{shader.SampleFloat: "float", shader.SampleInt: "int", shader.SampleUint: "uint"}
