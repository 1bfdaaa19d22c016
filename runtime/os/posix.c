/* Files, on Linux and in the memory of a web page. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/strings.h"
#include "os/os.h"

static bool join(FilePath *path, const char *start, const char *end) {
  errno = ENAMETOOLONG;
  return snprintf(path->text, sizeof path->text, "%s%s", start, end) < PATH_CAPACITY;
}

size_t os_root_length(const char *path) { return *path == '/'; }

bool os_is_reserved_name(const char *name) { return false; }

bool os_real_path(const char *path, FilePath *real) {
  char *text = realpath(path, NULL);
  bool is_found = text && join(real, text, "");
  free(text);
  return is_found;
}

/* $PWD comes first, since it keeps the names of the links that the user came through. */
bool os_working_folder(FilePath *folder) {
  const char *named = getenv("PWD");
  struct stat here, there;
  if (named && *named == '/' && stat(".", &here) == 0 && stat(named, &there) == 0 &&
      here.st_dev == there.st_dev && here.st_ino == there.st_ino)
    return join(folder, named, "");
  return getcwd(folder->text, sizeof folder->text);
}

bool os_user_folder(UserFolder which, FilePath *folder) {
  const char *chosen = getenv(which == USER_DATA ? "XDG_DATA_HOME" : "XDG_STATE_HOME");
  /* XDG's specification says to ignore a relative path, but tela 0.1 saved there. */
  bool is_usable = chosen && (*chosen == '/' || (*chosen && join(folder, chosen, "/tela") &&
                                                 os_status(folder->text).kind == FILE_FOLDER));
  if (is_usable) return join(folder, chosen, "");
  const char *home = getenv("HOME");
  const struct passwd *account = home ? NULL : getpwuid(getuid());
  if (!home) home = account ? account->pw_dir : "";
  return join(folder, home, which == USER_DATA ? "/.local/share" : "/.local/state");
}

bool os_temporary_folder(FilePath *folder) {
  const char *chosen = getenv("TMPDIR");
  return join(folder, chosen && *chosen ? chosen : "/tmp", "/tela-XXXXXX") && mkdtemp(folder->text);
}

FileStatus os_status(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (FileStatus){FILE_MISSING};
  uint64_t changed = (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
  FileKind kind = S_ISREG(status.st_mode)   ? FILE_PLAIN
                  : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                            : FILE_SPECIAL;
  return (FileStatus){kind, status.st_size, (changed * 31 + status.st_ino) * 31 + status.st_size};
}

bool os_is_link(const char *path) { return readlink(path, &(char){0}, 1) >= 0; }

bool os_is_stream(const char *path) {
  return os_status(path).kind == FILE_SPECIAL || string_starts_with(path, "/dev/std") ||
         string_starts_with(path, "/dev/fd/");
}

bool os_can_write(const char *path) { return access(path, W_OK) == 0; }

FILE *os_open(const char *path, const char *mode) {
  char closing_on_exec[8];
  snprintf(closing_on_exec, sizeof closing_on_exec, "%se", mode);
  return fopen(path, closing_on_exec);
}

bool os_seek(FILE *file, uint64_t offset) { return fseeko(file, (off_t)offset, SEEK_SET) == 0; }

void os_copy_permissions(FILE *file, const char *model) {
  struct stat status;
  if (stat(model, &status) == 0) fchmod(fileno(file), status.st_mode & 0777);
}

/* Whoever may read it may run it. */
void os_make_executable(FILE *file) {
  struct stat status;
  if (fstat(fileno(file), &status) == 0)
    fchmod(fileno(file), (status.st_mode & 0777) | (status.st_mode & 0444) >> 2);
}

bool os_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool os_remove(const char *path) { return remove(path) == 0; }

bool os_make_folder(const char *path, bool is_private) {
  return mkdir(path, is_private ? 0700 : 0777) == 0;
}

bool os_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  bool goes_on = true;
  for (const struct dirent *entry; goes_on && (entry = readdir(folder));)
    goes_on = string_equals(entry->d_name, ".") || string_equals(entry->d_name, "..") ||
              visit(data, entry->d_name);
  closedir(folder);
  return goes_on;
}

bool os_sync_file(FILE *file) { return fflush(file) == 0 && fsync(fileno(file)) == 0; }

/* Some file systems cannot do it, so a failure is no error. */
void os_sync_folder(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

bool os_has_stderr(void) { return true; }
void os_alert(const char *message) {}

void os_survive_size_limit(void) { signal(SIGXFSZ, SIG_IGN); }

bool os_try_lock(FILE *file) { return flock(fileno(file), LOCK_EX | LOCK_NB) == 0; }
