/* Ogg files come in more layouts than libvorbisfile and libopusfile read rightly. */
#pragma once
#include "formats/sound/codec.h"

/* Replaces `file`, which is from malloc, with only its sound, laid out in the usual way. Ogg FLAC
 * becomes plain FLAC. A file with no sound that we know is left as it is. */
bool ogg_tidy(Bytes *file, Problem *problem);
