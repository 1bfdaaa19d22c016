/* Writes an animation that loops, through giflib. Times are in hundredths of a second. */
#pragma once
#include "device/window.h"
#include "files/output_file.h"

/* Viewers slow down any picture that lasts less than this. */
enum { GIF_SHORTEST_DELAY = 2 };

typedef struct Gif Gif;

/* NULL when out of memory. Failures to write are kept in the file. */
Gif *gif_create(OutputFile *file, int width, int height);

/* The frame has the GIF's size, and shows from `time` on. These are false when out of memory. */
bool gif_add(Gif *gif, Frame frame, int64_t time);
bool gif_finish(Gif *gif, int64_t time); /* and destroys it */
