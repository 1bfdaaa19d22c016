/* Band-limited resampling, with polyphase Kaiser-windowed sinc filters. Samples and weights are 16
 * bits, so the sums are exact, and the same on every processor. */
#pragma once
#include <stdint.h>
#ifdef X86_INTRINSICS
#include <emmintrin.h>
#endif

#include "device/speaker.h"

enum {
  BASE_TAPS = 32,      /* a filter's length at normal speed; it grows with the speed */
  STEPS_AN_OCTAVE = 8, /* filters for each doubling of speed, with ever lower cutoffs */
  SINC_FILTERS = 8 * STEPS_AN_OCTAVE,
  KERNEL_STEPS = 128, /* to each sample, in the table that filters are made from */
  TAP_BLOCK = 8,
  UNIT_WEIGHT = 1 << 14,
};

typedef struct {
  int taps; /* a multiple of TAP_BLOCK */
  int phases;
  int16_t weights[]; /* `taps` for each phase */
} SincFilter;

/* All zero to start with. Filters are made when they are first needed. */
typedef struct {
  SincFilter *filters[SINC_FILTERS];
  float kernel[BASE_TAPS / 2 * KERNEL_STEPS + 2]; /* from its centre outwards */
} SincBank;

/* `ratio` is the number of input frames for each frame of output. */
int sinc_taps(double ratio);
const SincFilter *sinc_bank_get(SincBank *bank, double ratio); /* NULL when out of memory */
void sinc_bank_release(SincBank *bank);

typedef int32_t Sums __attribute__((vector_size(16)));

/* The products of TAP_BLOCK weights and samples, added in pairs. */
static inline Sums multiply_block(const int16_t *weights, const int16_t *samples) {
#ifdef X86_INTRINSICS
  return (Sums)_mm_madd_epi16(_mm_loadu_si128((const void *)weights),
                              _mm_loadu_si128((const void *)samples));
#else
  typedef int16_t Four __attribute__((vector_size(8), aligned(2), may_alias));
  const Four *a = (const Four *)weights, *b = (const Four *)samples;
  return __builtin_convertvector(a[0], Sums) * __builtin_convertvector(b[0], Sums) +
         __builtin_convertvector(a[1], Sums) * __builtin_convertvector(b[1], Sums);
#endif
}

/* Interpolates one frame, scaled by UNIT_WEIGHT, from `filter->taps` samples of each channel. It
 * lies `fraction` / 2^32 of the way between the middle two. For mono, pass `left` twice. */
static inline Stereo sinc_apply(const SincFilter *filter, uint32_t fraction, const int16_t *left,
                                const int16_t *right) {
  const int16_t *weights =
      filter->weights + ((uint64_t)fraction * filter->phases >> 32) * filter->taps;
  Sums l = {0}, r = {0};
#pragma GCC unroll 4
  for (int tap = 0; tap < BASE_TAPS; tap += TAP_BLOCK) {
    l += multiply_block(weights + tap, left + tap);
    r += multiply_block(weights + tap, right + tap);
  }
  for (int tap = BASE_TAPS; tap < filter->taps; tap += TAP_BLOCK) {
    l += multiply_block(weights + tap, left + tap);
    r += multiply_block(weights + tap, right + tap);
  }
  Sums sums = (Sums){l[0], r[0], l[1], r[1]} + (Sums){l[2], r[2], l[3], r[3]};
  sums += (Sums){sums[2], sums[3], sums[2], sums[3]};
  return (Stereo){(float)sums[0], (float)sums[1]};
}
