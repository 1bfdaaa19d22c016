#include "platform/audio_wav.h"

#include "base/geometry.h"
#include "platform/audio_memory.h"
#include "platform/files.h"

enum { MOST_WAV_BYTES = 1 << 30 };

struct Wav {
  MemoryFile memory;
  SNDFILE *file;
};

Wav *wav_create(int rate, int channels, Problem *problem) {
  SF_INFO info = {0, rate, channels, SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  Wav *wav = calloc(1, sizeof *wav);
  if (wav) wav->file = memory_file_open(&wav->memory, SFM_WRITE, &info);
  if (wav && wav->file) return wav;
  wav_destroy(wav);
  problem_set(problem, OUT_OF_MEMORY);
  return NULL;
}

void wav_destroy(Wav *wav) {
  if (!wav) return;
  if (wav->file) sf_close(wav->file);
  ARRAY_FREE(&wav->memory.bytes);
  free(wav);
}

bool wav_append(Wav *wav, const float *samples, int count, Problem *problem) {
  short block[1024];
  for (int done = 0; done < count; done += COUNT_OF(block)) {
    int size = min_int(count - done, COUNT_OF(block));
    /* The scale that decoding divides by, so that 16-bit samples come through unchanged. */
    for (int i = 0; i < size; i++)
      block[i] = (short)round_to_int(clamp(samples[done + i] * 32768.0, -32768, 32767));
    if (wav->memory.bytes.count > MOST_WAV_BYTES - (int)sizeof block)
      return problem_set(problem, "the WAV file would be larger than 1 GB");
    if (sf_write_short(wav->file, block, size) != size) return problem_set(problem, OUT_OF_MEMORY);
  }
  return true;
}

bool wav_save(Wav *wav, const char *path, Problem *problem) {
  sf_command(wav->file, SFC_UPDATE_HEADER_NOW, NULL, 0);
  return file_write(path, wav->memory.bytes.items, wav->memory.bytes.count, problem);
}
