/* One playing of a clip, as the game sees it. It moves with game time and never hears from a
 * device, so a replay finds it in the same state. Only the game's thread touches it. */
#pragma once
#include "audio/clip.h"

typedef struct {
  double volume; /* 0 to 1 */
  double rate;   /* 1 is the clip's own speed and pitch */
  double pan;    /* -1 is left, 1 is right */
  bool loops, is_muted;
} Controls;

#define DEFAULT_CONTROLS ((Controls){.volume = 1, .rate = 1})

typedef enum {
  VOICE_STOPPED,
  VOICE_PLAYING,
  VOICE_PAUSED,
  VOICE_ENDED, /* it played to the end */
} VoiceState;

/* A straight line to `target`. With no time left it is at rest. */
typedef struct {
  double target, seconds_left;
} Fade;

typedef struct {
  int references;
  AudioClip *clip;
  int64_t owner; /* the same for all voices of one sound */
  Controls controls;
  VoiceState state;
  double position; /* seconds into the clip */
  unsigned seeks;  /* goes up when the position jumps */
  double envelope; /* scales the volume while it fades in or out; at 0 the voice stops */
  Fade volume_fade, envelope_fade;
  bool waits_for_owner; /* paused through its sound, whose next play resumes it */
  bool has_track;       /* scratch, for output_follow */
} Voice;

/* NULL when out of memory. */
Voice *voice_create(AudioClip *clip, int64_t owner, Controls controls);
Voice *voice_retain(Voice *voice);
void voice_release(Voice *voice); /* takes NULL too */

void voice_play(Voice *voice); /* for the mixer: a voice moves only while it is listed there */
void voice_pause(Voice *voice);
void voice_stop(Voice *voice); /* and rewinds */
void voice_seek(Voice *voice, double seconds);

void voice_fade_to(Voice *voice, double volume, double seconds);
void voice_fade_in(Voice *voice, double seconds);
void voice_fade_out(Voice *voice, double seconds);

void voice_advance(Voice *voice, double seconds);
