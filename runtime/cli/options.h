/* The command line. */
#pragma once
#include "loop/runner.h"

enum { EXIT_GAME_ERROR = 1, EXIT_WRONG_CALL = 2 };

typedef enum { ACTION_PLAY, ACTION_HELP, ACTION_VERSION, ACTION_FONTS } Action;

/* The strings are those of argv. */
typedef struct {
  Action action;
  const char *game;
  char **arguments; /* for the game */
  int argument_count;
  bool is_headless;
  bool has_seed;
  int64_t seed;
  int threads;                 /* 0 for the default */
  const char *record, *replay; /* paths, or NULL */
  bool watches, resumes;
  int64_t frames; /* or UNTIL_IT_ENDS */
  CapturePaths captures;
} Options;

extern const char USAGE[];

/* `packed` is the game, if the executable holds one. */
bool options_parse(Options *options, const char *packed, int argc, char **argv, Problem *problem);
