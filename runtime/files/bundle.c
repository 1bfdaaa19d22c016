#include "files/bundle.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <unistd.h>
#include <zip.h>

#include "os/program.h"
#include <glib.h>

enum { ZIP_LEVEL = 6, FIRST_DOS_DATE = 1 << 5 | 1 };

char *path_resolve(const char *path) {
  char *resolved = realpath(path, NULL);
  return resolved ? resolved : g_strdup(path);
}

bool folder_is_readable(const char *path) { return access(path, R_OK | X_OK) == 0; }

bool name_fits_zip(const char *name, Problem *problem) {
  return (g_utf8_validate(name, -1, NULL) && !strpbrk(name, ":\\")) ||
         problem_set(problem, "rename '%s': a packed name is UTF-8, without ':' or '\\'", name);
}

/* Cuts off what is never loaded: the debugging information, which is most of the file. */
static size_t keep_segments(Bytes executable) {
  ElfW(Ehdr) *header = (ElfW(Ehdr) *)executable.data;
  const ElfW(Phdr) *segments = (ElfW(Phdr) *)(executable.data + header->e_phoff);
  size_t size = 0;
  for (int i = 0; i < header->e_phnum; i++)
    size = MAX(size, segments[i].p_offset + segments[i].p_filesz);
  header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
  return size;
}

static bool write_runtime(const Bundle *bundle, FILE *to, const char *path, Problem *problem) {
  if (bundle->launcher)
    return program_write((const char *[]){"sh", bundle->launcher, bundle->runtime, NULL}, to) ||
           problem_set(problem, "cannot write the portable runtime to '%s'", path);
  Bytes executable;
  if (!file_read(bundle->runtime, &executable, problem)) return false;
  bool is_written = fwrite(executable.data, keep_segments(executable), 1, to) == 1 ||
                    cannot_write(problem, path, errno);
  free(executable.data);
  return is_written;
}

static bool add_member(zip_t *zip, const Member *member, Problem *problem) {
  if (access(member->path, R_OK) != 0)
    return problem_set(problem, "cannot read '%s': %s", member->path, strerror(errno));
  zip_source_t *source = zip_source_file(zip, member->path, 0, -1);
  zip_int64_t index = source ? zip_file_add(zip, member->name, source, ZIP_FL_ENC_UTF_8) : -1;
  if (index < 0) zip_source_free(source);
  return (index >= 0 && zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, ZIP_LEVEL) == 0 &&
          zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) == 0) ||
         problem_set(problem, "cannot pack '%s': %s", member->name, zip_strerror(zip));
}

static bool fill_zip(zip_source_t *memory, const GPtrArray *members, Problem *problem) {
  zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
  if (!zip) return problem_set(problem, OUT_OF_MEMORY);
  zip_source_keep(memory);
  bool is_filled = true;
  for (guint i = 0; is_filled && i < members->len; i++)
    is_filled = add_member(zip, members->pdata[i], problem);
  if (is_filled && zip_close(zip) == 0) return true;
  if (is_filled) problem_set(problem, "cannot pack the game: %s", zip_strerror(zip));
  zip_discard(zip);
  return false;
}

static bool copy_zip(zip_source_t *memory, FILE *to, const char *path, Problem *problem) {
  char block[1 << 16];
  zip_int64_t size = zip_source_open(memory);
  while (size >= 0 && (size = zip_source_read(memory, block, sizeof block)) > 0)
    if (fwrite(block, size, 1, to) != 1) return cannot_write(problem, path, errno);
  return size == 0 || problem_set(problem, OUT_OF_MEMORY);
}

static bool write_zip(const GPtrArray *members, FILE *to, const char *path, Problem *problem) {
  zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
  if (!memory) return problem_set(problem, OUT_OF_MEMORY);
  bool is_written = fill_zip(memory, members, problem) && copy_zip(memory, to, path, problem);
  zip_source_free(memory);
  return is_written;
}

bool bundle_write(const Bundle *bundle, const char *path, Problem *problem) {
  signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
  g_autofree char *target = path_resolve(path);
  g_autofree char *folder = g_path_get_dirname(target);
  /* A dot-file, so that one left by a crash never gets into a later pack. */
  g_autofree char *temporary = g_build_filename(folder, ".tela-pack-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0777);
  if (descriptor < 0) return cannot_write(problem, path, errno);

  FILE *file = fdopen(descriptor, "wb");
  bool is_written =
      (file || cannot_write(problem, path, errno)) && write_runtime(bundle, file, path, problem) &&
      write_zip(bundle->members, file, path, problem) &&
      ((fflush(file) == 0 && fsync(descriptor) == 0 && rename(temporary, target) == 0) ||
       cannot_write(problem, path, errno));
  if (file) fclose(file);
  else close(descriptor);
  if (!is_written) unlink(temporary);
  return is_written;
}
