/* Band-limited resampling, with polyphase Kaiser-windowed sinc filters. Samples and weights are 16
 * bits, so the sums are exact however a compiler vectorises them. */
#pragma once
#include <stdint.h>

enum {
  BASE_TAPS = 32,      /* a filter for speeding up is this many times the speed-up long */
  STEPS_AN_OCTAVE = 8, /* of speeding up: each has a filter, with a lower cutoff */
  SINC_FILTERS = 8 * STEPS_AN_OCTAVE,
  KERNEL_STEPS = 128, /* to each sample, in the table that filters are made from */
  TAP_BLOCK = 8,
  UNIT_WEIGHT = 1 << 14,
};

typedef struct {
  int taps; /* a multiple of TAP_BLOCK; the place to be read lies just after the first half of them
             */
  int phases;
  int16_t weights[]; /* `taps` for each phase */
} SincFilter;

/* All zero to start with. Filters are made when they are first needed. */
typedef struct {
  SincFilter *filters[SINC_FILTERS];
  float kernel[BASE_TAPS / 2 * KERNEL_STEPS + 2]; /* from its centre outwards */
} SincBank;

/* `ratio` is input frames to one of output. */
int sinc_taps(double ratio);
const SincFilter *sinc_bank_get(SincBank *bank, double ratio); /* NULL when out of memory */
void sinc_bank_release(SincBank *bank);

/* For a place `fraction` / 2^32 of the way between two samples. */
static inline const int16_t *sinc_weights(const SincFilter *filter, uint32_t fraction) {
  return filter->weights + ((uint64_t)fraction * filter->phases >> 32) * filter->taps;
}
