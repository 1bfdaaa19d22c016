#include "bindings/game.h"

#include "bindings/embedded.h"
#include "bindings/modules.h"
#include "bindings/outside.h"
#include "bindings/repeatable.h"

#define OWNING_TABLE lua_upvalueindex(2)

typedef struct {
  Object object;
  Host host;
} HostObject;

static void release_host(void *self) { host_release(&((HostObject *)self)->host); }
static void release_game(void *self) { game_release(&((GameObject *)self)->game); }

static const Class host_class = {.name = "Host", .variable = "host", .release = release_host};
const Class game_class = {.name = "Game", .variable = "game", .release = release_game};

/* Lua finalises in the reverse order of creation, so the host outlasts all that uses it. */
Host *host_of(lua_State *L, int threads) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, "tela.host") == LUA_TNIL) {
    lua_pop(L, 1);
    HostObject *created = object_new(L, &host_class, sizeof *created, 0);
    Problem problem;
    if (!host_init(&created->host, threads, &problem)) raise_error(L, "%s", problem.text);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, "tela.host");
  }
  HostObject *self = object_test(L, -1, &host_class);
  if (!self) raise_error(L, "InvalidStateError: tela has shut down");
  lua_pop(L, 1);
  return &self->host;
}

Game *game_at(lua_State *L, int index) {
  GameObject *self = object_test(L, index, &game_class);
  if (!self) raise_error(L, "InvalidStateError: this game has ended");
  return &self->game;
}

Game *this_game(lua_State *L) {
  if (lua_rawequal(L, 1, OWNING_TABLE)) {
    const char *name = called_name(L);
    raise_error(L, "TypeError: %s is a plain function: call it with a dot, as in .%s(...)", name,
                name);
  }
  return game_at(L, THIS_GAME);
}

int game_push_value(lua_State *L, int game, const char *name) {
  lua_getiuservalue(L, game, 1);
  int type = lua_getfield(L, -1, name);
  lua_remove(L, -2);
  return type;
}

void game_set_value(lua_State *L, int game, const char *name) {
  lua_getiuservalue(L, game, 1);
  lua_insert(L, -2);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

void game_push_table(lua_State *L, int game, const char *name) {
  lua_getiuservalue(L, game, 1);
  luaL_getsubtable(L, -1, name);
  lua_remove(L, -2);
}

void game_add_functions(lua_State *L, int game, const luaL_Reg *functions) {
  lua_pushvalue(L, game);
  lua_pushvalue(L, -2);
  luaL_setfuncs(L, functions, 2);
}

static int l_unknown_field(lua_State *L) { return read_unknown_field(L, "tela", 2, 1); }

Game *game_push_new(lua_State *L) {
  Host *host = host_of(L, 0);
  GameObject *self = object_new(L, &game_class, sizeof *self, 1);
  int game = lua_gettop(L);
  game_init(&self->game, host);
  lua_newtable(L);
  lua_setiuservalue(L, game, 1);

  game_push_table(L, game, "tela");
  open_modules(L, game);
  lua_newtable(L);
  lua_pushcfunction(L, l_unknown_field);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  return &self->game;
}

void game_run_script(lua_State *L, int game, int count) {
  game = lua_absindex(L, game);
  push_embedded(L, "environment");
  game_push_value(L, game, "tela");
  push_script_support(L, game);
  add_pairs_and_next(L);
  add_stable_sort(L);
  observe_outside(L, game);
  lua_call(L, 2, 1);
  lua_insert(L, -count - 1);
  lua_call(L, count, 1);
  draw_widgets(L, game);
}

void game_step(lua_State *L, int root) {
  root = lua_absindex(L, root);
  int game = push_front_game(L, root);
  Game *self = game_at(L, game);
  Problem problem;
  game_start_frame(self);
  if (!game_advance_sound(self, &problem)) raise_error(L, "%s", problem.text);
  dispatch_input(L, game);
  run_timers(L, game);
  run_frame_callbacks(L, game);
  draw_widgets(L, game);
  if (!game_send_sound(self, &problem)) raise_error(L, "%s", problem.text);
  return_from_guests(L, root);
  collector_end_frame(L);
  lua_pop(L, 1);
}
