/* The parts of tela.System, which lua/commands/commands.lua describes, that serve `tela pack`.
 * Running out of memory ends the command, so they do not guard against leaks then. */
#pragma once
#include "bindings/core/files.h"

extern const luaL_Reg font_choice_functions[], font_file_functions[], media_functions[];

static inline Bytes string_at(lua_State *L, int index) {
  Bytes bytes;
  bytes.text = luaL_checklstring(L, index, &bytes.size);
  return bytes;
}

/* Raises the problem, as it is, unless it succeeded. */
static inline void check(lua_State *L, bool succeeded, const Problem *problem) {
  if (succeeded) return;
  lua_pushstring(L, problem->text);
  lua_error(L);
  abort(); /* not reached */
}
