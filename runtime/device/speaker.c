#include "device/speaker.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include "os/os.h"

enum { BUFFER_FRAMES = 512 };

struct Speaker {
  SDL_mutex *lock;
  SpeakerFill *fill;
  void *source; /* NULL for silence */
};

static void pull(void *self, Uint8 *bytes, int size) {
  Speaker *speaker = self;
  speaker_lock(speaker);
  if (speaker->source) speaker->fill(speaker->source, (Stereo *)bytes, size / (int)sizeof(Stereo));
  speaker_unlock(speaker);
}

static bool start(Problem *problem) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl-C would not stop a stuck game */
  int errors = os_mute_stderr();                 /* ALSA writes a screenful when it finds no card */
  bool has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  bool is_open =
      has_driver && Mix_OpenAudioDevice(OUTPUT_RATE, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
  if (!is_open) problem_set(problem, "%s", SDL_GetError());
  if (!is_open && has_driver) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  os_restore_stderr(errors);
  return is_open;
}

Speaker *speaker_open(Problem *problem) {
  Speaker *speaker = calloc(1, sizeof *speaker);
  SDL_mutex *lock = SDL_CreateMutex();
  if (!speaker || !lock) {
    problem_set(problem, OUT_OF_MEMORY);
  } else if (start(problem)) {
    speaker->lock = lock;
    Mix_SetPostMix(pull, speaker);
    return speaker;
  }
  SDL_DestroyMutex(lock);
  free(speaker);
  return NULL;
}

void speaker_close(Speaker *speaker) {
  if (!speaker) return;
  Mix_SetPostMix(NULL, NULL);
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  SDL_DestroyMutex(speaker->lock);
  free(speaker);
}

void speaker_lock(Speaker *speaker) {
  if (speaker) SDL_LockMutex(speaker->lock);
}

void speaker_unlock(Speaker *speaker) {
  if (speaker) SDL_UnlockMutex(speaker->lock);
}

void speaker_attach(Speaker *speaker, SpeakerFill *fill, void *source) {
  speaker_lock(speaker);
  speaker->fill = fill;
  speaker->source = source;
  speaker_unlock(speaker);
}

void speaker_detach(Speaker *speaker, const void *source) {
  if (speaker->source == source) speaker_attach(speaker, NULL, NULL);
}
