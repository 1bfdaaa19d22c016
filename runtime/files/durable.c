#include "files/durable.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { LOCK_SECONDS = 10, LOCK_PAUSE_MICROSECONDS = 500 };

bool user_data_path(const char *place, const char *file, FilePath *path, Problem *problem) {
  g_autofree char *text = g_build_filename(g_get_user_data_dir(), "tela", place, file, NULL);
  return path_set(path, text, problem);
}

size_t file_peek(const char *path, void *to, size_t size) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return 0;
  ssize_t count = read(file, to, size);
  close(file);
  return count < 0 ? 0 : (size_t)count;
}

bool file_may_exist(const char *path) {
  return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

/* A new name is on the disk only once its folder is. Some file systems cannot be asked. */
static void sync_name(const char *path) {
  g_autofree char *parent = g_path_get_dirname(path);
  int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

static bool make_folder_for(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_file_test(folder, G_FILE_TEST_IS_DIR)) return true;
  if (g_mkdir_with_parents(folder, 0700) != 0) return false;
  for (char *end = strchr(folder, '\0'); end && end > folder; end = strrchr(folder, '/')) {
    *end = '\0';
    sync_name(folder);
  }
  return true;
}

bool file_lock(const char *path, int *lock, Problem *problem) {
  g_autofree char *name = g_strconcat(path, ".lock", NULL);
  *lock = make_folder_for(path) ? open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (*lock < 0) return cannot_write(problem, path, errno);
  gint64 deadline = g_get_monotonic_time() + (gint64)LOCK_SECONDS * G_USEC_PER_SEC;
  while (flock(*lock, LOCK_EX | LOCK_NB) != 0) {
    int cause = errno;
    if (cause == EWOULDBLOCK && g_get_monotonic_time() < deadline) {
      g_usleep(LOCK_PAUSE_MICROSECONDS);
      continue;
    }
    close(*lock);
    if (cause != EWOULDBLOCK) return cannot_write(problem, path, cause);
    return problem_set(problem, "cannot write '%s': another program has held it for %d seconds",
                       path, LOCK_SECONDS);
  }
  return true;
}

void file_unlock(int lock) { close(lock); }

bool file_replace(const char *path, Bytes bytes, Reach reach, Problem *problem) {
  return file_write_with(OUTPUT_LOCKED | (reach == REACH_DISK ? OUTPUT_DURABLE : 0), path, bytes,
                         problem);
}
