/* On the web, the folder is the browser's: the page offers the recording as a download. */
#include "replay/crash_folder.h"

void page_offer_file(const char *name, const void *bytes, size_t size); /* in crash_folder_web.js */

bool crash_folder_add(const char *game, Bytes recording, FilePath *path, Problem *problem) {
  if (!path_format(path, problem, "%s.rec", game)) return false;
  page_offer_file(path->text, recording.data, recording.size);
  return true;
}
