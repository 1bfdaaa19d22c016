/* Decodes a sound file in memory to 16-bit samples, a piece at a time. Any one thread at a time may
 * use a decoder. */
#pragma once
#include "formats/sound/codec.h"

Decoder *decoder_open(Bytes file, Problem *problem); /* NULL on failure; `file` must outlast it */
void decoder_close(Decoder *decoder);                /* takes NULL too */

void decoder_seek(Decoder *decoder, int64_t frame);

/* Gives interleaved samples, and returns how many frames: fewer than `count` only at the end. */
int decoder_read(Decoder *decoder, int16_t *samples, int count);
