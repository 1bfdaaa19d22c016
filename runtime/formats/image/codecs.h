/* One decoder for each format, and what they share. On failure the caller frees the pixels. */
#pragma once
#include "formats/image/image.h"

typedef bool ImageDecoder(Bytes file, RgbaImage *image, Problem *problem);
ImageDecoder bmp_decode, gif_decode, jpeg_decode, png_decode, qoi_decode, tga_decode, tiff_decode,
    webp_decode;

bool png_encode(RgbaImage image, Bytes *file, Problem *problem);
bool jpeg_encode(RgbaImage image, int quality, Bytes *file, Problem *problem);

static inline uint32_t little_endian(Bytes file, size_t offset, int size) {
  return bytes_number(file, offset, size, false);
}
