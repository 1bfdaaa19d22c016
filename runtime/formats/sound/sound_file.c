#include "formats/sound/sound_file.h"

#include "base/array.h"
#include "formats/sound/features.h"

/* A program that writes a WAV to a pipe cannot know its size, and claims this much or more. */
enum { UNKNOWN_SIZE = 0x7F000000, MOST_MEGABYTES = 128 };
enum { OGG_HEADER = 27, OGG_FIRST_PACKET = 28, ID3_HEADER = 10, ID3_HAS_FOOTER = 0x10 };

typedef struct {
  const char *name;
  const SoundCodec *codec;
  int offset;
  const char *signature;
} FileType;

static const FileType *type_of(Bytes file) {
  static const FileType mp3 = {"MP3", MP3_CODEC},
                        types[] = {
                            {"WAV", WAV_CODEC, 0, "RIFF"},
                            {"big-endian WAV", SNDFILE_CODEC, 0, "RIFX"},
                            {"AIFF", SNDFILE_CODEC, 0, "FORM"},
                            {"FLAC", SNDFILE_CODEC, 0, "fLaC"},
                            {"Ogg Vorbis", &vorbis_codec, OGG_FIRST_PACKET, "\1vorbis"},
                            {"Opus", SNDFILE_CODEC, OGG_FIRST_PACKET, "OpusHead"},
                            {"MP3", MP3_CODEC, 0, "ID3"},
                        };
  for (int i = 0; i < COUNT_OF(types); i++)
    if (bytes_have(file, types[i].offset, types[i].signature)) return &types[i];
  return (bytes_number(file, 0, 2, true) & 0xFFE6) == 0xFFE2 ? &mp3 : NULL; /* a frame's sync */
}

const SoundCodec *sound_file_codec(Bytes file, Problem *problem) {
  const FileType *type = type_of(file);
  if (!type) problem_set(problem, "it is not a WAV, Ogg, MP3, FLAC or AIFF file");
  else if (!type->codec)
    problem_set(problem, "it is %s, which this tela does not play; convert it to Ogg Vorbis",
                type->name);
  return type ? type->codec : NULL;
}

/* The libraries would give what is left of the file without complaint. */
static bool is_cut_short(Bytes file) {
  size_t end = 0;
  while (bytes_have(file, end, "OggS")) {
    size_t sizes = end + OGG_HEADER, count = bytes_number(file, sizes - 1, 1, false);
    end = sizes + count;
    for (size_t i = 0; i < count; i++) end += bytes_number(file, sizes + i, 1, false);
  }
  /* Some writers count the first 8 bytes in this size and some do not. */
  if (bytes_have(file, 0, "RIFF") || bytes_have(file, 0, "RIFX") || bytes_have(file, 0, "FORM"))
    end = bytes_number(file, 4, 4, !bytes_have(file, 0, "RIFF"));
  return end > file.size && end < UNKNOWN_SIZE;
}

/* ID3 tags and padding at the start would hide a FLAC. */
static void strip_tags(Bytes *file) {
  size_t start = 0;
  while (bytes_have(*file, start, "ID3") && start + ID3_HEADER < file->size) {
    const uint8_t *tag = file->data + start;
    start += ID3_HEADER + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]);
    if (tag[5] & ID3_HAS_FOOTER) start += ID3_HEADER;
  }
  while (start < file->size && file->data[start] == 0) start++;
  if (start == 0 || start >= file->size) return;
  Bytes rest = bytes_of(file->data + start, file->size - start);
  if (type_of(rest)) *file = bytes_of(memmove(file->data, rest.data, rest.size), rest.size);
}

bool sound_file_check_size(uint64_t bytes, Problem *problem) {
  if (bytes == 0) return problem_set(problem, "the file is empty");
  return bytes <= MOST_MEGABYTES << 20 ||
         problem_set(problem, "the file is larger than %d MB", MOST_MEGABYTES);
}

bool sound_file_prepare(Bytes *file, Problem *problem) {
  strip_tags(file);
  return !is_cut_short(*file) || problem_set(problem, SOUND_IS_DAMAGED);
}
