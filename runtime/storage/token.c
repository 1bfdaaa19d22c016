#include "storage/token.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/strings.h"

enum { LONGEST_HEAD = 24, FLOAT_DIGITS = 16 };

bool token_write(SaveText *text, Token token) {
  if (!ARRAY_RESERVE(text, (int)token.string.size + LONGEST_HEAD)) return false;
  char *at = text->items + text->count;
  *at++ = (char)token.kind;
  if (token.kind == TOKEN_INTEGER || token.kind == TOKEN_TABLE) {
    at += sprintf(at, "%" PRId64, token.integer);
  } else if (token.kind == TOKEN_FLOAT) {
    uint64_t bits = 0;
    memcpy(&bits, &token.number, sizeof bits);
    at += sprintf(at, "%016" PRIx64, bits);
  } else if (token.kind == TOKEN_STRING) {
    at += sprintf(at, "%zu:", token.string.size);
    memcpy(at, token.string.text, token.string.size);
    at += token.string.size;
  }
  *at++ = ' ';
  text->count = (int)(at - text->items);
  return true;
}

static bool take(Bytes *rest, char wanted) {
  if (rest->size == 0 || *rest->text != wanted) return false;
  bytes_skip(rest, 1);
  return true;
}

static bool read_integer(Bytes *rest, int64_t *value) {
  int sign = take(rest, '-') ? -1 : 1;
  const char *first = rest->text;
  for (*value = 0; rest->size > 0 && ascii_is_digit(*rest->text); bytes_skip(rest, 1)) {
    if (__builtin_mul_overflow(*value, 10, value) ||
        __builtin_add_overflow(*value, sign * (*rest->text - '0'), value))
      return false;
  }
  return rest->text > first;
}

static bool read_float(Bytes *rest, double *value) {
  if (rest->size < FLOAT_DIGITS) return false;
  uint64_t bits = 0;
  for (int i = 0; i < FLOAT_DIGITS; i++) {
    if (ascii_hex_value(rest->text[i]) < 0) return false;
    bits = bits << 4 | (uint64_t)ascii_hex_value(rest->text[i]);
  }
  memcpy(value, &bits, sizeof bits);
  bytes_skip(rest, FLOAT_DIGITS);
  return true;
}

static bool read_body(Bytes *rest, Token *token) {
  switch (token->kind) {
  case TOKEN_FALSE:
  case TOKEN_TRUE:
  case TOKEN_END: return true;
  case TOKEN_INTEGER: return read_integer(rest, &token->integer);
  case TOKEN_FLOAT: return read_float(rest, &token->number);
  case TOKEN_TABLE: return read_integer(rest, &token->integer) && token->integer >= 0;
  case TOKEN_STRING:
    if (!read_integer(rest, &token->integer) || !take(rest, ':') ||
        (uint64_t)token->integer > rest->size)
      return false;
    token->string = bytes_of(rest->text, (size_t)token->integer);
    bytes_skip(rest, token->string.size);
    return true;
  }
  return false;
}

bool token_read(Bytes *rest, Token *token) {
  *token = (Token){0};
  if (rest->size == 0) return false;
  token->kind = (TokenKind)*rest->text;
  bytes_skip(rest, 1);
  return read_body(rest, token) && (take(rest, ' ') || take(rest, '\n'));
}

// NOLINTNEXTLINE(misc-no-recursion): SAVE_MAX_DEPTH bounds it
static bool skip_value(Bytes *rest, int depth) {
  Token token;
  if (!token_read(rest, &token) || token.kind == TOKEN_END) return false;
  if (token.kind != TOKEN_TABLE) return true;
  if (depth == SAVE_MAX_DEPTH) return false;
  for (int64_t i = 0; i < token.integer; i++)
    if (!skip_value(rest, depth + 1)) return false;
  while (token_read(rest, &token)) {
    if (token.kind == TOKEN_END) return true;
    if (token.kind == TOKEN_TABLE || isnan(token.number) || !skip_value(rest, depth + 1)) break;
  }
  return false;
}

bool token_skip_value(Bytes *rest) { return skip_value(rest, 0); }
