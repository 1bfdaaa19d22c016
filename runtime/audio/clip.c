#include "audio/clip.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/sound/wav.h"
#include <glib.h>

/* Takes over the memory of `parts`. */
static AudioClip *assemble(AudioClip parts, Problem *problem) {
  AudioClip *clip = parts.samples || parts.file ? malloc(sizeof *clip) : NULL;
  if (clip) {
    *clip = parts;
    return audio_clip_retain(clip);
  }
  free(parts.samples);
  g_bytes_unref(parts.file);
  problem_set(problem, OUT_OF_MEMORY);
  return NULL;
}

static bool fits_a_sound(AudioFormat format, Problem *problem) {
  return format.frames <= MOST_DECODED_FRAMES ||
         problem_set(problem, "it is longer than %d seconds; tela.loadMusic streams a long track",
                     MOST_DECODED_FRAMES / format.rate);
}

AudioClip *audio_clip_create(AudioFormat format, Problem *problem) {
  if (!fits_a_sound(format, problem)) return NULL;
  float *samples = calloc(format.frames * format.channels, sizeof *samples);
  return assemble((AudioClip){0, format, samples, format.frames}, problem);
}

/* Encoders and taggers may leave a header that overstates the length a little. */
static bool is_whole(const AudioClip *clip) {
  int64_t missing = clip->format.frames - clip->decoded;
  return clip->decoded > 0 && missing <= clip->format.frames / 200 + 4000;
}

static void read_until(AudioClip *clip, double seconds) {
  Stereo *frames = (Stereo *)clip->samples;
  for (int count = 1; count > 0 && (double)clip->decoded < seconds * clip->format.rate &&
                      !clip->rest.is_called_off;) {
    count = audio_decoder_read(clip->rest.decoder, frames + clip->decoded,
                               clip->format.frames - clip->decoded);
    clip->decoded += count;
  }
}

static int read_rest(void *clip) {
  read_until(clip, INFINITY);
  return 0;
}

static bool start_decoding(AudioClip *clip, Bytes file, Problem *problem) {
  clip->samples = malloc(2 * clip->format.frames * sizeof(float));
  if (!clip->samples) return problem_set(problem, OUT_OF_MEMORY);
  clip->rest.decoder = audio_decoder_open(file, &(AudioFormat){0}, problem);
  return clip->rest.decoder != NULL;
}

static void finish_decoding(AudioClip *clip) {
  if (clip->rest.thread) thread_join(clip->rest.thread);
  else if (clip->rest.decoder) read_rest(clip);
  audio_decoder_close(clip->rest.decoder);
  g_bytes_unref(clip->rest.file);
  clip->rest.thread = NULL;
  clip->rest.decoder = NULL;
  clip->rest.file = NULL;
}

static AudioClip *decode(AudioClip parts, Bytes file, Problem *problem) {
  if (start_decoding(&parts, file, problem)) {
    finish_decoding(&parts);
    if (is_whole(&parts)) return assemble(parts, problem);
    problem_set(problem, "it is damaged or cut short");
  }
  free(parts.samples);
  return NULL;
}

AudioClip *audio_clip_decode(Bytes file, Problem *problem) {
  AudioClip parts = {0};
  file = audio_skip_tags(file);
  bool fits = audio_inspect(file, &parts.format, problem) && fits_a_sound(parts.format, problem);
  return fits ? decode(parts, file, problem) : NULL;
}

AudioClip *audio_clip_stream(Bytes file, Problem *problem) {
  AudioClip parts = {.is_music = true};
  file = audio_skip_tags(file);
  if (!audio_inspect(file, &parts.format, problem)) return NULL;
  if (!audio_can_stream(file, parts.format)) return decode(parts, file, problem);
  void *copy = malloc(file.size);
  if (copy) parts.file = g_bytes_new_take(memcpy(copy, file.data, file.size), file.size);
  return assemble(parts, problem);
}

void audio_clip_unpack(AudioClip *clip, double seconds) {
  if (clip->file) {
    Problem problem;
    Bytes file = {(uint8_t *)g_bytes_get_data(clip->file, NULL), g_bytes_get_size(clip->file)};
    clip->rest.file = g_steal_pointer(&clip->file);
    if (!start_decoding(clip, file, &problem))
      fprintf(stderr, "tela: cannot decode some music, so it is silent: %s\n", problem.text);
    if (clip->rest.decoder && isfinite(seconds)) {
      read_until(clip, seconds);
      clip->rest.thread = thread_start("tela music", read_rest, clip);
    }
  }
  if (!clip->rest.thread || !isfinite(seconds)) finish_decoding(clip);
}

AudioClip *audio_clip_retain(AudioClip *clip) {
  clip->references++;
  return clip;
}

void audio_clip_release(AudioClip *clip) {
  if (!clip || --clip->references > 0) return;
  clip->rest.is_called_off = true;
  finish_decoding(clip);
  free(clip->samples);
  g_bytes_unref(clip->file);
  free(clip);
}

static int sample_count(const AudioClip *clip) {
  return (int)MIN(clip->decoded, clip->format.frames) * clip->format.channels;
}

bool audio_clip_save(const AudioClip *clip, const char *path, Problem *problem) {
  Wav *wav = wav_create(clip->format.rate, clip->format.channels, problem);
  bool saved = wav && wav_append(wav, clip->samples, sample_count(clip), problem) &&
               wav_save(wav, path, problem);
  wav_destroy(wav);
  return saved;
}

size_t audio_clip_size(const AudioClip *clip) {
  return clip->file ? g_bytes_get_size(clip->file) : sample_count(clip) * sizeof(float);
}
