/* The one pipeline: coverage x paint -> blend. Shapes hand it a vector of pixels at a time.
 *
 * A shape's loop is compiled twice, with `plain` as a constant. A plain command is source-over
 * onto colour pixels with no gradient, pattern or clip mask, and its blend is inlined into the
 * loop. Any other must be the `command` of a Backlog, as draw_any makes it. */
#pragma once
#include "raster/kernels/backlog.h"

/* A local copy of what the loops need: stores to pixels could alias the originals. */
typedef struct {
  const Command *command;
  Surface *surface;
  Box box; /* the command's, inside the band */
  uint8_t *bytes;
  ptrdiff_t stride;
  Channels color;
  Halves alpha;
} Painter;

INLINE bool is_plain(const Command *command, const Surface *surface) {
  return !command->paint && blends_plainly(command, surface);
}

INLINE Painter painter_for(const Command *command, Surface *surface, int band) {
  Box box = command->box;
  box.top = max_int(box.top, band * BAND_HEIGHT);
  box.bottom = min_int(box.bottom, (band + 1) * BAND_HEIGHT);
  return (Painter){command,
                   surface,
                   box,
                   surface->bytes,
                   surface->stride,
                   split(pixels_of(command->color)),
                   halves(command->alpha)};
}

INLINE uint32_t *pixel_at(const Painter *painter, int x, int y) {
  return (uint32_t *)(painter->bytes + y * painter->stride) + x;
}

INLINE Backlog *backlog_of(const Painter *painter) { return (Backlog *)painter->command; }

/* Lays the command's paint on LANES pixels. Coverage is 0 to 255, and 0 outside the box. */
INLINE void paint(const Painter *painter, bool plain, int x, int y, Ints coverage) {
  const Command *command = painter->command;
  Halves weight = scale_halves(both_low(coverage), painter->alpha);
  if (!plain) {
    if (command->paint) {
      backlog_add(backlog_of(painter), x, y, NULL, weight);
      return;
    }
    if (command->blend != BLEND_SOURCE_OVER) {
      backlog_add(backlog_of(painter), x, y, &painter->color, weight);
      return;
    }
    if (command->clip) weight = scale_halves(weight, clip_at(command->clip, x, y));
    if (painter->surface->format == SURFACE_MASK) {
      add_to_mask(painter->surface, x, y, weight);
      return;
    }
  }
  uint32_t *pixels = pixel_at(painter, x, y);
  store(pixels, towards(load(pixels), painter->color, weight));
}

/* Writes one value from `x` to `end`, which is at least a vector away. A store that crosses two
 * lines of the cache costs double, so all but the first and the last are aligned. */
INLINE void fill_run(const Painter *painter, bool plain, int x, int end, int y, Pixels value) {
  if (!plain && painter->surface->format == SURFACE_MASK) {
    memset(surface_row(painter->surface, y) + x, (int)(value[0] >> 24), end - x);
    return;
  }
  store(pixel_at(painter, x, y), value);
  for (x = (x | (LANES - 1)) + 1; x < end - LANES; x += LANES)
    store(pixel_at(painter, x, y), value);
  store(pixel_at(painter, end - LANES, y), value);
}

/* Where the whole vectors of the clip from `x` on stop being all `value`, up to `end`. */
INLINE int end_of_even_clip(const PlacedMask *clip, int x, int end, int y, int32_t value) {
  const uint8_t *row = surface_row(clip->surface, y - clip->y);
  for (; x < end; x += 4 * LANES) {
    unsigned others = lane_bits((Ints)load(row + (x - clip->x)) != value);
    if (others) return min_int(x + 4 * __builtin_ctz(others) / LANES * LANES, end);
  }
  return end;
}

/* Such as a sky, which has one colour in each row. */
INLINE bool is_vertical_gradient(const EncodedPaint *data) {
  return data && !data->placed.shader && data->placed.kind == PAINT_LINEAR &&
         data->mapping.u_by_x == 0;
}

static void paint_gradient_row(const Command *command, Surface *surface, int x, int end, int y,
                               Halves weight) {
  const EncodedPaint *data = command->paint;
  Floats offsets = positions_at(&data->mapping, 0, y - command->box.top).u;
  Channels source = scale(gradient_colors(data, offsets, &(int){0}), weight);
  for (uint32_t *row = surface_pixels(surface, y); x < end; x += LANES)
    store(row + x, over(source, load(row + x)));
}

/* Lays one coverage on the whole vectors from `x` to `end`. Most of a large clip is clear
 * or solid. */
INLINE void paint_run(const Painter *painter, bool plain, int x, int end, int y, Ints coverage) {
  const Command *command = painter->command;
  if (!plain && is_vertical_gradient(command->paint) && blends_plainly(command, painter->surface)) {
    paint_gradient_row(command, painter->surface, x, end, y,
                       scale_halves(both_low(coverage), painter->alpha));
    return;
  }
  bool replaces = coverage[0] == 255 && command->alpha == 255 &&
                  (plain || (!command->paint && command->blend == BLEND_SOURCE_OVER));
  const PlacedMask *clip = plain ? NULL : command->clip;
  while (x < end) {
    if (clip) x = end_of_even_clip(clip, x, end, y, 0);
    int solid_end = clip ? end_of_even_clip(clip, x, end, y, -1) : end;
    if (replaces && x < solid_end) {
      fill_run(painter, plain, x, solid_end, y, join(painter->color));
      x = solid_end;
    }
    for (int stop = min_int(solid_end + LANES, end); x < stop; x += LANES)
      paint(painter, plain, x, y, coverage);
  }
}

/* For a plain command's image, where nothing weakens it. */
INLINE void paint_whole_source(const Painter *painter, int x, int y, Channels source) {
  uint32_t *pixels = pixel_at(painter, x, y);
  store(pixels, over(source, load(pixels)));
}

/* As paint, for an image's own pixels. `weight` includes the command's alpha. */
INLINE void paint_source(const Painter *painter, bool plain, int x, int y, Channels source,
                         Halves weight) {
  if (plain) paint_whole_source(painter, x, y, scale(source, weight));
  else backlog_add(backlog_of(painter), x, y, &source, weight);
}

/* From a share of the pixel between 0 and 1. */
INLINE Ints to_coverage(Floats share) { return rounded(share * FULL_BYTE); }
