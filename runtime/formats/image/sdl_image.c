/* SVG. */
#include <SDL_image.h>
#include <glib.h>
#include <math.h>

#include "base/array.h"
#include "base/strings.h"
#include "formats/image/codecs.h"

enum { LONGEST_SVG_TAG = 1 << 16 }; /* that is searched; GLib aborts if it has no room for a copy */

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
