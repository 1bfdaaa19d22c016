/* The zip format, with zip64, and with anything before it, such as an executable. */
#pragma once
#include "base/array.h"
#include "base/bytes.h"
#include "files/path.h"

typedef struct {
  const char *name; /* normalised */
  uint64_t offset, size;
  uint32_t checksum, method;
  bool is_encrypted, is_link;
} ZipEntry;

/* All zero is an empty one. */
typedef struct {
  ARRAY(ZipEntry) entries; /* the files, in the order of their names' bytes; no folders */
  uint8_t *directory;      /* holds the names */
} Zip;

/* Reads the list of entries. Release the zip whatever the result. */
bool zip_load(Zip *zip, const char *path, Problem *problem);
void zip_release(Zip *zip);

/* `into` has room for the entry's size. Checks the CRC. */
bool zip_extract(const char *path, const ZipEntry *entry, uint8_t *into, Problem *problem);
