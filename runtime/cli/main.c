#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/play.h"
#include "files/archive.h"
#include "text/generic_fonts.h"

/* The file of the game that this program was packed with, or NULL. */
static const char *packed_game(FilePath *path) {
  return os_program_path(path) && archive_mount(path->text, &(Problem){0}) ? path->text : NULL;
}

int main(int argc, char **argv) {
  os_fill_standard_streams();
  Options options;
  Problem problem;
  static FilePath program; /* see play */
  os_survive_size_limit();
  const char *packed = packed_game(&program);
#ifdef HAS_COMMANDS
  int status = 0;
  if (!packed && command_run(argc, argv, &status)) return status;
#endif
  if (!options_parse(&options, packed, argc, argv, &problem)) {
    fprintf(stderr, "tela: %s (see tela --help)\n", problem.text);
    if (!options.is_headless) os_alert(problem.text);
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
