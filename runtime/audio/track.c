#include "audio/track.h"

#include <glib.h>
#include <string.h>

#include "base/geometry.h"

enum { RAMP_FRAMES = 256, WINDOW_FRAMES = 1024, NO_JUMP = -1 };

/* Seconds. Less than this between a device and the game is ordinary jitter; more is a stall. */
static const double MOST_DRIFT = 0.2;

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

static bool is_zero(Stereo gain) { return gain.left == 0 && gain.right == 0; }
static bool is_silent(const Track *track) { return is_zero(track->gain) && is_zero(track->target); }
static int64_t playing_frame(const Track *track) { return track->next - (TAPS - 1); }

static bool has_run_out(const Track *track) {
  return !track->loops && playing_frame(track) >= track->length;
}

/* ---- Reading ---- */

static void read_run(Track *track, Stereo *frames, int count) {
  int channels = track->clip->format.channels;
  const float *samples = track->clip->samples + track->next * channels;
  if (channels == 2) memcpy(frames, samples, count * sizeof *frames);
  else
    for (int i = 0; i < count; i++) frames[i] = (Stereo){samples[i], samples[i]};
}

/* A loop's start follows its end before resampling, so there is no seam at any rate. */
static void read_frames(Track *track, Stereo *frames, int count) {
  int64_t length = track->length, so_far = track->clip->decoded, decoded = MIN(length, so_far);
  while (count > 0) {
    if (track->loops && track->next >= length) track->next = 0;
    int64_t end = track->next < decoded ? decoded : length;
    int run = track->next < end ? (int)MIN(count, end - track->next) : count;
    if (track->next < decoded) read_run(track, frames, run);
    else memset(frames, 0, run * sizeof *frames);
    track->next += run;
    frames += run;
    count -= run;
  }
}

/* ---- Mixing ---- */

static void aim(Track *track) {
  Stereo target = track->jump_to == NO_JUMP ? track->level : (Stereo){0};
  if (target.left == track->target.left && target.right == track->target.right) return;
  track->target = target;
  track->ramp_left = RAMP_FRAMES;
}

static void jump(Track *track) {
  track->next = track->jump_to;
  track->jump_to = NO_JUMP;
  track->phase = 0;
  track->taps[0] = (Stereo){0};
  bool is_at_start = track->next == 0;
  if (!track->stream) read_frames(track, track->taps + 1, TAPS - 1);
  aim(track);
  if (is_at_start) track->ramp_left = 0; /* a ramp would blunt the sound's attack */
}

/* Catmull-Rom: it passes through the samples, so a clip at the output's rate is not changed. */
static inline Stereo interpolate(const Stereo *taps, float t) {
  const Quad cubic = {-0.5F, 1.5F, -1.5F, 0.5F}, square = {1, -2.5F, 2, -0.5F};
  const Quad linear = {-0.5F, 0, 0.5F, 0}, constant = {0, 1, 0, 0};
  Quad w = ((cubic * t + square) * t + linear) * t + constant;
  Quad sum = *(const Quad *)taps * (Quad){w[0], w[0], w[1], w[1]} +
             *(const Quad *)(taps + 2) * (Quad){w[2], w[2], w[3], w[3]};
  sum += (Quad){sum[2], sum[3], sum[0], sum[1]};
  return (Stereo){sum[0], sum[1]};
}

/* `count` frames fit the window, and lie all within the ramp or all after it. */
static void mix_run(Track *track, Stereo *mix, int count) {
  Stereo window[TAPS + WINDOW_FRAMES];
  uint64_t at = track->phase, step = track->step, end = at + step * count;
  memcpy(window, track->taps, sizeof track->taps);
  read_frames(track, window + TAPS, (int)(end >> 32));
  memcpy(track->taps, window + (end >> 32), sizeof track->taps);
  track->phase = (uint32_t)end;

  Stereo gain = track->gain, slope = {0};
  if (track->ramp_left > 0) {
    slope.left = (track->target.left - gain.left) / (float)track->ramp_left;
    slope.right = (track->target.right - gain.right) / (float)track->ramp_left;
    track->ramp_left -= count;
  }
  for (int i = 0; i < count; i++, at += step) {
    Stereo frame = interpolate(window + (at >> 32), (float)(uint32_t)at * 0x1p-32F);
    mix[i].left += frame.left * gain.left;
    mix[i].right += frame.right * gain.right;
    gain.left += slope.left;
    gain.right += slope.right;
  }
  track->gain = gain;
}

