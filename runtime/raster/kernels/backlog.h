/* Painting for a command that is not plain. The vectors that its shape covers are listed, and then
 * go through each stage together. So a stage chooses its code once, and its loop is short. */
#pragma once
#include "raster/kernels.h"
#include "raster/kernels/blend.h"
#include "raster/kernels/gradient.h"
#include "raster/kernels/pattern.h"
#include "raster/kernels/shading.h"

enum { BACKLOG_VECTORS = 512 / LANES };

typedef struct {
  Command command; /* first, so that a shape's pointer to it leads here */
  Surface *surface;
  Shading *shading; /* if the paint is a shader */
  int count;
  struct {
    int x, y;
  } places[BACKLOG_VECTORS];
  Halves weights[BACKLOG_VECTORS];
  Channels sources[BACKLOG_VECTORS]; /* given by the shape, unless there is a paint */
} Backlog;

INLINE bool blends_plainly(const Command *command, const Surface *surface) {
  return command->blend == BLEND_SOURCE_OVER && !command->clip && surface->format == SURFACE_COLOR;
}

INLINE Halves clip_at(const PlacedMask *clip, int x, int y) {
  return both_low(load_bytes(surface_row(clip->surface, y - clip->y) + (x - clip->x)));
}

INLINE void add_to_mask(Surface *surface, int x, int y, Halves alpha) {
  uint8_t *bytes = surface_row(surface, y) + x;
  Halves sum = alpha + scale_halves((Halves)load_bytes(bytes), 255 - alpha);
  store_bytes(bytes, (Ints)sum & 0xff);
}

#define EACH_LISTED \
  for (int i = 0, x, y; i < count && (x = backlog->places[i].x, y = backlog->places[i].y, true); \
       i++)

RARE static void find_gradient_colors(Backlog *backlog, int count) {
  const EncodedPaint *data = backlog->command.paint;
  const Mapping mapping = data->mapping;
  int left = backlog->command.box.left, top = backlog->command.box.top;
  Floats offsets[BACKLOG_VECTORS];
  if (data->placed.kind == PAINT_LINEAR) {
    EACH_LISTED offsets[i] = positions_at(&mapping, x - left, y - top).u;
  } else {
    Positions positions[BACKLOG_VECTORS];
    EACH_LISTED positions[i] = positions_at(&mapping, x - left, y - top);
    Cone cone = cone_of(&data->placed);
    if (data->placed.kind == PAINT_CONIC)
      for (int i = 0; i < count; i++) offsets[i] = conic_offsets(positions[i]);
    else
      for (int i = 0; i < count; i++)
        offsets[i] = radial_offsets(cone, positions[i], &backlog->weights[i]);
  }
  gradient_list(data, offsets, count, backlog->sources);
}

INLINE void find_colors(Backlog *backlog, int count) {
  const EncodedPaint *data = backlog->command.paint;
  int left = backlog->command.box.left, top = backlog->command.box.top;
  Channels *sources = backlog->sources;
  if (backlog->shading)
    EACH_LISTED sources[i] = split(load(shaded_pixels(backlog->shading, x - left, y - top)));
  else if (data->placed.kind == PAINT_PATTERN)
    EACH_LISTED sources[i] = pattern_colors(data, x - left, y - top);
  else find_gradient_colors(backlog, count);
}

INLINE void blend_listed(const Backlog *backlog, int count, Blend blend) {
  const Surface surface = *backlog->surface;
  EACH_LISTED {
    uint32_t *pixels = surface_pixels(&surface, y) + x;
    Channels source = scale(backlog->sources[i], backlog->weights[i]);
    Pixels under = load(pixels), result = blend_pixels(blend, source, under);
    if (blend_erases(blend)) {
      Halves inside = (Halves)first_lanes(backlog->command.box.right - x) & 0xff;
      if (backlog->command.clip) inside &= clip_at(backlog->command.clip, x, y);
      result = towards(under, split(result), inside);
    }
    store(pixels, result);
  }
}

RARE static void paint_backlog(Backlog *backlog) {
  const Command *command = &backlog->command;
  int count = backlog->count;
  Halves *weights = backlog->weights;
  backlog->count = 0;
  if (command->paint) find_colors(backlog, count);
  if (command->clip && !blend_erases(command->blend)) {
    const PlacedMask clip = *command->clip;
    EACH_LISTED weights[i] = scale_halves(weights[i], clip_at(&clip, x, y));
  }
  if (backlog->surface->format == SURFACE_MASK) {
    EACH_LISTED
    add_to_mask(backlog->surface, x, y, scale_halves(alpha_of(backlog->sources[i]), weights[i]));
    return;
  }
#define OWN_LOOP(blend) \
  case blend: blend_listed(backlog, count, blend); break
  switch ((Blend)command->blend) {
    OWN_LOOP(BLEND_SOURCE_OVER);
    OWN_LOOP(BLEND_LIGHTER);
    OWN_LOOP(BLEND_MULTIPLY);
    OWN_LOOP(BLEND_COLOR_DODGE);
    OWN_LOOP(BLEND_COLOR_BURN);
    OWN_LOOP(BLEND_SOFT_LIGHT);
    OWN_LOOP(BLEND_HUE);
    OWN_LOOP(BLEND_SATURATION);
    OWN_LOOP(BLEND_COLOR);
    OWN_LOOP(BLEND_LUMINOSITY);
  default: blend_listed(backlog, count, command->blend);
  }
#undef OWN_LOOP
}

#undef EACH_LISTED

/* `source` is NULL if the command has a paint. */
INLINE void backlog_add(Backlog *backlog, int x, int y, const Channels *source, Halves weight) {
  int at = backlog->count++;
  backlog->places[at].x = x;
  backlog->places[at].y = y;
  backlog->weights[at] = weight;
  if (source) backlog->sources[at] = *source;
  if (at == BACKLOG_VECTORS - 1) paint_backlog(backlog);
}
