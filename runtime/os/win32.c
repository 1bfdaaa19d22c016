/* Files, on Windows. Each is opened so that others may still read, write, rename and remove it. */
#include "os/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "base/strings.h"

/* A virus scanner or an indexer holds each new file for a moment. This waits before another try,
 * twice as long each time, and is false after about a second. */
static bool wait_for_others(int *tries) {
  if (*tries == 10) return false;
  Sleep(1 << (*tries)++);
  return true;
}

/* A removed file keeps its name until its last reader closes it. Unlike a file that is only
 * protected, it does not even tell its attributes meanwhile. */
static bool is_being_removed(const WidePath *path) {
  return GetFileAttributesW(path->text) == INVALID_FILE_ATTRIBUTES &&
         GetLastError() == ERROR_ACCESS_DENIED;
}

/* NULL on failure. */
static HANDLE create(const WidePath *path, DWORD access, DWORD how, DWORD flags) {
  const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  for (int tries = 0;;) {
    HANDLE file = CreateFileW(path->text, access, sharing, NULL, how, flags, NULL);
    if (with_errno(file != INVALID_HANDLE_VALUE)) return file;
    bool is_held = GetLastError() == ERROR_SHARING_VIOLATION ||
                   (errno == EACCES && how != OPEN_EXISTING && is_being_removed(path));
    if (!is_held || !wait_for_others(&tries)) return NULL;
  }
}

