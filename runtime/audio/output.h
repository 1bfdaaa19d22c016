/* The mix of a game's voices for one listener: the device, or a recording. */
#pragma once
#include "audio/track.h"

enum { MOST_VOICES = 128 };

typedef struct {
  Track tracks[2 * MOST_VOICES]; /* with room for those that are dying away */
  int count;
  float limiter_gain;
} Output;

Output *output_create(void);         /* NULL when out of memory */
void output_destroy(Output *output); /* takes NULL too */

/* Brings the tracks in line with the voices. False when out of memory. */
bool output_follow(Output *output, Voice *const *voices, int count, double master_volume);

/* The next frames, all from -1 to 1. An AudioFill. */
void output_fill(void *output, Stereo *frames, int count);
