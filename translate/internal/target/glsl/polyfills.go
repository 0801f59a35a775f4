package glsl

import (
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// spelling returns the table's spelling of row, or a stand-in where the dialect lacks that.
func (d dialect) spelling(row *intrinsic.Intrinsic) intrinsic.Spelling {
	if p, ok := polyfills[row]; ok && !d.has(p.unless) {
		return p.Spelling
	}
	if signature, ok := imprecise[row]; ok && d.isES() {
		return helper(signature, "return "+strings.Replace(row.GLSL.Expr, "$0", "x", 1)+";")
	}
	return row.GLSL
}

// imprecise lists the functions whose results are lowp or mediump in ES, as would be
// all arithmetic on them. Passing through a function of this signature makes one highp.
var imprecise = map[*intrinsic.Intrinsic]string{
	intrinsic.BitCount: "uint bit_count(uint x)", intrinsic.HighestBit: "uint highest_bit(uint x)",
	intrinsic.LowestBit: "uint lowest_bit(uint x)", intrinsic.PackHalf2.Inverse: "vec2 unpack_half2(uint x)",
}

// helper spells a call of the function of one parameter that it defines.
func helper(signature string, body ...string) intrinsic.Spelling {
	name := signature[strings.IndexByte(signature, ' ')+1 : strings.IndexByte(signature, '(')]
	return intrinsic.Spelling{Expr: name + "($0)", Helper: cfamily.Braced(signature, body...)}
}

type polyfill struct {
	unless *feature
	intrinsic.Spelling
}

var polyfills = map[*intrinsic.Intrinsic]polyfill{
	intrinsic.DdxCoarse: {coarseDerivatives, intrinsic.Ddx.GLSL},
	intrinsic.DdyCoarse: {coarseDerivatives, intrinsic.Ddy.GLSL},

	intrinsic.MulHigh: {extendedMultiply, intrinsic.MulHigh.HLSL}, // which is GLSL too
	intrinsic.BitCount: {bitFunctions, helper("uint bit_count(uint x)",
		"x -= (x >> 1) & 0x55555555u;",
		"x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);",
		"return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;")},
	intrinsic.BitReverse: {bitFunctions, helper("uint reverse_bits(uint x)",
		"x = ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);",
		"x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);",
		"x = ((x >> 4) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4);",
		"x = ((x >> 8) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8);",
		"return (x >> 16) | (x << 16);")},
	intrinsic.HighestBit: {bitFunctions, helper("uint highest_bit(uint x)",
		"// With the next bit clear, the conversion cannot round up to the next exponent.",
		"return x == 0u ? 0xffffffffu : (floatBitsToUint(float(x & ~(x >> 1))) >> 23) - 127u;")},
	intrinsic.LowestBit: {bitFunctions, helper("uint lowest_bit(uint x)",
		"return x == 0u ? 32u : (floatBitsToUint(float(x & (0u - x))) >> 23) - 127u;")},

	intrinsic.PackUnorm8x4: {bytePacking, helper("uint pack_unorm8x4(vec4 v)",
		"uvec4 c = uvec4(roundEven(clamp(v, 0.0, 1.0) * 255.0));",
		"return c.x | (c.y << 8) | (c.z << 16) | (c.w << 24);")},
	intrinsic.PackUnorm8x4.Inverse: {bytePacking, helper("vec4 unpack_unorm8x4(uint p)",
		"return vec4(uvec4(p, p >> 8, p >> 16, p >> 24) & 0xffu) / 255.0;")},
	intrinsic.PackSnorm8x4: {bytePacking, helper("uint pack_snorm8x4(vec4 v)",
		"uvec4 c = uvec4(ivec4(roundEven(clamp(v, -1.0, 1.0) * 127.0))) & 0xffu;",
		"return c.x | (c.y << 8) | (c.z << 16) | (c.w << 24);")},
	intrinsic.PackSnorm8x4.Inverse: {bytePacking, helper("vec4 unpack_snorm8x4(uint p)",
		"return max(vec4(ivec4(p << 24, p << 16, p << 8, p) >> 24) / 127.0, -1.0);")},
	intrinsic.PackUnorm16x2: {shortPacking, helper("uint pack_unorm16x2(vec2 v)",
		"uvec2 c = uvec2(roundEven(clamp(v, 0.0, 1.0) * 65535.0));",
		"return c.x | (c.y << 16);")},
	intrinsic.PackUnorm16x2.Inverse: {shortPacking, helper("vec2 unpack_unorm16x2(uint p)",
		"return vec2(p & 0xffffu, p >> 16) / 65535.0;")},
	intrinsic.PackSnorm16x2: {shortPacking, helper("uint pack_snorm16x2(vec2 v)",
		"uvec2 c = uvec2(ivec2(roundEven(clamp(v, -1.0, 1.0) * 32767.0))) & 0xffffu;",
		"return c.x | (c.y << 16);")},
	intrinsic.PackSnorm16x2.Inverse: {shortPacking, helper("vec2 unpack_snorm16x2(uint p)",
		"return max(vec2(ivec2(p << 16, p) >> 16) / 32767.0, -1.0);")},
	intrinsic.PackHalf2: {shortPacking, helper("uint pack_half2(vec2 v)",
		"uvec2 h;",
		"for (int i = 0; i < 2; i++) {",
		"    uint bits = floatBitsToUint(v[i]), size = bits & 0x7fffffffu;",
		"    if (size < 0x38800000u) { // a denormal half",
		"        h[i] = uint(roundEven(abs(v[i]) * 16777216.0));",
		"    } else if (size <= 0x7f800000u) { // rounded to even, and at most infinite",
		"        h[i] = min((size - 0x38000000u + 0xfffu + ((size >> 13) & 1u)) >> 13, 0x7c00u);",
		"    } else {",
		"        h[i] = 0x7e00u;",
		"    }",
		"    h[i] |= (bits >> 16) & 0x8000u;",
		"}",
		"return h.x | (h.y << 16);")},
	intrinsic.PackHalf2.Inverse: {shortPacking, helper("vec2 unpack_half2(uint p)",
		"uvec2 h = uvec2(p, p >> 16), size = h & 0x7fffu;",
		"uvec2 bias = (1u + uvec2(greaterThanEqual(size, uvec2(0x7c00u)))) * 0x38000000u;",
		"vec2 v = mix(uintBitsToFloat((size << 13) + bias), vec2(size) / 16777216.0, lessThan(size, uvec2(0x400u)));",
		"return uintBitsToFloat(floatBitsToUint(v) | ((h & 0x8000u) << 16));")},
}
