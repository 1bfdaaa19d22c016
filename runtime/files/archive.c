#include "files/archive.h"

#include <glib.h>
#include <inttypes.h>
#include <physfs.h>
#include <string.h>
#include <zlib.h>

enum { ENTRY_CHECKSUM_AT = 16, ENTRY_START = 20 }; /* in an entry of a zip's directory */

static bool fail(Problem *problem) {
  PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
  bool is_damage = code == PHYSFS_ERR_OK || code == PHYSFS_ERR_UNSUPPORTED ||
                   code == PHYSFS_ERR_CORRUPT || code == PHYSFS_ERR_PAST_EOF;
  if (code == PHYSFS_ERR_BAD_PASSWORD) return problem_set(problem, "the archive needs a password");
  return problem_set(problem, "%s",
                     is_damage ? "the archive is damaged, cut short or not a plain zip"
                               : PHYSFS_getErrorByCode(code));
}

char *archive_holding(const char *path) {
  char *holder = g_canonicalize_filename(path, NULL), *slash = NULL;
  while (!g_file_test(holder, G_FILE_TEST_EXISTS) && (slash = strrchr(holder, '/'))) *slash = '\0';
  if (!g_file_test(holder, G_FILE_TEST_IS_REGULAR)) g_clear_pointer(&holder, g_free);
  return holder;
}

/* It wants the program's path and a home folder, neither of which tela uses. A NULL path would need
 * /proc, and a user in a container may have no home. */
static bool start(void) {
  if (PHYSFS_init("/tela")) return true;
  g_autofree char *home = g_strdup(getenv("HOME"));
  g_setenv("HOME", "/", true);
  bool has_started = PHYSFS_init("/tela");
  if (home) g_setenv("HOME", home, true);
  else g_unsetenv("HOME");
  return has_started;
}

/* PhysicsFS has one tree for the process, so each state of each archive gets a folder in it. */
bool archive_enter(const char *path, FilePath *member, Problem *problem) {
  g_autofree char *archive = archive_holding(path);
  if (!archive) return problem_set(problem, "no such file or folder");
  if (!PHYSFS_isInit() && !start()) return fail(problem);
  PHYSFS_permitSymbolicLinks(true);

  g_autofree char *point =
      g_strdup_printf("%" PRIx64 "-%x/", file_stamp(archive), g_str_hash(archive));
  const char *mounted = PHYSFS_getMountPoint(archive);
  if (g_strcmp0(mounted, point) != 0) {
    if (mounted) PHYSFS_unmount(archive);
    if (!PHYSFS_mount(archive, point, true)) return fail(problem);
  }
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autofree char *inside = g_build_path("/", point, whole + strlen(archive), NULL);
  return path_set(member, inside, problem);
}

FileKind archive_kind(const FilePath *member, uint64_t *size) {
  PHYSFS_Stat status;
  if (!PHYSFS_stat(member->text, &status)) return FILE_MISSING;
  if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) return FILE_FOLDER;
  PHYSFS_File *linked =
      status.filetype == PHYSFS_FILETYPE_SYMLINK ? PHYSFS_openRead(member->text) : NULL;
  *size = (uint64_t)(linked ? PHYSFS_fileLength(linked) : status.filesize);
  if (linked) PHYSFS_close(linked);
  return FILE_PLAIN;
}

/* PhysicsFS neither verifies a checksum nor tells it. The directory ends the file, and any entry
 * there will do, which spares following names and links a second time. */
static bool check_listed(const char *path, uint32_t checksum, Problem *problem) {
  g_autofree char *archive = archive_holding(path);
  g_autoptr(GError) error = NULL;
  g_autoptr(GMappedFile) file = archive ? g_mapped_file_new(archive, false, &error) : NULL;
  if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
    return problem_set(problem, OUT_OF_MEMORY);
  if (!file || g_mapped_file_get_length(file) < ENTRY_START)
    return problem_set(problem, "the archive can no longer be read");
  const char *start = g_mapped_file_get_contents(file);
  const char *entry = start + g_mapped_file_get_length(file) - ENTRY_START;
  checksum = GUINT32_TO_LE(checksum);
  while ((entry = memrchr(start, 'P', entry - start)))
    if (memcmp(entry, "PK\1\2", 4) == 0 &&
        memcmp(entry + ENTRY_CHECKSUM_AT, &checksum, sizeof checksum) == 0)
      return true;
  return problem_set(problem, "the archive is damaged: the file's checksum is wrong");
}

bool archive_read(const char *path, Bytes into, Problem *problem) {
  FilePath member;
  if (!archive_enter(path, &member, problem)) return false;
  PHYSFS_getLastErrorCode(); /* forgets an earlier one */
  PHYSFS_File *file = PHYSFS_openRead(member.text);
  if (!file) return fail(problem);
  bool is_read =
      PHYSFS_readBytes(file, into.data, into.size) == (PHYSFS_sint64)into.size || fail(problem);
  PHYSFS_close(file);
  return is_read && check_listed(path, crc32_z(0, into.data, into.size), problem);
}

char **archive_list(const FilePath *member) {
  char **names = PHYSFS_enumerateFiles(member->text), **copy = g_strdupv(names);
  PHYSFS_freeList(names);
  return copy;
}
