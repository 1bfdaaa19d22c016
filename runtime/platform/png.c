#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "platform/image_codec.h"

static void fail(png_structp png, png_const_charp message) {
  problem_set(png_get_error_ptr(png), "%s", message);
  png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
  Bytes *rest = png_get_io_ptr(png);
  if (size > rest->size) png_error(png, "the file is cut short");
  memcpy(to, rest->data, size);
  rest->data += size;
  rest->size -= size;
}

static bool read_image(png_structp png, png_infop info, RgbaImage *image, Problem *problem) {
  if (setjmp(png_jmpbuf(png))) return false;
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
    for (size_t y = 0; y < (size_t)image->height; y++)
      png_read_row(png, image->rgba + y * image->width * 4, NULL);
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

bool image_encode_png(RgbaImage image, Bytes *file, Problem *problem) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = (png_uint_32)image.width,
                   .height = (png_uint_32)image.height,
                   .format = PNG_FORMAT_RGBA};
  file->size = PNG_IMAGE_PNG_SIZE_MAX(png);
  file->data = malloc(file->size);
  if (!file->data) return problem_set(problem, OUT_OF_MEMORY);
  if (png_image_write_to_memory(&png, file->data, &file->size, false, image.rgba, 0, NULL))
    return true;
  free(file->data);
  return problem_set(problem, "%s", png.message);
}
