#include "device/speaker.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

/* Closing a device waits for about three buffers, so a dummy's are short. */
enum { BUFFER_FRAMES = 512, DUMMY_BUFFER_FRAMES = 128 };

struct AudioDevice {
  SDL_mutex *lock;
  AudioFill *fill;
  void *source; /* NULL for silence */
  Mix_Music *music;
  GBytes *file; /* that `music` reads */
};

/* Opens the file afresh each time, since after a seek SDL_mixer plays what it had decoded ahead. */
void audio_device_stream(AudioDevice *device, GBytes *file, double from_seconds) {
  Mix_FreeMusic(device->music);
  device->music = NULL;
  g_bytes_unref(device->file);
  device->file = NULL;
  if (!file) return;
  device->file = g_bytes_ref(file);
  SDL_RWops *reader = SDL_RWFromConstMem(g_bytes_get_data(file, NULL), (int)g_bytes_get_size(file));
  device->music = Mix_LoadMUS_RW(reader, true);
  if (device->music) Mix_FadeInMusicPos(device->music, -1, 0, from_seconds);
}

static void pull(void *self, Uint8 *bytes, int size) {
  AudioDevice *device = self;
  audio_device_lock(device);
  if (device->source) {
    device->fill(device->source, device, (Stereo *)bytes, size / (int)sizeof(Stereo));
  } else {
    audio_device_stream(device, NULL, 0);
    memset(bytes, 0, size);
  }
  audio_device_unlock(device);
}

static bool start(bool is_dummy, Problem *problem) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl-C would not stop a stuck game */
  if (is_dummy) SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  bool has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  if (is_dummy) SDL_ResetHint(SDL_HINT_AUDIODRIVER);
  int frames = is_dummy ? DUMMY_BUFFER_FRAMES : BUFFER_FRAMES;
  if (has_driver && Mix_OpenAudioDevice(OUTPUT_RATE, AUDIO_F32SYS, 2, frames, NULL, 0) == 0) {
    /* Or each decoder would start on first use, perhaps on two threads at once. */
    Mix_Init(MIX_INIT_FLAC | MIX_INIT_MP3 | MIX_INIT_OGG | MIX_INIT_OPUS);
    return true;
  }
  problem_set(problem, "%s", SDL_GetError());
  if (has_driver) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return false;
}

/* ALSA writes a screenful to stderr when it finds no card. */
static bool start_quietly(bool is_dummy, Problem *problem) {
  int errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (errors >= 0) dup2(nowhere, STDERR_FILENO);
  bool started = start(is_dummy, problem);
  dup2(errors, STDERR_FILENO);
  close(errors);
  close(nowhere);
  return started;
}

AudioDevice *audio_device_open(bool is_dummy, Problem *problem) {
  AudioDevice *device = calloc(1, sizeof *device);
  SDL_mutex *lock = SDL_CreateMutex();
  if (!device || !lock) {
    problem_set(problem, OUT_OF_MEMORY);
  } else if (start_quietly(is_dummy, problem)) {
    device->lock = lock;
    Mix_SetPostMix(pull, device);
    return device;
  }
  SDL_DestroyMutex(lock);
  free(device);
  return NULL;
}

void audio_device_close(AudioDevice *device) {
  if (!device) return;
  Mix_SetPostMix(NULL, NULL);
  audio_device_stream(device, NULL, 0);
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  SDL_DestroyMutex(device->lock);
  free(device);
}

void audio_device_lock(AudioDevice *device) { SDL_LockMutex(device->lock); }
void audio_device_unlock(AudioDevice *device) { SDL_UnlockMutex(device->lock); }

void audio_device_attach(AudioDevice *device, AudioFill *fill, void *source) {
  audio_device_lock(device);
  device->fill = fill;
  device->source = source;
  audio_device_unlock(device);
}

void audio_device_detach(AudioDevice *device, const void *source) {
  if (device->source == source) audio_device_attach(device, NULL, NULL);
}
