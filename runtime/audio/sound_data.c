#include "audio/sound_data.h"

#include "base/geometry.h"
#include "formats/sound/sound_file.h"
#include "formats/sound/wav.h"

enum { MOST_DECODED_FRAMES = 1 << 25 /* over 11 minutes at 48 kHz */, MOST_FULL_SCALE = 16 };

/* Each lap of a loop costs a seek, which anything shorter would do too often. */
enum { LEAST_STREAMED_FRAMES = 4096 };

/* Roughly what a decoding library holds. */
enum { DECODER_BYTES = 256 << 10 };

static int sample_count(const SoundData *data) {
  return (int)data->format.frames * data->format.channels;
}

bool sound_data_check_length(SoundFormat format, Problem *problem) {
  return format.frames <= MOST_DECODED_FRAMES ||
         problem_set(problem, "it is longer than %d seconds; tela.loadMusic streams a long track",
                     MOST_DECODED_FRAMES / format.rate);
}

static SoundData *create_empty(Problem *problem) {
  SoundData *data = malloc(sizeof *data);
  if (data) *data = (SoundData){.references = 1, .full_scale = 1};
  else problem_set(problem, OUT_OF_MEMORY);
  return data;
}

static bool allocate_samples(SoundData *data, SoundFormat format, Problem *problem) {
  if (!sound_data_check_length(format, problem)) return false;
  data->format = format;
  data->samples = calloc(sample_count(data), sizeof *data->samples);
  return data->samples || problem_set(problem, OUT_OF_MEMORY);
}

SoundData *sound_data_create(SoundFormat format, const float *samples, Problem *problem) {
  SoundData *data = create_empty(problem);
  if (!data || !allocate_samples(data, format, problem)) {
    sound_data_release(data);
    return NULL;
  }
  /* Too loud a sound is for the limiter to turn down, so it must not clip here. */
  for (int i = 0; i < sample_count(data); i++)
    while (fabsf(samples[i]) > data->full_scale && data->full_scale < MOST_FULL_SCALE)
      data->full_scale *= 2;
  for (int i = 0; i < sample_count(data); i++)
    data->samples[i] = sample_from_float(samples[i] / data->full_scale);
  return data;
}

static bool decode_whole(SoundData *data, Problem *problem) {
  Decoder *decoder = data->idle_decoder;
  if (!allocate_samples(data, decoder->format, problem)) return false;
  int frames = (int)data->format.frames, got = decoder_read(decoder, data->samples, frames);
  if (got == 0 || decoder->met_damage || frames - got > length_tolerance(frames))
    return problem_set(problem, SOUND_IS_DAMAGED);
  decoder_close(decoder);
  free(data->file.data);
  data->idle_decoder = NULL;
  data->file = (Bytes){0};
  return true;
}

static bool open_file(SoundData *data, bool streams, Problem *problem) {
  if (!sound_file_prepare(&data->file, problem)) return false;
  Decoder *decoder = data->idle_decoder = decoder_open(data->file, problem);
  if (!decoder) return false;
  int64_t frames = decoder->format.frames;
  if (!streams || frames < LEAST_STREAMED_FRAMES) return decode_whole(data, problem);
  data->format = decoder->format;
  /* A file that is cut short has nothing near its stated end. */
  decoder_seek(decoder, MAX(0, frames - length_tolerance(frames)));
  return decoder_read(decoder, (int16_t[2]){0}, 1) == 1 || problem_set(problem, SOUND_IS_DAMAGED);
}

SoundData *sound_data_load(Bytes file, bool streams, Problem *problem) {
  SoundData *data = create_empty(problem);
  if (data) data->file = file;
  else free(file.data);
  if (data && open_file(data, streams, problem)) return data;
  sound_data_release(data);
  return NULL;
}

SoundData *sound_data_retain(SoundData *data) {
  data->references++;
  return data;
}

void sound_data_release(SoundData *data) {
  if (!data || --data->references > 0) return;
  decoder_close(data->idle_decoder);
  free(data->samples);
  free(data->file.data);
  free(data);
}

bool sound_data_save(const SoundData *data, const char *path, Problem *problem) {
  Wav *wav = wav_create(data->format.rate, data->format.channels, problem);
  bool is_saved = wav != NULL;
  for (int i = 0; is_saved && i < sample_count(data); i++)
    is_saved = wav_append(wav, &(float){data->samples[i] * data->full_scale / 32768}, 1, problem);
  is_saved = is_saved && wav_save(wav, path, problem);
  wav_destroy(wav);
  return is_saved;
}

size_t sound_data_size(const SoundData *data) {
  return data->samples ? sample_count(data) * sizeof(int16_t) : data->file.size + DECODER_BYTES;
}
