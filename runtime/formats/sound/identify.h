/* Tells a sound file's format by its first bytes, whatever the file is called. */
#pragma once
#include "formats/sound/codec.h"

/* NULL, with the format's name in the problem, if this build has no codec for it. */
const SoundCodec *identify_sound(Bytes file, Problem *problem);
