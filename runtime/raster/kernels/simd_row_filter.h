/* Filters rows of a shrunk image across, for one column of vectors. The bits are those of mix_down,
 * but the channels may be in another order, until `unshuffled`. */
#pragma once
#include "raster/kernels/channels.h"

#if LANES == 8
/* AVX2's shuffles are slow between the halves of a vector. But if the image is shrunk by at most 2,
 * two neighbouring lanes read among four pixels, which fit in a half. The first of each pair of
 * vectors is for lanes 0, 1, 4 and 5, and the second for the rest. */
typedef struct {
  Indexes starts; /* for each lane, the first of those four pixels */
  Octets shuffles[2];
  Halves weights[2];
} RowFilter;

/* Takes the lanes' columns, and their byte_weights. False if it cannot filter those. */
INLINE bool row_filter_start(RowFilter *filter, Ints columns, Halves weights) {
  Ints neighbours = __builtin_shufflevector(columns, columns, 1, 0, 3, 2, 5, 4, 7, 6);
  Ints starts = least_ints(columns, neighbours), offsets = columns - starts;
  if (any_lane(offsets > 2)) return false;
  spill(&filter->starts, starts);
  /* Each channel's byte goes beside that of the next pixel. */
  __m256i bytes = (__m256i)rearrange(offsets << 2, 0);
  Octets channels = (Octets)_mm256_set1_epi64x(0x0703060205010400);
  filter->shuffles[0] = (Octets)_mm256_unpacklo_epi32(bytes, bytes) + channels;
  filter->shuffles[1] = (Octets)_mm256_unpackhi_epi32(bytes, bytes) + channels;
  filter->weights[0] = (Halves)_mm256_unpacklo_epi32((__m256i)weights, (__m256i)weights);
  filter->weights[1] = (Halves)_mm256_unpackhi_epi32((__m256i)weights, (__m256i)weights);
  return true;
}

INLINE Halves filter_four(const RowFilter *filter, const uint32_t *row, ptrdiff_t i) {
  const int32_t *starts = filter->starts.at + 2 * i;
  __m256i pixels = _mm256_loadu2_m128i((const __m128i_u *)(row + starts[4]),
                                       (const __m128i_u *)(row + starts[0]));
  return mix_byte_pairs((Halves)_mm256_shuffle_epi8(pixels, (__m256i)filter->shuffles[i]),
                        filter->weights[i]);
}

INLINE Channels filter_row(const RowFilter *filter, const uint32_t *row) {
  __builtin_prefetch(row + 4 * LANES);
  return (Channels){filter_four(filter, row, 0), filter_four(filter, row, 1)};
}

INLINE Channels unshuffled(Channels mixed) {
  return split((Pixels)_mm256_packus_epi16((__m256i)mixed.red_blue, (__m256i)mixed.alpha_green));
}
#else
typedef struct {
  Indexes columns;
  Halves weights;
} RowFilter;

/* AVX-512 does better with pick_wide. */
INLINE bool row_filter_start(RowFilter *filter, Ints columns, Halves weights) {
  spill(&filter->columns, columns);
  filter->weights = weights;
  return LANES == 4;
}

INLINE Channels filter_row(const RowFilter *filter, const uint32_t *row) {
  return mix_down(gather_neighbours(row, &filter->columns), filter->weights);
}

INLINE Channels unshuffled(Channels mixed) { return mixed; }
#endif
