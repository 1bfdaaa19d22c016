#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/session.h"
#include "os/os.h"

static int play(const Options *options) {
  Session *session = session_start(options);
  if (!session) return EXIT_GAME_ERROR;
  for (double wait = 0; wait >= 0; wait = session_tick(session)) clock_sleep(wait);
  return session_finish(session);
}

int main(int argc, char **argv) {
  os_fill_standard_streams();
  Options options;
  int status = EXIT_WRONG_CALL;
  Problem problem;
  const char *packed = packed_game();
  if (!packed && command_run(argc, argv, &status)) return status;
  if (!options_parse(&options, packed, argc, argv, &problem)) {
    fprintf(stderr, "tela: %s (see tela --help)\n", problem.text);
    return EXIT_WRONG_CALL;
  }
  switch (options.action) {
  case ACTION_HELP: fputs(USAGE, stdout); break;
  case ACTION_VERSION: puts("tela " TELA_VERSION); break;
  case ACTION_PLAY: return play(&options);
  }
  return 0;
}
