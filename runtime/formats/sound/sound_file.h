/* What can be told of a sound file without decoding it. */
#pragma once
#include "formats/sound/codec.h"

bool sound_file_check_size(uint64_t bytes, Problem *problem);

/* Once for each file: checks it, and strips what decoders trip over. `file->data` is from malloc,
 * and may be replaced. */
bool sound_file_prepare(Bytes *file, Problem *problem);

const char *sound_file_format(Bytes file); /* such as "MP3", or NULL */

/* By its first bytes. NULL, with the format's name in the problem, if this build has none for it.
 */
const SoundCodec *sound_file_codec(Bytes file, Problem *problem);

/* `frames`, as a codec counted them, less any padding that the file owns up to. */
int64_t sound_file_true_length(Bytes file, int64_t frames);
