/* The files that a run makes of what the player sees. */
#pragma once
#include "loop/animation.h"
#include "loop/game.h"

/* NULL for one that is not wanted. */
typedef struct {
  const char *screenshot, *hashes, *gif;
} CapturePaths;

/* All zero to start with. Must stay at one address. */
typedef struct {
  OutputFile hashes;
  Animation animation;
} Captures;

bool captures_open(Captures *captures, const CapturePaths *paths, Problem *problem);

/* `total` is how many frames there will be, if it is above 0. */
bool captures_add(Captures *captures, Game *front, uint64_t hash, int64_t total, Problem *problem);

/* `last` is NULL after a failure: the frames before it are kept, and there is no screenshot. */
bool captures_close(Captures *captures, const CapturePaths *paths, Screen *last, Problem *problem);
