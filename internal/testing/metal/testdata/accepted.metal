#include <metal_stdlib>
using namespace metal;

/* A comment may say device, double, θ or [[anything]]. */
struct Inner { array<float, 2> a; packed_float3 p; bool flag; };
struct Outer { array<Inner, 2> inner; float3x3 m; uint words[4]; uchar4 bytes; };
struct Counters { atomic_uint n; array<atomic_int, 2> more; };

constant array<Inner, 1> table = {Inner{array<float, 2>{1.0f, -2.0f}, packed_float3(1.0f, 2.0f, 3.0f), true}};
constant float2 corners[2] = {-float2(1.0f), float2(as_type<float>(0x7fc00000u), 1e-45f)};
constant bool On_value [[function_constant(0)]];
constant bool On = is_function_constant_defined(On_value) ? On_value : false;
constant int N_value [[function_constant(1)]];
constant int N = is_function_constant_defined(N_value) ? N_value : 0;

static inline uint load(device atomic_uint* p) { return atomic_load_explicit(p, memory_order_relaxed); }
static inline uint load(threadgroup atomic_uint* p) { return atomic_load_explicit(p, memory_order_relaxed); }
template <typename T> T get(const thread T& v) { return v; }
device Inner& pick(device Outer* all, uint i) { return all[i].inner[i & 1u]; }
array<float, 2> swapped(array<float, 2> a) { return {a[1], a[0]}; }
void fill(threadgroup array<float4, 8>& tile, const device Outer& from, thread float (&to)[2]) { tile[0].xy = float2(to[0]); }

[[max_total_threads_per_threadgroup(64)]]
kernel void step(device Outer* all [[buffer(0)]], constant uint4* rows [[buffer(1)]], device Counters& c [[buffer(2)]],
                 uint3 id [[thread_position_in_grid]], uint lane [[thread_index_in_simdgroup]]) {
    threadgroup array<float4, 8> tile;
    threadgroup uint count;
    float a = 1.0f, b = 2.0f;
    float pair[2] = {b * a, M_PI_F * a};
    a = On ? a : M_PI_F * b;
    a = get(all[0].m[0].x) + get(all[0].inner[0].a[0] + 1.0f) + metal::step(a, b);
    fill(tile, all[id.x], pair);
    device Inner* p = &pick(all, id.x);
    *p = table[0];
    p->a = swapped((*p).a);
    p->p = all[0].m * float3(p->p) + p->p * 2.0f;
    p->p[id.y] = as_type<float>(rows[id.x >> 2][id.x & 3u]);
    Outer o = {};
    o.words[o.words[0]] >>= load(&c.n) + load((threadgroup atomic_uint*)&count) + load((device atomic_uint*)(all[0].words + 1));
    o.bytes = as_type<uchar4>(uint(int(char(lane))));
    volatile bool forever = true;
    for (int i = 0; i < N && forever; i++) {
        switch (i) {
        case 0: continue;
        default: { thread Inner& r = o.inner[i]; r.flag = any(id.xy < uint2(i)) || id.x < 1u; break; }
        }
    }
    int2 v = as_type<int2>(as_type<uint2>(int2(id.xy)) << (id.yz & 31u));
    v = select(v / select(v, int2(1), v == 0), -v, (v < 0) & !(v > 3));
    all[v.x] = o;
}
