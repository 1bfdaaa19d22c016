#include "platform/vorbis.h"

#include <SDL.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { PIECE_BYTES = 4096, MOST_GROWTH = 4 /* from 16-bit mono to float stereo */ };

struct Vorbis {
  OggVorbis_File decoder;
  Bytes rest;
};

static size_t take(void *to, size_t size, size_t count, void *rest) {
  count = MIN(count, ((Bytes *)rest)->size / size);
  bytes_take(rest, to, size * count);
  return count;
}

Vorbis *vorbis_open(Bytes file) {
  if (file.size < 4 || memcmp(file.data, "OggS", 4) != 0) return NULL;
  Vorbis *vorbis = g_new(Vorbis, 1);
  vorbis->rest = file;
  if (ov_open_callbacks(&vorbis->rest, &vorbis->decoder, NULL, 0, (ov_callbacks){take}) == 0)
    return vorbis;
  g_free(vorbis);
  return NULL;
}

void vorbis_close(Vorbis *vorbis) {
  if (vorbis) ov_clear(&vorbis->decoder);
  g_free(vorbis);
}

/* By way of 16 bits, as SDL_mixer streams it, so that the two give the same samples. */
int vorbis_read(Vorbis *vorbis, Stereo *frames, int64_t room) {
  Stereo piece[PIECE_BYTES * MOST_GROWTH / sizeof(Stereo)];
  long size = ov_read(&vorbis->decoder, (char *)piece, PIECE_BYTES, SDL_BYTEORDER == SDL_BIG_ENDIAN,
                      sizeof(int16_t), true, NULL);
  if (size <= 0) return 0;
  SDL_AudioCVT change;
  int channels = ov_info(&vorbis->decoder, -1)->channels;
  if (SDL_BuildAudioCVT(&change, AUDIO_S16SYS, channels, OUTPUT_RATE, AUDIO_F32SYS, 2,
                        OUTPUT_RATE) < 0 ||
      change.len_mult > MOST_GROWTH)
    return 0;
  change.buf = (Uint8 *)piece;
  change.len = (int)size;
  SDL_ConvertAudio(&change);
  int count = (int)MIN(room, change.len_cvt / (int)sizeof(Stereo));
  memcpy(frames, piece, count * sizeof *frames);
  return count;
}
