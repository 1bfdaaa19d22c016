#include "os/win32_libc.h"

#include <math.h>

#include "base/strings.h"
#include "os/win32.h"

/* MinGW's printf drops the sign of a NaN, which Linux shows. Infinity is laid out alike. */
int win32_format_double(char *text, size_t size, const char *format, double number) {
  int length = snprintf(text, size, format, isnan(number) ? copysign(INFINITY, number) : number);
  char *name = isnan(number) ? strpbrk(text, "iI") : NULL;
  for (int i = 0; name && i < 3; i++) name[i] ^= "inf"[i] ^ "nan"[i]; /* keeps the case */
  return length;
}

/* ---- Files and programs ---- */

/* A program's own definition comes before the C runtime's. Text is binary too, as on Linux. */
FILE *fopen(const char *path, const char *mode) { return os_open(path, mode); }

/* MinGW's own writes a byte at a time, which would split a character on its way to a console. */
int win32_fprintf(FILE *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (size < 0) { /* out of memory, which may be just what it has to say */
    va_start(arguments, format);
    size = vfprintf(file, format, arguments);
    va_end(arguments);
    return size;
  }
  bool is_written = fwrite(text, 1, size, file) == (size_t)size;
  free(text);
  return is_written ? size : -1;
}

int win32_remove(const char *path) { return os_remove(path) ? 0 : -1; }
int win32_rename(const char *from, const char *to) { return os_rename(from, to) ? 0 : -1; }

/* Microsoft's own two use the top of the drive, where only an administrator may write. */
FILE *win32_tmpfile(void) {
  FilePath path;
  const DWORD flags = FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE;
  return temporary_path(&path) ? open_with_flags(path.text, "w+x", flags) : NULL;
}

int win32_tmpnam(char *path, size_t size) {
  FilePath made;
  FILE *file =
      temporary_path(&made) && string_copy(path, made.text, size) ? os_open(path, "wx") : NULL;
  return file ? fclose(file) : -1;
}

int win32_system(const char *command) {
  if (!command) return _wsystem(NULL);
  wchar_t *wide = to_utf16(command);
  int status = wide ? _wsystem(wide) : -1;
  free(wide);
  return status;
}

FILE *win32_popen(const char *command, const char *mode) {
  fflush(NULL);
  wchar_t *wide = to_utf16(command);
  FILE *pipe = wide ? _wpopen(wide, (wchar_t[]){mode[0], mode[1], 0}) : NULL;
  free(wide);
  return pipe;
}

/* ---- The environment ---- */

/* Each answer is kept, since callers hold on to it. Only the main thread asks. */
char *win32_getenv(const char *name) {
  static struct Kept {
    struct Kept *next;
    const wchar_t *wide; /* the C runtime's, which stays where it is */
    char *text;
  } * answers;
  wchar_t *wide_name = to_utf16(name);
  const wchar_t *wide = wide_name ? _wgetenv(wide_name) : NULL;
  free(wide_name);
  if (!wide) return NULL;
  struct Kept *kept = answers;
  while (kept && kept->wide != wide) kept = kept->next;
  if (!kept && (kept = malloc(sizeof *kept))) {
    *kept = (struct Kept){answers, wide, to_utf8(wide)};
    answers = kept;
  }
  return kept ? kept->text : NULL;
}

/* ---- Dates ---- */

