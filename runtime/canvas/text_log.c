#include "canvas/text_log.h"

#include <glib.h>

static void drop_oldest(TextLog *log, int count) {
  LoggedText *entries = log->entries.items;
  for (int i = 0; i < count; i++) g_free(entries[i].text);
  log->entries.count -= count;
  for (int i = 0; i < log->entries.count; i++) entries[i] = entries[count + i];
}

bool text_log_add(TextLog *log, const char *text, size_t size, Bounds bounds) {
  if (log->entries.count == TEXT_LOG_CAPACITY) drop_oldest(log, TEXT_LOG_CAPACITY / 2);
  return ARRAY_PUSH(&log->entries, (LoggedText){g_utf8_make_valid(text, (gssize)size), bounds});
}

void text_log_clear(TextLog *log) {
  drop_oldest(log, log->entries.count);
  ARRAY_FREE(&log->entries);
}
