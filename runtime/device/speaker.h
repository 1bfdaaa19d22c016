/* The sound device, of which a process has one at a time. It pulls samples from one source: on a
 * thread of its own, or between frames where there are no threads. */
#pragma once
#include "base/problem.h"

enum { OUTPUT_RATE = 44100 }; /* frames a second */

typedef float Stereo __attribute__((vector_size(8), aligned(4), may_alias)); /* left, right */

typedef struct Speaker Speaker;
typedef void SpeakerFill(void *source, Stereo *frames, int count);

Speaker *speaker_open(Problem *problem); /* NULL if there is none */

/* These three take NULL too. No source is pulled from while the speaker is locked. */
void speaker_close(Speaker *speaker);
void speaker_lock(Speaker *speaker);
void speaker_unlock(Speaker *speaker);

void speaker_attach(Speaker *speaker, SpeakerFill *fill, void *source);
void speaker_detach(Speaker *speaker, const void *source); /* if it is the one playing */