int timespec_get(struct timespec *now, int base) {
  const int64_t per_second = 10000000, from_1601_to_1970 = 11644473600;
  FILETIME time;
  GetSystemTimeAsFileTime(&time);
  int64_t ticks = (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
  *now = (struct timespec){ticks / per_second - from_1601_to_1970, ticks % per_second * 100};
  return base;
}

/* Microsoft's dates run from 1970 to 3000. The calendar repeats every 400 years, so another date
 * is moved by whole cycles into 1971 to 2371, and back. */
static const int64_t CYCLE_YEARS = 400, CYCLE_SECONDS = 146097 * 86400LL, YEAR_1971 = 365 * 86400;

static bool is_utc; /* the last date that was split, since Microsoft's struct tm has no zone */

static int64_t divide_down(int64_t a, int64_t b) { return a / b - (a % b < 0); }

static struct tm *split_time(struct tm *(*split)(const time_t *), time_t time, struct tm *date) {
  if (time < -(1LL << 55) || time > 1LL << 55) return NULL; /* the year must fit an int */
  int64_t cycles = divide_down(time - YEAR_1971, CYCLE_SECONDS);
  const struct tm *moved = split(&(time_t){time - cycles * CYCLE_SECONDS});
  if (!moved) return NULL;
  *date = *moved;
  date->tm_year += (int)(cycles * CYCLE_YEARS);
  return date;
}

struct tm *win32_gmtime(const time_t *time, struct tm *date) {
  is_utc = true;
  return split_time(_gmtime64, *time, date);
}

struct tm *win32_localtime(const time_t *time, struct tm *date) {
  is_utc = false;
  return split_time(_localtime64, *time, date);
}

time_t win32_mktime(struct tm *date) {
  int64_t cycles = divide_down(date->tm_year - 71LL, CYCLE_YEARS);
  date->tm_year = (int)(date->tm_year - cycles * CYCLE_YEARS);
  time_t time = _mktime64(date);
  date->tm_year = (int)(date->tm_year + cycles * CYCLE_YEARS);
  return time == -1 ? -1 : time + cycles * CYCLE_SECONDS;
}

/* ISO 8601's week, and its year, are those of the week's Thursday. */
static struct tm thursday_of(struct tm date) {
  date.tm_yday += 3 - (date.tm_wday + 6) % 7;
  int year = 1900 + date.tm_year - (date.tm_yday < 0);
  int length = 365 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
  int years = date.tm_yday < 0 ? -1 : date.tm_yday >= length;
  date.tm_year += years;
  date.tm_yday -= years * length;
  return date;
}

/* One of C99's conversions, as the "C" locale has it. Microsoft's knows only C89's. */
static int convert(char *text, size_t size, char letter, const struct tm *date) {
  int year = date->tm_year + 1900, east = is_utc ? 0 : (date->tm_isdst > 0) * 60 - _timezone / 60;
  struct tm thursday = thursday_of(*date), known = *date;
  known.tm_year = 100; /* it refuses a year before 1900 */
  switch (letter) {
  case 'C': return snprintf(text, size, "%02d", year / 100);
  case 'e': return snprintf(text, size, "%2d", date->tm_mday);
  case 'g': return snprintf(text, size, "%02d", (thursday.tm_year + 1900) % 100);
  case 'G': return snprintf(text, size, "%d", thursday.tm_year + 1900);
  case 'u': return snprintf(text, size, "%d", (date->tm_wday + 6) % 7 + 1);
  case 'V': return snprintf(text, size, "%02d", thursday.tm_yday / 7 + 1);
  case 'y': return snprintf(text, size, "%02d", year % 100);
  case 'Y': return snprintf(text, size, "%d", year);
  case 'z': return snprintf(text, size, "%+05d", east / 60 * 100 + east % 60);
  default:
    if (letter == 'Z' && is_utc) return snprintf(text, size, "GMT");
    return (int)strftime(text, size, (char[]){'%', letter, 0}, &known);
  }
}

size_t win32_strftime(char *text, size_t size, const char *conversion, const struct tm *date) {
  static const char *const compounds[] = {"ca b e H:M:S Y", "Dm/d/y", "FY-m-d", "hb",     "n\n",
                                          "rI:M:S p",       "RH:M",   "t\t",    "TH:M:S", "xm/d/y",
                                          "XH:M:S"};
  const char *letters = conversion + strlen(conversion) - 1; /* E and O change nothing */
  for (size_t i = 0; i < ARRAYSIZE(compounds); i++)
    if (*compounds[i] == conversion[strlen(conversion) - 1]) letters = compounds[i] + 1;
  size_t length = 0;
  for (; *letters && length < size; letters++) {
    if (ascii_is_letter(*letters)) length += convert(text + length, size - length, *letters, date);
    else text[length++] = *letters;
  }
  return length < size ? length : 0;
}
