/* The loops that touch pixels. kernels/kernels.c is compiled once for each vector width, and
 * every width gives the same bits. */
#pragma once
#include "base/problem.h"
#include "raster/hairlines.h"
#include "raster/shader.h"

/* One thread's memory for a band. The coverage sums and carries are all zero between commands. */
enum { CELLS_PER_ROW = SURFACE_MAX_SIDE + 1 + 4 * EDGE_ALIGNMENT };
typedef struct {
  SampleMasks samples;
  uint32_t sums[BAND_HEIGHT * CELLS_PER_ROW + EDGE_ALIGNMENT];
  uint32_t carries[BAND_HEIGHT * CELLS_PER_ROW / 4 + WIDEST_VECTOR];
  uint32_t shaded[BAND_HEIGHT * (SURFACE_MAX_SIDE + 3 * SHADER_TILE_WIDTH)];
  uint8_t shader_scratch[SHADER_SCRATCH_SIZE + CACHE_LINE];
} Cells;

/* NULL when out of memory. */
static inline Cells *cells_create(void) {
  Cells *cells = calloc(1, sizeof *cells);
  if (cells) sample_masks_init(&cells->samples);
  return cells;
}

static inline uint32_t *aligned_sums(Cells *cells) {
  return cells->sums + (-(uintptr_t)cells->sums / sizeof(uint32_t)) % EDGE_ALIGNMENT;
}

/* Rows give red, green and blue from straight r, g, b and 1, each from 0 to 1. */
typedef struct {
  float rows[3][4];
  float opacity;
} ColorMatrix;

/* Three passes of a box that has 2 * radius + 1 whole pixels and `edge` of one at each end. */
typedef struct {
  int radius;
  float edge;
} BlurBox;

typedef struct {
  const char *name;
  void (*draw_band)(const Batch *batch, Surface *surface, int band, Cells *cells);
  bool (*blur)(Surface *surface, BlurBox box);        /* false when out of memory */
  void (*halve)(Surface *half, const Surface *whole); /* exactly twice the size of `half` */
  void (*recolor)(Surface *surface, const ColorMatrix *matrix);

  /* Between rows of a surface and straight R, G, B, A bytes. These work in place too. */
  void (*from_rgba)(uint32_t *pixels, const uint8_t *rgba, int count);
  void (*to_rgba)(uint8_t *rgba, const uint32_t *pixels, int count);
} Kernels;

extern const Kernels kernels_baseline, kernels_avx2, kernels_avx512;

/* The widest that the processor runs, up to `cap` (a name, or NULL). NULL for an unknown name. */
const Kernels *kernels_choose(const char *cap, Problem *problem);
