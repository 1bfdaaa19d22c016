#include "audio/resampler.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/maths.h"

/* Flat to 0.77 of the Nyquist frequency, and 60 dB down from that frequency on. Taking the nearest
 * of this many phases keeps its error as low. */
static const double CUTOFF = 0.885, KAISER_BETA = 5.65;
enum { BASE_PHASES = 512 };

static double bessel_i0(double x) {
  double sum = 1, term = 1;
  for (int k = 1; k < 16; k++) sum += term *= x * x / (4 * k * k);
  return sum;
}

static void make_kernel(float *kernel) {
  const int last = BASE_TAPS / 2 * KERNEL_STEPS;
  kernel[0] = (float)CUTOFF;
  for (int i = 1; i <= last; i++) {
    double x = PI * i / KERNEL_STEPS, edge = (double)i / last;
    double window = bessel_i0(KAISER_BETA * sqrt(1 - edge * edge)) / bessel_i0(KAISER_BETA);
    kernel[i] = (float)(maths_sin(CUTOFF * x) / x * window);
  }
}

static int filter_index(double ratio) {
  return ratio > 1 ? ceil_to_int(maths_log2(ratio) * STEPS_AN_OCTAVE) : 0;
}

static double stretch_for(double ratio) {
  return maths_pow(2, (double)filter_index(ratio) / STEPS_AN_OCTAVE);
}

int sinc_taps(double ratio) {
  return ceil_to_int(BASE_TAPS * stretch_for(ratio) / TAP_BLOCK) * TAP_BLOCK;
}

/* `distance` is in samples. */
static double kernel_at(const float *kernel, double distance) {
  double place = fabs(distance) * KERNEL_STEPS;
  int i = (int)place;
  return i < BASE_TAPS / 2 * KERNEL_STEPS ? kernel[i] + (kernel[i + 1] - kernel[i]) * (place - i)
                                          : 0;
}

/* Each phase sums to exactly 1, with rounding errors carried to the next tap. So low notes, which
 * are the loudest, come out the cleanest. */
static SincFilter *make_filter(const float *kernel, double ratio) {
  double scale = 1 / stretch_for(ratio);
  int taps = sinc_taps(ratio), half = taps / 2, phases = ceil_to_int(BASE_PHASES * scale);
  SincFilter *filter = malloc(sizeof *filter + sizeof(int16_t) * taps * phases);
  if (!filter) return NULL;
  *filter = (SincFilter){taps, phases};
  int16_t *weight = filter->weights;
  for (int phase = 0; phase < phases; phase++) {
    double centre = half - 1 + (phase + 0.5) / phases, sum = 0, carried = 0;
    for (int tap = 0; tap < taps; tap++) sum += kernel_at(kernel, (tap - centre) * scale);
    for (int tap = 0; tap < taps; tap++) {
      carried += kernel_at(kernel, (tap - centre) * scale) * (UNIT_WEIGHT / sum);
      carried -= *weight++ = (int16_t)round_to_int(carried);
    }
  }
  return filter;
}

const SincFilter *sinc_bank_get(SincBank *bank, double ratio) {
  SincFilter **filter = &bank->filters[filter_index(ratio)];
  if (bank->kernel[0] == 0) make_kernel(bank->kernel);
  if (!*filter) *filter = make_filter(bank->kernel, ratio);
  return *filter;
}

void sinc_bank_release(SincBank *bank) {
  for (int i = 0; i < SINC_FILTERS; i++) free(bank->filters[i]);
}
