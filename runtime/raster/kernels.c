#include "raster/kernels.h"

#include <string.h>

const Kernels *kernels_choose(const char *cap, Problem *problem) {
  const char *widest = cap && *cap ? cap : "avx512";
  bool allow_avx512 = strcmp(widest, "avx512") == 0;
  bool allow_avx2 = allow_avx512 || strcmp(widest, "avx2") == 0;
  if (!allow_avx2 && strcmp(widest, "baseline") != 0) {
    problem_set(problem, "TELA_SIMD must be baseline, avx2 or avx512, not '%s'", widest);
    return NULL;
  }
#ifdef X86_INTRINSICS
  if (allow_avx512 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return &kernels_avx512;
  if (allow_avx2 && __builtin_cpu_supports("avx2")) return &kernels_avx2;
#endif
  return &kernels_baseline;
}
