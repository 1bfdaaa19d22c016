/* Runs a game's frames: in real time with its window, or headless as fast as they go. */
#pragma once
#include "loop/game.h"

enum { UNTIL_IT_ENDS = -1 };

typedef struct {
  int64_t frames; /* or UNTIL_IT_ENDS */
  Input *devices; /* which gamepads are connected, kept from run to run; or NULL */
} RunOptions;

/* Of the last frame shown. Times are in seconds. */
typedef struct {
  double script, entities, drawing;
  uint64_t draws;
  double frames_a_second;
} FrameStats;

/* The Lua side of a run. Each returns false if Lua raised an error. */
typedef struct {
  void *data;
  bool (*step)(void *data); /* one frame */
  bool (*draw_stats)(void *data, const FrameStats *stats, Canvas **overlay);
} GameCode;

typedef enum {
  RUN_ENDED,
  RUN_CODE_FAILED,
  RUN_FAILED, /* the problem says why */
} RunResult;

/* It also ends once the files of a watched game have changed. */
RunResult run_game(Game *game, const RunOptions *options, const GameCode *code, Problem *problem);
