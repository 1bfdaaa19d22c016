#include "formats/sound/decoder.h"

#include "base/geometry.h"
#include "formats/sound/sound_file.h"

static bool check_format(SoundFormat format, Problem *problem) {
  if (format.channels > MOST_CHANNELS)
    return problem_set(problem, "it has more than %d channels", MOST_CHANNELS);
  if (format.rate < LEAST_SAMPLE_RATE || format.rate > MOST_SAMPLE_RATE)
    return problem_set(problem, "its sample rate, %d, is not from %d to %d", format.rate,
                       LEAST_SAMPLE_RATE, MOST_SAMPLE_RATE);
  if (format.frames < 1) return problem_set(problem, "it is empty, or does not say how long it is");
  return format.frames <= MOST_FILE_FRAMES ||
         problem_set(problem, "it is longer than %d seconds", MOST_FILE_FRAMES / format.rate);
}

Decoder *decoder_open(Bytes file, Problem *problem) {
  static const char *const wav_and_flac_order[MOST_CHANNELS + 1] = {
      "C", "C", "LR", "LRC", "LRlr", "LRClr", "LRCClr", "LRCCClr", "LRCClrlr"};
  const SoundCodec *codec = sound_file_codec(file, problem);
  if (!codec) return NULL;
  Decoder *decoder = malloc(sizeof *decoder);
  if (decoder)
    *decoder = (Decoder){
        .codec = codec, .file = file, .reader = SDL_RWFromConstMem(file.data, (int)file.size)};
  if (!decoder || !decoder->reader) {
    problem_set(problem, OUT_OF_MEMORY);
  } else if (codec->open(decoder, problem) && check_format(decoder->format, problem)) {
    const char *usual = wav_and_flac_order[decoder->format.channels];
    if (!*decoder->speakers) SDL_strlcpy(decoder->speakers, usual, sizeof decoder->speakers);
    decoder->format.channels = min_int(decoder->format.channels, 2);
    decoder->format.frames = sound_file_true_length(file, decoder->format.frames);
    return decoder;
  }
  decoder_close(decoder);
  return NULL;
}

void decoder_close(Decoder *decoder) {
  if (!decoder) return;
  if (decoder->state) decoder->codec->close(decoder->state);
  if (decoder->reader) SDL_RWclose(decoder->reader);
  free(decoder);
}

void decoder_seek(Decoder *decoder, int64_t frame) {
  if (frame == decoder->position) return;
  bool is_there = frame < decoder->format.frames && decoder->codec->seek(decoder, frame);
  decoder->position = is_there ? frame : decoder->format.frames;
}

/* Each side is a weighted mean, so it cannot clip. All but the front pair count at -3 dB. */
static void mix_down(const char *speakers, const int16_t *from, int16_t *stereo, int count) {
  int channels = (int)strlen(speakers);
  for (int side = 0; side < 2; side++) {
    int weights[MOST_CHANNELS], total = 0;
    for (int c = 0; c < channels; c++) {
      bool is_near = speakers[c] == "lr"[side] || speakers[c] == 'C';
      total += weights[c] = speakers[c] == "LR"[side] ? 1000 : is_near ? 707 : 0;
    }
    for (int i = 0; i < count; i++) {
      int sum = 0;
      for (int c = 0; c < channels; c++) sum += from[i * channels + c] * weights[c];
      stereo[2 * i + side] = (int16_t)(sum / max_int(total, 1));
    }
  }
}

int decoder_read(Decoder *decoder, int16_t *samples, int count) {
  int channels = decoder->format.channels, done = 0;
  for (int got = 0; done < count && decoder->position < decoder->format.frames; done += got) {
    int16_t piece[PIECE_FRAMES * MOST_CHANNELS], *to = samples + (ptrdiff_t)done * channels;
    int most = (int)MIN(PIECE_FRAMES, decoder->format.frames - decoder->position);
    got = decoder->codec->read(decoder, piece, min_int(count - done, most));
    if (got <= 0) break;
    if ((int)strlen(decoder->speakers) == channels) memcpy(to, piece, sizeof *to * got * channels);
    else mix_down(decoder->speakers, piece, to, got);
    decoder->position += got;
  }
  return done;
}
