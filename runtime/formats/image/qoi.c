#include <SDL_image.h>

#include "formats/image/codecs.h"

enum { HEADER = 14, END_MARKER = 8 };

/* SDL_image checks neither the size nor that the file is whole. */
bool qoi_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < HEADER + END_MARKER ||
      memcmp(file.data + file.size - END_MARKER, "\0\0\0\0\0\0\0\1", END_MARKER) != 0)
    return problem_set(problem, CUT_SHORT);
  if (!image_allocate(image, bytes_number(file, 4, 4, true), bytes_number(file, 8, 4, true),
                      problem))
    return false;
  SDL_Surface *loaded =
      IMG_LoadTyped_RW(SDL_RWFromConstMem(file.data, (int)file.size), SDL_TRUE, "QOI");
  bool decoded = loaded && SDL_ConvertPixels(image->width, image->height, loaded->format->format,
                                             loaded->pixels, loaded->pitch, SDL_PIXELFORMAT_RGBA32,
                                             image->rgba, 4 * image->width) == 0;
  SDL_FreeSurface(loaded);
  return decoded || problem_set(problem, "%s", SDL_GetError());
}
