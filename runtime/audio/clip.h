/* What a voice plays: samples, or a file that is decoded as it goes. Once filled, a clip never
 * changes, so any thread may read it; only the game's thread counts its references. */
#pragma once
#include "platform/audio_decoder.h"

enum { MOST_DECODED_FRAMES = 1 << 25 }; /* over 11 minutes at 48 kHz */

typedef struct {
  int references;
  AudioFormat format;
  float *samples; /* interleaved; NULL if it is streamed */
  Bytes file;     /* if it is streamed */
} AudioClip;

/* Each gives NULL on failure. */
AudioClip *audio_clip_create(AudioFormat format,
                             Problem *problem); /* silent, for the caller to fill */
AudioClip *audio_clip_decode(Bytes file, Problem *problem);
AudioClip *audio_clip_stream(Bytes file, Problem *problem); /* keeps a copy of the bytes */

AudioClip *audio_clip_retain(AudioClip *clip);
void audio_clip_release(AudioClip *clip); /* takes NULL too */

/* As a WAV file. Not for a streamed clip. */
bool audio_clip_save(const AudioClip *clip, const char *path, Problem *problem);

size_t audio_clip_size(const AudioClip *clip); /* in bytes */

static inline bool audio_clip_is_streamed(const AudioClip *clip) { return !clip->samples; }

static inline double audio_clip_duration(const AudioClip *clip) {
  return (double)clip->format.frames / clip->format.rate;
}
