/* The web player for a game that has only PNG and WAV files. The linker takes these in place of the
 * large decoders. runtime/lua/commands/pack_web.lua chooses between the two players. */
#include "formats/image/codecs.h"
#include "formats/sound/codec.h"
#include "formats/xml/xml.h"

static bool refuse(const char *format, Problem *problem) {
  return problem_set(problem, "this pack has no %s; add such a file to the game, and pack it again",
                     format);
}

bool jpeg_decode(Bytes file, RgbaImage *image, Problem *problem) { return refuse("JPEG", problem); }

bool jpeg_encode(RgbaImage image, int quality, Bytes *file, Problem *problem) {
  return refuse("JPEG", problem);
}

bool xml_tokenize(Bytes file, Bytes *tokens, Problem *problem) { return refuse("SVG", problem); }

static bool refuse_sound(Decoder *decoder, Problem *problem) {
  return refuse("Ogg Vorbis or MP3", problem);
}

const SoundCodec mp3_codec = {refuse_sound}, vorbis_codec = {refuse_sound};
