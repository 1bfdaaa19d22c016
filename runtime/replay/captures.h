/* The files that a run makes of what the player sees and hears. */
#pragma once
#include "replay/gif_capture.h"

/* NULL for one that is not wanted. */
typedef struct {
  const char *screenshot, *hashes, *gif, *wav;
} CapturePaths;

/* All zero, but for the paths, to start with. Must stay at one address. */
typedef struct {
  CapturePaths paths;
  OutputFile hashes;
  GifCapture gif;
} Captures;

bool captures_open(Captures *captures, Problem *problem);

/* `frame` and `total` are as for gif_capture_add. */
bool captures_add(Captures *captures, Target *frame, double fps, uint64_t hash, int64_t total,
                  Problem *problem);

/* With NULL for `last`, the earlier frames are kept, and there is no screenshot. */
bool captures_close(Captures *captures, Target *last, Problem *problem);
