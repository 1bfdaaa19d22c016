/* Shapes whose coverage has a formula or is already known: rectangles, frames, rings and masks. */
#pragma once
#include "raster/kernels/painter.h"

static void fill_box(const Command *command, Surface *surface, int band) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  Ints value = ints((int32_t)command->color);
  for (int y = box.top; y < box.bottom; y++) {
    if (surface->format == SURFACE_MASK || box_width(box) >= LANES) {
      fill_run(&painter, false, box.left, box.right, y, (Pixels)value);
      continue;
    }
    uint32_t *first = pixel_at(&painter, box.left, y);
    store(first, (Pixels)choose(first_lanes(box_width(box)), value, (Ints)load(first)));
  }
}

/* How much of each pixel from `x` on lies between `from` and `to`. */
INLINE Floats shares_between(int x, float from, float to) {
  Floats starts = counting_from(x);
  return most(least(starts + ONE, floats(to)) - most(starts, floats(from)), floats(0));
}

INLINE void row_shares(float shares[BAND_HEIGHT], Box box, FloatRect rect) {
  int i = 0;
  do store(shares + i, (Pixels)shares_between(box.top + i, rect.top, rect.bottom));
  while ((i += LANES) < box_height(box));
}

INLINE void draw_rect(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  float heights[BAND_HEIGHT];
  row_shares(heights, box, command->rect);

  int last_x = box.left + (box_width(box) - 1) / LANES * LANES;
  Floats first = shares_between(box.left, command->rect.left, command->rect.right);
  Floats last = shares_between(last_x, command->rect.left, command->rect.right);
  for (int y = box.top; y < box.bottom; y++) {
    Floats height = floats(heights[y - box.top]);
    paint(&painter, plain, box.left, y, to_coverage(first * height));
    if (last_x == box.left) continue;
    if (last_x > box.left + LANES)
      paint_run(&painter, plain, box.left + LANES, last_x, y, to_coverage(height));
    paint(&painter, plain, last_x, y, to_coverage(last * height));
  }
}

/* A tiled background: each column of vectors finds its place in the tile once. */
INLINE bool is_tiled_rect(const Command *command, const Surface *surface) {
  return command->shape == SHAPE_RECT && command->paint && command->paint->is_moved_pattern &&
         blends_plainly(command, surface);
}

static void draw_tiled_rect(const Command *command, Surface *surface, int band) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  const Surface tile = *command->paint->placed.pattern.surface;
  bool smooth = command->paint->placed.pattern.smooth;
  float heights[BAND_HEIGHT];
  row_shares(heights, box, command->rect);
  for (int x = box.left; x < box.right; x += LANES) {
    Floats widths = shares_between(x, command->rect.left, command->rect.right);
    TilePlace at = tile_place(command->paint, x - box.left, box.top - command->box.top);
    bool is_whole = command->alpha == 255 && all_lanes(widths == 1);
    for (int y = box.top; y < box.bottom; y++) {
      Channels source = tile_colors(&tile, at, smooth);
      Floats shares = widths * heights[y - box.top];
      if (is_whole && heights[y - box.top] == 1) paint_whole_source(&painter, x, y, source);
      else
        paint_source(&painter, true, x, y, source,
                     scale_halves(both_low(to_coverage(shares)), painter.alpha));
      if (++at.row == tile.height) at.row = 0;
    }
  }
}

/* A shaded background: each tile is painted while it is still in the nearest cache. */
static void draw_shaded_rect(const Command *command, Surface *surface, int band, Shading *shading) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  float heights[BAND_HEIGHT];
  row_shares(heights, box, command->rect);
  for (int top = box.top; top < box.bottom; top += SHADER_TILE_HEIGHT) {
    for (int x = box.left; x < box.right; x += LANES) {
      Floats widths = shares_between(x, command->rect.left, command->rect.right);
      bool is_whole = command->alpha == 255 && all_lanes(widths == 1);
      const uint32_t *from = shaded_pixels(shading, x - box.left, top - command->box.top);
      for (int y = top; y < min_int(top + SHADER_TILE_HEIGHT, box.bottom); y++) {
        Pixels source = load(from + (y - top) * shading->tile.stride);
        Floats shares = widths * heights[y - box.top];
        if (is_whole && heights[y - box.top] == 1 && all_lanes((Ints)(source >> 24) == 255))
          store(pixel_at(&painter, x, y), source);
        else
          paint_source(&painter, true, x, y, split(source),
                       scale_halves(both_low(to_coverage(shares)), painter.alpha));
      }
    }
  }
}

INLINE void draw_frame(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  FloatRect outer = command->rect, hole = command->hole;
  float heights[BAND_HEIGHT], hole_heights[BAND_HEIGHT];
  row_shares(heights, box, outer);
  row_shares(hole_heights, box, hole);
  for (int x = box.left; x < box.right; x += LANES) {
    Floats widths = shares_between(x, outer.left, outer.right),
           hole_widths = shares_between(x, hole.left, hole.right);
    float hollow = all_lanes(hole_widths == 1) ? 1 : 2; /* a row whose hole is this high is empty */
    for (int i = 0; i < box_height(box); i++)
      if (hole_heights[i] < hollow)
        paint(&painter, plain, x, box.top + i,
              to_coverage(widths * heights[i] - hole_widths * hole_heights[i]));
  }
}

/* Coverage comes from the signed distance to each circle. The centre is moved by half a pixel, so
 * that whole coordinates measure from pixel centres, and the radii include the half-pixel fade. */
typedef struct {
  float x, y, outer, inner;
  bool has_hole;
} Ring;

