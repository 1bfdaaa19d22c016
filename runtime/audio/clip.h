/* What a voice plays: samples, or a file that the device can stream. Once there, neither changes,
 * so any thread may read them; only the game's thread counts references. */
#pragma once
#include <glib.h>

#include "platform/audio_decoder.h"

enum { MOST_DECODED_FRAMES = 1 << 25 }; /* over 11 minutes at 48 kHz */

typedef struct {
  int references;
  AudioFormat format;
  float *samples;  /* interleaved; NULL until it is decoded */
  int64_t decoded; /* frames in `samples`; any others are silent */
  GBytes *file;    /* of music that has not been decoded */
  bool is_music;
} AudioClip;

/* Each gives NULL on failure. */
AudioClip *audio_clip_create(AudioFormat format,
                             Problem *problem); /* silent, for the caller to fill */
AudioClip *audio_clip_decode(Bytes file, Problem *problem);
AudioClip *audio_clip_stream(Bytes file, Problem *problem); /* decodes it only if it must */

/* Decodes music that has to be heard without the device's stream. What cannot be is silent. */
void audio_clip_unpack(AudioClip *clip);

AudioClip *audio_clip_retain(AudioClip *clip);
void audio_clip_release(AudioClip *clip); /* takes NULL too */

/* As a WAV file. Not for music. */
bool audio_clip_save(const AudioClip *clip, const char *path, Problem *problem);

size_t audio_clip_size(const AudioClip *clip); /* in bytes */

static inline double audio_clip_duration(const AudioClip *clip) {
  return (double)clip->format.frames / clip->format.rate;
}
