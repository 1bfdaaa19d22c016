#include "audio/audio.h"

#include "base/array.h"
#include "base/geometry.h"

void audio_init(Audio *audio) { *audio = (Audio){.volume = 1}; }

void audio_release(Audio *audio) {
  audio_stop_all(audio);
  audio_disconnect(audio);
  mixer_destroy(audio->recorded);
}

/* A paused voice stays listed for as long as its sound can still resume or stop it. */
static void forget_idle_voices(Audio *audio) {
  int kept = 0;
  for (int i = 0; i < audio->count; i++) {
    Voice *voice = audio->voices[i];
    bool is_in_reach = voice->state == VOICE_PAUSED && voice->group && !voice->group->is_abandoned;
    if (voice->state == VOICE_PLAYING || is_in_reach) audio->voices[kept++] = voice;
    else voice_release(voice);
  }
  audio->count = kept;
}

static int importance(const Voice *voice) {
  return voice_is_music(voice) ? 2 : voice->controls[CONTROL_LOOP] != 0;
}

static void make_room(Audio *audio) {
  Voice *dropped = audio->voices[0];
  for (int i = 1; i < audio->count; i++)
    if (importance(audio->voices[i]) < importance(dropped)) dropped = audio->voices[i];
  voice_stop(dropped);
  forget_idle_voices(audio);
}

void audio_play(Audio *audio, Voice *voice) {
  voice_play(voice);
  forget_idle_voices(audio);
  for (int i = 0; i < audio->count; i++)
    if (audio->voices[i] == voice) return;
  if (audio->count == MOST_VOICES) make_room(audio);
  audio->voices[audio->count++] = voice_retain(voice);
}

void audio_stop_all(Audio *audio) {
  for (int i = 0; i < audio->count; i++) voice_stop(audio->voices[i]);
  forget_idle_voices(audio);
}

static bool follow(Audio *audio, Mixer **mixer, Speaker *speaker, Problem *problem) {
  if (!*mixer) *mixer = mixer_create(speaker);
  if (!*mixer) return problem_set(problem, OUT_OF_MEMORY);
  return mixer_follow(*mixer, audio->voices, audio->count, audio->volume, problem);
}

bool audio_record(Audio *audio, double time, Wav *wav, Problem *problem) {
  if (!follow(audio, &audio->recorded, NULL, problem)) return false;
  Stereo block[1024] = {0};
  int64_t left = llround(time * OUTPUT_RATE) - llround(audio->time * OUTPUT_RATE);
  for (; left > 0; left -= COUNT_OF(block)) {
    int count = (int)MIN(left, COUNT_OF(block));
    if (!audio->is_suspended) mixer_fill(audio->recorded, block, count);
    if (!wav_append(wav, (const float *)block, 2 * count, problem)) return false;
  }
  return true;
}

void audio_advance(Audio *audio, double time) {
  for (int i = 0; i < audio->count && !audio->is_suspended; i++)
    voice_advance(audio->voices[i], time - audio->time);
  audio->time = time;
  forget_idle_voices(audio);
}

bool audio_send(Audio *audio, Speaker *speaker, Problem *problem) {
  return follow(audio, &audio->live, speaker, problem);
}

void audio_disconnect(Audio *audio) {
  mixer_destroy(audio->live);
  audio->live = NULL;
}
