#include "platform/audio_decoder.h"

#include <SDL_mixer.h>
#include <glib.h>
#include <math.h>

#include "platform/audio_device.h"

/* A program that writes a WAV to a pipe cannot know its size, and claims this much or more. */
enum { UNKNOWN_SIZE = 0x7F000000 };

enum { MOST_FILE_BYTES = 1 << 27 }; /* SDL counts the decoded bytes in 32 bits */
enum { ID3V1_TAG = 128 };
enum { OGG_HEADER = 27 }; /* bytes; the last one counts the sizes that follow */

static bool has(Bytes file, size_t at, const char *text) {
  return at + strlen(text) <= file.size && memcmp(file.data + at, text, strlen(text)) == 0;
}

/* Little-endian, and 0 past the end. */
static uint32_t word_at(Bytes file, size_t at) {
  uint32_t word = 0;
  if (at + sizeof word <= file.size) memcpy(&word, file.data + at, sizeof word);
  return GUINT32_FROM_LE(word);
}

static uint32_t big_word_at(Bytes file, size_t at) { return GUINT32_SWAP_LE_BE(word_at(file, at)); }

static bool is_plain(Bytes file) { return has(file, 0, "RIFF") || has(file, 0, "FORM"); }
static bool is_mp3(Bytes file) {
  return has(file, 0, "ID3") || (word_at(file, 0) & 0xE6FF) == 0xE2FF;
}

static size_t ogg_page_end(Bytes file, size_t page) {
  size_t sizes = page + OGG_HEADER, count = word_at(file, sizes - 1) & 0xFF, end = sizes + count;
  for (size_t i = sizes; i < MIN(sizes + count, file.size); i++) end += file.data[i];
  return end;
}

/* SDL_mixer plays what is left of a file without complaint. */
static bool is_cut_short(Bytes file) {
  size_t end = 0;
  while (has(file, end, "OggS")) end = ogg_page_end(file, end);
  /* Some writers count the first 8 bytes in this size and some do not. */
  if (has(file, 0, "RIFF")) end = word_at(file, 4);
  if (has(file, 0, "FORM")) end = big_word_at(file, 4);
  return end > file.size && end < UNKNOWN_SIZE;
}

/* SDL_mixer crashes on a FLAC whose frames have fewer channels than its header states. */
static bool is_flac_at_odds(Bytes file) {
  if (!has(file, 0, "fLaC")) return false;
  size_t at = 4;
  for (uint32_t block = 0; at < file.size && !(block >> 31); at += 4 + (block & 0xFFFFFF))
    block = big_word_at(file, at);
  uint32_t frame = big_word_at(file, at), layout = frame >> 4 & 15;
  return frame >> 17 != 0x7FFC || (layout < 8 ? layout : 1) != (big_word_at(file, 18) >> 9 & 7);
}

/* Without a Xing or Info header, which follows any tag, an MP3's length is a guess from its size.
 */
static bool is_length_a_guess(Bytes file) {
  const uint8_t *bytes = file.data;
  size_t start = 0, span = 48;
  if (file.size > 10 && has(file, 0, "ID3"))
    start = 10 + (bytes[6] << 21 | bytes[7] << 14 | bytes[8] << 7 | bytes[9]);
  return is_mp3(file) && (start + span > file.size || !(memmem(bytes + start, span, "Xing", 4) ||
                                                        memmem(bytes + start, span, "Info", 4)));
}

/* ---- The sample rate ----
 * SDL_mixer resamples all that it decodes, as if silence lay on both sides, which puts a click in a
 * loop. So it is told that the file is at the output's rate, and a track does the resampling. */

typedef struct {
  size_t at;
  uint32_t rate, replacement; /* the rate is the output's for MP3 and Opus, which are let be */
} RateField;

static RateField find_rate(Bytes file) {
  size_t at = 0;
  if (has(file, 0, "fLaC") && file.size > 22) { /* the top 20 bits of a big-endian word */
    uint32_t word = big_word_at(file, 18);
    return (RateField){18, word >> 12, GUINT32_SWAP_LE_BE(OUTPUT_RATE << 12 | (word & 0xFFF))};
  }
  const uint8_t *common = has(file, 0, "FORM") ? memmem(file.data, file.size, "COMM", 4) : NULL;
  if (common) { /* an 80-bit float */
    at = common - file.data + 16;
    int exponent = (int)(big_word_at(file, at) >> 16) - 0x3FFF;
    double rate = MIN(ldexp(big_word_at(file, at + 2), exponent - 31), INT_MAX);
    return (RateField){at, (uint32_t)rate, GUINT32_SWAP_LE_BE(0x400E << 16 | OUTPUT_RATE)};
  }
  if (has(file, 0, "OggS") && has(file, OGG_HEADER + 1, "\1vorbis")) at = OGG_HEADER + 13;
  if (has(file, 0, "RIFF")) {
    for (at = 12; at < file.size && !has(file, at, "fmt ");)
      at += 8 + ((word_at(file, at + 4) + (size_t)1) & ~(size_t)1);
    at += 12;
  }
  if (at == 0 || at + 4 > file.size) return (RateField){0, OUTPUT_RATE};
  return (RateField){at, word_at(file, at), OUTPUT_RATE};
}

