/* tela new: copies share/template, and the definitions for an editor. */
#include <glib.h>
#include <stdio.h>

#include "base/array.h"
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/commands/parts.h"
#include "files/fresh.h"

#define USAGE "usage: tela new DIR [--editor]"

/* The game has its own copy, so its editor does not depend on where tela is. */
#define TYPES_FOLDER ".tela/types"

static const struct {
  const char *from, *to;
  bool is_for_editor;
} files[] = {
    {"template/main.lua", "main.lua"},
    {"template/spec/game_spec.lua", "spec/game_spec.lua"},
    {"template/luarc.json", ".luarc.json", true},
};

/* The folder's name as a Lua string. */
static char *quoted_name(const char *folder) {
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autofree char *base = g_path_get_basename(whole);
  g_autofree char *name = g_utf8_make_valid(base, -1);
  GString *text = g_string_new("\"");
  for (const char *c = name; *c; c++) {
    if (g_ascii_iscntrl(*c)) g_string_append_printf(text, "\\%03d", *c);
    else g_string_append_printf(text, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
  }
  return g_string_free(g_string_append_c(text, '"'), false);
}

/* What is there already stays. */
static bool copy(Part part, const char *from, const char *folder, const char *to,
                 Problem *problem) {
  g_autofree char *path = g_build_filename(folder, to, NULL);
  if (path_is_taken(path)) return true;
  FilePath source;
  Bytes bytes;
  if (!part_find(part, from, &source, problem) || !file_read(source.text, &bytes, problem))
    return false;
  g_autoptr(GString) text = g_string_new_len((char *)bytes.data, (gssize)bytes.size);
  free(bytes.data);
  g_autofree char *name = quoted_name(folder);
  g_string_replace(text, "\"@NAME@\"", name, 1);
  return file_create(path, text->str, text->len, problem);
}

static bool copy_files(const char *folder, bool is_editor_only, Problem *problem) {
  FilePath types;
  if (!part_find(PART_TYPES, NULL, &types, problem)) return false;
  for (int i = 0; i < COUNT_OF(files); i++)
    if ((files[i].is_for_editor || !is_editor_only) &&
        !copy(PART_SHARE, files[i].from, folder, files[i].to, problem))
      return false;
  g_auto(GStrv) names = folder_list(types.text);
  for (char **name = names; *name; name++) {
    g_autofree char *to = g_build_filename(TYPES_FOLDER, *name, NULL);
    if (!copy(PART_TYPES, *name, folder, to, problem)) return false;
  }
  return true;
}

static void say_what_next(const char *folder) {
  g_autofree char *word = g_shell_quote(folder);
  printf("Made a game in %s. From there:\n"
         "  tela .               plays it; its code is main.lua\n"
         "  tela test            runs spec/game_spec.lua\n"
         "  tela pack . -o game  makes one executable of it\n",
         word);
}

Outcome command_new(char **words, Problem *problem) {
  const char *folder = NULL;
  bool is_editor_only = false;
  for (; *words; words++) {
    if (string_equals(*words, "--help")) return puts(USAGE), DONE;
    if (string_equals(*words, "--editor")) is_editor_only = true;
    else if (folder || **words == '-') return WRONG(problem, "unexpected '%s'; " USAGE, *words);
    else folder = *words;
  }
  if (!folder || !*folder) return WRONG(problem, "no folder given; " USAGE);
  if (path_is_taken(folder) && file_kind(folder) != FILE_FOLDER)
    return WRONG(problem, "'%s' already exists, and is not a folder", folder);
  for (int i = 0; !is_editor_only && i < COUNT_OF(files); i++) {
    g_autofree char *path = g_build_filename(folder, files[i].to, NULL);
    if (path_is_taken(path))
      return WRONG(problem, "'%s' already exists, so nothing was written", path);
  }
  if (!copy_files(folder, is_editor_only, problem)) return FAILED;
  if (is_editor_only) puts("The editor set-up is in .luarc.json and " TYPES_FOLDER ".");
  else say_what_next(folder);
  return DONE;
}
