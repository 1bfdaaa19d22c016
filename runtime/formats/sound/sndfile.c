/* WAV, AIFF and FLAC, with libsndfile. */
#include <sndfile.h>

#include "formats/sound/codec.h"

/* libsndfile goes no further than a bad FLAC frame unless it is sent this far past it. */
enum { FLAC_DAMAGE_FRAMES = 16384 };

static sf_count_t on_size(void *reader) { return SDL_RWsize(reader); }
static sf_count_t on_tell(void *reader) { return SDL_RWtell(reader); }
static sf_count_t on_seek(sf_count_t offset, int whence, void *reader) {
  return SDL_RWseek(reader, offset, whence);
}
static sf_count_t on_read(void *to, sf_count_t size, void *reader) {
  return (sf_count_t)SDL_RWread(reader, to, 1, size);
}

static char speaker_letter(int position) {
  switch (position) {
  case SF_CHANNEL_MAP_LEFT:
  case SF_CHANNEL_MAP_FRONT_LEFT:
  case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 'L';
  case SF_CHANNEL_MAP_RIGHT:
  case SF_CHANNEL_MAP_FRONT_RIGHT:
  case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 'R';
  case SF_CHANNEL_MAP_REAR_LEFT:
  case SF_CHANNEL_MAP_SIDE_LEFT: return 'l';
  case SF_CHANNEL_MAP_REAR_RIGHT:
  case SF_CHANNEL_MAP_SIDE_RIGHT: return 'r';
  default: return 'C';
  }
}

static SNDFILE *open_at_start(Decoder *decoder, SF_INFO *info) {
  SF_VIRTUAL_IO callbacks = {on_size, on_seek, on_read, NULL, on_tell};
  SDL_RWseek(decoder->reader, 0, RW_SEEK_SET);
  return sf_open_virtual(&callbacks, SFM_READ, info, decoder->reader);
}

/* Returns how many frames there were. */
static int64_t skip(SNDFILE *file, int64_t frames) {
  int16_t skipped[PIECE_FRAMES * MOST_CHANNELS];
  int64_t done = 0;
  for (int64_t got = 1; done < frames && got > 0; done += got)
    got = sf_readf_short(file, skipped, SDL_min(frames - done, PIECE_FRAMES));
  return done;
}

/* A handle that has met damage cannot seek, and neither can one of a coding such as GSM. */
static bool sndfile_seek(Decoder *decoder, int64_t frame) {
  if (sf_seek(decoder->state, frame, SEEK_SET) == frame) return true;
  SF_INFO info = {0};
  SNDFILE *again = open_at_start(decoder, &info);
  if (!again) return false;
  sf_close(decoder->state);
  decoder->state = again;
  if (info.seekable) return sf_seek(again, frame, SEEK_SET) == frame;
  return skip(again, frame) == frame;
}

static bool sndfile_open(Decoder *decoder, Problem *problem) {
  SF_INFO info = {0};
  decoder->state = open_at_start(decoder, &info);
  if (!decoder->state) return codec_cannot_open(problem, sf_strerror(NULL));
  decoder->format = (SoundFormat){info.samplerate, info.channels, info.frames};
  if (info.channels > MOST_CHANNELS) return true; /* for the caller to refuse */
  if (info.frames == SF_COUNT_MAX) {              /* a FLAC that was written to a pipe */
    decoder->format.frames = skip(decoder->state, MOST_FILE_FRAMES + 1);
    sndfile_seek(decoder, 0);
  }
  int map[MOST_CHANNELS];
  if (sf_command(decoder->state, SFC_GET_CHANNEL_MAP_INFO, map, info.channels * (int)sizeof *map))
    for (int i = 0; i < info.channels; i++) decoder->speakers[i] = speaker_letter(map[i]);
  return true;
}

static int sndfile_read(Decoder *decoder, int16_t *samples, int count) {
  float piece[PIECE_FRAMES * MOST_CHANNELS];
  int got = (int)sf_readf_float(decoder->state, piece, count);
  if (sf_error(decoder->state)) {
    decoder->met_damage = true;
    decoder->position += FLAC_DAMAGE_FRAMES;
    if (!sndfile_seek(decoder, decoder->position)) return 0;
    got = (int)sf_readf_float(decoder->state, piece, count);
  }
  for (int i = got * (int)strlen(decoder->speakers); i-- > 0;)
    samples[i] = sample_from_float(piece[i]);
  return got;
}

static void sndfile_close(void *file) { sf_close(file); }

const SoundCodec sndfile_codec = {sndfile_open, sndfile_read, sndfile_seek, sndfile_close};
