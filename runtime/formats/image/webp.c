#include <string.h>
#include <webp/demux.h>

#include "formats/image/image.h"

static bool fail(VP8StatusCode status, Problem *problem) {
  return problem_set(problem, "%s",
                     status == VP8_STATUS_NOT_ENOUGH_DATA ? CUT_SHORT
                     : status == VP8_STATUS_OUT_OF_MEMORY ? OUT_OF_MEMORY
                                                          : "its WebP data is damaged");
}

/* The animation decoder reads still pictures too. Of an animation it gives the first picture. */
bool webp_decode(Bytes file, RgbaImage *image, Problem *problem) {
  WebPBitstreamFeatures features;
  VP8StatusCode status = WebPGetFeatures(file.data, file.size, &features);
  if (status != VP8_STATUS_OK) return fail(status, problem);
  if (!image_allocate(image, features.width, features.height, problem)) return false;

  WebPData data = {file.data, file.size};
  WebPDemuxState state = WEBP_DEMUX_PARSING_HEADER;
  WebPDemuxDelete(WebPDemuxPartial(&data, &state));
  if (state != WEBP_DEMUX_DONE && state != WEBP_DEMUX_PARSE_ERROR)
    return fail(VP8_STATUS_NOT_ENOUGH_DATA, problem);

  WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
  WebPAnimInfo info;
  uint8_t *rgba = NULL;
  bool is_read =
      decoder && WebPAnimDecoderGetInfo(decoder, &info) && (int)info.canvas_width == image->width &&
      (int)info.canvas_height == image->height && WebPAnimDecoderGetNext(decoder, &rgba, &(int){0});
  if (is_read) memcpy(image->rgba, rgba, (size_t)image->width * image->height * 4);
  WebPAnimDecoderDelete(decoder);
  return is_read || fail(VP8_STATUS_BITSTREAM_ERROR, problem);
}
