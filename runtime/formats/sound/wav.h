/* Gathers samples in memory and saves them as a WAV file of 16-bit PCM. */
#pragma once
#include "base/problem.h"

typedef struct Wav Wav;

Wav *wav_create(int rate, int channels, Problem *problem);
void wav_destroy(Wav *wav); /* takes NULL too */

/* Takes interleaved samples, and clips those outside -1 to 1. */
bool wav_append(Wav *wav, const float *samples, int count, Problem *problem);

/* On failure an earlier file stays whole. */
bool wav_save(Wav *wav, const char *path, Problem *problem);
