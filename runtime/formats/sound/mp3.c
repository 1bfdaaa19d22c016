/* MP3, with libmpg123. libsndfile would guess the length of a file that does not state one. */
#include <mpg123.h>

#include "formats/sound/codec.h"

enum { FRAME_BYTES = 2 * sizeof(int16_t), XING_WITHIN = 48 };

static ssize_t on_read(void *reader, void *to, size_t size) {
  return (ssize_t)SDL_RWread(reader, to, 1, size);
}
static off_t on_seek(void *reader, off_t offset, int whence) {
  return SDL_RWseek(reader, offset, whence);
}

static bool states_length(Bytes file) {
  for (int at = 0; at < XING_WITHIN; at++)
    if (bytes_have(file, at, "Xing") || bytes_have(file, at, "Info")) return true;
  return false;
}

static bool mp3_open(Decoder *decoder, Problem *problem) {
  mpg123_handle *mp3 = decoder->state = mpg123_new(NULL, NULL);
  if (!mp3) return problem_set(problem, OUT_OF_MEMORY);
  mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_STEREO, 0);
  mpg123_param(mp3, MPG123_RESYNC_LIMIT, -1, 0); /* or all that follows damage would be lost */
  mpg123_replace_reader_handle(mp3, on_read, on_seek, NULL);
  long rate = 0;
  /* Once this is the only format, any later part at another rate is resampled to it. */
  if (mpg123_open_handle(mp3, decoder->reader) != MPG123_OK ||
      mpg123_getformat(mp3, &rate, NULL, NULL) != MPG123_OK ||
      mpg123_format_none(mp3) != MPG123_OK ||
      mpg123_format(mp3, rate, MPG123_STEREO, MPG123_ENC_SIGNED_16) != MPG123_OK)
    return codec_cannot_open(problem, "MP3");
  int64_t stated = states_length(decoder->file) ? mpg123_length(mp3) : 0;
  /* The scan gives the true length, and an index for quick seeks. */
  int64_t frames = mpg123_scan(mp3) == MPG123_OK ? mpg123_length(mp3) : 0;
  decoder->format = (SoundFormat){(int)rate, 2, frames};
  return stated - frames <= length_tolerance(stated) || problem_set(problem, SOUND_IS_DAMAGED);
}

static int mp3_read(Decoder *decoder, int16_t *samples, int count) {
  size_t wanted = (size_t)count * FRAME_BYTES, size = 0;
  while (mpg123_read(decoder->state, samples, wanted, &size) == MPG123_NEW_FORMAT && size == 0)
    continue;
  return (int)(size / FRAME_BYTES);
}

static bool mp3_seek(Decoder *decoder, int64_t frame) {
  return mpg123_seek(decoder->state, (off_t)frame, SEEK_SET) >= 0;
}

static void mp3_close(void *mp3) { mpg123_delete(mp3); }

const SoundCodec mp3_codec = {mp3_open, mp3_read, mp3_seek, mp3_close};
