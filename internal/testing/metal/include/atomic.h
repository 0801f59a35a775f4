// Atomics and barriers. Invocations take turns on one thread, so plain accesses are atomic.
#pragma once

namespace metal {

// Metal has only the relaxed order, and only the weak compare-and-exchange.
enum memory_order { memory_order_relaxed };

template <class T> struct atomic {
  static_assert(__is_same(T, int) || __is_same(T, uint), "an atomic holds int or uint");
  using _value = T;
  T _v;
  atomic() = default;
  atomic(const atomic &) = delete;
  void operator=(const atomic &) = delete;
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;

#define __OPERAND typename atomic<T>::_value

template <class T> T atomic_load_explicit(const volatile atomic<T> *p, memory_order) { return p->_v; }
template <class T> void atomic_store_explicit(volatile atomic<T> *p, __OPERAND v, memory_order) { p->_v = v; }

template <class T>
bool atomic_compare_exchange_weak_explicit(volatile atomic<T> *p, T *expected, __OPERAND v, memory_order, memory_order) {
  T old = p->_v;
  bool swap = old == *expected && !__standin::spurious();
  if (swap) p->_v = v;
  *expected = old;
  return swap;
}

#define __UPDATE(name, ...) \
  template <class T> T atomic_##name##_explicit(volatile atomic<T> *p, __OPERAND v, memory_order) { \
    T old = p->_v; \
    p->_v = T(__VA_ARGS__); \
    return old; \
  }
__UPDATE(exchange, v)
__UPDATE(fetch_add, uint(old) + uint(v))
__UPDATE(fetch_sub, uint(old) - uint(v))
__UPDATE(fetch_and, old & v)
__UPDATE(fetch_or, old | v)
__UPDATE(fetch_xor, old ^ v)
__UPDATE(fetch_min, min(old, v))
__UPDATE(fetch_max, max(old, v))

enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }

// The last parameter of an operation that waits, which tells the host where it was called.
struct __site {
  int line;
};
#define __CALLER __site site = {__builtin_LINE()}

inline void threadgroup_barrier(mem_flags, __CALLER) { __standin::barrier(site.line); }

} // namespace metal
