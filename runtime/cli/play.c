#include "cli/play.h"

#include <lualib.h>

#include "bindings/game/create.h"
#include "bindings/game/error_screen.h"
#include "bindings/game/run.h"
#include "bindings/game/script.h"
#include "bindings/module.h"
#include "replay/crash_folder.h"
#include "vm/heap.h"
#include "vm/warnings.h"

/* Each function that Lua calls here takes the Session, and then the game if there is one. */
enum { SESSION = 1, GAME };

/* It outlasts the Lua state, whose games point into it. */
typedef struct {
  const Options *options;
  int status; /* what to exit with if an error is raised now */
  Journal journal;
  Captures captures;
  Bytes recording; /* what the next run replays, if anything */
  ReplayMode mode;
  Watch watch;
  Input devices;
  bool is_fullscreen;
} Session;

static void report(const char *message) {
  fflush(stdout);
  fprintf(stderr, "tela: %s\n", message);
}

/* Leaves the error on the stack if it fails. */
static bool call(lua_State *L, lua_CFunction function, int handler) {
  lua_pushcfunction(L, function);
  lua_pushvalue(L, SESSION);
  lua_pushvalue(L, GAME);
  return lua_pcall(L, 2, 0, handler) == LUA_OK;
}

static void push_argument(lua_State *L, Journal *journal, Bytes text) {
  luaL_checkstack(L, LUA_MINSTACK, "too many arguments");
  lua_pushlstring(L, (const char *)text.data, text.size);
  journal_write(journal, RECORD_ARGUMENT, text.data, text.size);
}

static int l_run_script(lua_State *L) {
  Session *session = lua_touserdata(L, SESSION);
  Journal *journal = &session->journal;
  for (Bytes text; record_find(&journal->unread[RECORD_ARGUMENT], RECORD_ARGUMENT, &text);)
    push_argument(L, journal, text);
  char **words = session->options->arguments;
  for (int i = 0; journal->mode == REPLAY_NONE && i < session->options->argument_count; i++)
    push_argument(L, journal, (Bytes){(uint8_t *)words[i], strlen(words[i])});
  game_run_script(L, GAME, lua_gettop(L) - GAME);
  return 0;
}

static int l_run_to_end(lua_State *L) {
  Session *session = lua_touserdata(L, SESSION);
  const Options *options = session->options;
  Game *game = game_at(L, GAME);
  Problem problem;
  if (!game_open_files(game, &problem)) raise_error(L, "%s", problem.text);
  lua_pushcfunction(L, add_traceback);
  game->has_raised = !call(L, l_run_script, lua_gettop(L));
  if (game->has_raised) lua_error(L);
  run_frames(L, GAME, &(RunOptions){options->frames, &session->devices});
  if (!game_close_files(game, &game_in_front(game)->screen, &problem))
    raise_error(L, "%s", problem.text);
  return 0;
}

static Game *push_game(lua_State *L, Session *session) {
  const Options *options = session->options;
  Host *host = host_of(L, options->threads);
  Game *game = game_push_new(L);
  Problem problem;
  if (!roots_for_game(&game->roots, options->game, &problem)) raise_error(L, "%s", problem.text);
  if (!options->is_headless && !host_window(host, &problem))
    raise_error(L, "%s; run with --headless to go without one", problem.text);
  game->is_headless = options->is_headless;
  game->is_driven = true;
  game->is_sandboxed = session->mode != REPLAY_NONE;
  game->journal = &session->journal;
  game->captures = &session->captures;
  game->watch = options->watches ? &session->watch : NULL;
  game->screen.settings.fullscreen = session->is_fullscreen && !game->is_sandboxed;
  if (options->has_seed) game->seed = options->seed;
  if (game->is_sandboxed &&
      !journal_replay(game->journal, session->recording, session->mode, &problem))
    raise_error(L, "cannot replay '%s': %s", options->replay, problem.text);
  if (!journal_start(game->journal, game->roots.name.text, &game->seed, options->record, &problem))
    raise_error(L, "%s", problem.text);
  return game;
}

static void leave_recording(lua_State *L, Session *session) {
  const Options *options = session->options;
  Journal *journal = &session->journal;
  const Game *game = game_at(L, GAME);
  bool is_reported = journal->file.error != 0, is_on_file = journal->file.stream != NULL;
  Problem problem;
  if (!journal_close_file(journal, &problem)) {
    if (!is_reported) report(problem.text);
    return;
  }
  if (!game->has_raised || options->replay || (options->watches && journal->frame == 0)) return;
  FilePath path;
  Bytes kept = {journal->kept.items, journal->kept.count};
  if (!is_on_file && journal->is_full)
    report("no recording was left: the run was too long to keep without --record");
  else if (!is_on_file && !crash_folder_add(game->roots.name.text, kept, &path, &problem))
    fprintf(stderr, "tela: no recording was left: %s\n", problem.text);
  else
    fprintf(stderr, "tela: to see this again, run the game with --replay %s\n",
            is_on_file ? options->record : path.text);
}