void track_mix(Track *track, Stereo *mix, int count) {
  int most = (int)MIN(((uint64_t)(WINDOW_FRAMES - 1) << 32) / track->step, WINDOW_FRAMES);
  for (int done = 0, run = 0;; done += run) {
    if (done < count && track->jump_to != NO_JUMP && (track->ramp_left == 0 || is_silent(track)))
      jump(track);
    if (track->ramp_left == 0) track->gain = track->target;
    if (done == count) return;
    run = min_int(count - done, track->ramp_left > 0 ? min_int(most, track->ramp_left) : most);
    mix_run(track, mix + done, run);
  }
}

void track_stream(Track *track, AudioDevice *device, Stereo *frames, int count) {
  Stereo *gain = &track->gain;
  for (int i = 0; i < count; i++) {
    float steps = track->ramp_left > 0 ? (float)track->ramp_left-- : 1;
    gain->left += (track->target.left - gain->left) / steps;
    gain->right += (track->target.right - gain->right) / steps;
    if (track->loops && track->next >= track->length) track->next %= track->length;
    if (track->next++ >= track->length) frames[i] = (Stereo){0};
    else frames[i] = (Stereo){frames[i].left * gain->left, frames[i].right * gain->right};
  }
  if (track->jump_to == NO_JUMP || !is_silent(track)) return;
  audio_device_stream(device, track->stream,
                      (double)(track->jump_to % track->length) / track->rate);
  jump(track);
}

/* ---- Following the voice ---- */

static void catch_up(Track *track) {
  track->jump_to = llround(track->voice->position * track->rate);
  track->seeks = track->voice->seeks;
  if (has_run_out(track)) track->gain = track->target = (Stereo){0};
}

void track_start(Track *track, Voice *voice) {
  const AudioClip *clip = voice->clip;
  *track = (Track){voice_retain(voice), clip, clip->file ? g_bytes_ref(clip->file) : NULL};
  track->rate = track->stream ? OUTPUT_RATE : clip->format.rate;
  track->length = MAX(1, llround(audio_clip_duration(clip) * track->rate));
  catch_up(track);
}

void track_release(Track *track) {
  g_bytes_unref(track->stream);
  voice_release(track->voice);
}

static bool is_in_step(const Track *track) {
  int64_t frame = track->jump_to == NO_JUMP ? playing_frame(track) : track->jump_to;
  double drift = (double)MIN(frame, track->length) / track->rate - track->voice->position;
  if (track->loops) drift = remainder(drift, audio_clip_duration(track->clip));
  return fabs(drift) <= MOST_DRIFT * max_double(1, track->voice->controls.rate);
}

static Stereo level_of(const Voice *voice, double master_volume) {
  const Controls *controls = &voice->controls;
  double volume = controls->is_muted ? 0 : controls->volume * voice->envelope * master_volume;
  return (Stereo){tame_sample(volume * min_double(1, 1 - controls->pan)),
                  tame_sample(volume * min_double(1, 1 + controls->pan))};
}

void track_follow(Track *track, double master_volume) {
  const Voice *voice = track->voice;
  if (voice->state == VOICE_PLAYING && !track->is_retired) {
    double speed = voice->controls.rate * track->rate / OUTPUT_RATE;
    track->step = llround(speed * 0x1p32);
    track->loops = voice->controls.loops;
    track->level = level_of(voice, master_volume);
    if (track->seeks != voice->seeks || (track->clip->is_music && !is_in_step(track)))
      catch_up(track);
  } else if (voice->state == VOICE_ENDED && is_in_step(track)) {
    track->loops = false; /* a device runs a little behind the game: let it finish */
  } else {
    track->level = (Stereo){0};
  }
  aim(track);
}

bool track_is_spent(const Track *track) {
  return track->jump_to == NO_JUMP ? has_run_out(track) || is_silent(track)
                                   : is_zero(track->level) && is_silent(track);
}
