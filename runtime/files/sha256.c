#include "files/sha256.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const uint32_t ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

/* `words` starts with the block's 16. */
static void compress(uint32_t state[8], uint32_t words[64]) {
  for (int i = 16; i < 64; i++) {
    uint32_t x = words[i - 15], y = words[i - 2];
    words[i] = words[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + words[i - 7] +
               (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
  }
  uint32_t v[8];
  memcpy(v, state, sizeof v);
  for (int i = 0; i < 64; i++) {
    uint32_t sum = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                   ((v[4] & v[5]) ^ (~v[4] & v[6])) + ROUND_CONSTANTS[i] + words[i];
    memmove(v + 1, v, 7 * sizeof *v);
    v[4] += sum;
    v[0] = sum + (rotate(v[1], 2) ^ rotate(v[1], 13) ^ rotate(v[1], 22)) +
           ((v[1] & v[2]) ^ (v[1] & v[3]) ^ (v[2] & v[3]));
  }
  for (int i = 0; i < 8; i++) state[i] += v[i];
}

Sha256 sha256(const char *text) {
  uint32_t state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                       0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  size_t size = strlen(text), padded = (size + 8) / 64 * 64 + 64;
  for (size_t start = 0; start < padded; start += 64) {
    uint32_t words[64] = {0};
    for (size_t at = start; at < start + 64 && at <= size; at++)
      words[at % 64 / 4] |= (at < size ? (uint8_t)text[at] : 0x80U) << (24 - at % 4 * 8);
    if (start + 64 == padded) words[15] = (uint32_t)size * 8;
    compress(state, words);
  }
  Sha256 hash;
  for (size_t i = 0; i < 8; i++) snprintf(hash.hex + i * 8, 9, "%08" PRIx32, state[i]);
  return hash;
}
