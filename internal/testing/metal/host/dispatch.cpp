// Runs threadgroups. Each invocation is a fiber, which runs until it must wait.
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "host.h"

namespace __standin {
namespace {

constexpr u32 max_threads = 1024, max_shared = 256;
constexpr usize stack_size = 1 << 20, stack_guard = 1 << 16, max_shared_bytes = 32 << 10;

enum State { ready, at_barrier, at_exchange, done };

struct Thread {
  Invocation ids;
  State state;
  int line; // where it waits
  u32 exchanges;
  unsigned char value[sizeof Exchange::values[0]];
  unsigned char *stack;
  ucontext_t context;
};

Thread threads[max_threads], *current;
Exchange exchanges[max_threads / simd_width];
ucontext_t scheduler;
Kernel kernel;
bool use_fibers;
u32 count, rounds;

const volatile void *shared[max_shared];
u32 shared_count;
usize shared_bytes;

void run_current() {
  kernel();
  current->state = done;
}

void wait(State state, int line) {
  if (!use_fibers) fail("line %d waits, in a kernel that was not expected to", line);
  current->state = state;
  current->line = line;
  swapcontext(&current->context, &scheduler);
}

void start_fiber(Thread &t) {
  if (!t.stack) {
    t.stack = reserve(stack_guard + stack_size) + stack_guard;
    if (mprotect(t.stack, stack_size, PROT_READ | PROT_WRITE)) fail("cannot allocate a stack");
  }
  getcontext(&t.context);
  t.context.uc_stack = {t.stack, 0, stack_size};
  t.context.uc_link = &scheduler;
  makecontext(&t.context, run_current, 0);
}

void identify(Invocation &id, u32 index, const u32 group[3], const u32 groups[3], const u32 size[3]) {
  const u32 local[] = {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
  for (int i = 0; i < 3; i++) {
    id.thread_position_in_grid[i] = group[i] * size[i] + local[i];
    id.thread_position_in_threadgroup[i] = local[i];
    id.threadgroup_position_in_grid[i] = group[i];
    id.threads_per_grid[i] = groups[i] * size[i];
    id.threads_per_threadgroup[i] = size[i];
    id.threadgroups_per_grid[i] = groups[i];
  }
  *id.thread_index_in_threadgroup = index;
  *id.thread_index_in_simdgroup = index % simd_width;
  *id.simdgroup_index_in_threadgroup = index / simd_width;
  *id.threads_per_simdgroup = *id.thread_execution_width = simd_width;
  *id.simdgroups_per_threadgroup = (count + simd_width - 1) / simd_width;
}

// Of the threads of a SIMD-group that wait to exchange, those at the earliest
// line go on together. That lets a branch or loop finish before what follows it.
bool release_exchange(u32 first) {
  Thread *lanes = threads + first;
  u32 n = count - first < simd_width ? count - first : simd_width;
  int line = 0;
  for (u32 i = 0; i < n; i++)
    if (lanes[i].state == at_exchange && (!line || lanes[i].line < line)) line = lanes[i].line;

  Exchange &e = exchanges[first / simd_width];
  e.active = 0;
  for (u32 i = 0; i < n; i++) {
    if (lanes[i].state != at_exchange || lanes[i].line != line) continue;
    e.active |= 1u << i;
    memcpy(e.values[i], lanes[i].value, sizeof e.values[i]);
    lanes[i].state = ready;
  }
  return e.active;
}

// release makes waiting threads ready, and reports whether there were any.
bool release() {
  bool any = false;
  for (u32 first = 0; first < count; first += simd_width) any |= release_exchange(first);
  if (any) return true;

  u32 waiter = 0;
  while (waiter < count && threads[waiter].state != at_barrier) waiter++;
  if (waiter == count) return false;
  int line = threads[waiter].line;
  for (u32 i = 0; i < count; i++) {
    if (threads[i].state != at_barrier || threads[i].line != line)
      fail("thread %u missed the barrier at line %d, where thread %u waits", i, line, waiter);
    threads[i].state = ready;
  }
  return true;
}

void run_group() {
  shared_count = shared_bytes = 0;
  do {
    // Changing direction exposes code that lacks a barrier and leans on the order.
    bool backwards = __builtin_parity(rounds++);
    for (u32 i = 0; i < count; i++) {
      current = &threads[backwards ? count - 1 - i : i];
      if (current->state != ready) continue;
      if (use_fibers)
        swapcontext(&scheduler, &current->context);
      else
        run_current();
    }
  } while (release());
}

} // namespace

void dispatch(Kernel k, const u32 groups[3], const u32 size[3], bool fibers) {
  kernel = k;
  use_fibers = fibers;
  count = size[0] * size[1] * size[2];
  rounds = 0;
  u32 group[3];
  for (group[2] = 0; group[2] < groups[2]; group[2]++)
    for (group[1] = 0; group[1] < groups[1]; group[1]++)
      for (group[0] = 0; group[0] < groups[0]; group[0]++) {
        for (u32 i = 0; i < count; i++) {
          identify(threads[i].ids, i, group, groups, size);
          threads[i].state = ready;
          threads[i].exchanges = i;
          if (fibers) start_fiber(threads[i]);
        }
        run_group();
      }
}

const Invocation &invocation() { return current->ids; }

void discard() { wait(done, 0); }

void barrier(int line) { wait(at_barrier, line); }

const Exchange &exchange(const void *value, usize size, int line) {
  memcpy(current->value, value, size);
  wait(at_exchange, line);
  return exchanges[*current->ids.simdgroup_index_in_threadgroup];
}

bool spurious() { return current->exchanges++ % 3 == 0; }

void share(const volatile void *variable, usize size) {
  for (u32 i = 0; i < shared_count; i++)
    if (shared[i] == variable) return;
  shared_bytes += size;
  if (shared_count == max_shared || shared_bytes > max_shared_bytes) fail("the kernel has too much threadgroup memory");
  shared[shared_count++] = variable;
  memset(const_cast<void *>(variable), 0xcd, size);
}

} // namespace __standin
