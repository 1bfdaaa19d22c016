/* The first frame of a GIF, in its place on a transparent background. */
#include <gif_lib.h>
#include <string.h>

#include "base/geometry.h"
#include "formats/image/codecs.h"

static int read_bytes(GifFileType *gif, GifByteType *to, int size) {
  return bytes_take(gif->UserData, to, size) ? size : 0;
}

static bool fail(int error, Problem *problem) {
  if (error == D_GIF_ERR_READ_FAILED || error == D_GIF_ERR_NO_SCRN_DSCR)
    return problem_set(problem, CUT_SHORT);
  const char *message = GifErrorString(error);
  return problem_set(problem, "its GIF data is damaged: %s", message ? message : "no picture");
}

static bool seek_first_frame(GifFileType *gif, GraphicsControlBlock *control) {
  GifRecordType record = UNDEFINED_RECORD_TYPE;
  while (DGifGetRecordType(gif, &record) && record == EXTENSION_RECORD_TYPE) {
    int code = 0;
    GifByteType *block = NULL;
    if (!DGifGetExtension(gif, &code, &block)) return false;
    if (code == GRAPHICS_EXT_FUNC_CODE && block) DGifExtensionToGCB(block[0], block + 1, control);
    while (block)
      if (!DGifGetExtensionNext(gif, &block)) return false;
  }
  return record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif);
}

static bool read_row(GifFileType *gif, const ColorMapObject *palette, int transparent,
                     uint8_t *to) {
  GifPixelType row[IMAGE_MAX_SIDE];
  if (!DGifGetLine(gif, row, gif->Image.Width)) return false;
  for (int x = 0; x < gif->Image.Width; x++, to += 4) {
    if (row[x] == transparent || row[x] >= palette->ColorCount) continue;
    GifColorType color = palette->Colors[row[x]];
    memcpy(to, (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
  }
  return true;
}

static bool read_frame(GifFileType *gif, RgbaImage *image, Problem *problem) {
  static const struct {
    int first, step;
  } passes[] = {{0, 1}, /* interlaced: */ {0, 8}, {4, 8}, {2, 4}, {1, 2}};
  GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
  if (!seek_first_frame(gif, &control)) return fail(gif->Error, problem);
  const GifImageDesc *part = &gif->Image;
  const ColorMapObject *palette = part->ColorMap ? part->ColorMap : gif->SColorMap;
  if (!palette) return fail(D_GIF_ERR_NO_COLOR_MAP, problem);
  if (!image_check_size(part->Width, part->Height, problem) ||
      !image_allocate(image, max_int(gif->SWidth, part->Left + part->Width),
                      max_int(gif->SHeight, part->Top + part->Height), problem))
    return false;
  memset(image->rgba, 0, image_size(*image));
  for (int pass = part->Interlace; pass <= (part->Interlace ? 4 : 0); pass++) {
    for (int y = passes[pass].first; y < part->Height; y += passes[pass].step) {
      uint8_t *row = image_pixel(*image, part->Left, part->Top + y);
      if (!read_row(gif, palette, control.TransparentColor, row)) return fail(gif->Error, problem);
    }
  }
  return true;
}

bool gif_decode(Bytes file, RgbaImage *image, Problem *problem) {
  int error = D_GIF_ERR_READ_FAILED;
  GifFileType *gif = DGifOpen(&file, read_bytes, &error);
  if (!gif) return fail(error, problem);
  bool decoded = read_frame(gif, image, problem);
  DGifCloseFile(gif, &error);
  return decoded;
}
