/* A voice as it is heard: reads its clip at the output's rate, and smooths every change of level so
 * that nothing clicks. Mixing may run on another thread, and never looks at the voice. */
#pragma once
#include "audio/voice.h"
#include "device/speaker.h"
#include <glib.h>

enum { TAPS = 4 }; /* an output frame is made from this many of the clip's */

typedef struct {
  Voice *voice;
  const AudioClip *clip;
  GBytes *stream;  /* the clip's file, if it is heard through the device's stream */
  bool is_retired; /* it has lost its claim on the stream, and only dies away */
  int rate;        /* of the frames that it reads */
  int64_t length;  /* likewise */
  unsigned seeks;  /* the voice's count, when it was last followed */
  bool loops;

  Stereo taps[TAPS]; /* the frame that is playing is the second */
  int64_t next;      /* the clip's frame after those */
  uint32_t phase;    /* the way from the second to the third, in 2^-32 */
  uint64_t step;     /* the clip's frames to one of the output's, likewise */
  int64_t jump_to;   /* a frame to go on from once it is silent, or -1 */

  Stereo level;        /* what the voice asks for */
  Stereo gain, target; /* the gain now, and where its ramp ends */
  int ramp_left;       /* frames */
} Track;

void track_start(Track *track, Voice *voice); /* streamed, unless the clip has been decoded */
void track_release(Track *track);

void track_follow(Track *track, double master_volume); /* takes up the voice's controls */
bool track_is_spent(const Track *track); /* nothing more is heard, unless its voice plays on */

void track_mix(Track *track, Stereo *mix, int count); /* adds to `mix` */

/* In place of track_mix: sets the level of the frames that the device streamed, and steers it. */
void track_stream(Track *track, AudioDevice *device, Stereo *frames, int count);
