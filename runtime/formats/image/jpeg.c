#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first */
#include <stdlib.h>

/* clang-format off */
#include <jpeglib.h>
#include <jerror.h>
/* clang-format on */

#include "formats/image/codecs.h"

enum { MOST_SCANS = 500 }; /* a few bytes can ask for another pass over the whole image */
enum { EXIF_MARKER = JPEG_APP0 + 1, EXIF_HEADER = 6, EXIF_ENTRY = 12, ORIENTATION_TAG = 0x112 };

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf exit;
  Problem *problem;
} Errors;

static void fail(j_common_ptr jpeg) {
  Errors *errors = (Errors *)jpeg->err;
  int code = jpeg->err->msg_code;
  if (code == JWRN_JPEG_EOF) problem_set(errors->problem, CUT_SHORT);
  else if (code == JERR_OUT_OF_MEMORY) problem_set(errors->problem, OUT_OF_MEMORY);
  else jpeg->err->format_message(jpeg, errors->problem->text);
  longjmp(errors->exit, 1);
}

/* libjpeg only warns of damage, and invents the missing pixels. The warnings that are let pass here
 * are for mistakes that cameras make, and that harm no pixel. */
static void fail_if_damaged(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
      code != JWRN_NOT_SEQUENTIAL)
    fail(jpeg);
}

static struct jpeg_error_mgr *catch_errors(Errors *errors, Problem *problem) {
  errors->problem = problem;
  jpeg_std_error(&errors->manager);
  errors->manager.error_exit = fail;
  errors->manager.emit_message = fail_if_damaged;
  return &errors->manager;
}

static void limit_scans(j_common_ptr jpeg) {
  Errors *errors = (Errors *)jpeg->err;
  if (((j_decompress_ptr)jpeg)->input_scan_number <= MOST_SCANS) return;
  problem_set(errors->problem, "it has more than %d progressive scans", MOST_SCANS);
  longjmp(errors->exit, 1);
}

/* EXIF data is laid out as a TIFF file, and the orientation is in its first directory. */
static int exif_orientation(jpeg_saved_marker_ptr marker) {
  for (; marker; marker = marker->next) {
    Bytes exif = bytes_of(marker->data, marker->data_length);
    if (exif.size < EXIF_HEADER || !bytes_have(exif, 0, "Exif")) continue;
    bytes_skip(&exif, EXIF_HEADER);
    bool is_big_endian = bytes_have(exif, 0, "MM");
    size_t directory = (uint16_t)bytes_number(exif, 4, 4, is_big_endian), entry = directory + 2;
    for (uint32_t n = bytes_number(exif, directory, 2, is_big_endian); n--; entry += EXIF_ENTRY)
      if (bytes_number(exif, entry, 2, is_big_endian) == ORIENTATION_TAG)
        return (int)bytes_number(exif, entry + 8, 2, is_big_endian);
  }
  return 0;
}

/* JPEG files hold CMYK inverted, so a channel is what its ink and the black let through. */
static void cmyk_to_rgba(RgbaImage image) {
  for (uint8_t *pixel = image.rgba; pixel < image.rgba + image_size(image); pixel += 4) {
    for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

static bool decompress(j_decompress_ptr jpeg, Bytes file, RgbaImage *image, Problem *problem) {
  struct jpeg_progress_mgr progress = {limit_scans};
  if (setjmp(((Errors *)jpeg->err)->exit)) return false;
  jpeg_create_decompress(jpeg);
  jpeg->progress = &progress;
  jpeg_mem_src(jpeg, file.data, file.size);
  jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
  jpeg_read_header(jpeg, true);
  if (!image_allocate(image, jpeg->image_width, jpeg->image_height, problem)) return false;
  if (jpeg->out_color_space != JCS_CMYK) jpeg->out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    jpeg_read_scanlines(jpeg, &(JSAMPROW){image_pixel(*image, 0, jpeg->output_scanline)}, 1);
  if (jpeg->out_color_space == JCS_CMYK) cmyk_to_rgba(*image);
  return image_turn_upright(image, exif_orientation(jpeg->marker_list), problem);
}

bool jpeg_decode(Bytes file, RgbaImage *image, Problem *problem) {
  Errors errors;
  struct jpeg_decompress_struct jpeg = {.err = catch_errors(&errors, problem)};
  bool decoded = decompress(&jpeg, file, image, problem);
  jpeg_destroy_decompress(&jpeg);
  return decoded;
}

static bool compress(j_compress_ptr jpeg, RgbaImage image, int quality, uint8_t **data,
                     unsigned long *size) {
  if (setjmp(((Errors *)jpeg->err)->exit)) return false;
  jpeg_create_compress(jpeg);
  jpeg_mem_dest(jpeg, data, size);
  jpeg->image_width = image.width;
  jpeg->image_height = image.height;
  jpeg->input_components = 4;
  jpeg->in_color_space = JCS_EXT_RGBA;
  jpeg_set_defaults(jpeg);
  jpeg_set_quality(jpeg, quality, true);
  /* As in a browser, the best quality keeps colour at full resolution. */
  if (quality == 100) jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(jpeg, true);
  while (jpeg->next_scanline < jpeg->image_height)
    jpeg_write_scanlines(jpeg, &(JSAMPROW){image_pixel(image, 0, jpeg->next_scanline)}, 1);
  jpeg_finish_compress(jpeg);
  return true;
}

bool jpeg_encode(RgbaImage image, int quality, Bytes *file, Problem *problem) {
  Errors errors;
  struct jpeg_compress_struct jpeg = {.err = catch_errors(&errors, problem)};
  uint8_t *data = NULL;
  unsigned long size = 0;
  bool encoded = compress(&jpeg, image, quality, &data, &size);
  if (!encoded && data) jpeg.dest->term_destination(&jpeg); /* the buffer may have moved */
  jpeg_destroy_compress(&jpeg);
  if (encoded) *file = bytes_of(data, size);
  else free(data);
  return encoded;
}
