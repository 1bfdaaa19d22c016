#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

#include "formats/image/image.h"

enum { UPRIGHT = 1, END_MARKER = 0xd9, SCAN_MARKER = 0xda };

static int read_orientation(Bytes file) {
  ExifData *exif = exif_data_new_from_data(file.data, (unsigned)file.size);
  if (!exif) return UPRIGHT;
  ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  int orientation = UPRIGHT;
  if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
    orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
  exif_data_unref(exif);
  return orientation >= 1 && orientation <= 8 ? orientation : UPRIGHT;
}

static bool turn_upright(RgbaImage *image, int orientation, Problem *problem) {
  if (orientation == UPRIGHT) return true;
  bool swaps = orientation >= 5;
  bool mirrors_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  bool mirrors_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  RgbaImage stored = *image, upright;
  if (!image_allocate(&upright, swaps ? stored.height : stored.width,
                      swaps ? stored.width : stored.height, problem))
    return false;
  uint8_t *to = upright.rgba;
  for (int y = 0; y < upright.height; y++) {
    for (int x = 0; x < upright.width; x++, to += 4) {
      size_t column = swaps ? y : x, row = swaps ? x : y;
      if (mirrors_x) column = stored.width - 1 - column;
      if (mirrors_y) row = stored.height - 1 - row;
      memcpy(to, stored.rgba + 4 * (row * stored.width + column), 4);
    }
  }
  free(stored.rgba);
  *image = upright;
  return true;
}

/* JPEG files hold their inks inverted, so a channel is what its ink and the black let through. */
static void inks_to_rgba(RgbaImage *image) {
  uint8_t *end = image->rgba + (size_t)image->width * image->height * 4;
  for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
    for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

/* Markers never occur inside a scan, so a whole file has an end marker after its last one. */
static bool has_end(Bytes file) {
  for (size_t i = file.size - 1; i > 0; i--)
    if (file.data[i - 1] == 0xff && (file.data[i] == END_MARKER || file.data[i] == SCAN_MARKER))
      return file.data[i] == END_MARKER;
  return false;
}

static bool fail(tjhandle jpeg, Bytes file, Problem *problem) {
  return problem_set(problem, "%s", has_end(file) ? tjGetErrorStr2(jpeg) : CUT_SHORT);
}

/* The library only warns of damage, and goes on to invent the rest. It also warns of slips that
 * cameras make and that harm no pixel; after one of those it reports no other. */
static bool read_pixels(tjhandle jpeg, Bytes file, RgbaImage *image, int format, Problem *problem) {
  int flags = TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS;
  if (tjDecompress2(jpeg, file.data, file.size, image->rgba, 0, 0, 0, format,
                    flags | TJFLAG_STOPONWARNING) == 0)
    return true;
  const char *message = tjGetErrorStr2(jpeg);
  bool is_slip = strstr(message, "extraneous bytes") || strstr(message, "JFIF") ||
                 strstr(message, "SOS parameters");
  if (!is_slip || !has_end(file)) return fail(jpeg, file, problem);
  tjhandle lenient = tjInitDecompress(); /* the first one has stopped halfway */
  if (!lenient) return problem_set(problem, OUT_OF_MEMORY);
  bool is_read =
      tjDecompress2(lenient, file.data, file.size, image->rgba, 0, 0, 0, format, flags) == 0 ||
      tjGetErrorCode(lenient) == TJERR_WARNING || fail(lenient, file, problem);
  tjDestroy(lenient);
  return is_read;
}

static bool decompress(tjhandle jpeg, Bytes file, RgbaImage *image, Problem *problem) {
  int width = 0, height = 0, sampling = 0, space = 0;
  /* Its result is no guide: it also fails for sampling that it has no name for but can decode, and
   * for warnings. */
  tjDecompressHeader3(jpeg, file.data, file.size, &width, &height, &sampling, &space);
  if (width == 0) return fail(jpeg, file, problem);
  if (!image_allocate(image, width, height, problem)) return false;

  bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
  if (!read_pixels(jpeg, file, image, has_inks ? TJPF_CMYK : TJPF_RGBA, problem)) return false;
  if (has_inks) inks_to_rgba(image);
  return turn_upright(image, read_orientation(file), problem);
}

bool jpeg_decode(Bytes file, RgbaImage *image, Problem *problem) {
  tjhandle jpeg = tjInitDecompress();
  if (!jpeg) return problem_set(problem, OUT_OF_MEMORY);
  bool decoded = decompress(jpeg, file, image, problem);
  tjDestroy(jpeg);
  return decoded;
}

bool image_encode_jpeg(RgbaImage image, int quality, Bytes *file, Problem *problem) {
  int sampling = quality == 100 ? TJSAMP_444 : TJSAMP_420;
  unsigned long size = tjBufSize(image.width, image.height, sampling);
  tjhandle jpeg = tjInitCompress();
  file->data = malloc(size);
  bool encoded = jpeg && file->data &&
                 tjCompress2(jpeg, image.rgba, image.width, 0, image.height, TJPF_RGBA, &file->data,
                             &size, sampling, quality, TJFLAG_NOREALLOC) == 0;
  file->size = size;
  if (!encoded) {
    problem_set(problem, "%s", jpeg && file->data ? tjGetErrorStr2(jpeg) : OUT_OF_MEMORY);
    free(file->data);
  }
  if (jpeg) tjDestroy(jpeg);
  return encoded;
}
