#include <SDL_endian.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

#include "formats/image/codecs.h"

typedef struct {
  Bytes file;
  uint64_t at;
  bool is_cut_short;
} Reader;

static tmsize_t read_bytes(thandle_t self, void *to, tmsize_t wanted) {
  Reader *reader = self;
  size_t at = SDL_min(reader->at, reader->file.size);
  size_t size = SDL_min((size_t)wanted, reader->file.size - at);
  memcpy(to, reader->file.data + at, size);
  reader->at += size;
  reader->is_cut_short |= size < (size_t)wanted;
  return (tmsize_t)size;
}

static toff_t seek(thandle_t self, toff_t offset, int whence) {
  Reader *reader = self;
  uint64_t base = whence == SEEK_CUR ? reader->at : whence == SEEK_END ? reader->file.size : 0;
  return reader->at = base + offset;
}

static toff_t size_of(thandle_t self) { return ((Reader *)self)->file.size; }
static tmsize_t write_nothing(thandle_t self, void *from, tmsize_t size) { return 0; }
static int close_nothing(thandle_t self) { return 0; }

static int keep_message(TIFF *tiff, void *problem, const char *part, const char *format,
                        va_list values) {
  if (problem) vsnprintf(((Problem *)problem)->text, sizeof(Problem){0}.text, format, values);
  return true;
}

/* libtiff gives each pixel as a 32-bit number. */
static void to_rgba(RgbaImage *image, bool is_premultiplied) {
  uint8_t *end = image->rgba + image_size(*image);
  for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
    *(uint32_t *)pixel = SDL_SwapLE32(*(uint32_t *)pixel);
    int alpha = pixel[3];
    for (int i = 0; i < 3 && is_premultiplied && alpha > 0 && alpha < 255; i++)
      pixel[i] = SDL_min(255, (pixel[i] * 255 + alpha / 2) / alpha);
  }
}

static bool read_picture(TIFF *tiff, RgbaImage *image, Problem *problem) {
  TIFFRGBAImage picture;
  char refusal[1024] = "";
  if (!TIFFRGBAImageBegin(&picture, tiff, true, refusal))
    return problem_set(problem, "%s", refusal);
  int orientation = picture.req_orientation = picture.orientation; /* libtiff can only flip */
  bool is_read = image_allocate(image, picture.width, picture.height, problem) &&
                 TIFFRGBAImageGet(&picture, (uint32_t *)image->rgba, picture.width, picture.height);
  /* libtiff premultiplies all but grey that is stored pixel by pixel. */
  bool is_grey = picture.photometric == PHOTOMETRIC_MINISBLACK ||
                 picture.photometric == PHOTOMETRIC_MINISWHITE;
  if (is_read)
    to_rgba(image, picture.alpha == EXTRASAMPLE_ASSOCALPHA || !is_grey || !picture.isContig);
  TIFFRGBAImageEnd(&picture);
  return is_read && image_turn_upright(image, orientation, problem);
}

bool tiff_decode(Bytes file, RgbaImage *image, Problem *problem) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options) return problem_set(problem, OUT_OF_MEMORY);
  problem_set(problem, "it is damaged"); /* unless libtiff says more */
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, problem);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, INT32_MAX);
  Reader reader = {file};
  TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", &reader, read_bytes, write_nothing, seek,
                                 close_nothing, size_of, NULL, NULL, options);
  TIFFOpenOptionsFree(options);
  bool is_read = tiff && read_picture(tiff, image, problem);
  if (tiff) TIFFClose(tiff);
  return reader.is_cut_short ? problem_set(problem, CUT_SHORT) : is_read;
}
