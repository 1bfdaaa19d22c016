#include "platform/audio_decoder.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

#include "platform/audio_memory.h"

/* A program that writes a WAV to a pipe cannot know its size, and claims about this much or more.
 */
enum { UNKNOWN_SIZE = 0x7F000000 };

enum { AIFF_CHUNK_PREFACE = 8 }; /* bytes */
enum { MP3_BITRATE_RANGE = 20 }; /* the highest over the lowest */
enum { SCRATCH_FRAMES = 4096 };

struct Decoder {
  MemoryFile memory;
  SNDFILE *file;
  SF_INFO info;
  int64_t next; /* the frame that a read would start at; -1 after a failed seek */
};

static bool is_type(const Decoder *decoder, int type) {
  return (decoder->info.format & SF_FORMAT_TYPEMASK) == type;
}

/* libsndfile plays what is left of a WAV, an AIFF or an Ogg without complaint. */
static bool is_cut_short(const Decoder *decoder) {
  if (is_type(decoder, SF_FORMAT_OGG)) return decoder->info.frames == SF_COUNT_MAX;
  bool is_aiff = is_type(decoder, SF_FORMAT_AIFF);
  SF_CHUNK_INFO data = is_aiff ? (SF_CHUNK_INFO){"SSND", 4} : (SF_CHUNK_INFO){"data", 4};
  const SF_CHUNK_ITERATOR *chunk = sf_get_chunk_iterator(decoder->file, &data);
  if (!chunk || sf_get_chunk_size(chunk, &data) != SF_ERR_NO_ERROR) return false;
  /* Opening stops at the first sample, unless the coding makes it read a block ahead. */
  bool is_coded = (decoder->info.format & SF_FORMAT_SUBMASK) > SF_FORMAT_ALAW;
  sf_count_t start = is_coded ? 0 : decoder->memory.position - (is_aiff ? AIFF_CHUNK_PREFACE : 0);
  return data.datalen < UNKNOWN_SIZE && data.datalen > decoder->memory.bytes.count - start;
}

/* Without a Xing or Info header, which follows any tag, an MP3's length is guessed from its size.
 */
static bool is_length_a_guess(const Decoder *decoder) {
  const unsigned char *bytes = decoder->memory.bytes.items;
  size_t size = decoder->memory.bytes.count, start = 0, span = 48;
  if (!is_type(decoder, SF_FORMAT_MPEG)) return false;
  if (size > 10 && memcmp(bytes, "ID3", 3) == 0)
    start = 10 + (bytes[6] << 21 | bytes[7] << 14 | bytes[8] << 7 | bytes[9]);
  return start + span > size ||
         !(memmem(bytes + start, span, "Xing", 4) || memmem(bytes + start, span, "Info", 4));
}

static bool open_file(Decoder *decoder, Problem *problem) {
  decoder->info = (SF_INFO){0};
  decoder->memory.position = 0;
  decoder->file = memory_file_open(&decoder->memory, SFM_READ, &decoder->info);
  if (!decoder->file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
    return problem_set(problem, "it is not a WAV, Ogg, MP3, FLAC or AIFF file");
  return decoder->file || problem_set(problem, "it is damaged (%s)", sf_strerror(NULL));
}

/* libsndfile never reads past its guess, which is too low if an MP3's first frame is larger than
 * the rest. So the file claims a size from which the guess can only be too high. */
static bool reopen_with_high_guess(Decoder *decoder, Problem *problem) {
  sf_close(decoder->file);
  decoder->memory.excess = (sf_count_t)decoder->memory.bytes.count * MP3_BITRATE_RANGE;
  return open_file(decoder, problem);
}

static bool start(Decoder *decoder, Bytes file, Problem *problem) {
  const SF_INFO *info = &decoder->info;
  if (file.size == 0) return problem_set(problem, "the file is empty");
  if (file.size > INT_MAX) return problem_set(problem, "the file is larger than 2 GB");
  decoder->memory.bytes.items = file.data;
  decoder->memory.bytes.count = (int)file.size;
  if (!open_file(decoder, problem)) return false;
  if (is_length_a_guess(decoder) && !reopen_with_high_guess(decoder, problem)) return false;
  if (info->channels > 2)
    return problem_set(problem, "it has %d channels; save it as mono or stereo", info->channels);
  if (info->samplerate < LEAST_SAMPLE_RATE || info->samplerate > MOST_SAMPLE_RATE)
    return problem_set(problem, "its sample rate, %d, is not from %d to %d", info->samplerate,
                       LEAST_SAMPLE_RATE, MOST_SAMPLE_RATE);
  if (is_cut_short(decoder)) return problem_set(problem, "it is cut short");
  if (info->frames == SF_COUNT_MAX) return problem_set(problem, "it does not say how long it is");
  return info->frames > 0 || problem_set(problem, "it holds no samples");
}

Decoder *decoder_open(Bytes file, Problem *problem) {
  Decoder *decoder = calloc(1, sizeof *decoder);
  if (!decoder) problem_set(problem, OUT_OF_MEMORY);
  else if (start(decoder, file, problem)) return decoder;
  decoder_close(decoder);
  return NULL;
}

void decoder_close(Decoder *decoder) {
  if (decoder && decoder->file) sf_close(decoder->file);
  free(decoder);
}

/* The first frames after a seek in an Ogg or an MP3 can be wrong, so this takes a run-up. */
static void seek(Decoder *decoder, int64_t frame) {
  float skipped[2 * SCRATCH_FRAMES];
  decoder->next = sf_seek(decoder->file, MAX(0, frame - SCRATCH_FRAMES), SEEK_SET);
  if (decoder->next >= 0 && decoder->next < frame)
    decoder->next +=
        sf_readf_float(decoder->file, skipped, MIN(frame - decoder->next, SCRATCH_FRAMES));
}

int decoder_read(Decoder *decoder, int64_t first, int count, float *samples) {
  if (first != decoder->next) seek(decoder, first);
  if (first != decoder->next) return 0;
  count = (int)sf_readf_float(decoder->file, samples, count);
  decoder->next += count;
  for (int i = 0; i < count * decoder->info.channels; i++) samples[i] = tame_sample(samples[i]);
  return count;
}

/* Tries the last frames that the file claims. If they are missing, bisects for the real end. */
static int64_t find_end(Decoder *decoder) {
  float samples[2 * SCRATCH_FRAMES];
  int64_t least = 0, most = decoder->info.frames;
  for (int64_t first = MAX(0, most - SCRATCH_FRAMES); least < most; first = (least + most) / 2) {
    int count = decoder_read(decoder, first, SCRATCH_FRAMES, samples);
    if (count > 0) least = first + count;
    if (count < SCRATCH_FRAMES) most = first + count;
  }
  return least;
}

bool decoder_measure(Decoder *decoder, AudioFormat *format, Problem *problem) {
  *format = (AudioFormat){decoder->info.samplerate, decoder->info.channels, find_end(decoder)};
  return format->frames == decoder->info.frames ||
         (format->frames > 0 && is_length_a_guess(decoder)) ||
         problem_set(problem, "it is damaged or cut short");
}
