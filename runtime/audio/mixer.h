/* A game's voices, and the ways out for their mix. Changes are heard from the next mixer_send or
 * mixer_record on, so all that one frame starts begins on the same sample. */
#pragma once
#include "audio/output.h"
#include "formats/sound/wav.h"

typedef struct {
  Voice *voices[MOST_VOICES]; /* oldest first: all that play, and some that no longer do */
  int count;
  double volume;      /* the master volume */
  int64_t last_owner; /* 0 until the game has a sound */
  bool is_suspended;  /* silent, with its voices standing still */
  double time;        /* seconds of game time that the voices have reached */

  AudioDevice *device; /* the host's, while `live` plays on it */
  Output *live, *recorded;
} Mixer;

void mixer_init(Mixer *mixer);
void mixer_release(Mixer *mixer);

/* Starts or resumes a voice. If there are too many, the oldest stops: one that loops only if all
 * do, and music last of all. */
void mixer_play(Mixer *mixer, Voice *voice);
void mixer_stop_all(Mixer *mixer);

/* Appends what is heard between the mixer's time and `time`. Call it before mixer_advance. */
bool mixer_record(Mixer *mixer, double time, Wav *wav, Problem *problem);
void mixer_advance(Mixer *mixer, double time);

/* Plays on the device, in place of any other mixer. */
bool mixer_send(Mixer *mixer, AudioDevice *device, Problem *problem);

/* Leaves the device. The next mixer_send goes on from where the voices are. */
void mixer_disconnect(Mixer *mixer);
