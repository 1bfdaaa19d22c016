#include "formats/sound/wav.h"

#include <glib.h>
#include <string.h>

#include "base/array.h"
#include "base/geometry.h"
#include "files/files.h"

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
  /* The scale that decoding divides by, so that 16-bit samples come through unchanged. */
  for (int i = 0; i < count; i++)
    wav->file.items[wav->file.count++] =
        GINT16_TO_LE(round_to_int(clamp(samples[i] * 32768.0, -32768, 32767)));
  return true;
}

bool wav_save(Wav *wav, const char *path, Problem *problem) {
  const uint32_t pcm = 1, bits = 16, size = wav->file.count * SAMPLE_BYTES;
  const uint32_t frame = wav->channels * SAMPLE_BYTES;
  uint32_t *header =
      memcpy(wav->file.items, "RIFF....WAVEfmt \20\0\0\0................data....", HEADER_BYTES);
  header[1] = GUINT32_TO_LE(size - 8);
  header[5] = GUINT32_TO_LE(pcm | wav->channels << 16);
  header[6] = GUINT32_TO_LE(wav->rate);
  header[7] = GUINT32_TO_LE(wav->rate * frame);
  header[8] = GUINT32_TO_LE(frame | bits << 16);
  header[10] = GUINT32_TO_LE(size - HEADER_BYTES);
  return file_write(path, header, size, problem);
}
