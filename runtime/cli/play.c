#include "cli/play.h"

#include "cli/session.h"

int play(const Options *options) {
  Session *session = session_start(
      options, os_has_stderr() ? "Press Escape to quit. The terminal has this message too."
                               : "Press Escape to quit.");
  if (!session) return EXIT_GAME_ERROR;
  for (double wait = 0; wait >= 0; wait = session_tick(session)) clock_sleep(wait);
  return session_finish(session);
}
