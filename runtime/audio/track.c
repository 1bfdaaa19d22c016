#include "audio/track.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"

enum { RUN_FRAMES = 1024 }; /* the most input frames that are resampled in one go */

/* The speaker's clock drifts from the game's. A track within JITTER seconds of its voice is left
 * alone. Past that its speed is corrected in proportion, by up to 9 cents. A sudden change of STALL
 * seconds means that one side froze. */
static const double JITTER = 0.03, STALL = 0.5, GIVE_A_SECOND = 0.1, MOST_GIVE = 0.005;

static int window_size(int margin) { return 2 * margin + RUN_FRAMES + 2; }

static int16_t *channel_of(Track *track, int channel) {
  return track->window + (ptrdiff_t)channel * window_size(track->margin);
}

static bool has_run_out(const Track *track) {
  return !track->loops && track->next - track->filled >= track->data->format.frames;
}

/* ---- Mixing ---- */

/* Gives `count` frames from `next` on, which do not straddle the end. */
static const int16_t *read_frames(Track *track, int16_t *buffer, int count) {
  const SoundData *data = track->data;
  int channels = data->format.channels, got = 0;
  if (track->next < data->format.frames) {
    if (data->samples) return data->samples + track->next * channels;
    if (track->next == 0) decoder_seek(track->decoder, 0);
    got = decoder_read(track->decoder, buffer, count);
  }
  memset(buffer + (ptrdiff_t)got * channels, 0, sizeof *buffer * (count - got) * channels);
  return buffer;
}

static void split_channels(int16_t *left, int16_t *right, const int16_t *frames, int count) {
  typedef int16_t Eight __attribute__((vector_size(16), aligned(2), may_alias));
  int i = 0;
  for (; i + 8 <= count; i += 8, frames += 16) {
    Eight a = *(const Eight *)frames, b = *(const Eight *)(frames + 8);
    *(Eight *)(left + i) = __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
    *(Eight *)(right + i) = __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15);
  }
  for (; i < count; i++) left[i] = *frames++, right[i] = *frames++;
}

/* A loop's start follows its end before resampling, so there is no seam at any rate. */
static void fill_window(Track *track, int needed) {
  SoundFormat format = track->data->format;
  while (track->filled < needed) {
    if (track->loops && track->next >= format.frames) track->next = 0;
    int count = min_int(needed - track->filled, RUN_FRAMES);
    if (track->next < format.frames) count = (int)MIN(count, format.frames - track->next);
    int16_t buffer[2 * RUN_FRAMES];
    const int16_t *from = read_frames(track, buffer, count);
    int16_t *left = channel_of(track, 0) + track->filled;
    int16_t *right = channel_of(track, 1) + track->filled;
    if (format.channels == 1) memcpy(left, from, count * sizeof *from);
    else split_channels(left, right, from, count);
    track->filled += count;
    track->next += count;
  }
}

static inline __attribute__((always_inline)) void resample(Track *track, Stereo *mix, int count,
                                                           uint64_t step, int channels) {
  const SincFilter *filter = track->filter;
  int centre = filter->taps / 2 - 1;
  const int16_t *lefts = channel_of(track, 0) + track->margin - centre;
  const int16_t *rights = channel_of(track, channels - 1) + track->margin - centre;
  uint64_t at = track->fraction;
  bool is_unchanged = step == 1ULL << 32 && at == 0;
  Stereo gain = track->gain;
  Stereo slope = (track->target - gain) / (float)max_int(1, track->ramp_left);
  for (int i = 0; i < count; i++, at += step, gain += slope) {
    const int16_t *left = lefts + (at >> 32), *right = rights + (at >> 32);
    if (is_unchanged) mix[i] += gain * UNIT_WEIGHT * (Stereo){left[centre], right[centre]};
    else mix[i] += gain * sinc_apply(filter, (uint32_t)at, left, right);
  }
  track->ramp_left = max_int(0, track->ramp_left - count);
  track->gain = track->ramp_left ? gain : track->target;
}

/* `count` frames fit the window, and lie all within the ramp or all after it. */
static void mix_run(Track *track, Stereo *mix, int count, uint64_t step) {
  uint64_t end = track->fraction + step * count;
  int used = (int)(end >> 32), channels = track->data->format.channels;
  fill_window(track, track->margin + used + track->filter->taps / 2 + 1);
  if (channels == 2) resample(track, mix, count, step, 2);
  else resample(track, mix, count, step, 1);
  track->fraction = (uint32_t)end;
  track->filled -= used;
  for (int c = 0; c < channels; c++)
    memmove(channel_of(track, c), channel_of(track, c) + used, track->filled * sizeof(int16_t));
}

