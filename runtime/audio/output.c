#include "audio/output.h"

#include <string.h>

#include "base/array.h"
#include "base/geometry.h"

/* The limiter's gain grows by this factor each frame: 38 dB a second. */
static const float RECOVERY = 1.0001F;

/* Seconds of music that are decoded before it plays, while a thread gets going on the rest. */
static const double HEAD_START = 2;

Output *output_create(void) {
  Output *output = calloc(1, sizeof *output);
  if (output) output->limiter_gain = 1;
  return output;
}

void output_destroy(Output *output) {
  for (int i = 0; output && i < output->count; i++) track_release(&output->tracks[i]);
  free(output);
}

static bool suits_stream(const Voice *voice) {
  return voice->state == VOICE_PLAYING && voice->clip->file && voice->controls.rate == 1;
}

void output_prepare(Output *output, Voice *const *voices, int count, bool can_stream) {
  const Voice *chosen = NULL;
  for (int i = 0; i < count && can_stream; i++)
    if (suits_stream(voices[i]) && (!chosen || voices[i] == output->streamed)) chosen = voices[i];
  for (int i = 0; i < count; i++)
    if (voices[i]->state == VOICE_PLAYING && voices[i] != chosen)
      audio_clip_unpack(voices[i]->clip, can_stream ? voices[i]->position + HEAD_START : INFINITY);
  output->streamed = chosen;
}

void output_follow(Output *output, Voice *const *voices, int count, double master_volume) {
  for (int i = 0; i < count; i++) voices[i]->has_track = false;
  int kept = 0, dying = 0;
  for (int i = 0; i < output->count; i++) {
    Track *track = &output->tracks[i];
    if (track->stream && track->voice != output->streamed) track->is_retired = true;
    track_follow(track, master_volume);
    bool is_live = track->voice->state == VOICE_PLAYING && !track->is_retired;
    if (is_live || (!track_is_spent(track) && dying++ < MOST_VOICES)) {
      if (is_live) track->voice->has_track = true;
      output->tracks[kept++] = *track;
    } else {
      track_release(track);
    }
  }
  output->count = kept;
  for (int i = 0; i < count; i++) {
    if (voices[i]->has_track || voices[i]->state != VOICE_PLAYING) continue;
    track_start(&output->tracks[output->count], voices[i]);
    track_follow(&output->tracks[output->count++], master_volume);
  }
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

/* Music that replaces other music waits for that to die away. */
static Track *streaming_track(Output *output) {
  for (int i = 0; i < output->count; i++) {
    Track *track = &output->tracks[i];
    if (track->stream && !(track->is_retired && track_is_spent(track))) return track;
  }
  return NULL;
}

void output_fill(void *self, AudioDevice *device, Stereo *frames, int count) {
  Output *output = self;
  Track *streaming = streaming_track(output);
  if (streaming) track_stream(streaming, device, frames, count);
  else memset(frames, 0, count * sizeof *frames);
  if (device && !streaming) audio_device_stream(device, NULL, 0);
  for (int i = 0; i < output->count; i++)
    if (!output->tracks[i].stream) track_mix(&output->tracks[i], frames, count);
  limit(output, frames, count);
}
