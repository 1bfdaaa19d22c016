#include "cli/options.h"

#include <string.h>

#include "base/strings.h"

const char USAGE[] =
    "usage: tela [OPTIONS] GAME [-- ARGS]\n"
    "       tela new DIR                     a starter game, with editor set-up and one spec\n"
    "         --editor                       only the editor set-up, for a game that you have\n"
    "       tela test [ARGS]                 busted, in tela's own Lua 5.4\n"
    "       tela pack DIR -o F [OPTIONS]     the game in one file, for machines like this one, "
    "or:\n"
    "         --web, --windows, --portable   for a web page, for Windows, for any Linux\n"
    "         --whole-fonts                  with every character, for text that players type\n"
    "\n"
    "Runs GAME: a .lua file, or a folder or zip with main.lua. ARGS reach it as `arg` and `...`.\n"
    "\n"
    "  --headless          no window, no audio device; frames run as fast as they can\n"
    "  --frames N          exit with status 0 after N frames\n"
    "  --seed N            seed of math.random and of the entity core\n"
    "  --screenshot F.png  save the last frame as the player sees it\n"
    "  --hashes F          write one line a frame: a hash of what the player sees\n"
    "  --record F          save the seed and every input\n"
    "  --replay F          play a recording back, and stop at a frame that differs\n"
    "  --gif F             save the run as an animation\n"
    "  --wav F             save the mixed sound, as 16-bit PCM\n"
    "  --threads N         drawing threads, 1 to 256 (default: chosen from the cores)\n"
    "  --watch             start again whenever one of the game's files changes\n"
    "  --resume            with --watch: replay the input so far, back to the same moment\n"
    "  --fonts             list the files behind sans-serif, serif and monospace\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0, 1 for an error in the game, 2 for a wrong call.\n"
    "In the environment, TELA_SIMD=baseline|avx2|avx512 caps the vector width,\n"
    "TELA_THREADS stands in for --threads, and TELA_FONTS is the folder for --fonts.\n";

/* The words of the command line, and the option being read. */
typedef struct {
  char **next, **end;
  const char *word;
  Problem *problem;
} Reader;

static bool is_option(const Reader *reader, const char *name) {
  return strncmp(reader->word, name, strlen(name)) == 0 && strchr("=", reader->word[strlen(name)]);
}

/* From "--name=value" or "--name value". */
static bool read_text(Reader *reader, const char **text) {
  const char *equals = strchr(reader->word, '=');
  if (!equals && (reader->next == reader->end || string_starts_with(*reader->next, "--")))
    return problem_set(reader->problem, "%s needs a value", reader->word);
  *text = equals ? equals + 1 : *reader->next++;
  return true;
}

static bool read_integer(Reader *reader, int64_t least, int64_t most, const char *wanted,
                         int64_t *value) {
  const char *text = "";
  if (!read_text(reader, &text)) return false;
  return string_to_integer(text, least, most, value) ||
         problem_set(reader->problem, "%.*s takes %s, not '%s'", (int)strcspn(reader->word, "="),
                     reader->word, wanted, text);
}

static bool read_option(Reader *reader, Options *options) {
  const char *word = reader->word;
  if (is_option(reader, "--screenshot")) return read_text(reader, &options->captures.screenshot);
  if (is_option(reader, "--hashes")) return read_text(reader, &options->captures.hashes);
  if (is_option(reader, "--gif")) return read_text(reader, &options->captures.gif);
  if (is_option(reader, "--record")) return read_text(reader, &options->record);
  if (is_option(reader, "--replay")) return read_text(reader, &options->replay);
  if (is_option(reader, "--wav")) return read_text(reader, &options->captures.wav);
  if (is_option(reader, "--frames"))
    return read_integer(reader, 0, INT64_MAX, "a whole number, 0 or more", &options->frames);
  if (is_option(reader, "--seed"))
    return options->has_seed =
               read_integer(reader, INT64_MIN, INT64_MAX, "a whole number", &options->seed);
  if (is_option(reader, "--threads")) {
    int64_t threads = 0;
    if (!read_integer(reader, 1, RASTER_MAX_THREADS, "a whole number from 1 to 256", &threads))
      return false;
    options->threads = (int)threads;
  } else if (string_equals(word, "--headless")) {
    options->is_headless = true;
  } else if (string_equals(word, "--watch")) {
    options->watches = true;
  } else if (string_equals(word, "--resume")) {
    options->resumes = true;
  } else if (string_equals(word, "--help") || string_equals(word, "-h")) {
    options->action = ACTION_HELP;
  } else if (string_equals(word, "--version")) {
    options->action = ACTION_VERSION;
  } else if (string_equals(word, "--fonts")) {
    options->action = ACTION_FONTS;
  } else {
    return problem_set(reader->problem, "unknown option '%s'", word);
  }
  return true;
}

static bool check_together(const Options *options, Problem *problem) {
  const CapturePaths *captures = &options->captures;
  const char *const paths[] = {captures->screenshot, captures->hashes, captures->gif,
                               captures->wav,        options->record,  options->replay};
  for (int i = 0; i < COUNT_OF(paths); i++)
    for (int k = 0; k < i && paths[i]; k++)
      if (paths[k] && string_equals(paths[i], paths[k]) && file_kind(paths[i]) != FILE_SPECIAL)
        return problem_set(problem, "two options name the file '%s'", paths[i]);
  return options->watches || !options->resumes || problem_set(problem, "--resume needs --watch");
}

bool options_parse(Options *options, const char *packed, int argc, char **argv, Problem *problem) {
  *options = (Options){.game = packed, .frames = UNTIL_IT_ENDS};
  Reader reader = {argv + 1, argv + argc, NULL, problem};
  while (reader.next < reader.end && !string_equals(reader.word = *reader.next++, "--")) {
    if (reader.word[0] == '-') {
      if (!read_option(&reader, options)) return false;
    } else if (options->game) {
      return problem_set(problem, "'%s' follows the game '%s'; put a game's own arguments after --",
                         reader.word, options->game);
    } else {
      options->game = reader.word;
    }
  }
  options->arguments = reader.next;
  options->argument_count = (int)(reader.end - reader.next);
  if (!check_together(options, problem)) return false;
  return options->game || options->action != ACTION_PLAY || problem_set(problem, "no game given");
}
