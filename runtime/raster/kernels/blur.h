/* A Gaussian blur as three passes of a box, whose cost does not grow with the radius. Outside the
 * surface all is clear. Blurring runs down columns of bytes; for rows, the bytes are transposed. */
#pragma once
#include <stdlib.h>

#include "raster/kernels.h"
#include "raster/kernels/channels.h"

enum { TRANSPOSE_SIDE = 16 };

typedef uint8_t Sixteen __attribute__((vector_size(TRANSPOSE_SIDE)));

/* Four rounds of interleaving the upper rows with the lower ones transpose a square. */
INLINE void transpose_square(Sixteen *rows) {
#pragma GCC unroll 4
  for (int round = 0; round < 4; round++) {
    Sixteen mixed[TRANSPOSE_SIDE];
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < 8; i++) {
      Sixteen a = rows[i], b = rows[i + 8];
      mixed[2 * i] =
          __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      mixed[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29,
                                                 14, 30, 15, 31);
    }
    memcpy(rows, mixed, sizeof mixed);
  }
}

typedef struct {
  BlurBox box;
  Floats *one, *other; /* a column each, with radius + 1 zeros at either end */
} BlurColumns;

INLINE void box_pass(Floats *restrict out, const Floats *restrict in, int count, BlurBox box) {
  float whole = 1 / ((float)(2 * box.radius + 1) + 2 * box.edge), edge = box.edge * whole;
  Floats sum = floats(0);
  for (int i = 0; i < min_int(box.radius, count); i++) sum += in[i];
  for (int i = 0; i < count; i++) {
    Floats before = in[i - box.radius - 1];
    sum += in[i + box.radius] - before;
    out[i] = sum * whole + (before + in[i + box.radius + 1]) * edge;
  }
}

/* Blurs LANES columns of `count` bytes, each `stride` from the last. */
static void blur_columns(const BlurColumns *columns, uint8_t *bytes, ptrdiff_t stride, int count) {
  Floats *one = columns->one, *other = columns->other;
  for (int i = 0; i < count; i++) one[i] = to_floats(load_bytes(bytes + i * stride));
  box_pass(other, one, count, columns->box);
  box_pass(one, other, count, columns->box);
  box_pass(other, one, count, columns->box);
  for (int i = 0; i < count; i++)
    store_bytes(bytes + i * stride, truncated_small(clamped(other[i] + 0.5F, 0, 255)));
}

/* Blurs up to 16 rows from `top` on. `transposed` has a row for each of their bytes. */
static void blur_rows(const BlurColumns *columns, Surface *surface, int top, Sixteen *transposed) {
  int rows = min_int(TRANSPOSE_SIDE, surface->height - top), size = (int)surface->format;
  for (int x = 0; x < surface->width * size; x += TRANSPOSE_SIDE) {
    Sixteen square[TRANSPOSE_SIDE];
    for (int i = 0; i < TRANSPOSE_SIDE; i++)
      memcpy(&square[i], surface_row(surface, top + min_int(i, rows - 1)) + x, sizeof(Sixteen));
    transpose_square(square);
    memcpy(transposed + x, square, sizeof square);
  }
  for (int channel = 0; channel < size; channel++)
    for (int row = 0; row < rows; row += LANES)
      blur_columns(columns, (uint8_t *)(transposed + channel) + row,
                   size * (ptrdiff_t)sizeof(Sixteen), surface->width);
  for (int x = 0; x < surface->width * size; x += TRANSPOSE_SIDE) {
    Sixteen square[TRANSPOSE_SIDE];
    memcpy(square, transposed + x, sizeof square);
    transpose_square(square);
    for (int i = 0; i < rows; i++)
      memcpy(surface_row(surface, top + i) + x, &square[i], sizeof(Sixteen));
  }
}

/* Rounding may leave a colour above its alpha, which no other kernel allows for. */
static void keep_premultiplied(Surface *surface) {
  for (int y = 0; y < surface->height; y++) {
    for (int x = 0; x < surface->width; x += LANES) {
      uint32_t *at = surface_pixels(surface, y) + x;
      Pixels pixels = load(at), alpha = pixels >> 24, result = alpha << 24;
      for (int shift = 0; shift < 24; shift += 8)
        result |= (Pixels)least_ints((Ints)(pixels >> shift & 0xff), (Ints)alpha) << shift;
      store(at, result);
    }
  }
}

static void clear_margins(const BlurColumns *columns, int count) {
  size_t margin = (size_t)columns->box.radius + 1;
  Floats *both[] = {columns->one, columns->other};
  for (int i = 0; i < 2; i++) {
    memset(both[i] - margin, 0, margin * sizeof(Floats));
    memset(both[i] + count, 0, margin * sizeof(Floats));
  }
}

static bool blur(Surface *surface, BlurBox box) {
  size_t margin = (size_t)box.radius + 1;
  size_t length = max_int(surface->width, surface->height) + 2 * margin;
  size_t transposed_size = (size_t)surface->stride * sizeof(Sixteen);
  /* Aligned by hand, since Windows has no aligned_alloc. */
  uint8_t *block = malloc((2 * length + 1) * sizeof(Floats) + transposed_size);
  if (!block) return false;
  Floats *memory = (Floats *)(block + -(uintptr_t)block % sizeof(Floats));
  BlurColumns columns = {box, memory + margin, memory + length + margin};

  clear_margins(&columns, surface->width);
  for (int y = 0; y < surface->height; y += TRANSPOSE_SIDE)
    blur_rows(&columns, surface, y, (Sixteen *)(memory + 2 * length));
  clear_margins(&columns, surface->height);
  for (int x = 0; x < surface->width * (int)surface->format; x += LANES)
    blur_columns(&columns, surface->bytes + x, surface->stride, surface->height);
  if (surface->format == SURFACE_COLOR) keep_premultiplied(surface);
  free(block);
  return true;
}

/* Half a vector of bytes, each the mean of a square of four pixels. */
INLINE void halve_vector(uint8_t *to, const uint8_t *upper, const uint8_t *lower, bool is_color) {
  typedef uint8_t HalfBytes __attribute__((vector_size(2 * LANES)));
  typedef uint32_t HalfPixels __attribute__((vector_size(2 * LANES)));
  Channels a = split(load(upper)), b = split(load(lower));
  Halves even = a.red_blue + b.red_blue, odd = a.alpha_green + b.alpha_green;
  if (!is_color) {
    HalfBytes bytes = __builtin_convertvector((even + odd + 2) >> 2, HalfBytes);
    memcpy(to, &bytes, sizeof bytes);
    return;
  }
  even = (even + (Halves)((PixelPairs)even >> 32) + 2) >> 2;
  odd = (odd + (Halves)((PixelPairs)odd >> 32) + 2) >> 2;
  HalfPixels pixels = __builtin_convertvector((PixelPairs)join((Channels){even, odd}), HalfPixels);
  memcpy(to, &pixels, sizeof pixels);
}

static void halve(Surface *half, const Surface *whole) {
  ptrdiff_t size = (ptrdiff_t)half->width * half->format;
  bool is_color = half->format == SURFACE_COLOR;
  for (int y = 0; y < half->height; y++) {
    const uint8_t *upper = surface_row(whole, 2 * y), *lower = upper + whole->stride;
    uint8_t *row = surface_row(half, y); /* overrunning it spoils only what is written next */
    for (ptrdiff_t x = 0; x < size; x += (ptrdiff_t)2 * LANES)
      halve_vector(row + x, upper + 2 * x, lower + 2 * x, is_color);
  }
}
