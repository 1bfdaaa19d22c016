#include "cli/lua_warnings.h"

#include <glib.h>
#include <stdio.h>

static void warn_on(void *state, const char *message, int continues);

static void warn_off(void *state, const char *message, int continues) {
  if (!continues && g_str_equal(message, "@on")) lua_setwarnf(state, warn_on, state);
}

static void warn_more(void *state, const char *message, int continues) {
  fprintf(stderr, continues ? "%s" : "%s\n", message);
  lua_setwarnf(state, continues ? warn_more : warn_on, state);
}

static void warn_on(void *state, const char *message, int continues) {
  if (!continues && *message == '@') {
    if (g_str_equal(message, "@off")) lua_setwarnf(state, warn_off, state);
    return;
  }
  fputs("Lua warning: ", stderr);
  warn_more(state, message, continues);
}

void start_lua_warnings(lua_State *L) { lua_setwarnf(L, warn_off, L); }
