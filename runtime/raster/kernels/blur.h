/* A Gaussian blur as three passes of a box, whose cost does not grow with the radius. Outside the
 * surface all is clear. Blurring runs down columns of bytes; for rows, the bytes are transposed. */
#pragma once
#include <stdlib.h>

#include "raster/kernels.h"
#include "raster/kernels/simd.h"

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

INLINE void store_rounded(uint8_t *bytes, Floats values) {
  store_bytes(bytes, truncated(clamped(values + 0.5F, 0, 255)));
}

static int sample_count(BlurBox box, int pixels) { return (pixels + box.step - 1) / box.step; }

/* Blurs LANES columns of `count` bytes, each `stride` from the last. */
static void blur_columns(const BlurColumns *columns, uint8_t *bytes, ptrdiff_t stride, int count) {
  Floats *one = columns->one, *other = columns->other;
  BlurBox box = columns->box;
  int step = box.step, samples = sample_count(box, count);
  for (int i = 0; step == 1 && i < count; i++) one[i] = to_floats(load_bytes(bytes + i * stride));
  for (int i = 0; step > 1 && i < samples; i++) {
    Ints sum = {0};
    for (int k = i * step, end = min_int(k + step, count); k < end; k++)
      sum += load_bytes(bytes + k * stride);
    one[i] = to_floats(sum) * (1 / (float)step);
  }
  box_pass(other, one, samples, box);
  box_pass(one, other, samples, box);
  box_pass(other, one, samples, box);
  for (int i = 0; step == 1 && i < count; i++) store_rounded(bytes + i * stride, other[i]);
  for (int i = -1; step > 1 && i < samples;
       i++) { /* straight lines from each sample's middle to the next */
    int first = i * step + step / 2;
    Floats slope = (other[i + 1] - other[i]) * (1 / (float)step);
    Floats value = other[i] + slope * ((float)(max_int(first, 0) - first) + 0.5F);
    for (int k = max_int(first, 0), end = min_int(first + step, count); k < end;
         k++, value += slope)
      store_rounded(bytes + k * stride, value);
  }
}

/* Blurs up to 16 rows from `top` on. `turned` has a row for each of their bytes. */
static void blur_rows(const BlurColumns *columns, Surface *surface, int top, Sixteen *turned) {
  int rows = min_int(TRANSPOSE_SIDE, surface->height - top), size = (int)surface->format;
  for (int x = 0; x < surface->width * size; x += TRANSPOSE_SIDE) {
    Sixteen square[TRANSPOSE_SIDE];
    for (int i = 0; i < TRANSPOSE_SIDE; i++)
      memcpy(&square[i], surface_row(surface, top + min_int(i, rows - 1)) + x, sizeof(Sixteen));
    transpose_square(square);
    memcpy(turned + x, square, sizeof square);
  }
  for (int channel = 0; channel < size; channel++)
    for (int row = 0; row < rows; row += LANES)
      blur_columns(columns, (uint8_t *)(turned + channel) + row, size * (ptrdiff_t)sizeof(Sixteen),
                   surface->width);
  for (int x = 0; x < surface->width * size; x += TRANSPOSE_SIDE) {
    Sixteen square[TRANSPOSE_SIDE];
    memcpy(square, turned + x, sizeof square);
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
    memset(both[i] + sample_count(columns->box, count), 0, margin * sizeof(Floats));
  }
}

static bool blur(Surface *surface, BlurBox box) {
  size_t margin = (size_t)box.radius + 1;
  size_t length = max_int(surface->width, surface->height) + 2 * margin;
  size_t turned_size = (size_t)surface->stride * sizeof(Sixteen);
  Floats *memory = aligned_alloc(sizeof(Floats), 2 * length * sizeof(Floats) + turned_size);
  if (!memory) return false;
  BlurColumns columns = {box, memory + margin, memory + length + margin};

  clear_margins(&columns, surface->width);
  for (int y = 0; y < surface->height; y += TRANSPOSE_SIDE)
    blur_rows(&columns, surface, y, (Sixteen *)(memory + 2 * length));
  clear_margins(&columns, surface->height);
  for (int x = 0; x < surface->width * (int)surface->format; x += LANES)
    blur_columns(&columns, surface->bytes + x, surface->stride, surface->height);
  if (surface->format == SURFACE_COLOR) keep_premultiplied(surface);
  free(memory);
  return true;
}
