#include "cli/commands/commands.h"

#include <glib.h>

#include "base/array.h"
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/commands/parts.h"
#include "os/program.h"

static Outcome hand_over(const char **first_words, char **words, Problem *problem) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, first_words);
  g_strv_builder_addv(builder, (const char **)words);
  g_auto(GStrv) all = g_strv_builder_end(builder);
  program_become(all, problem);
  return FAILED;
}

static Outcome command_test(char **words, Problem *problem) {
  FilePath runner, module;
  if (!part_find(PART_SHARE, "run_specs.lua", &runner, problem) ||
      !part_find(PART_MODULE, NULL, &module, problem))
    return FAILED;
  g_autofree char *lua = g_find_program_in_path("lua5.4");
  if (!lua)
    return WRONG(problem, "specs need Lua 5.4, and there is no lua5.4 on the PATH "
                          "(on Debian: apt install lua5.4 lua-busted)");
  return hand_over((const char *[]){lua, runner.text, module.text, NULL}, words, problem);
}

/* The packer is a program of its own, so that no game has to load the zip writer and the
 * cryptography that comes with it, and no player has to install them. */
static Outcome command_pack(char **words, Problem *problem) {
  FilePath packer, share, self;
  if (!part_find(PART_PACKER, NULL, &packer, problem) ||
      !part_find(PART_SHARE, NULL, &share, problem) || !program_path(&self))
    return FAILED;
  return hand_over((const char *[]){packer.text, self.text, share.text, NULL}, words, problem);
}

bool command_run(int argc, char **argv, int *status) {
  static const struct {
    const char *name;
    Outcome (*run)(char **words, Problem *problem);
  } commands[] = {{"new", command_new}, {"test", command_test}, {"pack", command_pack}};
  for (int i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
    if (!string_equals(argv[1], commands[i].name)) continue;
    Problem problem;
    *status = commands[i].run(argv + 2, &problem);
    if (*status != DONE) fprintf(stderr, "tela %s: %s\n", argv[1], problem.text);
    return true;
  }
  return false;
}

const char *packed_game(void) {
  static FilePath path;
  return program_packed_game(&path) ? path.text : NULL;
}