void track_mix(Track *track, Stereo *mix, int count) {
  track->clock += count * track->speed / OUTPUT_RATE;
  uint64_t step = llround(track->ratio * track->speed * 0x1p32);
  int most = (int)(((uint64_t)RUN_FRAMES << 32) / step);
  for (int done = 0, run = 0; done < count && !has_run_out(track); done += run) {
    run = min_int(count - done, track->ramp_left > 0 ? min_int(most, track->ramp_left) : most);
    mix_run(track, mix + done, run, step);
  }
}

static void ramp_to(Track *track, Stereo target) {
  if (target[0] == track->target[0] && target[1] == track->target[1]) return;
  track->target = target;
  track->ramp_left = RAMP_FRAMES;
}

void track_fade_out(Track *track, Stereo *mix) {
  ramp_to(track, (Stereo){0});
  track_mix(track, mix, RAMP_FRAMES);
}

/* ---- Following the voice ---- */

static bool take_controls(Track *track, SincBank *filters, double master_volume) {
  const double *controls = track->voice->controls;
  double volume = voice_loudness(track->voice) * master_volume, pan = controls[CONTROL_PAN];
  if (volume < 1e-9) volume = 0; /* denormal numbers are slow */
  volume *= track->data->full_scale / (32768.0 * UNIT_WEIGHT);
  ramp_to(track, (Stereo){(float)(volume * min_double(1, 1 - pan)),
                          (float)(volume * min_double(1, 1 + pan))});
  track->loops = controls[CONTROL_LOOP] != 0;
  double ratio = controls[CONTROL_RATE] * track->data->format.rate / OUTPUT_RATE;
  const SincFilter *filter = ratio == track->ratio ? track->filter : sinc_bank_get(filters, ratio);
  if (!filter) return false;
  track->ratio = ratio;
  track->filter = filter;
  return true;
}

/* Corrects the speed for drift. False if the track should jump to its voice's place instead: after
 * the speaker froze, or after the game froze during music that plays once, since the game may keep
 * time by that. */
static bool keep_in_step(Track *track) {
  double lead = track->clock - track->voice->played, change = lead - track->last_lead;
  if (track->clock != track->clock_when_seen) track->last_lead = lead;
  track->clock_when_seen = track->clock;
  track->mean_lead += (lead - track->mean_lead) / 100;
  double drift = track->mean_lead - clamp(track->mean_lead, -JITTER, JITTER);
  track->speed = 1 - clamp(drift * GIVE_A_SECOND, -MOST_GIVE, MOST_GIVE);
  return change > -STALL && (change < STALL || track->loops || !voice_is_music(track->voice));
}

bool track_follow(Track *track, SincBank *filters, double master_volume) {
  const Voice *voice = track->voice;
  if (track->seeks != voice->seeks || !keep_in_step(track)) return false;
  if (voice->state == VOICE_PLAYING) return take_controls(track, filters, master_volume);
  /* A speaker may run a little behind the game: let it finish. */
  return voice->state == VOICE_ENDED && track->clock < voice->played + JITTER;
}

Track *track_create(Voice *voice, SincBank *filters, double master_volume, Problem *problem) {
  SoundData *data = voice->data;
  int margin = sinc_taps(MOST_PLAYBACK_RATE * data->format.rate / OUTPUT_RATE) / 2;
  Track *track = calloc(1, sizeof *track + 2 * sizeof(int16_t) * window_size(margin));
  if (!track) {
    problem_set(problem, OUT_OF_MEMORY);
    return NULL;
  }
  *track = (Track){voice_retain(voice), data, data->idle_decoder, voice->seeks, .speed = 1};
  data->idle_decoder = NULL;
  track->clock = voice->played;
  track->margin = track->filled = margin;
  track->next = llround(voice->position * data->format.rate);
  if (!data->samples && !track->decoder) track->decoder = decoder_open(data->file, problem);
  if ((!data->samples && !track->decoder) ||
      !(take_controls(track, filters, master_volume) || problem_set(problem, OUT_OF_MEMORY))) {
    track_destroy(track);
    return NULL;
  }
  if (track->decoder) decoder_seek(track->decoder, track->next);
  if (track->next == 0) track->gain = track->target; /* a ramp would blunt the sound's attack */
  return track;
}

void track_destroy(Track *track) {
  SoundData *data = track->voice->data;
  if (data->idle_decoder) decoder_close(track->decoder);
  else data->idle_decoder = track->decoder;
  voice_release(track->voice);
  free(track);
}
