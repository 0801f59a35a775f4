#include <metal_stdlib>
using namespace metal;

struct PushConstants {
    uint Scale;
};

struct HostValues {
    uint Items_length;
    uint Groups_length;
};

constant bool Twice_value [[function_constant(0)]];
constant bool Twice = is_function_constant_defined(Twice_value) ? Twice_value : false;

// Dispatch with threadgroups of 4 x 1 x 1.
kernel void Sum(
    constant PushConstants& push [[buffer(4)]],
    constant uint& Bias [[buffer(0)]],
    const device uint* Items [[buffer(1)]],
    device uint* Groups [[buffer(2)]],
    device uint& Count [[buffer(3)]],
    constant HostValues& host [[buffer(5)]],
    uint3 global_id [[thread_position_in_grid]],
    uint3 group_id [[threadgroup_position_in_grid]],
    uint local_index [[thread_index_in_threadgroup]]) {
    threadgroup array<uint, 4> Tile;
    Tile[local_index] = 0u;
    threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device);
    int i = int(global_id.x);
    if (i < int(host.Items_length)) {
        uint t1 = global_id.x * 2u;
        uint t2 = Items[t1 + 1u];
        if (((t2 >> 16u) & 255u) == 0u) {
            Tile[local_index] = Items[t1] * (t2 & 0xffffu);
            atomic_fetch_add_explicit((device atomic_uint*)&Count, 1u, memory_order_relaxed);
        }
    }
    threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device);
    if (local_index == 0u) {
        uint total = (Tile[0] + Tile[1] + Tile[2] + Tile[3]) * push.Scale + Bias;
        if (Twice) {
            total *= 2u;
        }
        if (group_id.x < host.Groups_length) {
            Groups[group_id.x] = total;
        }
    }
}
