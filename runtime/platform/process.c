#include "platform/process.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

size_t process_memory(void) {
  g_autofree char *pages = NULL;
  const char *resident =
      g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) ? strchr(pages, ' ') : NULL;
  return resident ? g_ascii_strtoull(resident, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}
