/* Ogg Vorbis, with libvorbisfile, which also reads a chain of files. */
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "base/geometry.h"
#include "formats/sound/codec.h"

static size_t on_read(void *to, size_t size, size_t count, void *reader) {
  return SDL_RWread(reader, to, size, count);
}
static int on_seek(void *reader, ogg_int64_t offset, int whence) {
  return SDL_RWseek(reader, offset, whence) < 0 ? -1 : 0;
}
static long on_tell(void *reader) { return (long)SDL_RWtell(reader); }

static bool vorbis_open(Decoder *decoder, Problem *problem) {
  OggVorbis_File *vorbis = decoder->state = calloc(1, sizeof *vorbis);
  if (!vorbis) return problem_set(problem, OUT_OF_MEMORY);
  ov_callbacks callbacks = {on_read, on_seek, NULL, on_tell};
  if (ov_open_callbacks(decoder->reader, vorbis, NULL, 0, callbacks) != 0)
    return codec_cannot_open(problem, "Ogg Vorbis");
  if (ov_streams(vorbis) > 1) ov_raw_seek(vorbis, 0); /* it opens at the last link */
  long rate = ov_info(vorbis, 0)->rate;
  decoder->format = (SoundFormat){(int)MIN(rate, INT32_MAX), 1, ov_pcm_total(vorbis, -1)};
  for (int link = 0; link < ov_streams(vorbis); link++) {
    const vorbis_info *info = ov_info(vorbis, link);
    if (info->rate != rate) return problem_set(problem, "its parts differ in sample rate");
    decoder->format.channels = max_int(decoder->format.channels, info->channels);
  }
  return true;
}

static int vorbis_read(Decoder *decoder, int16_t *samples, int count) {
  static const char *const orders[MOST_CHANNELS + 1] = {
      "C", "C", "LR", "LCR", "LRlr", "LCRlr", "LCRlrC", "LCRlrCC", "LCRlrlrC"};
  float **planes = NULL;
  long got = 0;
  while ((got = ov_read_float(decoder->state, &planes, count, NULL)) == OV_HOLE)
    decoder->met_damage = true;
  if (got <= 0) return 0;
  int channels = ov_info(decoder->state, -1)->channels;
  SDL_strlcpy(decoder->speakers, orders[channels], sizeof decoder->speakers);
  for (int c = 0; c < channels; c++)
    for (int i = 0; i < got; i++) samples[i * channels + c] = sample_from_float(planes[c][i]);
  return (int)got;
}

static bool vorbis_seek(Decoder *decoder, int64_t frame) {
  return ov_pcm_seek(decoder->state, frame) == 0;
}

static void vorbis_close(void *vorbis) {
  ov_clear(vorbis);
  free(vorbis);
}

const SoundCodec vorbis_codec = {vorbis_open, vorbis_read, vorbis_seek, vorbis_close};
