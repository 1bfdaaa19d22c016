#include "audio/clip.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "platform/audio_wav.h"

enum { PROBE_FRAMES = 2048 };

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

AudioClip *audio_clip_decode(Bytes file, Problem *problem) {
  AudioFormat format;
  Decoder *decoder = decoder_open(file, &format, problem);
  AudioClip *clip = decoder ? audio_clip_create(format, problem) : NULL;
  if (clip) {
    clip->format.frames = decoder_read(decoder, 0, (int)format.frames, clip->samples);
    if (!decoder_check_end(decoder, clip->format.frames, problem)) {
      audio_clip_release(clip);
      clip = NULL;
    }
  }
  decoder_close(decoder);
  return clip;
}

/* Decoding all of a long track would hold up the game, so this tries only its last frames. If they
 * are missing, it bisects for the last one that is there. */
static int64_t find_end(Decoder *decoder, int64_t claimed) {
  float samples[2 * PROBE_FRAMES];
  int64_t least = 0, most = claimed;
  for (int64_t first = MAX(0, most - PROBE_FRAMES); least < most; first = (least + most) / 2) {
    int count = decoder_read(decoder, first, PROBE_FRAMES, samples);
    if (count > 0) least = first + count;
    if (count < PROBE_FRAMES) most = first + count;
  }
  return least;
}

AudioClip *audio_clip_stream(Bytes file, Problem *problem) {
  AudioFormat format;
  Decoder *decoder = decoder_open(file, &format, problem);
  if (!decoder) return NULL;
  format.frames = find_end(decoder, format.frames);
  bool is_whole = decoder_check_end(decoder, format.frames, problem);
  decoder_close(decoder);
  if (!is_whole) return NULL;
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