/* Takes the squares of the distances across and down. `full` is 255 in the box, and 0 outside. */
INLINE Ints ring_coverage(Ring ring, Floats across, float down, Floats full) {
  Floats distance = square_root(across + down), share = saturated(ring.outer - distance);
  if (ring.has_hole) share -= saturated(ring.inner - distance);
  return rounded(share * full);
}

INLINE Floats squared_offsets(int first, float centre) {
  Floats offsets = counting_from(first) - centre;
  return offsets * offsets;
}

INLINE Floats full_inside(Box box, int x) {
  return (Floats)((Ints)FULL_BYTE & first_lanes(box.right - x));
}

/* For each row of the box, the columns from `firsts` to `ends` that lie within a radius. */
typedef struct {
  int32_t firsts[BAND_HEIGHT], ends[BAND_HEIGHT];
} Chords;

INLINE void find_chords(Chords *chords, Ring ring, float radius, Box box, const float *downs) {
  float left = (float)box.left, right = (float)box.right;
  for (int i = 0; i < box_height(box); i += LANES) {
    Floats half = square_root(most(radius * radius - (Floats)load(downs + i), floats(0)));
    store(chords->firsts + i, (Pixels)truncated_small(clamped(ring.x + 1 - half, left, right)));
    store(chords->ends + i, (Pixels)truncated_small(clamped(ring.x + 1 + half, left, right)));
  }
}

/* These two paint a row from `x` to about `end`, and return where they stopped. */
INLINE int paint_rim(const Painter *painter, bool plain, Ring ring, int x, int end, int y,
                     float down) {
  for (; x < end; x += LANES)
    paint(painter, plain, x, y,
          ring_coverage(ring, squared_offsets(x, ring.x), down, full_inside(painter->box, x)));
  return x;
}

INLINE int paint_solid(const Painter *painter, bool plain, int x, int end, int y) {
  end = x + max_int(end - x, 0) / LANES * LANES;
  paint_run(painter, plain, x, end, y, ints(255));
  return end;
}

/* Only near its circles does a row need the formula. Elsewhere it is solid or clear. */
INLINE void draw_large_ring(const Painter *painter, bool plain, Ring ring, const float *downs) {
  Box box = painter->box;
  bool is_thick = ring.outer - ring.inner > 2 * LANES;
  Chords all, solid, near_hole, hole;
  find_chords(&all, ring, ring.outer + 0.1F, box, downs);
  find_chords(&solid, ring, ring.outer - 1.1F, box, downs);
  if (ring.has_hole) {
    find_chords(&near_hole, ring, ring.inner + 0.1F, box, downs);
    find_chords(&hole, ring, ring.inner - 1.1F, box, downs);
  }
  for (int i = 0; i < box_height(box); i++) {
    int x = all.firsts[i], y = box.top + i;
    if (ring.has_hole) {
      if (is_thick) {
        x = paint_rim(painter, plain, ring, x, solid.firsts[i], y, downs[i]);
        x = paint_solid(painter, plain, x, near_hole.firsts[i], y);
      }
      x = paint_rim(painter, plain, ring, x, hole.firsts[i], y, downs[i]);
      x = max_int(x, hole.ends[i]);
    }
    if (!ring.has_hole || is_thick) {
      int start = ring.has_hole ? near_hole.ends[i] : solid.firsts[i];
      x = paint_rim(painter, plain, ring, x, start, y, downs[i]);
      x = paint_solid(painter, plain, x, solid.ends[i], y);
    }
    paint_rim(painter, plain, ring, x, all.ends[i], y, downs[i]);
  }
}

/* Apart, the two loops each have a short chain of steps, and many turns run at once. */
INLINE void draw_small_ring(const Painter *painter, bool plain, Ring ring, const float *downs) {
  Box box = painter->box;
  for (int x = box.left; x < box.right; x += LANES) {
    Floats across = squared_offsets(x, ring.x), full = full_inside(box, x);
    Ints coverages[BAND_HEIGHT];
    for (int i = 0; i < box_height(box); i++)
      coverages[i] = ring_coverage(ring, across, downs[i], full);
    for (int i = 0; i < box_height(box); i++) paint(painter, plain, x, box.top + i, coverages[i]);
  }
}

INLINE void draw_ring(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  Ring ring = {command->ring.x - 0.5F, command->ring.y - 0.5F, command->ring.outer + 0.5F,
               command->ring.inner + 0.5F, command->ring.inner > 0};
  float downs[BAND_HEIGHT];
  for (int i = 0; i < box_height(box); i += LANES)
    store(downs + i, (Pixels)squared_offsets(box.top + i, ring.y));
  Ring disc = {ring.x, ring.y, ring.outer};
  if (ring.outer > 2 * LANES) {
    if (plain && !ring.has_hole) draw_large_ring(&painter, true, disc, downs);
    else draw_large_ring(&painter, plain, ring, downs);
  } else if (plain && !ring.has_hole) draw_small_ring(&painter, true, disc, downs);
  else draw_small_ring(&painter, plain, ring, downs);
}

INLINE void draw_masks(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  for (int i = 0; i < command->masks.count; i++) {
    MaskPart part = command->masks.parts[i];
    int top = max_int(part.top, painter.box.top), bottom = min_int(part.bottom, painter.box.bottom);
    if (top >= bottom) continue;
    for (int x = part.left; x < part.right; x += LANES) {
      Ints inside = first_lanes(part.right - x);
      const uint8_t *bytes =
          part.bytes + (ptrdiff_t)(top - part.top) * part.stride + (x - part.left);
      for (int y = top; y < bottom; y++, bytes += part.stride)
        paint(&painter, plain, x, y, load_bytes(bytes) & inside);
    }
  }
}
