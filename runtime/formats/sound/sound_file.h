/* What can be told of a sound file without decoding it. */
#pragma once
#include "formats/sound/decoder.h"

enum { LEAST_SAMPLE_RATE = 1000, MOST_SAMPLE_RATE = 384000 };

/* Without the ID3 tags and padding at its start, which hide a FLAC and which mpg123 grumbles at. */
Bytes audio_skip_tags(Bytes file);

bool audio_check_size(uint64_t bytes, Problem *problem);

/* True if it looks whole and is within the limits. Then it has at least one frame. */
bool audio_inspect(Bytes file, AudioFormat *format, Problem *problem);

/* Of a file that passed: whether a device plays it just as it decodes. One must be open. */
bool audio_can_stream(Bytes file, AudioFormat format);
