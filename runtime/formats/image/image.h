/* Image files to and from pixels, through libpng, TurboJPEG, giflib, libwebp, libtiff and
 * SDL_image. */
#pragma once
#include "files/files.h"

enum { IMAGE_MAX_SIDE = 32767, IMAGE_MAX_AREA = 16384 * 16384 };

/* Straight R, G, B, A bytes with no padding. The owner frees `rgba`. */
typedef struct {
  uint8_t *rgba;
  int width, height;
} RgbaImage;

static inline bool image_size_is_allowed(double width, double height) {
  return width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_AREA;
}

/* The bytes decide the format. `name` only tells TGA, which has no signature. */
bool image_decode(Bytes file, const char *name, RgbaImage *image, Problem *problem);

bool image_encode_png(RgbaImage image, Bytes *file, Problem *problem);

/* Ignores alpha. `quality` is from 1 to 100. */
bool image_encode_jpeg(RgbaImage image, int quality, Bytes *file, Problem *problem);

#define CUT_SHORT "the file is cut short"

/* For the decoders, which check the size against the limits before they take any memory. */
bool image_check_size(double width, double height, Problem *problem);
bool image_allocate(RgbaImage *image, double width, double height, Problem *problem);
bool png_decode(Bytes file, RgbaImage *image, Problem *problem);
bool jpeg_decode(Bytes file, RgbaImage *image, Problem *problem);
bool gif_decode(Bytes file, RgbaImage *image, Problem *problem);
bool webp_decode(Bytes file, RgbaImage *image, Problem *problem);
bool bmp_decode(Bytes file, RgbaImage *image, Problem *problem);
bool tga_decode(Bytes file, RgbaImage *image, Problem *problem);
bool tiff_decode(Bytes file, RgbaImage *image, Problem *problem);
bool qoi_decode(Bytes file, RgbaImage *image, Problem *problem);
bool svg_decode(Bytes file, RgbaImage *image, Problem *problem); /* refuses what is no image */
