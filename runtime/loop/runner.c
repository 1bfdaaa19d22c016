#include "loop/runner.h"

#include <string.h>

#include "loop/pacer.h"
#include "loop/presenter.h"
#include "os/os.h"

static const double MINIMIZED_WAIT = 0.25, HURRIED_BETWEEN_POLLS = 0.1;

typedef struct {
  Game *root;
  const RunOptions *options;
  const GameCode *code;
  Problem *problem;
  bool code_failed;
  int64_t frames_run;
  bool is_live;    /* the devices' events reach the game */
  int first_event; /* in the queue: those before it follow from the game itself */

  Pacer pacer;
  Presenter presenter;
  bool shows_stats;
  FrameStats stats, last_stats;
  double last_shown_at;
} Runner;

static Game *front(const Runner *runner) { return game_in_front(runner->root); }
static bool has_window(const Game *game) { return !game->is_headless && game->screen.canvas; }

static bool is_replaying(const Runner *runner) {
  return journal_replays_next_frame(runner->root->journal);
}

static bool is_interrupted(const Runner *runner) {
  return runner->root->has_quit || (runner->root->watch && watch_poll(runner->root->watch));
}

/* Headless, a replay ends where the recorded run did. */
static int64_t frames_to_run(const Runner *runner) {
  const Journal *journal = runner->root->journal;
  bool follows_recording = runner->options->frames == UNTIL_IT_ENDS && runner->root->is_headless &&
                           journal &&
                           (journal->mode == REPLAY_EXACT || journal->mode == REPLAY_LOOSE);
  return follows_recording ? journal->replayed_frames : runner->options->frames;
}

static bool is_over(const Runner *runner) {
  if (is_interrupted(runner)) return true;
  if (frames_to_run(runner) != UNTIL_IT_ENDS) return runner->frames_run >= frames_to_run(runner);
  return !is_replaying(runner) && !has_window(front(runner)) && !game_has_work(front(runner));
}

/* From the start, or from the end of a replay, the game hears of the devices as they are. */
static bool go_live(Runner *runner) {
  if (runner->is_live || is_replaying(runner)) return true;
  runner->is_live = true;
  Game *game = front(runner);
  if (game->is_headless || !runner->options->devices) return true;
  game->screen.settings_changed = true; /* so the window tells its size again */
  return (input_release_all(&game->input) &&
          input_inherit_gamepads(&game->input, runner->options->devices)) ||
         problem_set(runner->problem, OUT_OF_MEMORY);
}

static bool start_frame(Runner *runner) {
  Journal *journal = runner->root->journal;
  return go_live(runner) && (!journal || journal_start_frame(journal, &front(runner)->input,
                                                             runner->first_event, runner->problem));
}

static bool end_frame(Runner *runner) {
  Game *game = front(runner);
  runner->first_event = game->input.queue.count;
  bool is_checked = journal_wants_hashes(game->journal);
  uint64_t hash = 0;
  if ((is_checked || (game->captures && game->captures->hashes.stream)) && game->screen.canvas &&
      !screen_hash(&game->screen, &hash, runner->problem))
    return false;
  return (!game->captures || captures_add(game->captures, &game->screen, game->fps, hash,
                                          frames_to_run(runner), runner->problem)) &&
         (!is_checked || journal_end_frame(game->journal, hash, runner->problem));
}

static bool run_frame(Runner *runner) {
  if (!start_frame(runner)) return false;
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
  front(runner)->frame_seconds = clock_seconds() - start;
  return end_frame(runner);
}

/* F3 is the runner's own, so the overlay changes nothing in a game or a recording. */
static bool take_event(Runner *runner, const Event *event) {
  bool is_key = event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP;
  if (runner->options->devices &&
      (event->type == EVENT_GAMEPAD_CONNECTED || event->type == EVENT_GAMEPAD_DISCONNECTED))
    runner->options->devices->gamepads[event->gamepad.index] = *event;
  if (!is_key || strcmp(key_code_name(event->key.position), "F3") != 0)
    return !runner->is_live || input_push(&front(runner)->input, event) ||
           problem_set(runner->problem, OUT_OF_MEMORY);
  if (event->type == EVENT_KEY_DOWN && !event->key.is_repeat)
    runner->shows_stats = !runner->shows_stats;
  return true;
}

static bool take_input(Runner *runner) {
  Window *window = host_window(runner->root->host, runner->problem);
  if (!window || !go_live(runner) ||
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
  while (window_is_minimized(window) && !is_interrupted(runner)) {
    window_wait_for_event(window, MINIMIZED_WAIT);
    if (!take_input(runner)) return false;
  }
  game_resume_sound(front(runner));
  return true;
}

/* A slow game must not hold up a reload. */
static void wait_for_frame(Runner *runner) {
  double now = clock_seconds();
  double due = now + pacer_time_to_wait(&runner->pacer, now, front(runner)->fps);
  for (; runner->root->watch && due - now > WATCH_INTERVAL; now = clock_seconds()) {
    clock_sleep(WATCH_INTERVAL);
    if (is_interrupted(runner)) return;
  }
  clock_sleep(due - now);
}

/* The window keeps its last picture meanwhile, and can be closed. */
static bool catch_up(Runner *runner) {
  double polled_at = clock_seconds();
  while (is_replaying(runner) && journal_is_hurried(runner->root->journal) && !is_over(runner)) {
    if (!run_frame(runner)) return false;
    if (clock_seconds() - polled_at < HURRIED_BETWEEN_POLLS) continue;
    polled_at = clock_seconds();
    if (has_window(front(runner)) && !take_input(runner)) return false;
  }
  return true;
}

static bool run_in_real_time(Runner *runner) {
  if (!catch_up(runner)) return false;
  while (!is_over(runner)) {
    wait_for_frame(runner);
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
  runner.first_event = front(&runner)->input.queue.count;
  bool succeeded = game->is_headless ? run_headless(&runner) : run_in_real_time(&runner);
  presenter_release(&runner.presenter);
  mixer_disconnect(&front(&runner)->mixer);
  if (runner.code_failed) return RUN_CODE_FAILED;
  return succeeded ? RUN_ENDED : RUN_FAILED;
}
