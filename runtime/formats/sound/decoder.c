/* libsndfile could read them all, but it guesses the length of an MP3 that does not state one, and
 * stops at the first link of a chained Vorbis file. */
#include "formats/sound/decoder.h"

#include <SDL.h>
#include <mpg123.h>
#include <sndfile.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { PIECE_BYTES = 4096, MOST_GROWTH = 4 /* from 16-bit mono to float stereo */ };
enum { MOST_CHANNELS = 8, OGG_FIRST_PACKET = 28, XING_WITHIN = 48 };
enum { MP3_HEADER = 4, ID3V1_TAG = 128, MOST_MP3_PADDING = 5000 /* frames */ };

struct AudioDecoder {
  SDL_RWops *bytes;
  int channels;
  AudioCoding coding;
  bool is_irregular; /* in a way that shows on opening */
  /* One of these is open. */
  SNDFILE *sndfile;
  mpg123_handle *mp3;
  OggVorbis_File vorbis;
};

AudioCoding audio_coding(Bytes file) {
  if (bytes_have(file, 0, "RIFF") || bytes_have(file, 0, "RIFX") || bytes_have(file, 0, "FORM"))
    return CODING_PLAIN;
  if (bytes_have(file, 0, "fLaC")) return CODING_FLAC;
  if (bytes_have(file, 0, "OggS"))
    return bytes_have(file, OGG_FIRST_PACKET, "\1vorbis") ? CODING_VORBIS : CODING_OTHER_OGG;
  bool starts_frame = (bytes_number(file, 0, 2, true) & 0xFFE6) == 0xFFE2;
  return starts_frame || bytes_have(file, 0, "ID3") ? CODING_MP3 : CODING_UNKNOWN;
}

static bool is_unreadable(Problem *problem, const char *cause) {
  return problem_set(problem, "it is damaged, or in a coding that is not supported (%s)", cause);
}

/* ---- libsndfile ---- */

static sf_count_t sndfile_size(void *bytes) { return SDL_RWsize(bytes); }
static sf_count_t sndfile_tell(void *bytes) { return SDL_RWtell(bytes); }
static sf_count_t sndfile_seek(sf_count_t offset, int whence, void *bytes) {
  return SDL_RWseek(bytes, offset, whence);
}
static sf_count_t sndfile_take(void *to, sf_count_t size, void *bytes) {
  return (sf_count_t)SDL_RWread(bytes, to, 1, size);
}

static bool open_sndfile(AudioDecoder *decoder, AudioFormat *format, Problem *problem) {
  SF_VIRTUAL_IO source = {sndfile_size, sndfile_seek, sndfile_take, NULL, sndfile_tell};
  SF_INFO info = {0};
  decoder->sndfile = sf_open_virtual(&source, SFM_READ, &info, decoder->bytes);
  if (!decoder->sndfile) return is_unreadable(problem, sf_strerror(NULL));
  decoder->channels = info.channels;
  decoder->is_irregular = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_S8;
  *format = (AudioFormat){info.samplerate, 2, info.frames == SF_COUNT_MAX ? 0 : info.frames};
  return true;
}

/* A bad FLAC frame becomes silence, and shows only as an error. */
static long read_sndfile(AudioDecoder *decoder, float *piece) {
  long frame_size = decoder->channels * (long)sizeof *piece;
  if (sf_error(decoder->sndfile)) return 0;
  return sf_readf_float(decoder->sndfile, piece, PIECE_BYTES / frame_size) * frame_size;
}

/* ---- MP3 ---- */

static ssize_t mp3_take(void *bytes, void *to, size_t size) {
  return (ssize_t)SDL_RWread(bytes, to, 1, size);
}
static off_t mp3_seek(void *bytes, off_t offset, int whence) {
  return SDL_RWseek(bytes, offset, whence);
}

/* It does so in a Xing or Info header. */
static bool states_length(Bytes file) {
  return file.size >= XING_WITHIN &&
         (memmem(file.data, XING_WITHIN, "Xing", 4) || memmem(file.data, XING_WITHIN, "Info", 4));
}

