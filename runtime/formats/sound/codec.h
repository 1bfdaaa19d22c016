/* What each decoding library is wrapped in. */
#pragma once
#include <SDL.h>

#include "formats/sound/decoder.h"

enum { MOST_CHANNELS = 8, PIECE_FRAMES = 512 };

typedef struct SoundCodec {
  /* Sets `format`, with the file's own count of channels, and `state`. */
  bool (*open)(Decoder *decoder, Problem *problem);
  /* Up to `count` frames, which is at most PIECE_FRAMES, with a sample for each of `speakers`. */
  int (*read)(Decoder *decoder, int16_t *samples, int count);
  bool (*seek)(Decoder *decoder, int64_t frame);
  void (*close)(void *state); /* also after a failure to open, if `state` was set */
} SoundCodec;

extern const SoundCodec mp3_codec, sndfile_codec, vorbis_codec, wav_codec;

/* Encoders and taggers may leave a header that overstates the length by this much. */
static inline int64_t length_tolerance(int64_t frames) { return frames / 200 + 4000; }

static inline bool codec_cannot_open(Problem *problem, const char *cause) {
  return problem_set(problem, "it is damaged, or in a coding that is not supported (%s)", cause);
}
