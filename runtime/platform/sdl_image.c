/* BMP, TGA and the rarer formats. SDL_image neither checks a size nor always notices the end of the
 * file, so this does both for it. */
#include <SDL_image.h>

#include "platform/image_codec.h"

enum { BMP_HEADER = 26, OLD_BMP_INFO = 12, TGA_HEADER = 18, TGA_LONGEST_RUN = 128 };

/* Frees `loaded`. */
static bool take_surface(SDL_Surface *loaded, RgbaImage *image, Problem *problem) {
  if (!loaded) return problem_set(problem, "%s", SDL_GetError());
  bool is_taken = image_allocate(image, loaded->w, loaded->h, problem);
  SDL_Surface *rgba = is_taken ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  SDL_FreeSurface(loaded);
  if (!rgba) return is_taken && problem_set(problem, "%s", SDL_GetError());
  SDL_ConvertPixels(rgba->w, rgba->h, SDL_PIXELFORMAT_RGBA32, rgba->pixels, rgba->pitch,
                    SDL_PIXELFORMAT_RGBA32, image->rgba, 4 * rgba->w);
  SDL_FreeSurface(rgba);
  return true;
}

/* A stream over another, which comes first here so that the two share an address. */
typedef struct {
  SDL_RWops stream;
  SDL_RWops *memory;
  bool has_run_out;
} Watcher;

static size_t watch_read(SDL_RWops *stream, void *to, size_t size, size_t count) {
  Watcher *watcher = (Watcher *)stream;
  size_t got = SDL_RWread(watcher->memory, to, size, count);
  watcher->has_run_out |= size > 0 && got < count;
  return got;
}

static Sint64 watch_seek(SDL_RWops *stream, Sint64 offset, int whence) {
  return SDL_RWseek(((Watcher *)stream)->memory, offset, whence);
}

static Sint64 watch_size(SDL_RWops *stream) { return SDL_RWsize(((Watcher *)stream)->memory); }

static bool load_whole(SDL_Surface *load(SDL_RWops *), Bytes file, RgbaImage *image,
                       Problem *problem) {
  Watcher watcher = {{.size = watch_size, .seek = watch_seek, .read = watch_read},
                     SDL_RWFromConstMem(file.data, (int)file.size)};
  if (!watcher.memory) return problem_set(problem, OUT_OF_MEMORY);
  SDL_Surface *loaded = load(&watcher.stream);
  SDL_RWclose(watcher.memory);
  if (!watcher.has_run_out) return take_surface(loaded, image, problem);
  SDL_FreeSurface(loaded);
  return problem_set(problem, CUT_SHORT);
}

static uint32_t number_at(Bytes file, int offset, int size) {
  uint32_t number = 0;
  while (size-- > 0) number = number << 8 | file.data[offset + size];
  return number;
}

bool bmp_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < BMP_HEADER) return problem_set(problem, CUT_SHORT);
  int size = number_at(file, 14, 4) == OLD_BMP_INFO ? 2 : 4;
  double width = (int32_t)number_at(file, 18, size);
  double height = SDL_fabs((int32_t)number_at(file, 18 + size, size)); /* negative: top down */
  return image_check_size(width, height, problem) &&
         load_whole(IMG_LoadBMP_RW, file, image, problem);
}

bool tga_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < TGA_HEADER) return problem_set(problem, CUT_SHORT);
  size_t width = number_at(file, 12, 2), height = number_at(file, 14, 2);
  if (!image_check_size(width, height, problem)) return false;
  if (width * height / TGA_LONGEST_RUN > file.size) return problem_set(problem, CUT_SHORT);
  return load_whole(IMG_LoadTGA_RW, file, image, problem);
}

bool other_decode(Bytes file, RgbaImage *image, Problem *problem) {
  SDL_Surface *loaded = IMG_Load_RW(SDL_RWFromConstMem(file.data, (int)file.size), SDL_TRUE);
  if (!loaded && strstr(SDL_GetError(), "Unsupported image format"))
    return problem_set(problem, "it is not a PNG, JPEG, GIF, WebP, BMP or TGA image");
  return take_surface(loaded, image, problem);
}
