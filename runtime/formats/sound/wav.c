#include "formats/sound/wav.h"

#include <SDL_endian.h>
#include <string.h>

#include "base/array.h"
#include "files/files.h"
#include "formats/sound/codec.h"

enum { MOST_WAV_BYTES = 1 << 30, HEADER_BYTES = 44, SAMPLE_BYTES = sizeof(int16_t) };

struct Wav {
  int rate, channels;
  ARRAY(int16_t) file; /* room for the header, then the samples */
};

Wav *wav_create(int rate, int channels, Problem *problem) {
  Wav *wav = malloc(sizeof *wav);
  if (wav) *wav = (Wav){rate, channels};
  if (wav && ARRAY_RESERVE(&wav->file, HEADER_BYTES / SAMPLE_BYTES)) {
    wav->file.count = HEADER_BYTES / SAMPLE_BYTES;
    return wav;
  }
  free(wav);
  problem_set(problem, OUT_OF_MEMORY);
  return NULL;
}

void wav_destroy(Wav *wav) {
  if (wav) ARRAY_FREE(&wav->file);
  free(wav);
}

bool wav_append(Wav *wav, const float *samples, int count, Problem *problem) {
  if (count > MOST_WAV_BYTES / SAMPLE_BYTES - wav->file.count)
    return problem_set(problem, "the WAV file would be larger than 1 GB");
  if (!ARRAY_RESERVE(&wav->file, count)) return problem_set(problem, OUT_OF_MEMORY);
  for (int i = 0; i < count; i++)
    wav->file.items[wav->file.count++] = (int16_t)SDL_SwapLE16(sample_from_float(samples[i]));
  return true;
}

bool wav_save(Wav *wav, const char *path, Problem *problem) {
  const uint32_t pcm = 1, bits = 16, size = wav->file.count * SAMPLE_BYTES;
  const uint32_t frame = wav->channels * SAMPLE_BYTES;
  uint32_t *header =
      memcpy(wav->file.items, "RIFF....WAVEfmt \20\0\0\0................data....", HEADER_BYTES);
  header[1] = SDL_SwapLE32(size - 8);
  header[5] = SDL_SwapLE32(pcm | wav->channels << 16);
  header[6] = SDL_SwapLE32(wav->rate);
  header[7] = SDL_SwapLE32(wav->rate * frame);
  header[8] = SDL_SwapLE32(frame | bits << 16);
  header[10] = SDL_SwapLE32(size - HEADER_BYTES);
  return file_write(path, header, size, problem);
}
