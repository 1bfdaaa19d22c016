#include "cli/play.h"
#include "cli/session.h"

static Options kept;
static Session *session;

int play(const Options *options) {
  kept = *options;
  session = session_start(&kept, "The browser's console has this message too.");
  return session ? 0 : EXIT_GAME_ERROR;
}

/* share/web/loader.js calls this at each refresh of the display, until it gives an exit status in
 * place of -1. */
int play_tick(void) {
  if (!session) return 0; /* all was done in main, as for --version */
  double end = clock_seconds() + (kept.is_headless ? 0.1 : 0);
  do {
    if (session_tick(session) < 0) return session_finish(session);
  } while (clock_seconds() < end);
  return -1;
}
