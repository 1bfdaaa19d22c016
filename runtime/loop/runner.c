#include "loop/runner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "loop/pacer.h"
#include "loop/presenter.h"
#include "platform/clock.h"

static const double MINIMIZED_WAIT = 0.25;

typedef struct {
  Game *root;
  const RunOptions *options;
  const GameCode *code;
  Problem *problem;
  bool code_failed;
  FILE *hashes;
  int64_t frames_run;

  Pacer pacer;
  Presenter presenter;
  bool shows_stats;
  FrameStats stats, last_stats;
  double last_shown_at;
} Runner;

static Game *front(const Runner *runner) { return game_in_front(runner->root); }
static bool has_window(const Game *game) { return !game->is_headless && game->screen.canvas; }

static bool fail_on_hashes(const Runner *runner) {
  return problem_set(runner->problem, "cannot write '%s': %s", runner->options->hashes,
                     strerror(errno));
}

static bool is_over(const Runner *runner) {
  if (runner->root->has_quit) return true;
  if (runner->options->frames != UNTIL_IT_ENDS)
    return runner->frames_run >= runner->options->frames;
  return !has_window(front(runner)) && !game_has_work(front(runner));
}

static bool write_hash(Runner *runner, Screen *screen) {
  uint64_t hash = 0;
  if (screen->canvas && !screen_hash(screen, &hash, runner->problem)) return false;
  return fprintf(runner->hashes, "%016" PRIx64 "\n", hash) > 0 || fail_on_hashes(runner);
}

static bool run_frame(Runner *runner) {
  Host *host = runner->root->host;
  uint64_t draws_before = host->raster->commands_recorded;
  double start = clock_seconds();
  host->entity_seconds = 0;
  runner->frames_run++;
  runner->code_failed = !runner->code->step(runner->code->data);
  if (runner->code_failed) return false;

  double stepped = clock_seconds();
  Screen *screen = &front(runner)->screen;
  if (screen->canvas) target_read(&screen->canvas->target);
  runner->stats =
      (FrameStats){stepped - start - host->entity_seconds, host->entity_seconds,
                   clock_seconds() - stepped, host->raster->commands_recorded - draws_before};
  return !runner->hashes || write_hash(runner, screen);
}

/* F3 is the runner's own, so the overlay changes nothing in a game or a recording. */
static bool take_event(Runner *runner, const Event *event) {
  bool is_key = event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP;
  if (!is_key || strcmp(key_code_name(event->key.position), "F3") != 0)
    return input_push(&front(runner)->input, event) || problem_set(runner->problem, OUT_OF_MEMORY);
  if (event->type == EVENT_KEY_DOWN && !event->key.is_repeat)
    runner->shows_stats = !runner->shows_stats;
  return true;
}

static bool take_input(Runner *runner) {
  Window *window = host_window(runner->root->host, runner->problem);
  if (!window ||
      !presenter_configure(&runner->presenter, window, &front(runner)->screen, runner->problem))
    return false;
  Event event;
  for (Poll poll; (poll = window_poll(window, &event)) != POLL_NOTHING;) {
    if (poll == POLL_CLOSED) runner->root->has_quit = true;
    else if (!take_event(runner, &event)) return false;
  }
  return true;
}

static bool show(Runner *runner) {
  Window *window = runner->root->host->window;
  Canvas *overlay = NULL;
  if (runner->shows_stats)
    runner->code_failed =
        !runner->code->draw_stats(runner->code->data, &runner->last_stats, &overlay);
  double start = clock_seconds();
  if (runner->code_failed || !presenter_prepare(&runner->presenter, window, &front(runner)->screen,
                                                overlay, runner->problem))
    return false;

  double interval = start - runner->last_shown_at, rate = runner->last_stats.frames_a_second;
  runner->last_shown_at = start;
  runner->last_stats = runner->stats;
  runner->last_stats.drawing += clock_seconds() - start;
  runner->last_stats.frames_a_second =
      rate > 0 && interval < 1 ? 1 / (0.95 / rate + 0.05 * interval) : front(runner)->fps;
  return presenter_show(&runner->presenter, window, runner->problem);
}

/* As in a browser, a game that nobody can see stands still. */
static bool wait_while_minimized(Runner *runner) {
  Window *window = runner->root->host->window;
  if (!window_is_minimized(window)) return true;
  game_suspend_sound(front(runner));
  while (window_is_minimized(window) && !runner->root->has_quit) {
    window_wait_for_event(window, MINIMIZED_WAIT);
    if (!take_input(runner)) return false;
  }
  game_resume_sound(front(runner));
  return true;
}

static bool run_in_real_time(Runner *runner) {
  while (!is_over(runner)) {
    clock_sleep(pacer_time_to_wait(&runner->pacer, clock_seconds(), front(runner)->fps));
    bool is_open = has_window(front(runner));
    if (is_open && !take_input(runner)) return false;
    int due = pacer_frames_due(&runner->pacer, clock_seconds(), front(runner)->fps);
    for (; due > 0 && !is_over(runner); due--)
      if (!run_frame(runner)) return false;
    if (is_open && has_window(front(runner)) && !(show(runner) && wait_while_minimized(runner)))
      return false;
  }
  return true;
}

static bool run_headless(Runner *runner) {
  while (!is_over(runner))
    if (!run_frame(runner)) return false;
  return true;
}

RunResult run_game(Game *game, const RunOptions *options, const GameCode *code, Problem *problem) {
  Runner runner = {.root = game, .options = options, .code = code, .problem = problem};
  if (options->hashes) runner.hashes = fopen(options->hashes, "w");
  if (options->hashes && !runner.hashes) {
    fail_on_hashes(&runner);
    return RUN_FAILED;
  }
  bool succeeded = game->is_headless ? run_headless(&runner) : run_in_real_time(&runner);
  presenter_release(&runner.presenter);
  mixer_disconnect(&front(&runner)->mixer);
  if (runner.hashes && fclose(runner.hashes) != 0 && succeeded) succeeded = fail_on_hashes(&runner);
  if (succeeded && options->screenshot)
    succeeded = screen_save(&front(&runner)->screen, options->screenshot, problem);
  if (runner.code_failed) return RUN_CODE_FAILED;
  return succeeded ? RUN_ENDED : RUN_FAILED;
}
