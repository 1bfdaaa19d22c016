#include "audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"

/* The limiter's gain grows by this factor each frame: 38 dB a second. */
static const float RECOVERY = 1.0001F;

Mixer *mixer_create(Speaker *speaker) {
  Mixer *mixer = malloc(sizeof *mixer);
  if (mixer) *mixer = (Mixer){.limiter_gain = 1, .speaker = speaker};
  return mixer;
}

void mixer_destroy(Mixer *mixer) {
  if (!mixer) return;
  if (mixer->speaker) speaker_detach(mixer->speaker, mixer);
  for (int i = 0; i < mixer->count; i++) track_destroy(mixer->tracks[i]);
  sinc_bank_release(&mixer->filters);
  free(mixer);
}

/* The speaker is locked only for quick work: freeing, opening and seeking are done outside. */
bool mixer_follow(Mixer *mixer, Voice *const *voices, int count, double master_volume,
                  Problem *problem) {
  Track *gone[2 * MOST_VOICES];
  int kept = 0, gone_count = 0, ended_count = 0;
  for (int i = 0; i < count; i++) voices[i]->has_track = false;
  speaker_lock(mixer->speaker);
  for (int i = 0; i < mixer->count; i++) {
    Track *track = mixer->tracks[i];
    if (track_follow(track, &mixer->filters, master_volume) &&
        (track->voice->state == VOICE_PLAYING || ended_count++ < MOST_VOICES)) {
      track->voice->has_track = true;
      mixer->tracks[kept++] = track;
    } else {
      track_fade_out(track, mixer->tails);
      gone[gone_count++] = track;
    }
  }
  mixer->count = kept;
  speaker_unlock(mixer->speaker);

  for (int i = 0; i < gone_count; i++) track_destroy(gone[i]);
  bool succeeded = true;
  for (int i = 0; i < count && succeeded; i++) {
    if (voices[i]->has_track || voices[i]->state != VOICE_PLAYING) continue;
    mixer->tracks[kept] = track_create(voices[i], &mixer->filters, master_volume, problem);
    succeeded = mixer->tracks[kept] != NULL;
    kept += succeeded;
  }

  speaker_lock(mixer->speaker);
  mixer->count = kept;
  speaker_unlock(mixer->speaker);
  if (mixer->speaker) speaker_attach(mixer->speaker, mixer_fill, mixer);
  return succeeded;
}

/* Turns a mix that is too loud down, where clipping would drown its quiet parts. */
static void limit(Mixer *mixer, Stereo *frames, int count) {
  float gain = mixer->limiter_gain;
  for (int i = 0; i < count; i++) {
    float peak = (float)max_double(fabsf(frames[i][0]), fabsf(frames[i][1]));
    if (gain == 1 && peak <= 1) continue;
    gain = (float)min_double(1, gain * RECOVERY);
    if (peak * gain > 1) gain = 1 / peak;
    frames[i] *= gain;
  }
  mixer->limiter_gain = gain;
}

void mixer_fill(void *self, Stereo *frames, int count) {
  Mixer *mixer = self;
  for (int i = 0; i < count; i++) frames[i] = i < RAMP_FRAMES ? mixer->tails[i] : (Stereo){0};
  for (int i = 0; i < RAMP_FRAMES; i++)
    mixer->tails[i] = i + count < RAMP_FRAMES ? mixer->tails[i + count] : (Stereo){0};
  for (int i = 0; i < mixer->count; i++) track_mix(mixer->tracks[i], frames, count);
  limit(mixer, frames, count);
}
