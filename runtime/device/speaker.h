/* SDL_mixer's device, of which a process has one at a time. It plays one source, pulling from it on
 * a thread of its own, and can stream one file. */
#pragma once
#include <glib.h>

#include "base/problem.h"

enum { OUTPUT_RATE = 44100 }; /* frames a second */

typedef struct {
  float left, right;
} Stereo;

typedef struct AudioDevice AudioDevice;

/* `frames` come holding the next part of the file that the device streams. */
typedef void AudioFill(void *source, AudioDevice *device, Stereo *frames, int count);

/* NULL if there is none. A dummy is not heard, but tells what can be streamed. */
AudioDevice *audio_device_open(bool is_dummy, Problem *problem);
void audio_device_close(AudioDevice *device); /* takes NULL too */

/* No source is pulled from between these two. */
void audio_device_lock(AudioDevice *device);
void audio_device_unlock(AudioDevice *device);

void audio_device_attach(AudioDevice *device, AudioFill *fill, void *source);
void audio_device_detach(AudioDevice *device, const void *source); /* if it is the one playing */

/* Only within a fill. From the next one on, streams `file` in an endless loop; NULL for none. */
void audio_device_stream(AudioDevice *device, GBytes *file, double from_seconds);
