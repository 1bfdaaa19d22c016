/* tela pack. tela runs this program with its own path and its share folder before the user's words.
 */
#include <stdio.h>

#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/commands/contents.h"
#include <glib.h>

#define USAGE "usage: tela pack DIR -o F [--portable]"

typedef struct {
  const char *tela, *share, *game, *output;
  bool is_portable, wants_help;
} Request;

static bool read_words(Request *request, char **words, Problem *problem) {
  for (; *words; words++) {
    if (string_equals(*words, "--help")) return request->wants_help = true;
    if (string_equals(*words, "--portable")) request->is_portable = true;
    else if (string_equals(*words, "-o")) request->output = words[1] ? *++words : NULL;
    else if (**words != '-' && !request->game) request->game = *words;
    else return problem_set(problem, "unexpected '%s'; " USAGE, *words);
  }
  if (!request->game) return problem_set(problem, "no game given; " USAGE);
  return (request->output && *request->output) || problem_set(problem, "no output given; " USAGE);
}

static bool check_output(const Request *request, Problem *problem) {
  FileKind kind = file_kind(request->output);
  g_autofree char *real = path_resolve(request->output);
  if (string_equals(real, request->tela))
    return problem_set(problem, "the output '%s' is tela itself", request->output);
  return kind == FILE_MISSING || kind == FILE_PLAIN ||
         problem_set(problem, "the output '%s' is %s", request->output,
                     kind == FILE_FOLDER ? "a folder" : "a device or a pipe");
}

static bool find_game(FileRoots *roots, const char *game, Problem *problem) {
  g_autofree char *whole = g_canonicalize_filename(game, NULL);
  if (!roots_for_game(roots, whole, problem)) return false;
  if (*roots->archive.text || !string_ends_with(roots->script.text, "/main.lua"))
    return problem_set(problem, "'%s' is not a folder with main.lua", game);
  if (*roots->name.text == '.')
    return problem_set(problem, "rename '%s': a packed game's name cannot start with a dot", game);
  return name_fits_zip(roots->name.text, problem);
}

static void report(const Request *request, const Contents *contents) {
  for (guint i = 0; i < contents->members->len; i++) {
    const Member *member = contents->members->pdata[i];
    g_autofree char *size = g_format_size(file_size(member->path));
    printf("%10s  %s\n", size, member->name);
  }
  for (guint i = 0; i < contents->left_out->len; i++)
    printf("left out: %s\n", (char *)contents->left_out->pdata[i]);
  g_autofree char *size = g_format_size(file_size(request->output));
  printf("Wrote %s (%s). %s\n", request->output, size,
         request->is_portable ? "It carries its libraries and default fonts."
                              : "It needs tela's libraries installed; --portable carries them.");
}

static bool pack(const Request *request, Contents *contents, Problem *problem) {
  g_autofree char *probe = g_build_filename(request->share, "probe.lua", NULL);
  g_autofree char *launcher = g_build_filename(request->share, "portable.sh", NULL);
  if (!contents_gather(contents, problem) ||
      !contents_add_fonts(contents, request->tela, probe, problem))
    return false;
  /* An archive's top folder names the game's saves, whatever the file comes to be called. */
  for (guint i = 0; i < contents->members->len; i++) {
    Member *member = contents->members->pdata[i];
    g_autofree char *name = member->name;
    member->name = g_build_filename(contents->roots.name.text, name, NULL);
  }
  Bundle bundle = {request->tela, request->is_portable ? launcher : NULL, contents->members};
  return bundle_write(&bundle, request->output, problem);
}

static Outcome run(Request *request, char **words, Problem *problem) {
  if (!read_words(request, words, problem)) return WRONG_CALL;
  if (request->wants_help) return puts(USAGE), DONE;
  Contents contents;
  contents_init(&contents, request->output);
  Outcome outcome = WRONG_CALL;
  if (check_output(request, problem) && find_game(&contents.roots, request->game, problem))
    outcome = pack(request, &contents, problem) ? DONE : FAILED;
  if (outcome == DONE) report(request, &contents);
  contents_release(&contents);
  return outcome;
}

int main(int argc, char **argv) {
  Problem problem;
  Outcome outcome =
      argc < 3 ? WRONG(&problem, USAGE) : run(&(Request){argv[1], argv[2]}, argv + 3, &problem);
  if (outcome != DONE) fprintf(stderr, "tela pack: %s\n", problem.text);
  return outcome;
}
