/* The sound card. It plays one source at a time, pulling from it on a thread of its own. */
#pragma once
#include "base/problem.h"

enum { OUTPUT_RATE = 44100 }; /* frames a second */

typedef struct {
  float left, right;
} Stereo;

typedef struct AudioDevice AudioDevice;
typedef void AudioFill(void *source, Stereo *frames, int count);

AudioDevice *audio_device_open(Problem *problem); /* NULL if there is none */
void audio_device_close(AudioDevice *device);     /* takes NULL too */

/* No source is pulled from between these two. */
void audio_device_lock(AudioDevice *device);
void audio_device_unlock(AudioDevice *device);

void audio_device_attach(AudioDevice *device, AudioFill *fill, void *source);
void audio_device_detach(AudioDevice *device, const void *source); /* if it is the one playing */
