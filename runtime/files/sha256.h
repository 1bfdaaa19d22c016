/* SHA-256 (FIPS 180-4), which the names of save folders and packed fonts are made with. */
#pragma once

typedef struct {
  char hex[65];
} Sha256;

Sha256 sha256(const char *text);
