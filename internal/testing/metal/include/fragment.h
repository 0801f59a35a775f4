// What only fragment functions have. A fragment runs alone, for one sample, so
// its inputs are the same everywhere and its derivatives are zero.
#pragma once

namespace __standin {

inline bool &in_fragment() {
  static bool running;
  return running;
}

// sample_position is where that sample lies in its pixel.
inline vec<float, 2> &sample_position() {
  static vec<float, 2> place;
  return place;
}

template <class T> T fragment_only(const char *name, T result) {
  if (!in_fragment()) fail("%s was called outside a fragment function", name);
  return result;
}

} // namespace __standin

namespace metal {

#define __DERIVATIVE(f) __FLOAT1(f, __standin::fragment_only(#f, 0.0f)) __NO_INTEGERS(f)
__DERIVATIVE(dfdx) __DERIVATIVE(dfdy) __DERIVATIVE(fwidth)

inline void discard_fragment() { __standin::fragment_only(__func__, 0), __standin::discard(); }
inline bool simd_is_helper_thread() { return __standin::fragment_only(__func__, false); }
inline uint get_num_samples() { return __standin::fragment_only(__func__, 1u); }
inline float2 get_sample_position(uint) { return __standin::fragment_only(__func__, __standin::sample_position()); }

namespace interpolation {
struct perspective {};
struct no_perspective {};
} // namespace interpolation

template <class T, class P> struct interpolant {
  static_assert(__is_same(P, interpolation::perspective) || __is_same(P, interpolation::no_perspective),
                "an interpolant is perspective or no_perspective");
  static_assert(__standin::width<float, T> <= 4 && !__is_integral(T), "an interpolant holds floats");
  T _value;
  T interpolate_at_center() const { return _value; }
  T interpolate_at_centroid() const { return _value; }
  T interpolate_at_sample(uint) const { return _value; }
  T interpolate_at_offset(float2) const { return _value; }
};

} // namespace metal
