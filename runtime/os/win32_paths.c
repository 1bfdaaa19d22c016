/* Paths on Windows, and the folders that it names. */
#include "os/win32.h"
/* Windows' other headers need that one first. */
#include <errno.h>
#include <shlobj.h>

#include "base/strings.h"

bool with_errno(bool result) {
  if (result) return true;
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
  case ERROR_NOT_READY: errno = ENOENT; break;
  case ERROR_ACCESS_DENIED:
  case ERROR_USER_MAPPED_FILE:
  case ERROR_SHARING_VIOLATION: errno = EACCES; break;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY: errno = ENOMEM; break;
  case ERROR_INVALID_NAME:
  case ERROR_BAD_PATHNAME: errno = EINVAL; break;
  case ERROR_FILENAME_EXCED_RANGE:
  case ERROR_INSUFFICIENT_BUFFER: errno = ENAMETOOLONG; break;
  case ERROR_NO_UNICODE_TRANSLATION: errno = EILSEQ; break;
  case ERROR_WRITE_PROTECT: errno = EROFS; break;
  case ERROR_DIRECTORY: errno = ENOTDIR; break;
  case ERROR_DIR_NOT_EMPTY: errno = ENOTEMPTY; break;
  case ERROR_NOT_SAME_DEVICE: errno = EXDEV; break;
  case ERROR_LOCK_VIOLATION: errno = EWOULDBLOCK; break;
  default: errno = EIO;
  }
  return false;
}

wchar_t *to_utf16(const char *text) {
  int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = count > 0 ? malloc(count * sizeof *wide) : NULL;
  if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
  return wide;
}

char *to_utf8(const wchar_t *text) {
  int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *narrow = size > 0 ? malloc(size) : NULL;
  if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
  return narrow;
}

/* The prefix turns off Windows' tidying of slashes and dots, so GetFullPathName does that first. */
bool wide_path(WidePath *wide, const char *path) {
  wchar_t given[PATH_CAPACITY], full[PATH_CAPACITY];
  errno = ENOENT;
  if (string_equals(path, "/dev/null")) path = "NUL";
  if (!*path || !with_errno(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given,
                                                PATH_CAPACITY)))
    return false;
  DWORD length = GetFullPathNameW(given, PATH_CAPACITY, full, NULL);
  errno = ENAMETOOLONG;
  if (!with_errno(length > 0) || length >= PATH_CAPACITY) return false;
  bool has_prefix = wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0;
  bool is_share = !has_prefix && *full == '\\';
  wcscpy(wide->text, has_prefix ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
  wcscat(wide->text, full + is_share);
  return true;
}

bool narrow_path(FilePath *path, const wchar_t *wide) {
  bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
  wide += is_share ? 6 : wcsncmp(wide, L"\\\\?\\", 4) == 0 && wide[4] && wide[5] == ':' ? 4 : 0;
  if (!with_errno(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, PATH_CAPACITY, NULL, NULL)))
    return false;
  if (is_share) *path->text = '/'; /* in place of UNC's last letter */
  for (char *at = path->text; (at = strchr(at, '\\'));) *at = '/';
  return true;
}

static bool is_slash(char character) { return character == '/' || character == '\\'; }

size_t os_root_length(const char *path) {
  if (ascii_is_letter(*path) && path[1] == ':') return 2 + is_slash(path[2]);
  if (!is_slash(*path) || !is_slash(path[1])) return is_slash(*path);
  size_t length = 2; /* //SERVER/SHARE/ */
  for (int part = 0; part < 2; part++) {
    length += strcspn(path + length, "/\\");
    length += is_slash(path[length]);
  }
  return length;
}

bool os_is_reserved_name(const char *name) {
  static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
  for (int i = 0; i < 6; i++)
    if (_strnicmp(name, devices[i], 3) == 0)
      return i < 4 ? !name[3] : ascii_is_digit(name[3]) && !name[4];
  return false;
}

/* For the calls that give the length that they needed, if the buffer was too small. */
static bool narrow_result(FilePath *path, const WidePath *wide, DWORD length) {
  errno = ENAMETOOLONG;
  return with_errno(length > 0) && length < PATH_CAPACITY && narrow_path(path, wide->text);
}

bool os_working_folder(FilePath *folder) {
  WidePath wide;
  return narrow_result(folder, &wide, GetCurrentDirectoryW(PATH_CAPACITY, wide.text));
}

bool os_program_path(FilePath *path) {
  WidePath wide;
  return narrow_result(path, &wide, GetModuleFileNameW(NULL, wide.text, PATH_CAPACITY)) &&
         os_real_path(path->text, path);
}

bool os_user_folder(UserFolder which, FilePath *folder) {
  wchar_t *wide = NULL;
  errno = ENOENT;
  bool is_found =
      SHGetKnownFolderPath(which == USER_DATA ? &FOLDERID_RoamingAppData : &FOLDERID_LocalAppData,
                           KF_FLAG_DONT_VERIFY, NULL, &wide) == S_OK &&
      narrow_path(folder, wide);
  CoTaskMemFree(wide);
  return is_found;
}

bool temporary_path(FilePath *path) {
  WidePath wide;
  if (!narrow_result(path, &wide, GetTempPathW(PATH_CAPACITY, wide.text))) return false;
  size_t length = strlen(path->text), room = PATH_CAPACITY - length;
  errno = ENAMETOOLONG;
  return snprintf(path->text + length, room, "tela-%016llx", random_seed()) < (int)room;
}

/* Each user has a temporary folder of their own, whose permissions a new one inherits. */
bool os_temporary_folder(FilePath *folder) {
  return temporary_path(folder) && os_make_folder(folder->text, true);
}
