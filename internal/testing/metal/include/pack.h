// Packing of normalized values. Halves are packed with as_type and half2.
#pragma once

namespace metal {

// Lane is the integer type of one packed component, which stands for low to 1.
#define __PACK(format, N, Lane, low, scale) \
  inline uint pack_float_to_##format(float##N v) { \
    uint r = 0; \
    for (int i = 0; i < N; i++) { \
      int lane = int(rint(clamp(v._e[i] == v._e[i] ? v._e[i] : 0.0f, low, 1.0f) * scale)); \
      r = insert_bits(r, uint(lane), i * 32 / N, 32 / N); \
    } \
    return r; \
  } \
  inline float##N unpack_##format##_to_float(uint bits) { \
    __LANES(float##N, N, fmax(Lane(bits >> i * 32 / N) / scale, low)) \
  }

__PACK(unorm4x8, 4, uint8_t, 0.0f, 255.0f)
__PACK(snorm4x8, 4, int8_t, -1.0f, 127.0f)
__PACK(unorm2x16, 2, uint16_t, 0.0f, 65535.0f)
__PACK(snorm2x16, 2, int16_t, -1.0f, 32767.0f)

inline uint pack_float_to_unorm10a2(float4 v) {
  uint4 lanes = uint4(rint(saturate(v) * float4(1023, 1023, 1023, 3))) << uint4(0, 10, 20, 30);
  return lanes.x | lanes.y | lanes.z | lanes.w;
}

inline float4 unpack_unorm10a2_to_float(uint bits) {
  return float4(uint4(bits) >> uint4(0, 10, 20, 30) & 1023u) / float4(1023, 1023, 1023, 3);
}

} // namespace metal
