/* Shapes whose coverage has a formula or is already known: rectangles, frames, rings and masks. */
#pragma once
#include "raster/kernels/painter.h"

static void fill_box(const Command *command, Surface *surface, int band) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  Ints value = ints(command->blend == BLEND_SOURCE_OVER ? (int32_t)command->color : 0);
  for (int y = box.top; y < box.bottom; y++) {
    if (surface->format == SURFACE_MASK) {
      memset(surface_row(surface, y) + box.left, value[0] ? 255 : 0, box_width(box));
      continue;
    }
    int x = box.left;
    for (; x + LANES <= box.right; x += LANES) store(pixel_at(&painter, x, y), (Pixels)value);
    if (x == box.right) continue;
    uint32_t *last = pixel_at(&painter, x, y);
    store(last, (Pixels)choose(first_lanes(box.right - x), value, (Ints)load(last)));
  }
}

/* How much of each pixel from `x` on lies between `from` and `to`. */
INLINE Floats shares_between(int x, float from, float to) {
  Floats starts = counting_from(x);
  return most(least(starts + 1, floats(to)) - most(starts, floats(from)), floats(0));
}

INLINE void row_shares(float shares[BAND_HEIGHT], Box box, FloatRect rect) {
  for (int i = 0; i < box_height(box); i += LANES)
    store(shares + i, (Pixels)shares_between(box.top + i, rect.top, rect.bottom));
}

INLINE void draw_rect(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  float heights[BAND_HEIGHT] = {0};
  row_shares(heights, box, command->rect);

  int last_x = box.left + (box_width(box) - 1) / LANES * LANES;
  Floats first = shares_between(box.left, command->rect.left, command->rect.right);
  Floats last = shares_between(last_x, command->rect.left, command->rect.right);
  for (int y = box.top; y < box.bottom; y++) {
    Floats height = floats(heights[y - box.top]);
    paint(&painter, plain, box.left, y, to_coverage(first * height));
    if (last_x == box.left) continue;
    Ints coverage = to_coverage(height);
    for (int x = box.left + LANES; x < last_x; x += LANES) paint(&painter, plain, x, y, coverage);
    paint(&painter, plain, last_x, y, to_coverage(last * height));
  }
}

/* A tiled background: each column of vectors finds its place in the tile once. */
INLINE bool is_tiled_rect(const Command *command, const Surface *surface) {
  return command->shape == SHAPE_RECT && command->shader && command->shader->is_moved_pattern &&
         blends_plainly(command, surface);
}

static void draw_tiled_rect(const Command *command, Surface *surface, int band) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  const Surface tile = *command->shader->shader.pattern.surface;
  bool smooth = command->shader->shader.pattern.smooth;
  float heights[BAND_HEIGHT] = {0};
  row_shares(heights, box, command->rect);
  for (int x = box.left; x < box.right; x += LANES) {
    Floats widths = shares_between(x, command->rect.left, command->rect.right);
    TilePlace at = tile_place(command->shader, x - box.left, box.top - command->box.top);
    for (int y = box.top; y < box.bottom; y++) {
      Halves weight =
          scale_halves(both_low(to_coverage(widths * heights[y - box.top])), painter.alpha);
      paint_source(&painter, true, x, y, tile_colors(&tile, at, smooth), weight);
      if (++at.row == tile.height) at.row = 0;
    }
  }
}

INLINE void draw_frame(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  FloatRect outer = command->rect, hole = command->hole;
  float heights[BAND_HEIGHT] = {0}, hole_heights[BAND_HEIGHT] = {0};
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

INLINE void draw_ring(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  float centre_x = command->ring.x - 0.5F, centre_y = command->ring.y - 0.5F;
  float outer = command->ring.outer + 0.5F, inner = command->ring.inner + 0.5F;
  bool has_hole = command->ring.inner > 0;
  /* In a small ring, testing for whole vectors costs more than it saves. */
  bool is_large = outer > 2 * LANES;
  float solid = has_hole ? 0 : (outer - 1.1F) * (outer - 1.1F);
  float hollow = has_hole ? (inner - 1.1F) * (inner - 1.1F) : -1;

  for (int x = box.left; x < box.right; x += LANES) {
    Ints inside = first_lanes(box.right - x);
    Floats across = counting_from(x) - centre_x;
    for (int y = box.top; y < box.bottom; y++) {
      float down = (float)y - centre_y;
      Floats squared = across * across + down * down;
      if (is_large && all_lanes((squared > outer * outer) | (squared < hollow))) continue;
      if (is_large && all_lanes(squared < solid)) {
        paint(&painter, plain, x, y, inside & 255);
        continue;
      }
      Floats distance = square_root(squared), share = clamped(outer - distance, 0, 1);
      if (has_hole) share -= clamped(inner - distance, 0, 1);
      paint(&painter, plain, x, y, to_coverage(share) & inside);
    }
  }
}

INLINE void draw_mask(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  PlacedMask mask = command->mask;
  ptrdiff_t stride = mask.surface->stride;
  for (int x = box.left; x < box.right; x += LANES) {
    Ints inside = first_lanes(box.right - x);
    const uint8_t *bytes = surface_row(mask.surface, box.top - mask.y) + (x - mask.x);
    for (int y = box.top; y < box.bottom; y++, bytes += stride)
      paint(&painter, plain, x, y, load_bytes(bytes) & inside);
  }
}
