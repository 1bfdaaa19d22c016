/* A voice as it is heard: reads its clip at the output's rate, and smooths every change of level so
 * that nothing clicks. track_mix may run on another thread, and never looks at the voice. */
#pragma once
#include "audio/voice.h"
#include "platform/audio_device.h"

enum { TAPS = 4 }; /* an output frame is made from this many of the clip's */

typedef struct {
  Voice *voice;
  const AudioClip *clip;
  Decoder *decoder; /* for a streamed clip */
  unsigned seeks;   /* the voice's count, when it was last followed */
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

bool track_start(Track *track, Voice *voice); /* false when out of memory */
void track_release(Track *track);

/* Takes up the voice's controls. False once there is nothing more to hear. */
bool track_follow(Track *track, double master_volume);

void track_mix(Track *track, Stereo *mix, int count); /* adds to `mix` */
