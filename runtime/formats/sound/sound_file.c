#include "formats/sound/sound_file.h"

#include <SDL_mixer.h>

/* A program that writes a WAV to a pipe cannot know its size, and claims this much or more. */
enum { UNKNOWN_SIZE = 0x7F000000 };

enum { MOST_MEGABYTES = 128, MOST_FRAMES = 1 << 28 /* 101 minutes at 44100 Hz */ };
enum { OGG_HEADER = 27 }; /* bytes; the last one counts the sizes that follow */
enum { ID3_HEADER = 10, ID3_HAS_FOOTER = 0x10 };

/* SDL_mixer gives a track up after ten reads without output, and from a higher rate the resampler
 * can need more than that. */
enum { MOST_STREAMED_RATE = 48000 };

static uint32_t big_word_at(Bytes file, size_t at) { return bytes_number(file, at, 4, true); }

static size_t ogg_page_end(Bytes file, size_t page) {
  size_t sizes = page + OGG_HEADER, count = bytes_number(file, sizes - 1, 1, false);
  size_t end = sizes + count;
  for (size_t i = sizes; i < MIN(sizes + count, file.size); i++) end += file.data[i];
  return end;
}

/* The decoders give what is left of a file without complaint. */
static bool is_cut_short(Bytes file) {
  size_t end = 0;
  while (bytes_have(file, end, "OggS")) end = ogg_page_end(file, end);
  /* Some writers count the first 8 bytes in this size and some do not. */
  if (bytes_have(file, 0, "RIFF")) end = bytes_number(file, 4, 4, false);
  if (bytes_have(file, 0, "FORM") || bytes_have(file, 0, "RIFX")) end = big_word_at(file, 4);
  return end > file.size && end < UNKNOWN_SIZE;
}

/* SDL_mixer crashes on a FLAC whose frames have fewer channels than its header states. */
static bool is_flac_at_odds(Bytes file) {
  if (audio_coding(file) != CODING_FLAC) return false;
  size_t at = 4;
  for (uint32_t block = 0; at < file.size && !(block >> 31); at += 4 + (block & 0xFFFFFF))
    block = big_word_at(file, at);
  uint32_t frame = big_word_at(file, at), layout = frame >> 4 & 15;
  return frame >> 17 != 0x7FFC || (layout < 8 ? layout : 1) != (big_word_at(file, 18) >> 9 & 7);
}

Bytes audio_skip_tags(Bytes file) {
  size_t start = 0;
  while (bytes_have(file, start, "ID3") && start + ID3_HEADER < file.size) {
    const uint8_t *tag = file.data + start;
    start += ID3_HEADER + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]);
    if (tag[5] & ID3_HAS_FOOTER) start += ID3_HEADER;
  }
  while (start < file.size && file.data[start] == 0) start++;
  if (start >= file.size) return file;
  Bytes rest = {file.data + start, file.size - start};
  return audio_coding(rest) == CODING_UNKNOWN ? file : rest;
}

bool audio_check_size(uint64_t bytes, Problem *problem) {
  if (bytes == 0) return problem_set(problem, "the file is empty");
  return bytes <= MOST_MEGABYTES << 20 ||
         problem_set(problem, "the file is larger than %d MB", MOST_MEGABYTES);
}

bool audio_inspect(Bytes file, AudioFormat *format, Problem *problem) {
  if (!audio_check_size(file.size, problem)) return false;
  if (is_cut_short(file) || is_flac_at_odds(file))
    return problem_set(problem, "it is damaged or cut short");
  AudioDecoder *decoder = audio_decoder_open(file, format, problem);
  if (!decoder) return false;
  audio_decoder_close(decoder);
  if (format->rate < LEAST_SAMPLE_RATE || format->rate > MOST_SAMPLE_RATE)
    return problem_set(problem, "its sample rate, %d, is not from %d to %d", format->rate,
                       LEAST_SAMPLE_RATE, MOST_SAMPLE_RATE);
  if (format->frames < 1)
    return problem_set(problem, "it is empty, or does not say how long it is");
  return format->frames <= MOST_FRAMES ||
         problem_set(problem, "it is longer than %d seconds", MOST_FRAMES / format->rate);
}

/* A stream obeys loop tags and drops the end of a FLAC that it resamples, and SDL_mixer streams
 * only some kinds of WAV and AIFF. An irregular file it plays wrongly, or with notes on stderr. */
bool audio_can_stream(Bytes file, AudioFormat format) {
  AudioCoding coding = audio_coding(file);
  if (coding == CODING_PLAIN || (coding == CODING_FLAC && format.rate != OUTPUT_RATE)) return false;
  if (format.rate > MOST_STREAMED_RATE || !audio_is_regular(file)) return false;
  Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(file.data, (int)file.size), true);
  bool can_stream = music && Mix_GetMusicLoopStartTime(music) < 0;
  Mix_FreeMusic(music);
  return can_stream;
}
