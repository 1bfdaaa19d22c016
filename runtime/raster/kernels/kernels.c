/* Compiled once for each vector width, with KERNELS_NAME set to baseline, avx2 or avx512. */
#include "raster/kernels/blur.h"
#include "raster/kernels/convert.h"
#include "raster/kernels/hairlines.h"
#include "raster/kernels/image.h"
#include "raster/kernels/line.h"
#include "raster/kernels/polygon.h"
#include "raster/kernels/polygon_sampled.h"
#include "raster/kernels/shapes.h"

/* A browser optimises a small function sooner, and finds registers for it better. */
#ifdef WASM
#define APART __attribute__((noinline)) static
#else
#define APART INLINE
#endif

APART void draw_plain_image(const Command *command, Surface *surface, int band) {
  draw_image(command, surface, band, true);
}

APART void draw_plain_polygon(const Command *command, Surface *surface, int band, Cells *cells) {
  draw_polygon(command, surface, band, cells, true);
}

INLINE void draw_shape(const Command *command, Surface *surface, int band, Cells *cells,
                       bool plain) {
  switch ((ShapeKind)command->shape) {
  case SHAPE_RECT: draw_rect(command, surface, band, plain); break;
  case SHAPE_FRAME: draw_frame(command, surface, band, plain); break;
  case SHAPE_RING: draw_ring(command, surface, band, plain); break;
  case SHAPE_LINE: draw_line(command, surface, band, plain); break;
  case SHAPE_HAIRLINES: draw_hairlines(command, surface, band, &cells->samples, plain); break;
  case SHAPE_POLYGON:
    if (command->polygon.is_sampled) draw_sampled_polygon(command, surface, band, cells);
    else if (plain) draw_plain_polygon(command, surface, band, cells);
    else draw_polygon(command, surface, band, cells, false);
    break;
  case SHAPE_MASKS: draw_masks(command, surface, band, plain); break;
  case SHAPE_IMAGE:
    if (plain) draw_plain_image(command, surface, band);
    else draw_image(command, surface, band, false);
    break;
  }
}

__attribute__((noinline)) static void draw_plain(const Command *command, Surface *surface, int band,
                                                 Cells *cells) {
  draw_shape(command, surface, band, cells, true);
}

__attribute__((noinline)) static void draw_any(const Command *command, Surface *surface, int band,
                                               Cells *cells, Shading *shading) {
  Backlog backlog;
  backlog.command = *command;
  backlog.surface = surface;
  backlog.shading = shading;
  backlog.count = 0;
  draw_shape(&backlog.command, surface, band, cells, false);
  if (backlog.count > 0) paint_backlog(&backlog);
}

__attribute__((noinline)) static void draw_shaded(const Command *command, Surface *surface,
                                                  int band, Cells *cells) {
  Shading shading;
  shading_start(&shading, command, painter_for(command, surface, band).box, cells);
  if (command->shape == SHAPE_RECT && blends_plainly(command, surface))
    draw_shaded_rect(command, surface, band, &shading);
  else draw_any(command, surface, band, cells, &shading);
}

/* A bit for each of 64 commands from `first` on that reaches into the band. With so many at once,
 * the end of the loop over them is mispredicted less often. */
INLINE uint64_t commands_in_band(const Batch *batch, int first, int band) {
  int top = band * BAND_HEIGHT;
  uint64_t bits = 0;
#pragma GCC unroll 16
  for (int i = 0; i < 64; i += LANES) {
    Ints crosses = ((Ints)load(batch->tops + first + i) < top + BAND_HEIGHT) &
                   ((Ints)load(batch->bottoms + first + i) > top);
    bits |= (uint64_t)lane_bits(crosses) << i;
  }
  return bits & UINT64_MAX >> max_int(first + 64 - batch->count, 0);
}

static void draw_band(const Batch *batch, Surface *surface, int band, Cells *cells) {
  int count = 0;
  const Command *commands[BATCH_CAPACITY];
  for (int first = 0; first < batch->count; first += 64) {
    for (uint64_t bits = commands_in_band(batch, first, band); bits; bits &= bits - 1) {
      const Command *command = commands[count++] = &batch->commands[first + __builtin_ctzll(bits)];
      __builtin_prefetch(command);
      __builtin_prefetch((const char *)(command + 1) - 1);
    }
  }
  for (int i = 0; i < count; i++) {
    const Command *command = commands[i], *next = commands[min_int(i + 1, count - 1)];
    if (next->shape == SHAPE_POLYGON) {
      __builtin_prefetch(next->polygon.runs);
      __builtin_prefetch(next->polygon.edges);
    }
    if (next->shape == SHAPE_MASKS) __builtin_prefetch(next->masks.parts);
    if (command_is_plain_fill(command)) fill_box(command, surface, band);
    else if (is_plain(command, surface)) draw_plain(command, surface, band, cells);
    else if (is_tiled_rect(command, surface)) draw_tiled_rect(command, surface, band);
    else if (command->paint && command->paint->placed.shader)
      draw_shaded(command, surface, band, cells);
    else draw_any(command, surface, band, cells, NULL);
  }
}

#define DEFINE_KERNELS_AS(name) \
  const Kernels kernels_##name = {#name, draw_band, blur, halve, recolor, from_rgba, to_rgba}
#define DEFINE_KERNELS(name) DEFINE_KERNELS_AS(name)

DEFINE_KERNELS(KERNELS_NAME);
