#include "replay/crash_folder.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

#include "base/strings.h"

enum { KEPT_RECORDINGS = 5 };

/* The names start with the time, so their order is that of age. */
static void remove_old(const char *folder, const char *newest) {
  g_auto(GStrv) names = folder_list(folder);
  int kept = 1;
  for (int i = (int)g_strv_length(names) - 1; i >= 0; i--) {
    if (!g_pattern_match_simple("2*-*.*-*.rec", names[i]) || string_equals(names[i], newest))
      continue;
    g_autofree char *path = g_build_filename(folder, names[i], NULL);
    if (++kept > KEPT_RECORDINGS) unlink(path);
  }
}

bool crash_folder_add(const char *game, Bytes recording, FilePath *path, Problem *problem) {
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "tela-crashes", NULL);
  if (g_mkdir_with_parents(folder, 0700) != 0) return cannot_write(problem, folder, errno);
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S.%f");
  g_autofree char *name = g_strdup_printf("%s-%.40s.rec", time, game);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
  g_autofree char *whole = g_build_filename(folder, name, NULL);
  remove_old(folder, name);
  return path_set(path, whole, problem) &&
         file_write(whole, recording.data, recording.size, problem);
}
