#include "cli/commands/contents.h"

#include "base/strings.h"
#include "os/program.h"
#include <glib.h>

enum { MOST_FILES = 100000 };

static void free_member(void *data) {
  Member *member = data;
  g_free(member->name);
  g_free(member->path);
  g_free(member);
}

void contents_init(Contents *contents, const char *output) {
  *contents = (Contents){.output = file_kind(output) == FILE_MISSING ? NULL : path_resolve(output),
                         .output_size = file_size(output),
                         .members = g_ptr_array_new_with_free_func(free_member),
                         .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                         .left_out = g_ptr_array_new_with_free_func(g_free)};
}

void contents_release(Contents *contents) {
  g_free(contents->output);
  g_hash_table_unref(contents->by_name);
  g_ptr_array_unref(contents->members);
  g_ptr_array_unref(contents->left_out);
}

static void add_member(Contents *contents, const char *name, const char *path, uint64_t size) {
  Member *member = g_new(Member, 1);
  *member = (Member){g_strdup(name), g_strdup(path)};
  g_ptr_array_add(contents->members, member);
  g_hash_table_insert(contents->by_name, member->name, member);
  contents->size += size;
}

void contents_add(Contents *contents, const char *name, const char *path) {
  add_member(contents, name, path, file_size(path));
}

/* `above` holds the real paths of the folders that lead here. */
static const char *why_left_out(const Contents *contents, const char *name, const char *path,
                                FileKind kind, GSList *above) {
  g_autofree char *base = g_path_get_basename(name);
  if (*base == '.') return "a dot-file";
  if (kind == FILE_FOLDER && string_equals(name, "spec")) return "specs";
  if (string_ends_with(name, "_spec.lua")) return "a spec";
  if (kind == FILE_MISSING) return "a broken link";
  if (kind == FILE_SPECIAL) return "a device or a pipe";
  if (kind == FILE_FOLDER) {
    g_autofree char *real = path_resolve(path);
    return g_slist_find_custom(above, real, (GCompareFunc)strcmp) ? "a link that loops" : NULL;
  }
  if (program_is_packed(path)) return "a packed game";
  return g_hash_table_contains(contents->by_name, name) ? "the game's folder has one too" : NULL;
}

/* The size goes first, since resolving a path is slow. */
static bool is_output(const Contents *contents, const char *path, uint64_t size) {
  if (!contents->output || size != contents->output_size) return false;
  g_autofree char *real = path_resolve(path);
  return string_equals(real, contents->output);
}

static bool add_file(Contents *contents, const char *name, const char *path, Problem *problem) {
  uint64_t size = file_size(path);
  if (is_output(contents, path, size))
    return size == 0 || /* as mktemp leaves it */
           problem_set(problem, "the output '%s' is one of the game's own files", path);
  add_member(contents, name, path, size);
  if (contents->size > FILE_MAX_SIZE || contents->members->len > MOST_FILES)
    return problem_set(problem, "with '%s', the game is over 2 GB or 100,000 files", path);
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the longest path bounds the depth
static bool add_folder(Contents *contents, const char *folder, const char *prefix, GSList *above,
                       Problem *problem) {
  if (!folder_is_readable(folder))
    return problem_set(problem, "cannot read the folder '%s'", folder);
  g_autofree char *real = path_resolve(folder);
  GSList chain = {real, above};
  g_auto(GStrv) entries = folder_list(folder);
  for (char **entry = entries; *entry; entry++) {
    g_autofree char *path = g_build_filename(folder, *entry, NULL);
    g_autofree char *name = g_build_filename(prefix, *entry, NULL);
    FileKind kind = file_kind(path);
    const char *why = why_left_out(contents, name, path, kind, &chain);
    if (why) g_ptr_array_add(contents->left_out, g_strdup_printf("%s (%s)", path, why));
    else if (!name_fits_zip(name, problem) ||
             !(kind == FILE_FOLDER ? add_folder(contents, path, name, &chain, problem)
                                   : add_file(contents, name, path, problem)))
      return false;
  }
  return true;
}

bool contents_gather(Contents *contents, Problem *problem) {
  const char *assets = contents->roots.assets.text;
  return add_folder(contents, contents->roots.folder.text, "", NULL, problem) &&
         (file_kind(assets) != FILE_FOLDER || add_folder(contents, assets, "", NULL, problem));
}
