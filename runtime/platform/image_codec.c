#include "platform/image_codec.h"

#include <SDL_image.h>

bool image_allocate(RgbaImage *image, double width, double height, Problem *problem) {
  if (width < 1 || height < 1) return problem_set(problem, "it has no pixels");
  if (!image_size_is_allowed(width, height)) {
    return problem_set(problem, "%.0f x %.0f is too large (at most %d a side and %d pixels)", width,
                       height, IMAGE_MAX_SIDE, IMAGE_MAX_AREA);
  }
  *image = (RgbaImage){malloc((size_t)(width * height) * 4), (int)width, (int)height};
  return image->rgba || problem_set(problem, OUT_OF_MEMORY);
}

static bool decode_with_sdl(Bytes file, const char *name, RgbaImage *image, Problem *problem) {
  const char *extension = strrchr(name, '.');
  SDL_Surface *loaded = IMG_LoadTyped_RW(SDL_RWFromConstMem(file.data, (int)file.size), SDL_TRUE,
                                         extension ? extension + 1 : NULL);
  SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  SDL_FreeSurface(loaded);
  if (!rgba) return problem_set(problem, "%s", SDL_GetError());
  bool allocated = image_allocate(image, rgba->w, rgba->h, problem);
  if (allocated) {
    SDL_ConvertPixels(rgba->w, rgba->h, SDL_PIXELFORMAT_RGBA32, rgba->pixels, rgba->pitch,
                      SDL_PIXELFORMAT_RGBA32, image->rgba, 4 * rgba->w);
  }
  SDL_FreeSurface(rgba);
  return allocated;
}

static bool starts_with(Bytes file, const char *signature) {
  return file.size >= strlen(signature) && memcmp(file.data, signature, strlen(signature)) == 0;
}

bool image_decode(Bytes file, const char *name, RgbaImage *image, Problem *problem) {
  *image = (RgbaImage){0};
  if (file.size == 0) return problem_set(problem, "the file is empty");
  if (file.size > SDL_MAX_SINT32) return problem_set(problem, "the file is over 2 GB");
  /* SDL_image misreads some valid PNG and JPEG files without saying so. */
  bool decoded = starts_with(file, "\x89PNG")        ? png_decode(file, image, problem)
                 : starts_with(file, "\xff\xd8\xff") ? jpeg_decode(file, image, problem)
                                                     : decode_with_sdl(file, name, image, problem);
  if (!decoded) free(image->rgba);
  return decoded;
}