/* A file or a folder. */
static HANDLE open_existing(const WidePath *path, DWORD access) {
  return create(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool is_device(const WidePath *path) { return path->text[2] == '.'; }

static bool has_attribute(const WidePath *path, DWORD attribute) {
  DWORD attributes = GetFileAttributesW(path->text);
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

/* Unix's names work here too, so that a command or a game need not change. */
static FILE *standard_stream(const char *path) {
  return string_equals(path, "/dev/stdin")    ? stdin
         : string_equals(path, "/dev/stdout") ? stdout
         : string_equals(path, "/dev/stderr") ? stderr
                                              : NULL;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives a handle as a number
HANDLE handle_of(FILE *file) { return (HANDLE)_get_osfhandle(_fileno(file)); }

bool os_real_path(const char *path, FilePath *real) {
  WidePath wide, final;
  HANDLE file = wide_path(&wide, path) ? open_existing(&wide, 0) : NULL;
  if (!file) return false;
  DWORD length = GetFinalPathNameByHandleW(file, final.text, PATH_CAPACITY, 0);
  CloseHandle(file);
  /* Some RAM disks and virtual drives cannot tell. */
  return narrow_path(real, length > 0 && length < PATH_CAPACITY ? final.text : wide.text);
}

FileStatus os_status(const char *path) {
  WidePath wide;
  if (!wide_path(&wide, path)) return (FileStatus){FILE_MISSING};
  /* Opening a named pipe would use up its connection. */
  if (is_device(&wide) || standard_stream(path)) return (FileStatus){FILE_SPECIAL};
  HANDLE file = open_existing(&wide, 0);
  BY_HANDLE_FILE_INFORMATION about;
  bool is_known = file && with_errno(GetFileInformationByHandle(file, &about));
  if (file) CloseHandle(file);
  if (!is_known) return (FileStatus){FILE_MISSING};
  FILETIME time = about.ftLastWriteTime;
  uint64_t changed = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime,
           index = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
           size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
  return (FileStatus){about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN,
                      size, (changed * 31 + index) * 31 + size};
}

/* A symbolic link or a junction. OneDrive's files are reparse points too, but of another kind. */
bool os_is_link(const char *path) {
  WidePath wide;
  WIN32_FIND_DATAW found;
  if (!wide_path(&wide, path) || !has_attribute(&wide, FILE_ATTRIBUTE_REPARSE_POINT)) return false;
  HANDLE search = FindFirstFileW(wide.text, &found);
  return search != INVALID_HANDLE_VALUE && FindClose(search) &&
         IsReparseTagNameSurrogate(found.dwReserved0);
}

bool os_is_stream(const char *path) { return os_status(path).kind == FILE_SPECIAL; }

bool os_can_write(const char *path) {
  WidePath wide;
  if (os_is_stream(path)) return true;
  HANDLE file = wide_path(&wide, path) ? open_existing(&wide, FILE_WRITE_DATA) : NULL;
  return file && CloseHandle(file);
}

/* Windows refuses while another program has the file mapped into its memory. */
static bool make_empty(HANDLE file) {
  for (int tries = 0; !with_errno(SetEndOfFile(file));)
    if (GetLastError() != ERROR_USER_MAPPED_FILE || !wait_for_others(&tries)) return false;
  return true;
}

static HANDLE open_handle(const char *path, const char *mode, DWORD flags) {
  HANDLE file = NULL, process = GetCurrentProcess();
  WidePath wide;
  if (standard_stream(path)) {
    with_errno(DuplicateHandle(process, handle_of(standard_stream(path)), process, &file, 0, false,
                               DUPLICATE_SAME_ACCESS));
    return file;
  }
  if (!wide_path(&wide, path)) return NULL;
  DWORD access = strchr(mode, '+') ? GENERIC_READ | GENERIC_WRITE
                 : *mode == 'r'    ? GENERIC_READ
                                   : GENERIC_WRITE;
  /* CREATE_ALWAYS would refuse a hidden file. */
  DWORD how = *mode == 'r' || is_device(&wide) ? OPEN_EXISTING
              : strchr(mode, 'x')              ? CREATE_NEW
                                               : OPEN_ALWAYS;
  file = create(&wide, access, how, flags);
  if (!file && has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY))
    errno = how == CREATE_NEW ? EEXIST : EISDIR;
  if (!file || *mode != 'w' || how != OPEN_ALWAYS || make_empty(file)) return file;
  CloseHandle(file);
  return NULL;
}

FILE *open_with_flags(const char *path, const char *mode, DWORD flags) {
  HANDLE handle = open_handle(path, mode, flags);
  if (!handle) return NULL;
  int number = _open_osfhandle((intptr_t)handle, _O_NOINHERIT | (*mode == 'a' ? _O_APPEND : 0));
  FILE *file =
      number < 0 ? NULL : _fdopen(number, (char[]){*mode, 'b', strchr(mode, '+') ? '+' : 0, 0});
  if (number < 0) CloseHandle(handle);
  else if (!file) _close(number);
  else if (*mode == 'a' && !strchr(mode, '+') && GetFileType(handle) == FILE_TYPE_DISK)
    _fseeki64(file, 0, SEEK_END); /* as on Linux, where the position tells the size at once */
  return file;
}

FILE *os_open(const char *path, const char *mode) { return open_with_flags(path, mode, 0); }

bool os_seek(FILE *file, uint64_t offset) {
  return _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

/* A file takes its permissions from its folder, and runs if its name ends with .exe. */
void os_copy_permissions(FILE *file, const char *model) {}
void os_make_executable(FILE *file) {}

/* Unlike MoveFileEx, this replaces a file that someone has open. It needs NTFS. */
static bool rename_as_posix(const WidePath *from, const WidePath *to) {
  enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 }; /* MinGW lacks these */
  struct {
    DWORD flags;
    HANDLE root;
    DWORD size;
    WidePath name;
  } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS, NULL, wcslen(to->text) * sizeof(wchar_t), *to};
  HANDLE file = create(from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  bool is_renamed =
      file && SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX, &request,
                                         sizeof request);
  if (file) CloseHandle(file);
  return is_renamed;
}

bool os_rename(const char *from, const char *to) {
  WidePath old, new;
  if (!wide_path(&old, from) || !wide_path(&new, to)) return false;
  for (int tries = 0; !with_errno(MoveFileExW(old.text, new.text, MOVEFILE_REPLACE_EXISTING));) {
    if (errno != EACCES) return false;
    if (GetLastError() == ERROR_ACCESS_DENIED && rename_as_posix(&old, &new)) break;
    errno = has_attribute(&new, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : EACCES;
    if (errno == EISDIR || !wait_for_others(&tries)) return false;
  }
  return true;
}

bool os_remove(const char *path) {
  WidePath wide;
  if (!wide_path(&wide, path)) return false;
  bool is_folder = has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
  for (int tries = 0; !with_errno((is_folder ? RemoveDirectoryW : DeleteFileW)(wide.text));)
    if (GetLastError() != ERROR_SHARING_VIOLATION || !wait_for_others(&tries)) return false;
  return true;
}

/* What is in the user's own folders is private already. */
bool os_make_folder(const char *path, bool is_private) {
  WidePath wide;
  return wide_path(&wide, path) && with_errno(CreateDirectoryW(wide.text, NULL));
}

bool os_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data) {
  WidePath wide;
  WIN32_FIND_DATAW entry;
  if (!wide_path(&wide, path)) return false;
  wcscat(wide.text, wide.text[wcslen(wide.text) - 1] == '\\' ? L"*" : L"\\*");
  HANDLE search = FindFirstFileW(wide.text, &entry);
  if (!with_errno(search != INVALID_HANDLE_VALUE))
    return GetLastError() == ERROR_FILE_NOT_FOUND; /* the top of an empty drive has no "." */
  FilePath name;
  bool goes_on = true;
  do
    goes_on =
        narrow_path(&name, entry.cFileName) &&
        (string_equals(name.text, ".") || string_equals(name.text, "..") || visit(data, name.text));
  while (goes_on && FindNextFileW(search, &entry));
  goes_on = goes_on && with_errno(GetLastError() == ERROR_NO_MORE_FILES);
  FindClose(search);
  return goes_on;
}

bool os_sync_file(FILE *file) {
  return fflush(file) == 0 && with_errno(FlushFileBuffers(handle_of(file)));
}

/* Some file systems cannot do it, so a failure is no error. */
void os_sync_folder(const char *path) {
  WidePath wide;
  HANDLE folder = wide_path(&wide, path) ? open_existing(&wide, FILE_WRITE_DATA) : NULL;
  if (!folder) return;
  FlushFileBuffers(folder);
  CloseHandle(folder);
}

void os_survive_size_limit(void) {}

bool os_try_lock(FILE *file) {
  return with_errno(LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                               0, 1, 0, &(OVERLAPPED){0}));
}
