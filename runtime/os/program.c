#include "os/program.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* A portable game's launcher names itself here, since its runtime is a file of its own. */
#define LAUNCHER_VARIABLE "TELA_PACKED_GAME"

enum { ZIP_END_SIZE = 22 }; /* the closing record of a zip that has no comment */

/* Unlike /proc/self/exe, this is there in a bare chroot too. */
static const char *started_as(void) {
  return (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
}

bool program_path(FilePath *path) { return realpath(started_as(), path->text); }

bool program_packed_game(FilePath *path) {
  const char *launcher = getenv(LAUNCHER_VARIABLE), *file = launcher ? launcher : started_as();
  bool is_packed = program_is_packed(file) && realpath(file, path->text);
  if (launcher) unsetenv(LAUNCHER_VARIABLE); /* a tela that the game starts is not this game */
  return is_packed;
}

bool program_is_packed(const char *path) {
  char start[4], end[4];
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  bool is_read = read(file, start, sizeof start) == sizeof start &&
                 lseek(file, -ZIP_END_SIZE, SEEK_END) > 0 &&
                 read(file, end, sizeof end) == sizeof end;
  close(file);
  return is_read && memcmp(end, "PK\5\6", sizeof end) == 0 &&
         (memcmp(start, ELFMAG, SELFMAG) == 0 || memcmp(start, "#!", 2) == 0);
}

void program_become(char **words, Problem *problem) {
  execvp(words[0], words);
  problem_set(problem, "cannot run '%s': %s", words[0], strerror(errno));
}

static void set_alarm(void *seconds) { alarm(*(unsigned *)seconds); }

bool program_capture(const char *const *words, unsigned seconds, char **out, char **err) {
  int status = 0;
  return g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_DEFAULT, set_alarm, &seconds, out, err,
                      &status, NULL) &&
         status == 0;
}

static void write_to(void *file) { dup2(fileno(file), STDOUT_FILENO); }

bool program_write(const char *const *words, FILE *to) {
  int status = 0;
  return fflush(to) == 0 &&
         g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, write_to, to, NULL, NULL,
                      &status, NULL) &&
         status == 0 && fseek(to, 0, SEEK_END) == 0;
}
