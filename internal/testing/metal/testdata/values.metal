// Each line of the kernel that starts with "ok" must hold.
#include <metal_stdlib>
using namespace metal;

struct Pair { packed_float3 p; int n; };
constant array<float2, 2> table = {float2(1, 2), float2(3.0f)};
constant float3x3 turn = float3x3(float3(0, 1, 0), float3(-1, 0, 0), float3(0, 0, 2));
constant float infinite = as_type<float>(0x7f800000u);

int sign(int n) { return n > 0 ? 1 : n < 0 ? -1 : 0; }
void twice(thread Pair& a) { a.p *= 2; a.p.zx = a.p.xz; }

#pragma METAL fp math_mode(safe)
[[max_total_threads_per_threadgroup(1)]] kernel void k(device uint* out [[buffer(0)]]) {
    float4 v = float4(float2(1, 2), 3, 4u);
    Pair a = {float3(1, 2, 3), 4};
    twice(a);
    v.wy += table[0];
    v.x++;
    int e;
    ok(all(v == float4(2, 4, 3, 5)) && all(v.bgr.xy == float2(3, 4)));
    ok(all(a.p + a.p == float3(12, 8, 4)) && a.n == 4);
    ok(all(int4(v < 4.0f) == int4(1, 0, 1, 0)) && !all(!(v < 4.0f)));
    ok(all(select(int2(1), int2(2), bool2(true, false)) == int2(2, 1)));
    ok(all(turn * float3(1, 2, 3) == float3(-2, 1, 6)) && all(float3(1, 2, 3) * turn == float3(2, -1, 6)));
    ok(determinant(turn * turn) == 4 && transpose(turn)[0].y == -1 && determinant(float4x4(2)) == 16);
    ok(all(float3x2(1, 2, 3, 4, 5, 6) * float3(1, 0, 1) == float2(6, 8)));
    ok(sign(-3) == -1 && sign(-0.5f) == -1 && isinf(infinite) && sizeof(1.0) == 4);
    ok(round(2.5f) == 3 && rint(2.5f) == 2 && fmod(-0.25f, 1.0f) == -0.25f && fract(-1e-10f) < 1);
    ok(frexp(12.0f, e) == 0.75f && e == 4 && ldexp(0.75f, 4) == 12);
    ok(isnan(pow(-2.0f, 2.0f)) && precise::pow(-2.0f, 2.0f) == 4 && fast::min(NAN, 1.0f) == 1);
    ok(smoothstep(0.0f, 2.0f, 0.5f) == 0.15625f && step(1.0f, 1.0f) == 1 && all(mix(v.xy, v.zw, 0.5f) == float2(2.5f, 4.5f)));
    ok(all(cross(float3(1, 0, 0), float3(0, 1, 0)) == float3(0, 0, 1)) && length(float2(3, 4)) == 5);
    ok(clz(0u) == 32 && ctz(8) == 3 && popcount(-1) == 32 && reverse_bits(1u) == 0x80000000u && abs(INT_MIN) == INT_MIN);
    ok(mulhi(-1, 1) == -1 && mulhi(UINT_MAX, 2u) == 1 && all(int2(-8) >> uint2(1, 2) == int2(-4, -2)));
    ok(extract_bits(0xf0, 4, 4) == -1 && extract_bits(0xf0u, 4, 4) == 15 && insert_bits(0u, 0xffu, 4, 4) == 0xf0);
    ok(pack_float_to_unorm4x8(float4(0, 1, 2, 0.2f)) == 0x33ffff00 && pack_float_to_snorm2x16(float2(-1, 1)) == 0x7fff8001);
    ok(all(unpack_snorm4x8_to_float(0x00817f80) == float4(-1, 1, -1, 0)));
    ok(as_type<uint>(half2(float2(1, -65520))) == 0xfc003c00 && as_type<uint>(half2(float2(0x1p-24f, 2049))) == 0x68000001);
    ok(all(float2(as_type<half2>(0x0001c100u)) == float2(-2.5f, 0x1p-24f)));
    ok(UINT_MAX + uint(a.n) == 3 && isinf(1 / (v.x - 2)));
}