/* Shows the error on top of the stack. Returns false if the player closed the screen. */
static bool show_error(lua_State *L, Session *session) {
  const Game *failed = game_at(L, GAME);
  Game *screen =
      push_error_screen(L, GAME, lua_tostring(L, -1),
                        failed->watch ? "Save a file to try again, or press Escape to quit."
                                      : "Press Escape to quit. The terminal has this message too.");
  screen->watch = failed->watch;
  run_frames(L, -1, &(RunOptions){.frames = UNTIL_IT_ENDS, .devices = &session->devices});
  return !screen->has_quit;
}

/* Returns true if the game should start again once its files have changed. */
static bool play_once(lua_State *L, Session *session) {
  const Options *options = session->options;
  Game *game = push_game(L, session);
  session->status = EXIT_GAME_ERROR;
  bool has_failed = !call(L, l_run_to_end, 0);
  session->is_fullscreen = game_in_front(game)->screen.settings.fullscreen;
  if (has_failed) {
    report(lua_tostring(L, -1));
    captures_close(game->captures, NULL, &(Problem){0});
    leave_recording(L, session);
  } else {
    session->status = game->exit_status;
  }
  /* With --frames, nobody is there to close the window or to mend the game. */
  if (game->has_quit || (options->frames != UNTIL_IT_ENDS && !session->watch.has_changed))
    return false;
  return (!has_failed || options->is_headless || show_error(L, session)) && options->watches;
}

/* A run that failed before it had caught up leaves the longer recording in place. */
static void keep_input_so_far(Session *session) {
  Journal *journal = &session->journal;
  if (journal->frame == 0 || journal->frame < journal->replayed_frames) return;
  free(session->recording.data);
  session->recording = (Bytes){journal->kept.items, journal->kept.count};
  session->mode = REPLAY_HURRIED;
  journal->kept.items = NULL;
}

static void check_files(lua_State *L, Session *session) {
  const Options *options = session->options;
  const CapturePaths *captures = &options->captures;
  const char *const paths[] = {captures->screenshot, captures->hashes, captures->gif,
                               captures->wav};
  Problem problem;
  for (int i = 0; i < COUNT_OF(paths); i++)
    if (paths[i] && !output_check(paths[i], &problem)) raise_error(L, "%s", problem.text);
  if (!options->replay) return;
  if (!file_read(options->replay, &session->recording, &problem))
    raise_error(L, "%s", problem.text);
  session->mode = options->resumes   ? REPLAY_HURRIED
                  : options->watches ? REPLAY_LOOSE
                                     : REPLAY_EXACT;
}

static int l_play(lua_State *L) {
  Session *session = lua_touserdata(L, SESSION);
  start_lua_warnings(L);
  luaL_openlibs(L);
  collector_start_pacing(L);
  preload_modules(L);
  check_files(L, session);
  while (play_once(L, session)) {
    fflush(stdout);
    watch_wait(&session->watch);
    /* An editor may be between removing the script and writing it anew. */
    while (!roots_for_game(&(FileRoots){0}, session->options->game, &(Problem){0})) {
      session->watch.has_changed = false;
      watch_wait(&session->watch);
    }
    lua_settop(L, SESSION);
    forget_warnings(L);
    lua_gc(L, LUA_GCRESTART);
    lua_gc(L, LUA_GCCOLLECT);
    if (session->options->resumes) keep_input_so_far(session);
    journal_clear(&session->journal);
    watch_clear(&session->watch);
  }
  return 0;
}

int play(const Options *options) {
  Session session = {
      .options = options, .captures.paths = options->captures, .status = EXIT_WRONG_CALL};
  lua_State *L = heap_new_state();
  if (!L) {
    report(OUT_OF_MEMORY);
    return EXIT_GAME_ERROR;
  }
  lua_pushcfunction(L, l_play);
  lua_pushlightuserdata(L, &session);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) report(lua_tostring(L, -1));
  heap_close_state(L);
  journal_clear(&session.journal);
  watch_clear(&session.watch);
  free(session.recording.data);
  return session.status;
}
