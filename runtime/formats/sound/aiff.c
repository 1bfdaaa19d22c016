/* AIFF with integer samples, for a release archive: libsndfile is under the LGPL. */
#include <stdlib.h>
#include <string.h>

#include "formats/sound/codec.h"

enum { FIRST_CHUNK = 12, CHUNK_HEADER = 8, COMM_SIZE = 18, SSND_HEADER = 8, EXPONENT_BIAS = 16383 };

typedef struct {
  Bytes samples;
  int sample_size; /* in bytes */
  bool is_little_endian;
} Aiff;

static Bytes find_chunk(Bytes file, const char *name) {
  for (uint64_t at = FIRST_CHUNK; at + CHUNK_HEADER <= file.size;) {
    uint64_t size = bytes_number(file, at + 4, 4, true), start = at + CHUNK_HEADER;
    if (bytes_have(file, at, name))
      return bytes_of(file.data + start, size < file.size - start ? size : file.size - start);
    at = start + size + size % 2;
  }
  return (Bytes){0};
}

static bool aiff_open(Decoder *decoder, Problem *problem) {
  Bytes common = find_chunk(decoder->file, "COMM"), sound = find_chunk(decoder->file, "SSND");
  int channels = (int)bytes_number(common, 0, 2, true);
  int size = ((int)bytes_number(common, 6, 2, true) + 7) / 8;
  uint64_t start = SSND_HEADER + (uint64_t)bytes_number(sound, 0, 4, true);
  bool is_swapped = bytes_have(common, COMM_SIZE, "sowt");
  if (channels < 1 || size < 1 || size > 4 || start > sound.size)
    return problem_set(problem, SOUND_IS_DAMAGED);
  if (bytes_have(decoder->file, 8, "AIFC") && !is_swapped &&
      !bytes_have(common, COMM_SIZE, "NONE") && !bytes_have(common, COMM_SIZE, "twos"))
    return codec_cannot_open(problem, "AIFF-C, compressed or in floats");
  Aiff *aiff = decoder->state = malloc(sizeof *aiff);
  if (!aiff) return problem_set(problem, OUT_OF_MEMORY);
  bytes_skip(&sound, start);
  *aiff = (Aiff){sound, size, is_swapped};
  /* An 80-bit float: an exponent, and a mantissa of which the top half is enough. */
  int shift = EXPONENT_BIAS + 31 - (int)bytes_number(common, 8, 2, true);
  int rate = shift > 0 && shift < 32 ? (int)(bytes_number(common, 10, 4, true) >> shift) : 0;
  decoder->format = (SoundFormat){rate, channels, (int64_t)(sound.size / size / channels)};
  return true;
}

static int aiff_read(Decoder *decoder, int16_t *samples, int count) {
  const Aiff *aiff = decoder->state;
  size_t channels = strlen(decoder->speakers), size = aiff->sample_size;
  for (size_t i = 0; i < count * channels; i++) {
    size_t at = (decoder->position * channels + i) * size;
    uint32_t bits = bytes_number(aiff->samples, at, (int)size, !aiff->is_little_endian);
    samples[i] = sample_from_float((int32_t)(bits << (32 - 8 * size)) / 0x1p31);
  }
  return count;
}

static bool aiff_seek(Decoder *decoder, int64_t frame) { return true; }

const SoundCodec aiff_codec = {aiff_open, aiff_read, aiff_seek, free};
