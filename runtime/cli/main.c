#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/play.h"

int main(int argc, char **argv) {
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
