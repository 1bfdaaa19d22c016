/* Ogg Vorbis, a piece at a time, through libvorbisfile. SDL_mixer decodes a file only whole, and
 * stops the device meanwhile. Any one thread at a time may use a reader. */
#pragma once
#include "platform/audio_device.h"
#include "platform/files.h"

typedef struct Vorbis Vorbis;

/* NULL for any other kind of file. The bytes must outlast the reader. */
Vorbis *vorbis_open(Bytes file);
void vorbis_close(Vorbis *vorbis); /* takes NULL too */

/* Gives some frames at the file's own rate, or 0 at the end, at damage, or without `room`. */
int vorbis_read(Vorbis *vorbis, Stereo *frames, int64_t room);
