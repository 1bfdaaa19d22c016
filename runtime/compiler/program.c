#include "compiler/program.h"

#include <string.h>

const Executor *executor_for(const Kernels *kernels) {
#ifdef X86_INTRINSICS
  if (kernels == &kernels_avx512) return &executor_avx512;
  if (kernels == &kernels_avx2) return &executor_avx2;
#endif
  return &executor_baseline;
}

static void execute(Strip *strip, const Instruction *at) {
  Operation *const *operations = strip->program->executor->operations;
  while (at) at = operations[at->operation](strip, at);
}

void strip_prepare(Strip *strip) { execute(strip, strip->program->setup); }

void strip_set_range(Strip *strip, int first, int count) {
  strip->first = first;
  strip->count = count;
  strip->chunks = (count + CHUNK_LANES - 1) / CHUNK_LANES;
  memset(strip->lanes, 0xff, sizeof strip->lanes);
  for (int chunk = count / CHUNK_LANES; chunk < STRIP_CHUNKS; chunk++) {
    int lanes = count - chunk * CHUNK_LANES;
    strip->lanes[chunk] = lanes > 0 ? UINT32_MAX >> (CHUNK_LANES - lanes) : 0;
  }
}

StripResult strip_run(Strip *strip) {
  strip->turns_left = strip->program->most_turns;
  strip->result = STRIP_DONE;
  execute(strip, strip->program->body);
  return strip->result;
}
