/* BMP, TGA, QOI and SVG. SDL_image neither checks a size nor always notices the end of the
 * file, so this does both for it. */
#include <SDL_image.h>
#include <glib.h>
#include <math.h>

#include "base/array.h"
#include "base/strings.h"
#include "formats/image/image.h"

enum {
  BMP_HEADER = 26,
  OLD_BMP_INFO = 12,
  TGA_HEADER = 18,
  TGA_INDEXED = 1,
  TGA_LONGEST_RUN = 128
};
enum { LONGEST_SVG_TAG = 1 << 16 }; /* that is searched; GLib aborts if it has no room for a copy */
enum { QOI_HEADER = 14, QOI_END = 8 };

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

static uint32_t number_at(Bytes file, size_t offset, int size) {
  return bytes_number(file, offset, size, false);
}

bool bmp_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < BMP_HEADER) return problem_set(problem, CUT_SHORT);
  int size = number_at(file, 14, 4) == OLD_BMP_INFO ? 2 : 4;
  double width = (int32_t)number_at(file, 18, size);
  double height = SDL_fabs((int32_t)number_at(file, 18 + size, size)); /* negative: top down */
  return image_check_size(width, height, problem) &&
         load_whole(IMG_LoadBMP_RW, file, image, problem);
}

/* Of a palette's alpha, SDL_image keeps only that the last faint colour is clear. */
static SDL_Surface *load_tga(SDL_RWops *file) {
  SDL_Surface *loaded = IMG_LoadTGA_RW(file);
  SDL_Palette *palette = loaded ? loaded->format->palette : NULL;
  uint8_t header[TGA_HEADER], colors[256][4];
  if (!palette || SDL_RWseek(file, 0, RW_SEEK_SET) < 0 ||
      !SDL_RWread(file, header, TGA_HEADER, 1) || (header[2] & 7) != TGA_INDEXED ||
      header[7] != 32 || palette->ncolors > 256 || SDL_RWseek(file, header[0], RW_SEEK_CUR) < 0 ||
      !SDL_RWread(file, colors, 4, palette->ncolors))
    return loaded;
  SDL_SetColorKey(loaded, SDL_FALSE, 0);
  bool has_alpha = false; /* some writers leave it all zero */
  for (int i = 0; i < palette->ncolors; i++) has_alpha |= colors[i][3] > 0;
  for (int i = 0; i < palette->ncolors && has_alpha; i++) palette->colors[i].a = colors[i][3];
  return loaded;
}

bool tga_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < TGA_HEADER) return problem_set(problem, CUT_SHORT);
  size_t width = number_at(file, 12, 2), height = number_at(file, 14, 2);
  if (!image_check_size(width, height, problem)) return false;
  if (width * height / TGA_LONGEST_RUN > file.size) return problem_set(problem, CUT_SHORT);
  return load_whole(load_tga, file, image, problem);
}

bool qoi_decode(Bytes file, RgbaImage *image, Problem *problem) {
  if (file.size < QOI_HEADER + QOI_END ||
      memcmp(file.data + file.size - QOI_END, "\0\0\0\0\0\0\0\1", QOI_END) != 0)
    return problem_set(problem, CUT_SHORT);
  return image_check_size(bytes_number(file, 4, 4, true), bytes_number(file, 8, 4, true),
                          problem) &&
         take_surface(
             IMG_LoadTyped_RW(SDL_RWFromConstMem(file.data, (int)file.size), SDL_TRUE, "QOI"),
             image, problem);
}

/* In pixels, the number after `pattern` in the root tag. 0 if there is none, or a percentage. */
static double svg_length(const char *tag, const char *pattern) {
  static const struct {
    const char *name;
    double pixels;
  } units[] = {{"%", 0},          {"pt", 96.0 / 72}, {"pc", 16},
               {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96}};
  g_auto(GStrv) parts = g_regex_split_simple(pattern, tag, G_REGEX_RAW, 0);
  if (g_strv_length(parts) < 2) return 0;
  char *unit = NULL;
  double length = g_ascii_strtod(parts[1], &unit);
  for (int i = 0; i < COUNT_OF(units); i++)
    if (string_starts_with(unit, units[i].name)) length *= units[i].pixels;
  return length > 0 ? length : 0;
}

/* SDL_image fits the picture into the size that it is given, which is the checked one. */
bool svg_decode(Bytes file, RgbaImage *image, Problem *problem) {
  const char *text = (char *)file.data, *start = memmem(text, file.size, "<svg", 4);
  if (!start || memchr(text, '\0', start - text))
    return problem_set(problem,
                       "it is not a PNG, JPEG, GIF, WebP, BMP, TGA, TIFF, QOI or SVG image");
  size_t rest = file.size - (start - text);
  const char *end = memchr(start, '>', rest);
  if (!end || (end[-1] != '/' && !memmem(start, rest, "</svg", 5)))
    return problem_set(problem, CUT_SHORT);
  g_autofree char *tag = g_strndup(start, MIN(end - start, LONGEST_SVG_TAG));
  double width = svg_length(tag, "\\swidth\\s*=\\s*.");
  double height = svg_length(tag, "\\sheight\\s*=\\s*.");
  if (width == 0) width = svg_length(tag, "\\sviewBox\\s*=\\s*.\\s*(?:[^\\s,]+[\\s,]+){2}");
  if (height == 0) height = svg_length(tag, "\\sviewBox\\s*=\\s*.\\s*(?:[^\\s,]+[\\s,]+){3}");
  if (width == 0 || height == 0)
    return problem_set(problem, "its <svg> tag gives no size or viewBox");
  if (!image_check_size(ceil(width), ceil(height), problem)) return false;
  SDL_RWops *reader = SDL_RWFromConstMem(file.data, (int)file.size);
  if (!reader) return problem_set(problem, OUT_OF_MEMORY);
  SDL_Surface *loaded = IMG_LoadSizedSVG_RW(reader, (int)ceil(width), (int)ceil(height));
  SDL_RWclose(reader);
  return take_surface(loaded, image, problem);
}
