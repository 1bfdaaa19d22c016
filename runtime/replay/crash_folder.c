#include "replay/crash_folder.h"

#include <time.h>

#include "base/strings.h"

enum { KEPT_RECORDINGS = 5 };

/* The names start with the time, so their order is that of age. */
static void remove_old(const char *folder, const char *newest) {
  Names names;
  folder_list(folder, &names);
  for (int i = names.count - 1, kept = 1; i >= 0; i--) {
    const char *name = names.items[i];
    FilePath path;
    if (strspn(name, "0123456789-.") >= strlen("20000101-000000.000000-") &&
        string_ends_with(name, ".rec") && !string_equals(name, newest) &&
        ++kept > KEPT_RECORDINGS && path_join(&path, folder, name, &(Problem){0}))
      os_remove(path.text);
  }
  names_free(&names);
}

static bool add_to(const char *folder, const char *game, Bytes recording, FilePath *path,
                   Problem *problem) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  char name[96];
  size_t length = strftime(name, sizeof name, "%Y%m%d-%H%M%S", gmtime(&now.tv_sec));
  snprintf(name + length, sizeof name - length, ".%06ld-%.40s.rec", now.tv_nsec / 1000, game);
  for (char *c = name; *c; c++)
    if (!ascii_is_letter(*c) && !ascii_is_digit(*c) && !strchr(".-", *c)) *c = '_';
  remove_old(folder, name);
  return path_join(path, folder, name, problem) &&
         file_write(path->text, recording.data, recording.size, problem);
}

bool crash_folder_add(const char *game, Bytes recording, FilePath *path, Problem *problem) {
  FilePath folder;
  if (path_of_user(&folder, USER_STATE, "tela-crashes", problem) &&
      folder_make(folder.text, true, problem) &&
      add_to(folder.text, game, recording, path, problem))
    return true;
  return os_temporary_folder(&folder) && add_to(folder.text, game, recording, path, problem);
}
