/* Writes an animation that loops, through giflib. Times are in hundredths of a second. */
#pragma once
#include "files/output_file.h"
#include "formats/image/features.h"

/* Viewers slow down any picture that lasts less than this. */
enum { GIF_SHORTEST_DELAY = 2 };

typedef struct Gif Gif;

#if HAS_GIF
/* NULL on failure. Failures to write are kept in the file. */
Gif *gif_create(OutputFile *file, int width, int height, Problem *problem);

/* The frame is opaque 0xAARRGGBB pixels, has the GIF's size, and shows from `time` on. These are
 * false when out of memory. */
bool gif_add(Gif *gif, const uint8_t *frame, ptrdiff_t stride, int64_t time);
bool gif_finish(Gif *gif, int64_t time); /* and destroys it */
#else
#define gif_create(file, width, height, problem) \
  (problem_set(problem, "this build of tela does not write GIF"), NULL)
#define gif_add(gif, frame, stride, time) ((void)(time), false)
#define gif_finish(gif, time) false
#endif
