/* What the Windows files of this folder share. Windows' own text is UTF-16. */
#pragma once
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

#include "os/os.h"

/* Absolute, and with the \\?\ that lifts the limit of 260 characters. A device starts with \\.\. */
typedef struct {
  wchar_t text[2 * PATH_CAPACITY];
} WidePath;

bool wide_path(WidePath *wide, const char *path);
bool narrow_path(FilePath *path, const wchar_t *wide); /* without that prefix, and with slashes */

bool temporary_path(FilePath *path); /* a new name among the temporary files */

/* These give malloc'd text, or NULL. */
wchar_t *to_utf16(const char *text);
char *to_utf8(const wchar_t *text);

/* Returns `result`. If that is false, errno is set from GetLastError. */
bool with_errno(bool result);

/* Makes signing out and shutting down an interrupt too, after os_catch_interrupts. */
void catch_signing_out(void);

HANDLE handle_of(FILE *file);

/* As os_open, with more of CreateFile's flags. */
FILE *open_with_flags(const char *path, const char *mode, DWORD flags);
