package wgsl

import "github.com/shadergen/shadergen/translate/internal/target/cfamily"

// keywords holds the words that WGSL uses or reserves, or has reserved.
var keywords = cfamily.Words(`
	alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
	loop override requires return struct switch true var while

	NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array cast
	catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast
	consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit
	export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl
	implements import inline inout instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
	mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of
	operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public
	readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm
	static static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef
	typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with
	writeonly yield`)

// predeclared holds what a declaration may hide, but this package's output needs. The names of intrinsics come from their table.
var predeclared = cfamily.Words(`
	bool i32 u32 f32 f16 i64 u64 f64 array atomic ptr sampler sampler_comparison
	function private workgroup uniform storage read write read_write
	arrayLength bitcast saturate select storageBarrier workgroupBarrier workgroupUniformLoad`)

// families matches the rest: vectors, matrices, texel formats, and the types and functions of textures and atomics.
var families = cfamily.Pattern(`^((vec[234]|mat[234]x[234])[iufh]?|(r|rg|rgba)(8|16|32)(unorm|snorm|uint|sint|float)|` +
	`texture_(1d|2d|3d|cube|depth|storage|multisampled).*|texture(Sample|Gather|Load|Store|Dimensions|Num|Barrier).*|` +
	`atomic(Load|Store|Add|And|Or|Xor|Min|Max|Exchange|CompareExchangeWeak))$`)

func isBuiltin(name string) bool { return predeclared[name] || families(name) }
