/* The mix of a game's voices for one listener: the device, or a recording. */
#pragma once
#include "audio/track.h"

enum { MOST_VOICES = 128 };

typedef struct {
  Track tracks[2 * MOST_VOICES]; /* with room for those that are dying away */
  int count;
  const Voice *streamed; /* the one that has the device's stream, if any */
  float limiter_gain;
} Output;

Output *output_create(void);         /* NULL when out of memory */
void output_destroy(Output *output); /* takes NULL too */

/* Decodes the music that is playing, but for one voice if a device can stream it. That is slow, and
 * must be done outside the device's lock, before each output_follow. */
void output_prepare(Output *output, Voice *const *voices, int count, bool can_stream);

/* Brings the tracks in line with the voices. */
void output_follow(Output *output, Voice *const *voices, int count, double master_volume);

/* The next frames, all from -1 to 1. An AudioFill; a recording has no device. */
void output_fill(void *output, AudioDevice *device, Stereo *frames, int count);
