#include "cli/play.h"

#include "cli/session.h"

int play(const Options *options) {
  Session *session = session_start(
      options, os_has_stderr() ? "Press Escape to quit. The terminal has this message too."
                               : "Press Escape to quit.");
  if (!session) return EXIT_GAME_ERROR;
  double wait = 0;
  while ((wait = session_tick(session)) >= 0) clock_sleep(wait);
  return session_finish(session);
}