static bool open_mp3(AudioDecoder *decoder, Bytes file, AudioFormat *format, Problem *problem) {
  mpg123_handle *mp3 = decoder->mp3 = mpg123_new(NULL, NULL);
  if (!mp3) return problem_set(problem, OUT_OF_MEMORY);
  mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_STEREO | MPG123_FORCE_FLOAT, 0);
  mpg123_replace_reader_handle(mp3, mp3_take, mp3_seek, NULL);
  long rate = 0;
  /* Once this is the only format, any later part at another rate is resampled to it. */
  if (mpg123_open_handle(mp3, decoder->bytes) != MPG123_OK ||
      mpg123_getformat(mp3, &rate, NULL, NULL) != MPG123_OK ||
      mpg123_format_none(mp3) != MPG123_OK ||
      mpg123_format(mp3, rate, MPG123_STEREO, MPG123_ENC_FLOAT_32) != MPG123_OK ||
      (!states_length(file) && mpg123_scan(mp3) != MPG123_OK))
    return is_unreadable(problem, "MP3");
  *format = (AudioFormat){(int)rate, 2, mpg123_length(mp3)};
  return true;
}

static long read_mp3(AudioDecoder *decoder, float *piece) {
  size_t size = 0;
  while (mpg123_read(decoder->mp3, piece, PIECE_BYTES, &size) == MPG123_NEW_FORMAT && size == 0)
    continue;
  return (long)size;
}

/* Whether its frames are of one kind, follow one another up to any tag, and fill its length. */
static bool mp3_is_regular(mpg123_handle *mp3, Bytes file) {
  struct mpg123_frameinfo first, next;
  off_t length = mpg123_length(mp3), end = 0;
  if (bytes_have(file, 0, "ID3") || mpg123_info(mp3, &first) != MPG123_OK) return false;
  for (int result = 0;
       (result = mpg123_framebyframe_next(mp3)) == MPG123_OK || result == MPG123_NEW_FORMAT;) {
    size_t body = 0;
    if (mpg123_framedata(mp3, NULL, NULL, &body) != MPG123_OK ||
        mpg123_info(mp3, &next) != MPG123_OK || next.rate != first.rate ||
        next.layer != first.layer ||
        (next.mode == MPG123_M_MONO) != (first.mode == MPG123_M_MONO) ||
        (end > 0 && mpg123_framepos(mp3) != end))
      return false;
    end = mpg123_framepos(mp3) + MP3_HEADER + (off_t)body;
    length -= mpg123_spf(mp3);
  }
  size_t rest = file.size - end;
  return llabs(length) <= MOST_MP3_PADDING &&
         (rest == 0 || (rest == ID3V1_TAG && bytes_have(file, end, "TAG")) ||
          bytes_have(file, end, "APETAGEX"));
}

/* ---- Vorbis ---- */

static size_t vorbis_take(void *to, size_t size, size_t count, void *bytes) {
  return SDL_RWread(bytes, to, size, count);
}
static int vorbis_seek(void *bytes, ogg_int64_t offset, int whence) {
  return SDL_RWseek(bytes, offset, whence) < 0 ? -1 : 0;
}
static long vorbis_tell(void *bytes) { return SDL_RWtell(bytes); }

static bool open_vorbis(AudioDecoder *decoder, AudioFormat *format, Problem *problem) {
  ov_callbacks source = {vorbis_take, vorbis_seek, NULL, vorbis_tell};
  if (ov_open_callbacks(decoder->bytes, &decoder->vorbis, NULL, 0, source) != 0)
    return is_unreadable(problem, "Ogg Vorbis");
  if (ov_streams(&decoder->vorbis) > 1) ov_raw_seek(&decoder->vorbis, 0); /* it opens at the last */
  const vorbis_info *info = ov_info(&decoder->vorbis, 0);
  decoder->channels = info->channels;
  for (int link = 1; link < ov_streams(&decoder->vorbis); link++) {
    const vorbis_info *later = ov_info(&decoder->vorbis, link);
    if (later->rate != info->rate) return problem_set(problem, "its parts differ in sample rate");
    decoder->is_irregular |= later->channels != info->channels;
    decoder->channels = MAX(decoder->channels, later->channels);
  }
  *format = (AudioFormat){(int)MIN(info->rate, INT_MAX), 2, ov_pcm_total(&decoder->vorbis, -1)};
  return true;
}

/* In 16 bits, as SDL_mixer streams it, so that the two give the same samples. */
static long read_vorbis(AudioDecoder *decoder, float *piece) {
  long size = ov_read(&decoder->vorbis, (char *)piece, PIECE_BYTES, SDL_BYTEORDER == SDL_BIG_ENDIAN,
                      sizeof(int16_t), true, NULL);
  if (size > 0) decoder->channels = ov_info(&decoder->vorbis, -1)->channels;
  return size;
}

/* ---- Any of them ---- */

