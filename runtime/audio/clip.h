/* What a voice plays: samples, or a file that the device can stream. Decoded samples never change,
 * so any thread may read them; only the game's thread counts references. */
#pragma once
#include <glib.h>
#include <stdatomic.h>

#include "formats/sound/sound_file.h"
#include "os/thread.h"

enum { MOST_DECODED_FRAMES = 1 << 25 }; /* over 11 minutes at 48 kHz */

typedef struct {
  int references;
  AudioFormat format;
  float *samples;          /* interleaved; NULL until it is decoded */
  _Atomic int64_t decoded; /* frames in `samples` so far; any others are silent */
  GBytes *file;            /* of music that has not been decoded */
  bool is_music;
  struct {
    AudioDecoder *decoder; /* NULL unless it is being decoded */
    GBytes *file;
    Thread *thread;
    atomic_bool is_called_off;
  } rest;
} AudioClip;

/* Each gives NULL on failure. */
AudioClip *audio_clip_create(AudioFormat format, Problem *problem); /* for the caller to fill */
AudioClip *audio_clip_decode(Bytes file, Problem *problem);
AudioClip *audio_clip_stream(Bytes file, Problem *problem); /* decodes it only if it must */

/* Decodes music that has to be heard without the device's stream. What cannot be is silent. Past
 * the first `seconds` it may go on in the background; with INFINITY it is whole on return. */
void audio_clip_unpack(AudioClip *clip, double seconds);

AudioClip *audio_clip_retain(AudioClip *clip);
void audio_clip_release(AudioClip *clip); /* takes NULL too */

/* As a WAV file. Not for music. */
bool audio_clip_save(const AudioClip *clip, const char *path, Problem *problem);

size_t audio_clip_size(const AudioClip *clip); /* in bytes */

static inline double audio_clip_duration(const AudioClip *clip) {
  return (double)clip->format.frames / clip->format.rate;
}
