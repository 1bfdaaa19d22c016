#include "vm/warnings.h"

#include <stdio.h>

#include "base/strings.h"

static void warn_on(void *state, const char *message, int continues);

static void warn_off(void *state, const char *message, int continues) {
  if (!continues && string_equals(message, "@on")) lua_setwarnf(state, warn_on, state);
}

static void warn_more(void *state, const char *message, int continues) {
  fprintf(stderr, continues ? "%s" : "%s\n", message);
  lua_setwarnf(state, continues ? warn_more : warn_on, state);
}

static void warn_on(void *state, const char *message, int continues) {
  if (!continues && *message == '@') {
    if (string_equals(message, "@off")) lua_setwarnf(state, warn_off, state);
    return;
  }
  fputs("Lua warning: ", stderr);
  warn_more(state, message, continues);
}

void start_lua_warnings(lua_State *L) { lua_setwarnf(L, warn_off, L); }
