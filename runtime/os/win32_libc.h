/* Standard C where msvcrt.dll lacks it, or takes text in a code page and not in UTF-8. On Windows
 * every file of tela and of Lua starts with this header. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TIME_UTC 1
int timespec_get(struct timespec *now, int base);

#define fprintf win32_fprintf
int win32_fprintf(FILE *file, const char *format, ...);

#define getenv win32_getenv
char *win32_getenv(const char *name);

/* For Lua's libraries. Their fopen, like every library's, is the one in win32_libc.c. */
int win32_format_double(char *text, size_t size, const char *format, double number);
int win32_remove(const char *path);
int win32_rename(const char *from, const char *to);
int win32_system(const char *command);
FILE *win32_popen(const char *command, const char *mode);
FILE *win32_tmpfile(void);
int win32_tmpnam(char *path, size_t size); /* creates it, as on Linux; 0 on success */
struct tm *win32_gmtime(const time_t *time, struct tm *date);
struct tm *win32_localtime(const time_t *time, struct tm *date);
time_t win32_mktime(struct tm *date);
size_t win32_strftime(char *text, size_t size, const char *conversion, const struct tm *date);
