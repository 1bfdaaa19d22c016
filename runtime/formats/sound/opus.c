/* Opus, with libopusfile, which also reads a chain of files and mixes channels down. */
#include <opusfile.h>

#include "formats/sound/codec.h"

static bool opus_open(Decoder *decoder, Problem *problem) {
  OggOpusFile *opus = decoder->state = op_open_memory(decoder->file.data, decoder->file.size, NULL);
  if (!opus) return codec_cannot_open(problem, "Opus");
  op_set_dither_enabled(opus, false);
  decoder->format = (SoundFormat){48000, 2, op_pcm_total(opus, -1)};
  return true;
}

static int opus_read(Decoder *decoder, int16_t *samples, int count) {
  int got = 0;
  while ((got = op_read_stereo(decoder->state, samples, 2 * count)) == OP_HOLE)
    decoder->met_damage = true;
  return got;
}

static bool opus_seek(Decoder *decoder, int64_t frame) {
  return op_pcm_seek(decoder->state, frame) == 0;
}

static void opus_close(void *opus) { op_free(opus); }

const SoundCodec opus_codec = {opus_open, opus_read, opus_seek, opus_close};
