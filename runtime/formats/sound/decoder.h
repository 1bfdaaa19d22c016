/* Decodes a sound file in memory, a piece at a time. SDL_mixer can decode one only whole, and stops
 * the device meanwhile. Any one thread at a time may use a decoder. */
#pragma once
#include "device/speaker.h"
#include "files/files.h"

typedef struct {
  int rate;     /* frames a second */
  int channels; /* 1 or 2 */
  int64_t frames;
} AudioFormat;

typedef enum {
  CODING_UNKNOWN,
  CODING_PLAIN, /* WAV or AIFF */
  CODING_FLAC,
  CODING_MP3,
  CODING_VORBIS,
  CODING_OTHER_OGG,
} AudioCoding;

AudioCoding audio_coding(Bytes file);

/* Whether it is mono or stereo, of over 8 bits, and the same throughout; and if it is an MP3, whole
 * and without a tag at its start. */
bool audio_is_regular(Bytes file);

typedef struct AudioDecoder AudioDecoder;

/* NULL on failure. The bytes must outlast it. `format` is as the file states it, but in stereo. */
AudioDecoder *audio_decoder_open(Bytes file, AudioFormat *format, Problem *problem);
void audio_decoder_close(AudioDecoder *decoder); /* takes NULL too */

/* Gives some frames, all finite, or 0 at the end, at damage, or without `room`. */
int audio_decoder_read(AudioDecoder *decoder, Stereo *frames, int64_t room);

/* Keeps a sample finite through any mix, and clear of the tiny values that slow a processor. */
static inline float tame_sample(double sample) {
  const double most = 1000, least = 1e-15;
  if (sample > least) return (float)(sample < most ? sample : most);
  return sample < -least ? (float)(sample > -most ? sample : -most) : 0;
}
