#include "formats/image/image.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/array.h"
#include "base/strings.h"

enum { HUGE_PAGE = 2 << 20 };

bool image_check_size(double width, double height, Problem *problem) {
  if (width < 1 || height < 1) return problem_set(problem, "it has no pixels");
  return image_size_is_allowed(width, height) ||
         problem_set(problem, "%.0f x %.0f is too large (at most %d a side and %d pixels)", width,
                     height, IMAGE_MAX_SIDE, IMAGE_MAX_AREA);
}

bool image_allocate(RgbaImage *image, double width, double height, Problem *problem) {
  if (!image_check_size(width, height, problem)) return false;
  size_t size = (size_t)(width * height) * 4;
  *image = (RgbaImage){malloc(size), (int)width, (int)height};
  if (!image->rgba) return problem_set(problem, OUT_OF_MEMORY);
  /* Touching a large sheet's memory a small page at a time takes about as long as decoding it. */
  size_t skipped = -(uintptr_t)image->rgba % HUGE_PAGE;
  if (size > skipped + HUGE_PAGE) madvise(image->rgba + skipped, size - skipped, MADV_HUGEPAGE);
  return true;
}

typedef bool Decoder(Bytes file, RgbaImage *image, Problem *problem);

/* SDL_image knows all of these, but misreads some valid files and accepts some damaged ones. */
static Decoder *decoder_for(Bytes file, const char *name) {
  static const struct {
    size_t offset;
    const char *signature;
    Decoder *decode;
  } formats[] = {
      {0, "\x89PNG", png_decode}, {0, "\xff\xd8\xff", jpeg_decode},
      {0, "GIF8", gif_decode},    {8, "WEBP", webp_decode},
      {0, "BM", bmp_decode},      {0, "qoif", qoi_decode},
      {0, "II*", tiff_decode},    {0, "II+", tiff_decode},
      {0, "MM", tiff_decode},
  };
  for (int i = 0; i < COUNT_OF(formats); i++)
    if (bytes_have(file, formats[i].offset, formats[i].signature)) return formats[i].decode;
  const char *extension = strrchr(name, '.');
  return extension && string_equals_ignoring_case(extension, ".tga") ? tga_decode : svg_decode;
}

bool image_decode(Bytes file, const char *name, RgbaImage *image, Problem *problem) {
  *image = (RgbaImage){0};
  if (file.size == 0) return problem_set(problem, "the file is empty");
  if (file.size > FILE_MAX_SIZE) return problem_set(problem, "the file is over 2 GB");
  if (decoder_for(file, name)(file, image, problem)) return true;
  free(image->rgba);
  return false;
}
