#include "formats/sound/sound_file.h"

#include "base/array.h"
#include "formats/sound/features.h"
#include "formats/sound/ogg.h"

/* A program that writes a WAV to a pipe cannot know its size, and claims this much or more. */
enum { UNKNOWN_SIZE = 0x7F000000, MOST_MEGABYTES = 128 };
enum { OGG_FIRST_PACKET = 28, ID3_HEADER = 10, ID3_HAS_FOOTER = 0x10 };

enum { MS_ADPCM = 2, IMA_ADPCM = 0x11, GSM = 0x31, MPEG = 0x55 }; /* a WAV's format tags */

typedef struct {
  const char *name;
  const SoundCodec *codec;
  int offset;
  const char *signature;
} FileType;

/* The first that matches counts. Modules come early because they start with a title. */
static const FileType types[] = {
    {"a MOD module", TRACKER_CODEC, 1080, "M.K."},
    {"an S3M module", TRACKER_CODEC, 44, "SCRM"},
    {"an XM module", TRACKER_CODEC, 0, "Extended Module:"},
    {"an IT module", TRACKER_CODEC, 0, "IMPM"},
    {"a big-endian WAV", SNDFILE_CODEC, 0, "RIFX"},
    {"WAV", WAV_CODEC, 8, "WAVE"},
    {"AIFF", AIFF_CODEC, 8, "AIF"},
    {"8SVX", SNDFILE_CODEC, 8, "8SVX"},
    {"FLAC", FLAC_CODEC, 0, "fLaC"},
    {"Ogg Vorbis", &vorbis_codec, OGG_FIRST_PACKET, "\1vorbis"},
    {"Opus", OPUS_CODEC, OGG_FIRST_PACKET, "OpusHead"},
    {"MP3", MP3_CODEC, 0, "ID3"},
    {"a MOD module", TRACKER_CODEC, 1081, "CHN"},
    {"a MOD module", TRACKER_CODEC, 1082, "CH"},
    {"Speex", NULL, OGG_FIRST_PACKET, "Speex"},
    {"Ogg without Vorbis, Opus or FLAC sound", NULL, 0, "OggS"},
    {"M4A or MP4 (AAC)", NULL, 4, "ftyp"},
    {"WebM or Matroska", NULL, 0, "\x1A\x45\xDF\xA3"},
    {"WMA", NULL, 0, "\x30\x26\xB2\x75"},
    {"MIDI", NULL, 0, "MThd"},
    {"MIDI", NULL, 8, "RMID"},
    {"AVI", NULL, 8, "AVI "},
    {"CAF", NULL, 0, "caff"},
    {"Sun AU", NULL, 0, ".snd"},
    {"VOC", NULL, 0, "Creative Voice"},
    {"Wave64", NULL, 0, "riff\x2E\x91"},
    {"WavPack", NULL, 0, "wvpk"},
    {"Monkey's Audio", NULL, 0, "MAC "},
    {"AMR", NULL, 0, "#!AMR"},
    {"AC-3", NULL, 0, "\x0B\x77"},
    {"QOA", NULL, 0, "qoaf"},
};

static const FileType *type_of(Bytes file) {
  static const FileType mp3 = {"MP3", MP3_CODEC}, aac = {"AAC"};
  if (bytes_have(file, 8, "WAVEfmt ") && bytes_number(file, 20, 2, false) == MPEG) return &mp3;
  for (int i = 0; i < COUNT_OF(types); i++)
    if (bytes_have(file, types[i].offset, types[i].signature)) return &types[i];
  uint32_t sync = bytes_number(file, 0, 2, true) & 0xFFE6; /* a frame's sync bits, and its layer */
  return sync == 0xFFE2 || sync == 0xFFE4 ? &mp3 : sync == 0xFFE0 ? &aac : NULL;
}

const char *sound_file_format(Bytes file) {
  const FileType *type = type_of(file);
  return type ? type->name : NULL;
}

const SoundCodec *sound_file_codec(Bytes file, Problem *problem) {
  const FileType *type = type_of(file);
  const SoundCodec *codec = type ? type->codec : TRACKER_CODEC; /* modules have many signatures */
  if (!codec && !type) problem_set(problem, SOUND_IS_UNKNOWN);
  else if (!codec)
    problem_set(problem, "it is %s, which this tela does not play; convert it to Ogg Vorbis or WAV",
                type->name);
  return codec;
}

/* The libraries would give what is left of the file without complaint. */
static bool is_cut_short(Bytes file) {
  if (!bytes_have(file, 8, "WAVE") && !bytes_have(file, 8, "AIF")) return false;
  /* Some writers count the first 8 bytes in this size and some do not. */
  size_t end = bytes_number(file, 4, 4, !bytes_have(file, 0, "RIFF"));
  return end > file.size && end < UNKNOWN_SIZE;
}

/* The libraries count a compressed WAV in whole blocks. libsndfile may even take a padding byte for
 * one more, which decodes as a burst of noise. The `fact` chunk has the true length. */
int64_t sound_file_true_length(Bytes file, int64_t frames) {
  int64_t stated = 0;
  bool is_in_blocks = false;
  for (uint64_t at = 12; bytes_have(file, 8, "WAVE") && at < file.size;) {
    uint64_t size = bytes_number(file, at + 4, 4, false);
    uint32_t tag = bytes_number(file, at + 8, 2, false);
    if (bytes_have(file, at, "fmt "))
      is_in_blocks = tag == MS_ADPCM || tag == IMA_ADPCM || tag == GSM;
    if (bytes_have(file, at, "fact")) stated = bytes_number(file, at + 8, 4, false);
    at += 8 + size + size % 2;
  }
  bool is_near = stated > 0 && stated < frames && frames - stated <= length_tolerance(0);
  return is_in_blocks && is_near ? stated : frames;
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
  if (bytes_have(*file, 0, "OggS")) return ogg_tidy(file, problem);
  return !is_cut_short(*file) || problem_set(problem, SOUND_IS_DAMAGED);
}
