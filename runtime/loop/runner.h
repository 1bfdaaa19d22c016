/* Runs a game's frames: in real time with its window, or headless as fast as they go. */
#pragma once
#include "loop/game.h"

enum { UNTIL_IT_ENDS = -1 };

typedef struct {
  int64_t frames;         /* or UNTIL_IT_ENDS */
  const char *screenshot; /* paths, or NULL */
  const char *hashes;
} RunOptions;

/* Runs the game's code for one frame. False if that raised an error. */
typedef bool StepFunction(void *data);

typedef enum {
  RUN_ENDED,
  RUN_STEP_FAILED,
  RUN_FAILED, /* the problem says why */
} RunResult;

RunResult run_game(Game *game, const RunOptions *options, StepFunction *step, void *data,
                   Problem *problem);