static bool open_coding(AudioDecoder *decoder, Bytes file, AudioFormat *format, Problem *problem) {
  decoder->coding = audio_coding(file);
  switch (decoder->coding) {
  case CODING_UNKNOWN: return problem_set(problem, "it is not a WAV, Ogg, MP3, FLAC or AIFF file");
  case CODING_MP3: return open_mp3(decoder, file, format, problem);
  case CODING_VORBIS: return open_vorbis(decoder, format, problem);
  default: return open_sndfile(decoder, format, problem);
  }
}

AudioDecoder *audio_decoder_open(Bytes file, AudioFormat *format, Problem *problem) {
  AudioDecoder *decoder = malloc(sizeof *decoder);
  if (decoder) *decoder = (AudioDecoder){SDL_RWFromConstMem(file.data, (int)file.size), 2};
  if (!decoder || !decoder->bytes) {
    problem_set(problem, OUT_OF_MEMORY);
  } else if (open_coding(decoder, file, format, problem)) {
    if (decoder->channels <= MOST_CHANNELS) return decoder;
    problem_set(problem, "it has more than %d channels", MOST_CHANNELS);
  }
  audio_decoder_close(decoder);
  return NULL;
}

void audio_decoder_close(AudioDecoder *decoder) {
  if (!decoder) return;
  if (decoder->sndfile) sf_close(decoder->sndfile);
  mpg123_delete(decoder->mp3);
  ov_clear(&decoder->vorbis);
  if (decoder->bytes) SDL_RWclose(decoder->bytes);
  free(decoder);
}

bool audio_is_regular(Bytes file) {
  AudioDecoder *decoder = audio_decoder_open(file, &(AudioFormat){0}, &(Problem){0});
  bool is_regular = decoder && !decoder->is_irregular && decoder->channels <= 2 &&
                    (!decoder->mp3 || mp3_is_regular(decoder->mp3, file));
  audio_decoder_close(decoder);
  return is_regular;
}

/* Ogg has the centre second and the bass last, where SDL has them third and fourth. */
static void reorder_ogg(uint8_t *samples, long size, int channels, size_t sample_size) {
  static const uint8_t sources[MOST_CHANNELS + 1][MOST_CHANNELS] = {
      [3] = {0, 2, 1},          [4] = {0, 1, 2, 3},          [5] = {0, 2, 1, 3, 4},
      [6] = {0, 2, 1, 5, 3, 4}, [7] = {0, 2, 1, 6, 5, 3, 4}, [8] = {0, 2, 1, 7, 5, 6, 3, 4}};
  size_t frame_size = channels * sample_size;
  for (uint8_t *frame = samples; frame < samples + size; frame += frame_size) {
    uint8_t was[MOST_CHANNELS * sizeof(float)];
    memcpy(was, frame, frame_size);
    for (int i = 0; i < channels; i++)
      memcpy(frame + i * sample_size, was + sources[channels][i] * sample_size, sample_size);
  }
}

int audio_decoder_read(AudioDecoder *decoder, Stereo *frames, int64_t room) {
  float piece[PIECE_BYTES * MOST_GROWTH / sizeof(float)];
  long size = decoder->sndfile ? read_sndfile(decoder, piece)
              : decoder->mp3   ? read_mp3(decoder, piece)
                               : read_vorbis(decoder, piece);
  SDL_AudioFormat sample = decoder->sndfile || decoder->mp3 ? AUDIO_F32SYS : AUDIO_S16SYS;
  SDL_AudioCVT change;
  if (size <= 0 ||
      SDL_BuildAudioCVT(&change, sample, decoder->channels, OUTPUT_RATE, AUDIO_F32SYS, 2,
                        OUTPUT_RATE) < 0 ||
      change.len_mult > MOST_GROWTH)
    return 0;
  change.buf = (Uint8 *)piece;
  change.len = (int)size;
  bool is_ogg = decoder->coding == CODING_VORBIS || decoder->coding == CODING_OTHER_OGG;
  if (is_ogg && decoder->channels > 2)
    reorder_ogg(change.buf, size, decoder->channels, SDL_AUDIO_BITSIZE(sample) / CHAR_BIT);
  SDL_ConvertAudio(&change);
  int count = (int)MIN(room, change.len_cvt / (int)sizeof(Stereo));
  for (int i = 0; i < count; i++)
    frames[i] = (Stereo){tame_sample(piece[2 * i]), tame_sample(piece[2 * i + 1])};
  return count;
}
