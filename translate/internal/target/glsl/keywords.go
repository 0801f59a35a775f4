package glsl

import "github.com/shadergen/shadergen/translate/internal/target/cfamily"

// isKeyword reports whether any dialect reserves the name, so that all name things alike.
func isKeyword(name string) bool { return keywords[name] || reserved(name) }

// reserved matches the prefixes, and the families of type names.
var reserved = cfamily.Pattern(`^(gl_|GL_|webgl_)` +
	`|^([biudhf]|[iuf](8|16|32|64))?(vec[2-4]|mat[2-4](x[2-4])?)$` +
	`|^(u?int|float)(8|16|32|64)_t$` +
	`|^([iu]|[iu]64|f16)?((sampler|image|texture)([1-3]D|Cube|Buffer|External)|subpassInput)`)

var keywords = cfamily.Words(`
	active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default demote
	devicecoherent discard do double else enum extern external false filter fixed flat float for goto half highp if in inline inout
	input int interface invariant layout length long lowp mediump namespace noinline nonprivate nonuniformEXT noperspective out
	output packed partition patch precise precision public queuefamilycoherent readonly resource restrict return row_major sample
	sampler samplerShadow shadercallcoherent shared short sizeof smooth static struct subgroupcoherent subroutine superp switch
	template terminateInvocation this true typedef uint uniform union unsigned using varying void volatile while workgroupcoherent
	writeonly VULKAN`)

var builtins = cfamily.Words(`
	main abs acos acosh all allInvocations allInvocationsEqual any anyInvocation asin asinh atan atanh barrier bitCount
	bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp cos cosh cross dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine
	degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint floor fma fract
	frexp ftransform fwidth fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier imulExtended intBitsToFloat
	inverse inversesqrt isinf isnan ldexp lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf noise1 noise2 noise3
	noise4 normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan
	tanh transpose trunc uaddCarry uintBitsToFloat umulExtended usubBorrow

	atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterDecrement atomicCounterIncrement atomicExchange atomicLoad
	atomicMax atomicMin atomicOr atomicStore atomicXor controlBarrier
	imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicMax imageAtomicMin imageAtomicOr
	imageAtomicXor imageLoad imageSamples imageSize imageStore interpolateAtCentroid interpolateAtOffset interpolateAtSample
	memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared
	packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 pack16 pack32 pack64 unpack8 unpack16 unpack32
	unpackDouble2x32 unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8
	shadow1D shadow1DLod shadow1DProj shadow1DProjLod shadow2D shadow2DLod shadow2DProj shadow2DProjLod subpassLoad
	texelFetch texelFetchOffset texture textureGather textureGatherOffset textureGatherOffsets textureGrad textureGradOffset
	textureLod textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod
	textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLod textureSamples textureSize
	EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive`)
