/* All that tela asks of the operating system beyond standard C and SDL. A port implements this. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* ---- Files. Paths are UTF-8, and "/" parts them everywhere. A failure sets errno. ---- */

enum { PATH_CAPACITY = 4096 };

/* A path by value, so that an error raised through its owner leaks nothing. */
typedef struct {
  char text[PATH_CAPACITY];
} FilePath;

typedef enum { FILE_MISSING, FILE_PLAIN, FILE_FOLDER, FILE_SPECIAL /* a pipe, say */ } FileKind;

typedef struct {
  FileKind kind; /* with FILE_MISSING, the rest is zero and errno says why */
  uint64_t size;
  uint64_t stamp; /* differs once the file has changed */
} FileStatus;

/* The length of what makes a path absolute: "/", or on Windows also "C:\". 0 for a relative one. */
size_t os_root_length(const char *path);

/* No folder may have this name: on Windows, that of a device, such as "con" or "nul". */
bool os_is_reserved_name(const char *name);

bool os_real_path(const char *path, FilePath *real); /* absolute, with links followed */
bool os_working_folder(FilePath *folder);

/* The home of saves, or of logs and the like. It may not exist yet. */
typedef enum { USER_DATA, USER_STATE } UserFolder;
bool os_user_folder(UserFolder which, FilePath *folder);

/* Makes a new folder that only this user can enter, among the system's temporary files. */
bool os_temporary_folder(FilePath *folder);

FileStatus os_status(const char *path); /* follows links */
bool os_is_link(const char *path);
bool os_is_stream(const char *path); /* a device, a pipe, or a name such as /dev/stdout */
bool os_can_write(const char *path);

/* As fopen, always binary. Other programs do not inherit the file. */
FILE *os_open(const char *path, const char *mode);
bool os_seek(FILE *file, uint64_t offset);

/* Gives `file` the permissions of `model`, if that exists. */
void os_copy_permissions(FILE *file, const char *model);
void os_make_executable(FILE *file);

bool os_rename(const char *from, const char *to); /* replaces `to` in one step */
bool os_remove(const char *path);                 /* a file, or an empty folder */
bool os_make_folder(const char *path, bool is_private);

/* Calls `visit` with each name but "." and "..", in any order, and fails if it does. */
bool os_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data);

/* These wait until the bytes, or the names in the folder, would outlast a power cut. */
bool os_sync_file(FILE *file);
void os_sync_folder(const char *path);

/* From now on, writing past a limit on file size fails as a full disk does, and kills nothing. */
void os_survive_size_limit(void);

/* Fails with EWOULDBLOCK if another holds the lock. It ends when the file or the process does. */
bool os_try_lock(FILE *file);

/* ---- Programs. `words` ends with NULL, and a bare first word is sought on the PATH. ---- */

bool os_program_path(FilePath *path); /* the running executable, with links followed */

/* True if it exits with 0 within `seconds` (0: no limit). A NULL file stands for our own. */
bool os_run(const char *const *words, FILE *out, FILE *errors, unsigned seconds);

/* ---- Time, and the process ---- */

double clock_seconds(void); /* monotonic, from an arbitrary start */
void clock_sleep(double seconds);

uint64_t random_seed(void);  /* different in every run */
size_t process_memory(void); /* resident bytes, or 0 if the system does not say */

/* Opens the null device as any standard stream that is closed, so that no file takes its place. */
void os_fill_standard_streams(void);

/* False if it leads nowhere, as for a game that Windows' Explorer starts. */
bool os_has_stderr(void);
void os_alert(const char *message); /* in that case only, shows a message box and waits */

/* ---- Being asked to end: by Ctrl-C, `kill`, a lost terminal or a broken pipe ---- */

typedef enum { INTERRUPT_NONE, INTERRUPT_KEYBOARD, INTERRUPT_OTHER } Interrupt;

/* From now on the first request is only noted. While the process lives on, `on_delay` then breaks
 * into the main thread four times a second, and another request ends it at once. */
void os_catch_interrupts(void (*on_delay)(void));
Interrupt os_interrupt(void);

/* Ends the process as the request would have, so that a shell can tell. */
void os_exit_if_interrupted(void);

/* A hint that all of this memory is about to be written. */
void os_prefer_huge_pages(uint8_t *start, size_t size);

/* In between, what is written to stderr is dropped. The second takes what the first gave. */
int os_mute_stderr(void);
void os_restore_stderr(int saved);
