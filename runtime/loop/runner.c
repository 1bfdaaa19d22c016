#include "loop/runner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "loop/pacer.h"
#include "platform/clock.h"

typedef struct {
  Game *game;
  const RunOptions *options;
  StepFunction *step;
  void *data;
  Problem *problem;
  FILE *hashes;
  int64_t frames_run;
  uint64_t shown_version;
  bool step_failed;
} Runner;

static bool fail_on_hashes(const Runner *runner) {
  return problem_set(runner->problem, "cannot write '%s': %s", runner->options->hashes,
                     strerror(errno));
}

static bool has_window(const Game *game) { return !game->is_headless && game->screen.canvas; }

static bool is_over(const Runner *runner) {
  const Game *game = runner->game;
  if (game->has_quit) return true;
  if (runner->options->frames != UNTIL_IT_ENDS)
    return runner->frames_run >= runner->options->frames;
  return !has_window(game) && !game_has_work(game);
}

static bool run_frame(Runner *runner) {
  Screen *screen = &runner->game->screen;
  runner->frames_run++;
  runner->step_failed = !runner->step(runner->data);
  if (runner->step_failed) return false;
  if (screen->canvas) target_read(&screen->canvas->target);
  if (!runner->hashes) return true;
  uint64_t hash = 0;
  if (screen->canvas && !screen_hash(screen, &hash, runner->problem)) return false;
  return fprintf(runner->hashes, "%016" PRIx64 "\n", hash) > 0 || fail_on_hashes(runner);
}

static bool take_input(Runner *runner) {
  Game *game = runner->game;
  Window *window = host_window(game->host, runner->problem);
  if (!window) return false;
  if (game->screen.settings_changed &&
      !window_configure(window, &game->screen.settings, runner->problem))
    return false;
  game->screen.settings_changed = false;

  Event event;
  for (Poll poll; (poll = window_poll(window, &event)) != POLL_NOTHING;) {
    if (poll == POLL_CLOSED) game->has_quit = true;
    else if (!input_push(&game->input, &event)) return problem_set(runner->problem, OUT_OF_MEMORY);
  }
  return true;
}

static bool show(Runner *runner) {
  Window *window = runner->game->host->window;
  const Target *frame = screen_compose(&runner->game->screen, runner->problem);
  if (!frame) return false;
  if (frame->version == runner->shown_version && !window_needs_repaint(window)) return true;
  runner->shown_version = frame->version;
  const Surface *pixels = frame->surface;
  return window_show(window, (Frame){pixels->bytes, pixels->stride, pixels->width, pixels->height},
                     runner->problem);
}

static bool run_in_real_time(Runner *runner) {
  Game *game = runner->game;
  Pacer pacer = {0};
  while (!is_over(runner)) {
    clock_sleep(pacer.next_due - clock_seconds());
    bool is_shown = has_window(game);
    if (is_shown && !take_input(runner)) return false;
    for (int due = pacer_frames_due(&pacer, clock_seconds(), game->fps);
         due > 0 && !is_over(runner); due--)
      if (!run_frame(runner)) return false;
    if (is_shown && !show(runner)) return false;
  }
  return true;
}

static bool run_headless(Runner *runner) {
  while (!is_over(runner))
    if (!run_frame(runner)) return false;
  return true;
}

RunResult run_game(Game *game, const RunOptions *options, StepFunction *step, void *data,
                   Problem *problem) {
  Runner runner = {game, options, step, data, problem, .hashes = NULL};
  if (options->hashes) runner.hashes = fopen(options->hashes, "w");
  if (options->hashes && !runner.hashes) {
    fail_on_hashes(&runner);
    return RUN_FAILED;
  }
  bool succeeded = game->is_headless ? run_headless(&runner) : run_in_real_time(&runner);
  if (runner.hashes && fclose(runner.hashes) != 0 && succeeded) succeeded = fail_on_hashes(&runner);
  if (succeeded && options->screenshot)
    succeeded = screen_save(&game->screen, options->screenshot, problem);
  if (runner.step_failed) return RUN_STEP_FAILED;
  return succeeded ? RUN_ENDED : RUN_FAILED;
}
