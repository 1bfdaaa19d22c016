#include "audio/output.h"

#include <string.h>

#include "base/array.h"
#include "base/geometry.h"

/* The limiter's gain grows by this factor each frame: 38 dB a second. */
static const float RECOVERY = 1.0001F;

Output *output_create(void) {
  Output *output = calloc(1, sizeof *output);
  if (output) output->limiter_gain = 1;
  return output;
}

void output_destroy(Output *output) {
  for (int i = 0; output && i < output->count; i++) track_release(&output->tracks[i]);
  free(output);
}

bool output_follow(Output *output, Voice *const *voices, int count, double master_volume) {
  for (int i = 0; i < count; i++) voices[i]->has_track = false;
  int kept = 0, dying = 0;
  for (int i = 0; i < output->count; i++) {
    Track *track = &output->tracks[i];
    if (track_follow(track, master_volume) &&
        (track->voice->state == VOICE_PLAYING || dying++ < MOST_VOICES)) {
      track->voice->has_track = true;
      output->tracks[kept++] = *track;
    } else {
      track_release(track);
    }
  }
  output->count = kept;
  for (int i = 0; i < count; i++) {
    if (voices[i]->has_track || voices[i]->state != VOICE_PLAYING) continue;
    if (!track_start(&output->tracks[output->count], voices[i])) return false;
    track_follow(&output->tracks[output->count++], master_volume);
  }
  return true;
}

/* Turns a mix that is too loud down, where clipping would drown its quiet parts. */
static void limit(Output *output, Stereo *frames, int count) {
  float gain = output->limiter_gain;
  for (int i = 0; i < count; i++) {
    float peak = (float)max_double(fabsf(frames[i].left), fabsf(frames[i].right));
    if (gain == 1 && peak <= 1) continue;
    gain = (float)min_double(1, gain * RECOVERY);
    if (peak * gain > 1) gain = 1 / peak;
    frames[i].left *= gain;
    frames[i].right *= gain;
  }
  output->limiter_gain = gain;
}

void output_fill(void *self, Stereo *frames, int count) {
  Output *output = self;
  memset(frames, 0, count * sizeof *frames);
  for (int i = 0; i < output->count; i++) track_mix(&output->tracks[i], frames, count);
  limit(output, frames, count);
}
