/* What lua/test.lua needs from C. Each function but `load` takes a game first. */
#include <inttypes.h>

#include "bindings/embedded.h"
#include "bindings/game.h"
#include "bindings/input.h"
#include "bindings/modules.h"
#include "platform/image_codec.h"

/* load(path, seed, ...) returns the game, its tela table and what its script returned. */
static int l_load(lua_State *L) {
  const char *path = check_string(L, 1, "path");
  lua_Integer seed = luaL_checkinteger(L, 2);
  Game *game = game_push_new(L);
  Problem problem;
  if (!roots_for_game(&game->roots, path, &problem)) raise_error(L, "%s", problem.text);
  game->seed = seed;
  game->is_headless = game->is_sandboxed = game->is_driven = true;
  lua_replace(L, 1);
  game_push_value(L, 1, "tela");
  lua_replace(L, 2);
  game_run_script(L, 1, lua_gettop(L) - 2);
  return 3;
}

static int l_step(lua_State *L) {
  if (!game_at(L, 1)->has_quit) game_step(L, 1);
  return 0;
}

/* Returns the number of frames run, and the exit status once the game has quit. */
static int l_progress(lua_State *L) {
  const Game *game = game_at(L, 1);
  lua_pushinteger(L, game->frame);
  return 1 + (game->has_quit ? push_number(L, game->exit_status) : 0);
}

static int queue(lua_State *L, const Event *event) {
  if (!input_push(&game_at(L, 1)->input, event)) raise_error(L, OUT_OF_MEMORY);
  return 0;
}

/* key(game, code, isDown, isRepeat) */
static int l_key(lua_State *L) {
  bool is_down = lua_toboolean(L, 3);
  Event event = {.type = is_down ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                 .modifiers = input_queued_modifiers(&game_at(L, 1)->input),
                 .key = {.position = check_key(L, 2), .is_repeat = lua_toboolean(L, 4)}};
  int own = key_modifier(event.key.position);
  event.modifiers = is_down ? event.modifiers | own : event.modifiers & ~own;
  key_describe(&event, 0);
  return queue(L, &event);
}

/* pointer(game, x, y, action, button) */
static int l_pointer(lua_State *L) {
  static const char *const actions[] = {"down", "move", "up", NULL};
  Event event = {
      .type = EVENT_POINTER_DOWN + check_choice(L, 4, "action", actions),
      .modifiers = input_queued_modifiers(&game_at(L, 1)->input),
      .pointer = {check_finite(L, 2, "x"), check_finite(L, 3, "y"), check_long(L, 5, "button")}};
  if (event.pointer.button < 0 || event.pointer.button >= POINTER_BUTTONS)
    raise_type(L, 5, "button", "from 0 to 4");
  return queue(L, &event);
}

static int l_resize(lua_State *L) {
  Event event = {.type = EVENT_RESIZE,
                 .size = {check_long(L, 2, "width"), check_long(L, 3, "height")}};
  if (event.size.width < 1 || event.size.height < 1 ||
      !image_size_is_allowed(event.size.width, event.size.height))
    raise_error(L, "RangeError: a window cannot be %d x %d", event.size.width, event.size.height);
  return queue(L, &event);
}

static int l_focus(lua_State *L) {
  return queue(L, &(Event){.type = lua_toboolean(L, 2) ? EVENT_FOCUS : EVENT_BLUR});
}

static int l_pixel(lua_State *L) {
  Problem problem;
  int x = floor_to_int(check_finite(L, 2, "x")), y = floor_to_int(check_finite(L, 3, "y"));
  const Target *frame = screen_compose(&game_at(L, 1)->screen, &problem);
  if (!frame) raise_error(L, "%s", problem.text);
  const Surface *surface = frame->surface;
  if (x < 0 || y < 0 || x >= surface->width || y >= surface->height)
    raise_error(L, "IndexSizeError: the pixel %d, %d is outside the %d x %d screen", x, y,
                surface->width, surface->height);
  for (int shift = 16; shift >= 0; shift -= 8)
    lua_pushinteger(L, surface_pixels(surface, y)[x] >> shift & 255);
  return 3;
}

static int l_hash(lua_State *L) {
  Problem problem;
  uint64_t hash = 0;
  if (!screen_hash(&game_at(L, 1)->screen, &hash, &problem)) raise_error(L, "%s", problem.text);
  char text[17];
  snprintf(text, sizeof text, "%016" PRIx64, hash);
  return push_string(L, text);
}

static int l_screenshot(lua_State *L) {
  Problem problem;
  if (!screen_save(&game_at(L, 1)->screen, check_string(L, 2, "path"), &problem))
    raise_error(L, "%s", problem.text);
  return 0;
}

int luaopen_tela_test(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"load", l_load},
      {"step", l_step},
      {"progress", l_progress},
      {"key", l_key},
      {"pointer", l_pointer},
      {"resize", l_resize},
      {"focus", l_focus},
      {"pixel", l_pixel},
      {"hash", l_hash},
      {"screenshot", l_screenshot},
      {0},
  };
  push_embedded(L, "test");
  luaL_newlibtable(L, functions);
  luaL_setfuncs(L, functions, 0);
  lua_call(L, 1, 1);
  return 1;
}
