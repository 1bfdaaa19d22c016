#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "formats/image/codecs.h"

static void fail(png_structp png, png_const_charp message) {
  problem_set(png_get_error_ptr(png), "%s", message);
  png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
  if (!bytes_take(png_get_io_ptr(png), to, size)) png_error(png, CUT_SHORT);
}

static bool read_image(png_structp png, png_infop info, RgbaImage *image, Problem *problem) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have a clearer message */
#ifdef PNG_IGNORE_ADLER32 /* only saves time: each chunk has a CRC as well */
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  /* Text would be inflated for nothing. */
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0tEXt", 3);
  png_read_info(png, info);
  if (!image_allocate(image, png_get_image_width(png, info), png_get_image_height(png, info),
                      problem))
    return false;
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
  png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < image->height; y++) png_read_row(png, image_pixel(*image, 0, y), NULL);
  return true;
}

bool png_decode(Bytes file, RgbaImage *image, Problem *problem) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, fail, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, read_bytes);
  bool decoded = info ? read_image(png, info, image, problem) : problem_set(problem, OUT_OF_MEMORY);
  png_destroy_read_struct(&png, &info, NULL);
  return decoded;
}

typedef ARRAY(uint8_t) Output;

static void write_bytes(png_structp png, png_bytep from, size_t size) {
  Output *output = png_get_io_ptr(png);
  if (!ARRAY_RESERVE(output, (int)size)) png_error(png, OUT_OF_MEMORY);
  memcpy(output->items + output->count, from, size);
  output->count += (int)size;
}

static bool is_opaque(RgbaImage image) {
  for (size_t i = 3; i < image_size(image); i += 4)
    if (image.rgba[i] != 255) return false;
  return true;
}

static bool write_image(png_structp png, png_infop info, RgbaImage image) {
  if (setjmp(png_jmpbuf(png))) return false;
  bool has_alpha = !is_opaque(image);
  png_set_IHDR(png, info, image.width, image.height, 8,
               has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  /* Trying every filter on every row and searching hard for matches cost several times as much.
   * This filter is also the quickest to undo. */
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level(png, 3);
  png_write_info(png, info);
  if (!has_alpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < image.height; y++) png_write_row(png, image_pixel(image, 0, y));
  png_write_end(png, NULL);
  return true;
}

bool png_encode(RgbaImage image, Bytes *file, Problem *problem) {
  Output output = {0};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, problem, fail, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &output, write_bytes, NULL);
  bool encoded = info ? write_image(png, info, image) : problem_set(problem, OUT_OF_MEMORY);
  png_destroy_write_struct(&png, &info);
  if (encoded) *file = bytes_of(output.items, output.count);
  else ARRAY_FREE(&output);
  return encoded;
}
