#include "audio/mixer.h"

#include "base/array.h"
#include "base/geometry.h"

void mixer_init(Mixer *mixer) { *mixer = (Mixer){.volume = 1}; }

void mixer_release(Mixer *mixer) {
  mixer_stop_all(mixer);
  mixer_disconnect(mixer);
  output_destroy(mixer->recorded);
}

static void forget_idle_voices(Mixer *mixer) {
  int kept = 0;
  for (int i = 0; i < mixer->count; i++) {
    Voice *voice = mixer->voices[i];
    bool is_needed =
        voice->state == VOICE_PLAYING || (voice->state == VOICE_PAUSED && !voice->clip->is_music);
    if (is_needed) mixer->voices[kept++] = voice;
    else voice_release(voice);
  }
  mixer->count = kept;
}

static int importance(const Voice *voice) {
  return voice->clip->is_music ? 2 : voice->controls.loops;
}

static void make_room(Mixer *mixer) {
  forget_idle_voices(mixer);
  if (mixer->count < MOST_VOICES) return;
  Voice *dropped = mixer->voices[0];
  for (int i = 1; i < mixer->count; i++)
    if (importance(mixer->voices[i]) < importance(dropped)) dropped = mixer->voices[i];
  voice_stop(dropped);
  forget_idle_voices(mixer);
}

void mixer_play(Mixer *mixer, Voice *voice) {
  voice_play(voice);
  for (int i = 0; i < mixer->count; i++)
    if (mixer->voices[i] == voice) return;
  if (mixer->count == MOST_VOICES) make_room(mixer);
  mixer->voices[mixer->count++] = voice_retain(voice);
}

void mixer_stop_all(Mixer *mixer) {
  for (int i = 0; i < mixer->count; i++) voice_stop(mixer->voices[i]);
  forget_idle_voices(mixer);
}

static bool follow(Mixer *mixer, Output **output, AudioDevice *device, Problem *problem) {
  if (!*output) *output = output_create();
  if (!*output) return problem_set(problem, OUT_OF_MEMORY);
  output_prepare(*output, mixer->voices, mixer->count, device != NULL);
  if (device) audio_device_lock(device);
  output_follow(*output, mixer->voices, mixer->count, mixer->volume);
  if (device) audio_device_unlock(device);
  return true;
}

bool mixer_record(Mixer *mixer, double time, Wav *wav, Problem *problem) {
  if (!follow(mixer, &mixer->recorded, NULL, problem)) return false;
  Stereo block[1024] = {0};
  int64_t left = llround(time * OUTPUT_RATE) - llround(mixer->time * OUTPUT_RATE);
  for (; left > 0; left -= COUNT_OF(block)) {
    int count = (int)MIN(left, COUNT_OF(block));
    if (!mixer->is_suspended) output_fill(mixer->recorded, NULL, block, count);
    if (!wav_append(wav, (const float *)block, 2 * count, problem)) return false;
  }
  return true;
}

void mixer_advance(Mixer *mixer, double time) {
  for (int i = 0; i < mixer->count && !mixer->is_suspended; i++)
    voice_advance(mixer->voices[i], time - mixer->time);
  mixer->time = time;
  forget_idle_voices(mixer);
}

bool mixer_send(Mixer *mixer, AudioDevice *device, Problem *problem) {
  if (!follow(mixer, &mixer->live, device, problem)) return false;
  audio_device_attach(device, output_fill, mixer->live);
  mixer->device = device;
  return true;
}

void mixer_disconnect(Mixer *mixer) {
  if (mixer->device) audio_device_detach(mixer->device, mixer->live);
  mixer->device = NULL;
  output_destroy(mixer->live);
  mixer->live = NULL;
}
