/* Changes to each pixel by itself: colour matrices, and to and from straight R, G, B, A bytes. */
#pragma once
#include "raster/kernels.h"
#include "raster/kernels/channels.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the kernels assume little-endian pixels");

static void recolor(Surface *surface, const ColorMatrix *matrix) {
  ColorMatrix m = *matrix;
  for (int y = 0; y < surface->height; y++) {
    for (int x = 0; x < surface->width; x += LANES) {
      uint32_t *at = surface_pixels(surface, y) + x;
      Colors before = unpremultiply(to_colors(load(at))), after;
      after.alpha = before.alpha * m.opacity;
      for (int i = 0; i < 3; i++) {
        Floats value = before.rgb[0] * m.rows[i][0] + before.rgb[1] * m.rows[i][1] +
                       before.rgb[2] * m.rows[i][2] + m.rows[i][3];
        after.rgb[i] = clamped(value, 0, 1) * after.alpha;
      }
      store(at, from_colors(after));
    }
  }
}

INLINE Pixels swap_red_and_blue(Pixels pixels) {
  return (pixels & 0xff00ff00) | (pixels >> 16 & 0xff) | (pixels & 0xff) << 16;
}

INLINE Pixels convert(Pixels pixels, bool to_straight) {
  if (!all_lanes(pixels >= COLOR_BLACK)) {
    pixels = to_straight ? from_colors(unpremultiply(to_colors(pixels)))
                         : join(premultiply(split(pixels)));
  }
  return swap_red_and_blue(pixels);
}

/* The bytes have no padding, so the last vector goes through a copy. */
INLINE void convert_row(uint8_t *to, const uint8_t *from, int count, bool to_straight) {
  size_t size = (size_t)count * 4, done = 0;
  for (; done + sizeof(Pixels) <= size; done += sizeof(Pixels))
    store(to + done, convert(load(from + done), to_straight));
  if (done == size) return;
  Pixels last = {0};
  memcpy(&last, from + done, size - done);
  last = convert(last, to_straight);
  memcpy(to + done, &last, size - done);
}

static void from_rgba(uint32_t *pixels, const uint8_t *rgba, int count) {
  convert_row((uint8_t *)pixels, rgba, count, false);
}

static void to_rgba(uint8_t *rgba, const uint32_t *pixels, int count) {
  convert_row(rgba, (const uint8_t *)pixels, count, true);
}
