/* Cuts a shape's polylines into the segments that kernels/hairlines.h draws. */
#pragma once
#include "raster/command.h"

/* The memory that hairlines_encode needs. */
size_t hairlines_size(const Shape *shape);

HairlinesCommand hairlines_encode(void *memory, const Shape *shape, Point origin, Box box);

/* The samples of three pixels in a line, and one that is always 0. */
typedef uint32_t Stripe __attribute__((vector_size(16), aligned(4), may_alias));

enum {
  STRIPE_LENGTHS = 3 * HAIRLINE_SAMPLES,
  MASKS_PER_ROW = SURFACE_MAX_SIDE + 1 + 5 * EDGE_ALIGNMENT
};

/* One thread's memory. Between commands, the band's own rows of masks and `touched` are zero. */
typedef struct {
  uint8_t
      masks[sizeof(uint32_t) * (BAND_HEIGHT + 2 * HAIRLINE_MARGIN) * MASKS_PER_ROW + CACHE_LINE];
  uint64_t touched[MASKS_PER_ROW / 4 + WIDEST_VECTOR]; /* by column of vectors, a bit for a row */
  /* By a length in samples: */
  Stripe above[STRIPE_LENGTHS], left_of[STRIPE_LENGTHS];
  uint8_t pixels_reached[STRIPE_LENGTHS]; /* a bit for each */
} SampleMasks;

/* Fills in the tables of memory that is all zero. */
void sample_masks_init(SampleMasks *samples);
