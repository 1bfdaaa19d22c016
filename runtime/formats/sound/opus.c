/* Opus, with libopusfile, which also reads a chain of files and mixes channels down. */
#include <opusfile.h>

#include "formats/sound/codec.h"

static bool opus_open(Decoder *decoder, Problem *problem) {
  OggOpusFile *opus = decoder->state = op_open_memory(decoder->file.data, decoder->file.size, NULL);
  if (!opus) return codec_cannot_open(problem, "Opus");
  decoder->format = (SoundFormat){48000, 2, op_pcm_total(opus, -1)};
  return true;
}

static int opus_read(Decoder *decoder, int16_t *samples, int count) {
  float piece[2 * PIECE_FRAMES];
  int got = 0;
  while ((got = op_read_float_stereo(decoder->state, piece, 2 * count)) == OP_HOLE)
    decoder->met_damage = true;
  for (int i = 0; i < 2 * got; i++) samples[i] = sample_from_float(piece[i]);
  return got;
}

static bool opus_seek(Decoder *decoder, int64_t frame) {
  return op_pcm_seek(decoder->state, frame) == 0;
}

static void opus_close(void *opus) { op_free(opus); }

const SoundCodec opus_codec = {opus_open, opus_read, opus_seek, opus_close};