static void claim_output_rate(Bytes file) {
  RateField field = find_rate(file);
  uint32_t word = GUINT32_TO_LE(field.replacement);
  if (field.rate != OUTPUT_RATE) memcpy(file.data + field.at, &word, sizeof word);
}

/* ---- Decoding ---- */

static bool is_unreadable(Problem *problem) {
  return problem_set(problem, "it is damaged, or in a coding that is not supported (%s)",
                     Mix_GetError());
}

bool audio_inspect(Bytes file, AudioFormat *format, bool *can_stream, Problem *problem) {
  if (file.size == 0) return problem_set(problem, "the file is empty");
  if (file.size > MOST_FILE_BYTES) return problem_set(problem, "the file is larger than 128 MB");
  if (!is_plain(file) && !is_mp3(file) && !has(file, 0, "OggS") && !has(file, 0, "fLaC"))
    return problem_set(problem, "it is not a WAV, Ogg, MP3, FLAC or AIFF file");
  if (is_cut_short(file) || is_flac_at_odds(file))
    return problem_set(problem, "it is damaged or cut short");
  uint32_t rate = find_rate(file).rate;
  if (rate < LEAST_SAMPLE_RATE || rate > MOST_SAMPLE_RATE)
    return problem_set(problem, "its sample rate, %u, is not from %d to %d", rate,
                       LEAST_SAMPLE_RATE, MOST_SAMPLE_RATE);
  *format = (AudioFormat){(int)rate, 2};
  *can_stream = false;
  if (is_plain(file)) return true; /* SDL_mixer streams other kinds of these than it decodes */

  Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(file.data, (int)file.size), true);
  if (!music) return is_unreadable(problem);
  double frames = Mix_MusicDuration(music) * rate;
  /* A stream obeys loop tags, and drops the end of a FLAC that it resamples. */
  bool loops_whole =
      Mix_GetMusicLoopStartTime(music) < 0 && (rate == OUTPUT_RATE || !has(file, 0, "fLaC"));
  Mix_FreeMusic(music);
  if (!(frames >= 1)) return problem_set(problem, "it is empty, or does not say how long it is");
  if (frames > MOST_FILE_FRAMES)
    return problem_set(problem, "it is longer than %u seconds", MOST_FILE_FRAMES / rate);
  if (is_length_a_guess(file)) return true;
  format->frames = llround(frames);
  *can_stream = loops_whole;
  return true;
}

float *audio_decode(Bytes file, int64_t *frames, bool *is_damaged, Problem *problem) {
  Bytes copy = {malloc(file.size), file.size};
  if (!copy.data) {
    problem_set(problem, OUT_OF_MEMORY);
    return NULL;
  }
  memcpy(copy.data, file.data, file.size);
  claim_output_rate(copy);
  /* Some taggers end a FLAC as they do an MP3, which its decoder takes for damage. */
  if (has(file, 0, "fLaC") && file.size > ID3V1_TAG && has(file, file.size - ID3V1_TAG, "TAG"))
    copy.size -= ID3V1_TAG;
  SDL_ClearError();
  Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(copy.data, (int)copy.size), true);
  /* A bad FLAC frame becomes silence, and leaves only this behind. */
  *is_damaged = strstr(Mix_GetError(), "FLAC") != NULL;
  free(copy.data);
  *frames = chunk ? (int64_t)(chunk->alen / sizeof(Stereo)) : 0;
  float *samples = *frames > 0 ? malloc(chunk->alen) : NULL;
  for (int64_t i = 0; samples && i < 2 * *frames; i++)
    samples[i] = tame_sample(((const float *)chunk->abuf)[i]);
  if (!chunk) is_unreadable(problem);
  else if (!samples) problem_set(problem, *frames > 0 ? OUT_OF_MEMORY : "it holds no samples");
  Mix_FreeChunk(chunk);
  return samples;
}
