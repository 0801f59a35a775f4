package hlsl

import (
	"strings"

	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

func isKeyword(name string) bool {
	return keywords[name] || caseless[strings.ToLower(name)] || numericType(name) ||
		strings.HasPrefix(name, "RAY_FLAG_") || strings.HasPrefix(name, "RasterizerOrdered")
}

var numericType = cfamily.Pattern(`^(bool|int|uint|dword|half|float|double|min1[026](float|int|uint)|(float|int|uint)(8|16|32|64)_t)([1-4](x[1-4])?)?$`)

// caseless holds the words that FXC reserves however they are capitalized.
var caseless = cfamily.Words(`
	asm decl pass technique texture1d texture2d texture3d texturecube
	dword float vector matrix string texture pixelshader vertexshader`)

var keywords = cfamily.Words(`
	alignas alignof asm_fragment auto break case catch cbuffer centroid char class column_major compile
	compile_fragment const const_cast constexpr continue decltype default defined delete discard do dynamic_cast else enum
	explicit export extern false for friend fxgroup globallycoherent goto groupshared if in indices inline inout interface
	line lineadj linear long mutable namespace new noexcept nointerpolation noperspective nullptr operator out packoffset
	payload pixelfragment point precise primitives private protected public register reinterpret_cast reordercoherent return
	row_major sample sampler sampler1D sampler2D sampler3D samplerCUBE sampler_state shared short signed sizeof snorm
	stateblock stateblock_state static static_assert static_cast struct switch tbuffer technique10 technique11 template this
	thread_local throw triangle triangleadj true try typedef typeid typename typeof uniform union unorm unsigned using
	vertexfragment vertices virtual void volatile wchar_t char16_t char32_t while center
	NULL DIRECT3D D3DX D3DX_VERSION D3D10_COMPILER HLSL_VERSION
	and and_eq bitand bitor compl not not_eq or or_eq xor xor_eq int8_t4_packed uint8_t4_packed

	AppendStructuredBuffer BlendState Buffer BuiltInTriangleIntersectionAttributes ByteAddressBuffer CompileShader
	ComputeShader ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader
	FeedbackTexture2D FeedbackTexture2DArray GeometryShader HullShader Hullshader InputPatch LineStream OutputPatch PointStream
	RasterizerState RayDesc RayQuery RaytracingAccelerationStructure RenderTargetView ResourceDescriptorHeap RWBuffer
	RWByteAddressBuffer RWStructuredBuffer RWTexture1D RWTexture1DArray RWTexture2D RWTexture2DArray RWTexture2DMS
	RWTexture2DMSArray RWTexture3D RWTextureCube RWTextureCubeArray SamplerComparisonState SamplerDescriptorHeap SamplerState
	StructuredBuffer Texture1DArray Texture2DArray Texture2DMS Texture2DMSArray TextureBuffer TextureCubeArray TriangleStream`)

var builtins = cfamily.Words(`
	main std hlsl dx vk ext_result_id ext_type
	abort abs acos all any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil clamp clip cos cosh
	countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot dot2add dot4add_i8packed
	dot4add_u8packed dst errorf exp exp2 f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fma fmod frac frexp fwidth
	isfinite isinf isnan isnormal ldexp length lerp lit log log10 log2 mad max min modf msad4 mul noise normalize
	pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 pow printf radians rcp reflect refract reversebits round rsqrt saturate select
	sign sin sincos sinh smoothstep source_mark sqrt step tan tanh transpose trunc
	unpack_s8s16 unpack_s8s32 unpack_u8u16 unpack_u8u32
	tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D tex2Dbias tex2Dgrad tex2Dlod tex2Dproj
	tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias texCUBEgrad texCUBElod texCUBEproj

	AcceptHitAndEndSearch AddUint64 AllMemoryBarrier AllMemoryBarrierWithGroupSync AllocateRayQuery Barrier CallShader
	CheckAccessFullyMapped CreateResourceFromHeap D3DCOLORtoUBYTE4 DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync
	DispatchMesh DispatchRaysDimensions DispatchRaysIndex EvaluateAttributeAtSample EvaluateAttributeCentroid
	EvaluateAttributeSnapped GeometryIndex GetAttributeAtVertex GetRemainingRecursionLevels GetRenderTargetSampleCount
	GetRenderTargetSamplePosition GroupMemoryBarrier GroupMemoryBarrierWithGroupSync HitKind IgnoreHit InstanceID InstanceIndex
	InterlockedAdd InterlockedAnd InterlockedCompareExchange InterlockedCompareExchangeFloatBitwise InterlockedCompareStore
	InterlockedCompareStoreFloatBitwise InterlockedExchange InterlockedMax InterlockedMin InterlockedOr InterlockedXor
	IsHelperLane NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin ObjectToWorld ObjectToWorld3x4 ObjectToWorld4x3
	PrimitiveIndex Process2DQuadTessFactorsAvg Process2DQuadTessFactorsMax Process2DQuadTessFactorsMin ProcessIsolineTessFactors
	ProcessQuadTessFactorsAvg ProcessQuadTessFactorsMax ProcessQuadTessFactorsMin ProcessTriTessFactorsAvg
	ProcessTriTessFactorsMax ProcessTriTessFactorsMin QuadAll QuadAny QuadReadAcrossDiagonal QuadReadAcrossX QuadReadAcrossY
	QuadReadLaneAt RayFlags RayTCurrent RayTMin ReportHit SetMeshOutputCounts TraceRay WaveActiveAllEqual WaveActiveAllTrue
	WaveActiveAnyTrue WaveActiveBallot WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor WaveActiveCountBits WaveActiveMax
	WaveActiveMin WaveActiveProduct WaveActiveSum WaveGetLaneCount WaveGetLaneIndex WaveIsFirstLane WaveMatch
	WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor WaveMultiPrefixCountBits WaveMultiPrefixProduct
	WaveMultiPrefixSum WavePrefixCountBits WavePrefixProduct WavePrefixSum WaveReadLaneAt WaveReadLaneFirst WorldRayDirection
	WorldRayOrigin WorldToObject WorldToObject3x4 WorldToObject4x3`)
