#include "storage/save_folder.h"

#include <errno.h>
#include <hb.h>

#include "base/strings.h"
#include "base/utf8.h"
#include "files/sha256.h"

enum { LONGEST_NAME = 64, HASH_DIGITS = 24, LOCK_SECONDS = 10 };

static bool is_letter_or_number(uint32_t character) {
  hb_unicode_general_category_t kind =
      hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  return (kind >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
          kind <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER) ||
         (kind >= HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER &&
          kind <= HB_UNICODE_GENERAL_CATEGORY_OTHER_NUMBER);
}

/* A name that any file system keeps apart from all others is used as it is. Another keeps its
 * letters and digits and gains "+HASH". Released saves depend on every detail of this. */
static FilePath safe_name(const char *name) {
  FilePath safe = {""};
  Bytes rest = bytes_of(name, strlen(name));
  if (rest.size <= LONGEST_NAME && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")]) {
    string_copy(safe.text, name, sizeof safe.text);
    return safe;
  }
  int length = 0;
  while (rest.size > 0 && length < LONGEST_NAME) {
    uint32_t character = utf8_take(&rest);
    length += utf8_put(safe.text + length, is_letter_or_number(character) ? character : '_');
  }
  snprintf(safe.text + length, sizeof "+" + HASH_DIGITS, "+%.*s", HASH_DIGITS, sha256(name).hex);
  return safe;
}

bool save_folder_for(const char *name, FilePath *folder, Problem *problem) {
  return path_of_user(folder, USER_DATA, "tela", problem) &&
         path_join(folder, folder->text, safe_name(name).text, problem);
}

FILE *save_folder_lock(const char *folder, Problem *problem) {
  FilePath path;
  if (!folder_make(folder, true, problem) || !path_join(&path, folder, "storage.lock", problem))
    return NULL;
  FILE *lock = os_open(path.text, "a");
  double deadline = clock_seconds() + LOCK_SECONDS;
  for (; lock; clock_sleep(0.0005)) {
    if (os_try_lock(lock)) return lock;
    if (errno != EWOULDBLOCK || clock_seconds() > deadline) break;
  }
  if (errno != EWOULDBLOCK) cannot_write(problem, folder, errno);
  else
    problem_set(problem, "cannot write '%s': another program has held it for %d seconds", folder,
                LOCK_SECONDS);
  if (lock) fclose(lock);
  return NULL;
}
