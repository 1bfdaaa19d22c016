#include "cli/commands/parts.h"

#include <glib.h>

#include "os/program.h"

/* From the executable's folder. meson.build works out the paths. */
static const struct {
  const char *built, *installed;
} places[] = {
    [PART_MODULE] = {"tela.so", TO_MODULE "/tela.so"},
    [PART_PACKER] = {"tela-pack", TO_PACKER "/tela-pack"},
    [PART_SHARE] = {TO_SOURCE "/share", TO_DATA},
    [PART_TYPES] = {TO_SOURCE "/types", TO_DATA "/types"},
};

bool part_find(Part part, const char *file, FilePath *found, Problem *problem) {
  if (!program_path(found)) return problem_set(problem, "cannot find tela's own executable");
  g_autofree char *folder = g_path_get_dirname(found->text);
  g_autofree char *module = g_build_filename(folder, places[PART_MODULE].built, NULL);
  const char *place = file_kind(module) == FILE_PLAIN ? places[part].built : places[part].installed;
  g_autofree char *inside = g_build_filename(place, file, NULL);
  g_autofree char *path = g_canonicalize_filename(inside, folder);
  if (file_kind(path) == FILE_MISSING)
    return problem_set(problem, "this copy of tela is incomplete: it has no '%s'", path);
  return path_set(found, path, problem);
}
