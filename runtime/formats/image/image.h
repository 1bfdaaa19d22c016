/* Pixels in memory, and image files to and from them. */
#pragma once
#include "base/bytes.h"
#include "base/problem.h"

#define CUT_SHORT "the file is cut short"

enum { IMAGE_MAX_SIDE = 32767, IMAGE_MAX_AREA = 16384 * 16384 };

/* R, G, B, A bytes, not premultiplied, with no padding. The owner frees `rgba`. */
typedef struct {
  uint8_t *rgba;
  int width, height;
} RgbaImage;

static inline size_t image_size(RgbaImage image) { return (size_t)image.width * image.height * 4; }

static inline uint8_t *image_pixel(RgbaImage image, size_t x, size_t y) {
  return image.rgba + 4 * (y * image.width + x);
}

static inline bool image_size_is_allowed(double width, double height) {
  return width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_AREA;
}

bool image_check_size(double width, double height, Problem *problem);

/* Checks the size first. The pixels are not set. */
bool image_allocate(RgbaImage *image, double width, double height, Problem *problem);

/* Undoes the turn or flip that an EXIF or TIFF orientation from 2 to 8 describes. */
bool image_turn_upright(RgbaImage *image, int orientation, Problem *problem);

/* True for XML that mentions SVG. It takes a canvas to draw one, so image_decode refuses it. */
bool image_is_svg(Bytes file);

/* Such as "PNG", or NULL. The bytes decide; `name` only tells TGA, which has no signature. */
const char *image_format(Bytes file, const char *name);

bool image_decode(Bytes file, const char *name, RgbaImage *image, Problem *problem);

enum { AS_PNG = 0 };

/* `jpeg_quality` is from 1 to 100, or AS_PNG. A JPEG ignores alpha. The caller frees `file`. */
bool image_encode(RgbaImage image, int jpeg_quality, Bytes *file, Problem *problem);
