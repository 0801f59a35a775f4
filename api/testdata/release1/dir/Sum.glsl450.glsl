#version 450

layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;
layout(constant_id = 0) const bool Twice = false;

layout(push_constant, std430) uniform push_block {
    uint Scale;
} push;

layout(std140, set = 0, binding = 0) uniform Bias_block {
    uint data;
} Bias;

layout(std430, set = 0, binding = 1) readonly buffer Items_block {
    uint words[];
} Items;

layout(std430, set = 1, binding = 0) buffer Groups_block {
    uint data[];
} Groups;

layout(std430, set = 1, binding = 1) coherent buffer Count_block {
    uint data;
} Count;

shared uint Tile[4];

void main() {
    Tile[gl_LocalInvocationIndex] = 0u;
    groupMemoryBarrier();
    barrier();
    int i = int(gl_GlobalInvocationID.x);
    if (i < int(uint(Items.words.length()) / 2u)) {
        uint t1 = gl_GlobalInvocationID.x * 2u;
        uint t2 = Items.words[t1 + 1u];
        if (((t2 >> 16u) & 255u) == 0u) {
            Tile[gl_LocalInvocationIndex] = Items.words[t1] * (t2 & 0xffffu);
            atomicAdd(Count.data, 1u);
        }
    }
    groupMemoryBarrier();
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint total = (Tile[0] + Tile[1] + Tile[2] + Tile[3]) * push.Scale + Bias.data;
        if (Twice) {
            total *= 2u;
        }
        if (gl_WorkGroupID.x < uint(Groups.data.length())) {
            Groups.data[gl_WorkGroupID.x] = total;
        }
    }
}
