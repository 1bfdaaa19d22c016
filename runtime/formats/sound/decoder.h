/* Decodes a sound file in memory to 16-bit samples, a piece at a time. Any one thread at a time may
 * use a decoder. */
#pragma once
#include "base/bytes.h"
#include "base/problem.h"

enum { LEAST_SAMPLE_RATE = 1000, MOST_SAMPLE_RATE = 384000 };

#define SOUND_IS_DAMAGED "it is damaged or cut short"

/* A frame is one sample for each channel. */
typedef struct {
  int rate;     /* frames a second */
  int channels; /* 1 or 2; a file's further channels are mixed down */
  int64_t frames;
} SoundFormat;

typedef struct {
  SoundFormat format; /* within the limits, and with at least one frame */
  int64_t position;   /* the frame that is read next */
  bool met_damage;    /* it has skipped something */

  /* The rest is for the codec. */
  const struct SoundCodec *codec;
  Bytes file;
  struct SDL_RWops *reader; /* over `file` */
  void *state;
  /* A letter for each of the file's channels, of which there are up to 8: L and R for the front, l
   * and r for the sides and rear, C for a centre or the bass. */
  char speakers[9];
} Decoder;

bool sound_file_check_size(uint64_t bytes, Problem *problem);

/* Once for each file: checks it, and strips what decoders trip over. `file->data` is from malloc,
 * and may be replaced. */
bool sound_file_prepare(Bytes *file, Problem *problem);

Decoder *decoder_open(Bytes file, Problem *problem); /* NULL on failure; `file` must outlast it */
void decoder_close(Decoder *decoder);                /* takes NULL too */

void decoder_seek(Decoder *decoder, int64_t frame);

/* Gives interleaved samples, and returns how many frames: fewer than `count` only at the end. */
int decoder_read(Decoder *decoder, int16_t *samples, int count);

/* Clips. NaN becomes 0. */
static inline int16_t sample_from_float(double value) {
  if (value > -1 && value < 32767 / 32768.0)
    return (int16_t)((int)(value * 32768 + 32768.5) - 32768);
  return value > 0 ? INT16_MAX : value < 0 ? INT16_MIN : 0;
}
