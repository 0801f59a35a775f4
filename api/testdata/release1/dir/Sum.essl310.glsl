#version 310 es
precision highp float;
precision highp int;

#ifndef SPEC_Twice
#define SPEC_Twice 0u
#endif

layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;
bool Twice;

layout(std140, binding = 1) uniform push_block1 {
    uint Scale;
} push;

layout(std140, binding = 0) uniform Bias_block0 {
    uint data;
} Bias;

layout(std430, binding = 0) readonly buffer Items_buffer0 {
    uint words[];
} Items;

layout(std430, binding = 1) buffer Groups_buffer1 {
    uint data[];
} Groups;

layout(std430, binding = 2) coherent buffer Count_buffer2 {
    uint data;
} Count;

shared uint Tile[4];

void main() {
    Twice = bool(SPEC_Twice);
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
