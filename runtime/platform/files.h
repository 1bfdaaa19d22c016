/* Finding, reading and writing a game's files. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/problem.h"

enum { PATH_CAPACITY = 4096 };

/* A path by value, so that an error raised through its owner leaks nothing. */
typedef struct {
  char text[PATH_CAPACITY];
} FilePath;

/* The caller frees `data`. */
typedef struct {
  uint8_t *data;
  size_t size;
} Bytes;

/* Where relative paths start. All zero means the working directory. */
typedef struct {
  FilePath folder; /* the game's own */
  FilePath assets; /* assets/NAME for a game at scripts/NAME, or empty */
  FilePath script; /* what the game starts with */
  FilePath name;   /* names its saves: its file or folder name, or the window's `id` */
} FileRoots;

/* `game` is a .lua file or a folder with main.lua. */
bool roots_for_game(FileRoots *roots, const char *game, Problem *problem);

/* The problem says where it looked. */
bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem);

/* Where a game's `path` is written. */
bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem);

/* Differs once the file has changed. */
uint64_t file_stamp(const char *path);

bool file_read(const char *path, Bytes *bytes, Problem *problem);

/* On failure an earlier file stays whole. */
bool file_write(const char *path, const void *data, size_t size, Problem *problem);
