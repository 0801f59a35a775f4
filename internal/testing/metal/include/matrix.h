// Matrices. Metal has no equality, negation, inverse or outer product for them.
#pragma once

namespace metal {

template <class T, int C, int R = C> struct matrix {
  using column = vec<T, R>;
  using row = vec<T, C>;
  column _e[C];

  matrix() = default;
  explicit constexpr matrix(T diagonal) : _e{} {
    for (int i = 0; i < C && i < R; i++) _e[i]._e[i] = diagonal;
  }
  template <class... V, __standin::when<sizeof...(V) == C && __standin::sum(__standin::width<T, V> != R...) == 0> = 0>
  constexpr matrix(V... columns) : _e{columns...} {}
  template <class... S, __standin::when<sizeof...(S) == C * R && __standin::sum(!__standin::is_scalar<S>...) == 0> = 0>
  constexpr matrix(S... scalars) : _e{} {
    const T all[] = {static_cast<T>(scalars)...};
    for (int i = 0; i < C * R; i++) _e[i / R]._e[i % R] = all[i];
  }

  constexpr column &operator[](int i) { return _e[row::_check(i)]; }
  constexpr const column &operator[](int i) const { return _e[row::_check(i)]; }

  friend matrix operator+(matrix a, matrix b) { __LANES(matrix, C, a._e[i] + b._e[i]) }
  friend matrix operator-(matrix a, matrix b) { __LANES(matrix, C, a._e[i] - b._e[i]) }
  friend matrix operator*(matrix a, T s) { __LANES(matrix, C, a._e[i] * s) }
  friend matrix operator*(T s, matrix a) { return a * s; }
  friend row operator*(column v, matrix a) { return transpose(a) * v; }
  friend column operator*(matrix a, row v) {
    column r = a._e[0] * v._e[0];
    for (int i = 1; i < C; i++) r += a._e[i] * v._e[i];
    return r;
  }
  template <int K> friend matrix<T, K, R> operator*(matrix a, matrix<T, K, C> b) {
    using product = matrix<T, K, R>;
    __LANES(product, K, a * b._e[i])
  }
  matrix &operator+=(matrix b) { return *this = *this + b; }
  matrix &operator-=(matrix b) { return *this = *this - b; }
  matrix &operator*=(T s) { return *this = *this * s; }
  matrix &operator*=(matrix<T, C, C> b) { return *this = *this * b; }
  friend column &operator*=(column &v, matrix a) { return v = v * a; }
};

template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> m) {
  matrix<T, R, C> t{};
  for (int c = 0; c < C; c++)
    for (int r = 0; r < R; r++) t._e[r]._e[c] = m._e[c]._e[r];
  return t;
}

template <class T> T determinant(matrix<T, 2, 2> m) { return m[0][0] * m[1][1] - m[1][0] * m[0][1]; }

template <class T, int N, __standin::when<(N > 2)> = 0> T determinant(matrix<T, N, N> m) {
  T total = 0;
  for (int skip = 0; skip < N; skip++) {
    matrix<T, N - 1, N - 1> minor;
    for (int c = 0; c < N - 1; c++)
      for (int r = 0; r < N - 1; r++) minor[c][r] = m[c + (c >= skip)][r + 1];
    total = total + (skip % 2 ? -1 : 1) * m[skip][0] * determinant(minor);
  }
  return total;
}

#define __MATRIX(R, T, C) using T##C##x##R = matrix<T, C, R>;
#define __MATRICES(T) __WIDTHS(__MATRIX, T, 2) __WIDTHS(__MATRIX, T, 3) __WIDTHS(__MATRIX, T, 4)
__MATRICES(float) __MATRICES(half)

} // namespace metal
