/* FLAC, with dr_flac, for a release archive: libsndfile is under the LGPL. */
#include <dr_flac.h>

#include "formats/sound/codec.h"

static bool flac_open(Decoder *decoder, Problem *problem) {
  drflac *flac = decoder->state = drflac_open_memory(decoder->file.data, decoder->file.size, NULL);
  if (!flac) return codec_cannot_open(problem, "FLAC");
  if (flac->totalPCMFrameCount == 0) { /* it was written to a pipe */
    flac->totalPCMFrameCount = drflac_read_pcm_frames_s32(flac, MOST_FILE_FRAMES + 1, NULL);
    drflac_seek_to_pcm_frame(flac, 0);
  }
  decoder->format =
      (SoundFormat){(int)flac->sampleRate, flac->channels, (int64_t)flac->totalPCMFrameCount};
  return true;
}

static int flac_read(Decoder *decoder, int16_t *samples, int count) {
  drflac *flac = decoder->state;
  float piece[PIECE_FRAMES * MOST_CHANNELS];
  int got = (int)drflac_read_pcm_frames_f32(flac, count, piece);
  for (int i = 0; i < got * flac->channels; i++) samples[i] = sample_from_float(piece[i]);
  return got;
}

static bool flac_seek(Decoder *decoder, int64_t frame) {
  return drflac_seek_to_pcm_frame(decoder->state, frame);
}

static void flac_close(void *flac) { drflac_close(flac); }

const SoundCodec flac_codec = {flac_open, flac_read, flac_seek, flac_close};
