#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/session.h"
#include "files/archive.h"
#include "text/generic_fonts.h"

/* The file of the game that this program was packed with, or NULL. */
static const char *packed_game(FilePath *path) {
  return os_program_path(path) && archive_mount(path->text, &(Problem){0}) ? path->text : NULL;
}

static int play(const Options *options) {
  Session *session = session_start(options);
  if (!session) return EXIT_GAME_ERROR;
  for (double wait = 0; wait >= 0; wait = session_tick(session)) clock_sleep(wait);
  return session_finish(session);
}

int main(int argc, char **argv) {
  os_fill_standard_streams();
  Options options;
  Problem problem;
  FilePath program;
  os_survive_size_limit();
  const char *packed = packed_game(&program);
#ifdef HAS_COMMANDS
  int status = 0;
  if (!packed && command_run(argc, argv, &status)) return status;
#endif
  if (!options_parse(&options, packed, argc, argv, &problem)) {
    fprintf(stderr, "tela: %s (see tela --help)\n", problem.text);
    return EXIT_WRONG_CALL;
  }
  switch (options.action) {
  case ACTION_HELP: fputs(USAGE, stdout); break;
  case ACTION_VERSION: puts("tela " TELA_VERSION); break;
  case ACTION_FONTS: generic_fonts_print_installed(generic_fonts_folder()); break;
  case ACTION_PLAY: return play(&options);
  }
  return 0;
}
