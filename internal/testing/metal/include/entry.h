// Makes an entry point's arguments. The call is written by launcher.go, from the
// attributes: Argument<P>::at(N) is the resource of type P at index N.
#pragma once

namespace __standin {

template <class P> struct Argument {
  static P at(u32 index) { return {texture(index, P::_type())}; }
};
template <class P> struct Argument<const P> : Argument<P> {};
template <class T> struct Argument<T *> {
  static T *at(u32 index) { return static_cast<T *>(buffer(index, 0, alignof(T))); }
};
template <class T> struct Argument<T &> {
  static T &at(u32 index) { return *static_cast<T *>(buffer(index, sizeof(T), alignof(T))); }
};
template <> struct Argument<metal::sampler> {
  static metal::sampler at(u32 index) { return {sampler(index)}; }
};
template <class T, usize N> struct Argument<metal::array<T, N>> {
  static metal::array<T, N> at(u32 index) {
    metal::array<T, N> all;
    for (T &one : all._e) one = Argument<T>::at(index++);
    return all;
  }
};

// A Value moves between a shader's type and words, one for each component.
template <class T> struct Value {
  using Wide = metal::conditional_t<__is_integral(T), u32, float>;
  static T from(const u32 *words) { return T(__builtin_bit_cast(Wide, *words)); }
  static void add(Row &r, T v) { r.words[r.count++] = __builtin_bit_cast(u32, Wide(v)); }
};
template <class T, usize N> struct Value<T[N]> {
  static_assert(N <= 8, "Metal has at most eight clip distances");
  static void add(Row &r, const T (&all)[N]) {
    for (T v : all) Value<T>::add(r, v);
  }
};
template <class T, int N> struct Value<vec<T, N>> {
  using V = vec<T, N>;
  static V from(const u32 *words) { __LANES(V, N, Value<T>::from(words + i)) }
  static void add(Row &r, V v) { Value<T[N]>::add(r, v._e); }
};
template <class T, class P> struct Value<metal::interpolant<T, P>> {
  static metal::interpolant<T, P> from(const u32 *words) { return {Value<T>::from(words)}; }
};

inline Row &row(u32 n) { return Argument<Row *>::at(rows_index)[n]; }
template <class T> T take(u32 n) { return Value<T>::from(row(n).words); }
template <class T> void give(u32 n, const T &v) { Value<T>::add(row(n), v); }

} // namespace __standin
