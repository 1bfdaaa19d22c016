#include "platform/audio_device.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

enum { BUFFER_FRAMES = 512 }; /* 12 ms */

struct AudioDevice {
  SDL_AudioDeviceID id;
  AudioFill *fill;
  void *source; /* NULL for silence */
};

static void pull(void *self, Uint8 *bytes, int size) {
  const AudioDevice *device = self;
  if (device->source) device->fill(device->source, (Stereo *)bytes, size / (int)sizeof(Stereo));
  else memset(bytes, 0, size);
}

static bool start(AudioDevice *device, Problem *problem) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl-C would not stop a stuck game */
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return problem_set(problem, "%s", SDL_GetError());
  SDL_AudioSpec format = {OUTPUT_RATE,      AUDIO_F32SYS,      2, .samples = BUFFER_FRAMES,
                          .callback = pull, .userdata = device};
  device->id = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
  if (device->id) {
    SDL_PauseAudioDevice(device->id, 0);
    return true;
  }
  problem_set(problem, "%s", SDL_GetError());
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return false;
}

/* ALSA writes a screenful to stderr when it finds no card. */
static bool start_quietly(AudioDevice *device, Problem *problem) {
  int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (errors >= 0) dup2(nowhere, STDERR_FILENO);
  bool started = start(device, problem);
  dup2(errors, STDERR_FILENO);
  close(errors);
  close(nowhere);
  return started;
}

AudioDevice *audio_device_open(Problem *problem) {
  AudioDevice *device = calloc(1, sizeof *device);
  if (!device) problem_set(problem, OUT_OF_MEMORY);
  else if (start_quietly(device, problem)) return device;
  free(device);
  return NULL;
}

void audio_device_close(AudioDevice *device) {
  if (!device) return;
  SDL_CloseAudioDevice(device->id);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  free(device);
}

void audio_device_lock(AudioDevice *device) { SDL_LockAudioDevice(device->id); }
void audio_device_unlock(AudioDevice *device) { SDL_UnlockAudioDevice(device->id); }

void audio_device_attach(AudioDevice *device, AudioFill *fill, void *source) {
  audio_device_lock(device);
  device->fill = fill;
  device->source = source;
  audio_device_unlock(device);
}

void audio_device_detach(AudioDevice *device, const void *source) {
  if (device->source == source) audio_device_attach(device, NULL, NULL);
}
