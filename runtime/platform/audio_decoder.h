/* Decodes sound files in memory: WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3. SDL_mixer does it, and
 * only while an AudioDevice is open. */
#pragma once
#include "platform/files.h"

enum { LEAST_SAMPLE_RATE = 1000, MOST_SAMPLE_RATE = 384000 };
enum { MOST_FILE_FRAMES = 1 << 28 }; /* 101 minutes at 44100 Hz */

typedef struct {
  int rate;       /* frames a second */
  int channels;   /* 1 or 2 */
  int64_t frames; /* at least 1 */
} AudioFormat;

/* Checks what can be checked without decoding. `frames` is 0 if only decoding can tell. */
bool audio_inspect(Bytes file, AudioFormat *format, bool *can_stream, Problem *problem);

/* Not for Vorbis: see vorbis.h. All of a file that passed, or as much as comes before any damage,
 * as finite stereo samples for the caller to free. NULL on failure. `is_damaged` tells of damage
 * that the length does not show.
 */
float *audio_decode(Bytes file, int64_t *frames, bool *is_damaged, Problem *problem);

/* Keeps a sample finite through any mix, and clear of the tiny values that slow a processor. */
static inline float tame_sample(double sample) {
  const double most = 1000, least = 1e-15;
  if (sample > least) return (float)(sample < most ? sample : most);
  return sample < -least ? (float)(sample > -most ? sample : -most) : 0;
}
