// The host program runs one job. It reads the job from standard input, and
// writes the writable buffers and textures to standard output.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"

namespace __standin {

void fail(const char *format, ...) {
  va_list args;
  va_start(args, format);
  vfprintf(stderr, format, args);
  va_end(args);
  _exit(1);
}

u32 Reader::word() {
  u32 w;
  memcpy(&w, next, sizeof w);
  next += sizeof w;
  return w;
}

const unsigned char *Reader::bytes(u32 &size) {
  size = word();
  next += size;
  return next - size;
}

void output(const void *data, usize size) {
  if (fwrite(data, 1, size, stdout) != size) fail("cannot write the results");
}

} // namespace __standin

using namespace __standin;

int main() {
  u32 size;
  if (fread(&size, sizeof size, 1, stdin) != 1) fail("cannot read the job");
  auto *job = static_cast<unsigned char *>(malloc(size));
  if (!job || fread(job, 1, size, stdin) != size) fail("cannot read the job");

  report_faults();
  const Guard guards[] = {Guard::end, Guard::start};
  for (Guard guard : guards) {
    Reader r{job};
    Kernel kernel = kernels[r.word()];
    bool fibers = r.word();
    u32 groups[] = {r.word(), r.word(), r.word()}, threads[] = {r.word(), r.word(), r.word()};
    load_buffers(r, guard);
    load_textures(r);
    dispatch(kernel, groups, threads, fibers);
  }
  save_buffers();
  save_textures();
  return fflush(stdout) != 0;
}
