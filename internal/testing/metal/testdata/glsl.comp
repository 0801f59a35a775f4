#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 64) in;
layout(constant_id = 3) const uint passes = 2;
struct Particle { vec3 pos; float mass; vec2 uv; ivec2 cell; mat3 spin; };
layout(std430, binding = 0) buffer Particles { uint count; int low; Particle p[]; };
layout(binding = 1) uniform Params { mat4 m; vec3 wind; float dt; float weights[4]; } u;
layout(binding = 2, rgba8) uniform image2D picture;
shared uint tile[64];
shared uint total;
const vec2 table[3] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));

void bump(inout Particle q, out float old) { old = q.mass; q.pos.zx += table[q.cell.x]; }
float first(float a[2]) { return a[0]; }

void main() {
  uint i = gl_GlobalInvocationID.x;
  Particle q = p[i];
  float old, pair[2] = float[](u.dt, u.weights[i]);
  bump(q, old);
  q.pos = mix(q.pos, inverse(q.spin) * u.wind, first(pair)) + (inverse(u.m) * vec4(q.pos, 1)).xyz;
  q.uv = mod(radians(q.uv), 2.0) + unpackHalf2x16(i) + unpackSnorm2x16(packUnorm4x8(vec4(q.uv, 0, 1)));
  q.cell = sign(q.cell) + findMSB(q.cell) + findLSB(q.cell) + bitCount(q.cell) + bitfieldExtract(q.cell, 1, 3) % 5;
  q.cell += ivec2(lessThan(q.uv, vec2(old))) + floatBitsToInt(frexp(q.uv, q.cell)) >> 2;
  q.mass = determinant(q.spin) + length(refract(q.pos, reflect(q.pos, u.wind), 0.5)) + smoothstep(0.0, 1.0, old);
  q.spin = transpose(outerProduct(q.pos, cross(q.pos, u.wind))) * q.spin;
  tile[gl_LocalInvocationIndex] = subgroupAdd(i) + subgroupExclusiveAdd(i) + subgroupShuffleXor(i, 1) + subgroupBallot(i > 3).x;
  for (uint n = 0; n < passes; n++) {
    barrier();
    if (subgroupAny(i == n) && subgroupElect()) atomicAdd(total, tile[n]);
  }
  atomicMin(low, q.cell.x);
  atomicCompSwap(count, 0, total);
  imageStore(picture, q.cell, imageLoad(picture, imageSize(picture) - 1));
  p[i] = q;
}
