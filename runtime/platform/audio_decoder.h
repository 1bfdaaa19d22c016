/* Decodes sound files in memory, a piece at a time: WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3. */
#pragma once
#include "platform/files.h"

enum { LEAST_SAMPLE_RATE = 1000, MOST_SAMPLE_RATE = 384000 };

typedef struct {
  int rate;       /* frames a second */
  int channels;   /* 1 or 2 */
  int64_t frames; /* at least 1 */
} AudioFormat;

typedef struct Decoder Decoder;

/* The bytes must outlive it. NULL if they are no sound, or one that has been cut short. */
Decoder *decoder_open(Bytes file, Problem *problem);
void decoder_close(Decoder *decoder); /* takes NULL too */

/* Reads interleaved samples, all finite, and returns the number of frames: fewer than `count` at
 * the end or at damage. Going on from where the last read ended costs no seek. */
int decoder_read(Decoder *decoder, int64_t first, int count, float *samples);

/* Finds the true length without decoding all of it. False if the end is missing. */
bool decoder_measure(Decoder *decoder, AudioFormat *format, Problem *problem);

/* Keeps a sample finite through any mix, and clear of the tiny values that slow a processor. */
static inline float tame_sample(double sample) {
  const double most = 1000, least = 1e-15;
  if (sample > least) return (float)(sample < most ? sample : most);
  return sample < -least ? (float)(sample > -most ? sample : -most) : 0;
}
