#include "audio/voice.h"

#include <stdlib.h>

#include "base/geometry.h"

/* Sums of frame times fall a hair short of the whole seconds that they stand for. */
static const double ROUNDING = 1e-9;

Voice *voice_create(AudioClip *clip, int64_t owner, Controls controls) {
  Voice *voice = malloc(sizeof *voice);
  if (voice) *voice = (Voice){1, audio_clip_retain(clip), owner, controls, .envelope = 1};
  return voice;
}

Voice *voice_retain(Voice *voice) {
  voice->references++;
  return voice;
}

void voice_release(Voice *voice) {
  if (!voice || --voice->references > 0) return;
  audio_clip_release(voice->clip);
  free(voice);
}

static bool is_fading_out(const Voice *voice) {
  return voice->envelope_fade.seconds_left > 0 && voice->envelope_fade.target == 0;
}

static void come_to_rest(Voice *voice, VoiceState state) {
  voice->state = state;
  voice->waits_for_owner = false;
  voice->envelope = 1;
  voice->envelope_fade = (Fade){0};
  if (voice->volume_fade.seconds_left > 0) voice_fade_to(voice, voice->volume_fade.target, 0);
}

void voice_play(Voice *voice) {
  if (voice->position >= audio_clip_duration(voice->clip) && voice->state != VOICE_PLAYING)
    voice_seek(voice, 0);
  if (is_fading_out(voice)) voice_fade_in(voice, 0);
  voice->state = VOICE_PLAYING;
  voice->waits_for_owner = false;
}

void voice_pause(Voice *voice) {
  if (voice->state == VOICE_PLAYING) voice->state = VOICE_PAUSED;
}

void voice_stop(Voice *voice) {
  come_to_rest(voice, VOICE_STOPPED);
  voice_seek(voice, 0);
}

void voice_seek(Voice *voice, double seconds) {
  voice->position = clamp(seconds, 0, audio_clip_duration(voice->clip));
  voice->seeks++;
  if (voice->state == VOICE_ENDED) voice->state = VOICE_STOPPED;
}

static void start_fade(Fade *fade, double *value, double target, double seconds) {
  *fade = (Fade){target, seconds};
  if (seconds == 0) *value = target;
}

static void advance_fade(Fade *fade, double *value, double seconds) {
  if (fade->seconds_left == 0) return;
  if (fade->seconds_left <= seconds + ROUNDING) {
    start_fade(fade, value, fade->target, 0);
    return;
  }
  *value += (fade->target - *value) * seconds / fade->seconds_left;
  fade->seconds_left -= seconds;
}

void voice_fade_to(Voice *voice, double volume, double seconds) {
  start_fade(&voice->volume_fade, &voice->controls.volume, volume, seconds);
}

void voice_fade_in(Voice *voice, double seconds) {
  if (voice->state != VOICE_PLAYING) voice->envelope = 0;
  start_fade(&voice->envelope_fade, &voice->envelope, 1, seconds);
}

void voice_fade_out(Voice *voice, double seconds) {
  if (voice->state != VOICE_PLAYING || seconds == 0) voice_stop(voice);
  else start_fade(&voice->envelope_fade, &voice->envelope, 0, seconds);
}

void voice_advance(Voice *voice, double seconds) {
  if (voice->state != VOICE_PLAYING) return;
  advance_fade(&voice->volume_fade, &voice->controls.volume, seconds);
  advance_fade(&voice->envelope_fade, &voice->envelope, seconds);
  double duration = audio_clip_duration(voice->clip);
  voice->position += seconds * voice->controls.rate;
  if (voice->envelope == 0 && voice->envelope_fade.seconds_left == 0) {
    voice_stop(voice);
  } else if (voice->position + ROUNDING < duration) {
    return;
  } else if (voice->controls.loops) {
    voice->position = max_double(0, fmod(voice->position + ROUNDING, duration) - ROUNDING);
  } else {
    voice->position = duration;
    come_to_rest(voice, VOICE_ENDED);
  }
}
