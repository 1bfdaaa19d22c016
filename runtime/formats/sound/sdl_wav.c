/* WAV, with SDL, for a build that has no libsndfile. */
#include "formats/sound/codec.h"
#include <SDL_audio.h>

/* Its state is all of the file's samples. */
static bool wav_open(Decoder *decoder, Problem *problem) {
  SDL_AudioSpec spec;
  SDL_AudioCVT change;
  Uint8 *samples = NULL;
  Uint32 size = 0;
  if (!SDL_LoadWAV_RW(decoder->reader, false, &spec, &samples, &size))
    return codec_cannot_open(problem, SDL_GetError());
  decoder->state = samples;
  /* As one channel, so that only the type of the samples changes. */
  if (SDL_BuildAudioCVT(&change, spec.format, 1, 44100, AUDIO_S16SYS, 1, 44100) < 0)
    return codec_cannot_open(problem, SDL_GetError());
  change.len = (int)size;
  change.buf = SDL_realloc(samples, (size_t)size * change.len_mult + 1);
  if (!change.buf) return problem_set(problem, OUT_OF_MEMORY);
  decoder->state = change.buf;
  SDL_ConvertAudio(&change);
  decoder->format = (SoundFormat){spec.freq, spec.channels, change.len_cvt / 2 / spec.channels};
  return true;
}

static int wav_read(Decoder *decoder, int16_t *samples, int count) {
  size_t channels = strlen(decoder->speakers);
  const int16_t *all = decoder->state;
  memcpy(samples, all + decoder->position * channels, count * channels * sizeof *all);
  return count;
}

static bool wav_seek(Decoder *decoder, int64_t frame) { return true; }

const SoundCodec wav_codec = {wav_open, wav_read, wav_seek, SDL_free};
