/* With AVX2, filters a row of an image that is shrunk by up to 2. Its shuffles are slow between the
 * halves of a vector. But two neighbouring lanes, here called twins, read among four pixels, and
 * those fit in a half. The bits are those of mix_down. */
#pragma once
#include "raster/kernels/channels.h"

/* The first of each pair of vectors is for lanes 0, 1, 4 and 5, and the second for the rest. */
typedef struct {
  Indexes starts; /* in each even lane, the first of its twins' pixels */
  Octets shuffles[2];
  Halves weights[2];
} Twins;

#if LANES == 8
/* Takes the lanes' columns, and their byte_weights. False if any twins lie too far apart. */
INLINE bool plan_twins(Twins *twins, Ints columns, Halves weights) {
  Ints starts =
      least_ints(columns, __builtin_shufflevector(columns, columns, 1, 0, 3, 2, 5, 4, 7, 6));
  Ints offsets = columns - starts;
  if (any_lane(offsets > 2)) return false;
  spill(&twins->starts, starts);
  /* Each channel's byte goes beside that of the next pixel. */
  __m256i bytes = (__m256i)rearrange(offsets << 2, 0),
          channels = _mm256_set1_epi64x(0x0703060205010400);
  twins->shuffles[0] = (Octets)_mm256_unpacklo_epi32(bytes, bytes) + (Octets)channels;
  twins->shuffles[1] = (Octets)_mm256_unpackhi_epi32(bytes, bytes) + (Octets)channels;
  twins->weights[0] = (Halves)_mm256_unpacklo_epi32((__m256i)weights, (__m256i)weights);
  twins->weights[1] = (Halves)_mm256_unpackhi_epi32((__m256i)weights, (__m256i)weights);
  return true;
}

INLINE Halves mix_twins_at(const uint32_t *row, const Twins *twins, int i) {
  const int32_t *starts = twins->starts.at + 2 * (ptrdiff_t)i;
  __m256i pixels = _mm256_loadu2_m128i((const __m128i_u *)(row + starts[4]),
                                       (const __m128i_u *)(row + starts[0]));
  return mix_byte_pairs((Halves)_mm256_shuffle_epi8(pixels, (__m256i)twins->shuffles[i]),
                        twins->weights[i]);
}

/* The result is in an order of its own, which only join_twins understands. */
INLINE Channels mix_twins(const uint32_t *row, const Twins *twins) {
  return (Channels){mix_twins_at(row, twins, 0), mix_twins_at(row, twins, 1)};
}

INLINE Pixels join_twins(Channels mixed) {
  return (Pixels)_mm256_packus_epi16((__m256i)mixed.red_blue, (__m256i)mixed.alpha_green);
}
#else
INLINE bool plan_twins(Twins *twins, Ints columns, Halves weights) { return false; }
INLINE Channels mix_twins(const uint32_t *row, const Twins *twins) { __builtin_unreachable(); }
INLINE Pixels join_twins(Channels mixed) { __builtin_unreachable(); }
#endif
