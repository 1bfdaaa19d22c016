#include "audio/clip.h"

#include <stdlib.h>
#include <string.h>

#include "platform/audio_wav.h"

/* Takes over the memory of `parts`. */
static AudioClip *assemble(AudioClip parts, Problem *problem) {
  AudioClip *clip = parts.samples || parts.file.data ? malloc(sizeof *clip) : NULL;
  if (clip) {
    *clip = parts;
    return audio_clip_retain(clip);
  }
  free(parts.samples);
  free(parts.file.data);
  problem_set(problem, OUT_OF_MEMORY);
  return NULL;
}

AudioClip *audio_clip_create(AudioFormat format, Problem *problem) {
  if (format.frames > MOST_DECODED_FRAMES) {
    problem_set(problem, "it is longer than %d seconds; tela.loadMusic streams a long track",
                MOST_DECODED_FRAMES / format.rate);
    return NULL;
  }
  float *samples = calloc(format.frames * format.channels, sizeof *samples);
  return assemble((AudioClip){.format = format, .samples = samples}, problem);
}

static bool measure(Bytes file, AudioFormat *format, Problem *problem) {
  Decoder *decoder = decoder_open(file, problem);
  bool is_whole = decoder && decoder_measure(decoder, format, problem);
  decoder_close(decoder);
  return is_whole;
}

static bool fill(AudioClip *clip, Bytes file, Problem *problem) {
  Decoder *decoder = decoder_open(file, problem);
  if (!decoder) return false;
  int count = decoder_read(decoder, 0, (int)clip->format.frames, clip->samples);
  decoder_close(decoder);
  return count == clip->format.frames || problem_set(problem, "part of it is damaged");
}

AudioClip *audio_clip_decode(Bytes file, Problem *problem) {
  AudioFormat format;
  AudioClip *clip = measure(file, &format, problem) ? audio_clip_create(format, problem) : NULL;
  if (clip && fill(clip, file, problem)) return clip;
  audio_clip_release(clip);
  return NULL;
}

AudioClip *audio_clip_stream(Bytes file, Problem *problem) {
  AudioFormat format;
  if (!measure(file, &format, problem)) return NULL;
  Bytes copy = {malloc(file.size), file.size};
  if (copy.data) memcpy(copy.data, file.data, file.size);
  return assemble((AudioClip){.format = format, .file = copy}, problem);
}

AudioClip *audio_clip_retain(AudioClip *clip) {
  clip->references++;
  return clip;
}

void audio_clip_release(AudioClip *clip) {
  if (!clip || --clip->references > 0) return;
  free(clip->samples);
  free(clip->file.data);
  free(clip);
}

static int sample_count(const AudioClip *clip) {
  return (int)clip->format.frames * clip->format.channels;
}

bool audio_clip_save(const AudioClip *clip, const char *path, Problem *problem) {
  Wav *wav = wav_create(clip->format.rate, clip->format.channels, problem);
  bool saved = wav && wav_append(wav, clip->samples, sample_count(clip), problem) &&
               wav_save(wav, path, problem);
  wav_destroy(wav);
  return saved;
}

size_t audio_clip_size(const AudioClip *clip) {
  return audio_clip_is_streamed(clip) ? clip->file.size : sample_count(clip) * sizeof(float);
}
