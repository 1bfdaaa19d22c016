#include "bindings/game/lua_parts.h"

#include "bindings/audio/bus.h"
#include "bindings/canvas/canvas.h"
#include "bindings/canvas/text_support.h"
#include "bindings/core/embedded.h"
#include "bindings/core/json.h"
#include "bindings/core/listeners.h"
#include "bindings/input/input.h"
#include "bindings/storage/storage.h"
#include "bindings/world/level.h"

/* send(type, fields) sends an event. */
static int l_send(lua_State *L) {
  const char *type = luaL_checkstring(L, 1);
  event_push(L, THIS_GAME, type);
  for (lua_pushnil(L); lua_next(L, 2); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  event_send(L, THIS_GAME, type);
  return 0;
}

static int l_now(lua_State *L) { return push_number(L, this_game(L)->now); }

static int l_fps(lua_State *L) { return push_number(L, this_game(L)->fps); }

static int l_game_math(lua_State *L) {
  game_push_value(L, THIS_GAME, GAME_MATH);
  return 1;
}

static int l_window_canvas(lua_State *L) {
  game_push_value(L, THIS_GAME, GAME_CANVAS);
  return 1 + push_boolean(L, game_at(L, THIS_GAME)->screen.settings.is_sharp);
}

/* Returns the canvas that the widgets draw on, and the window's. */
static int l_widget_layer(lua_State *L) {
  Screen *screen = &this_game(L)->screen;
  if (!screen->canvas)
    raise_error(L, "InvalidStateError: call tela.createWindow before making a widget");
  if (!screen->widgets) {
    Canvas *layer = push_canvas(L, THIS_GAME, 0, 0);
    game_set_value(L, THIS_GAME, GAME_WIDGETS);
    screen->widgets = layer;
    layer->twin_scale = screen->canvas->twin_scale;
    layer->text_log.is_on = screen->canvas->text_log.is_on;
  }
  game_push_value(L, THIS_GAME, GAME_WIDGETS);
  game_push_value(L, THIS_GAME, GAME_CANVAS);
  return 2;
}

static int l_style_widgets(lua_State *L) {
  Screen *screen = &this_game(L)->screen;
  if (screen->widgets) screen_style_widgets(screen, lua_toboolean(L, 1), lua_toboolean(L, 2));
  return 0;
}

static int l_want_gamepads(lua_State *L) {
  Screen *screen = &this_game(L)->screen;
  if (!screen->settings.wants_gamepads)
    screen->settings.wants_gamepads = screen->settings_changed = true;
  return 0;
}

static int l_uptime(lua_State *L) {
  const Game *game = this_game(L);
  return push_number(L, game->now + game->paused_time);
}

static int l_set_paused(lua_State *L) {
  game_set_paused(this_game(L), lua_toboolean(L, 1));
  follow_window(L, THIS_GAME);
  return 0;
}

static int l_is_launched(lua_State *L) { return push_boolean(L, this_game(L)->depth > 0); }

static int l_replays_version(lua_State *L) {
  return push_boolean(L, journal_replays_version(this_game(L)->journal, luaL_checkstring(L, 1)));
}

static int l_listens(lua_State *L) {
  return push_boolean(L, has_listeners(L, THIS_GAME, luaL_checkstring(L, 1)));
}

/* setPlayerVolume(bus, volume) */
static int l_set_player_volume(lua_State *L) {
  BusObject *object = object_check(L, 1, "bus", &bus_class);
  object->bus->player_volume = clamp(lua_tonumber(L, 2), 0, 1);
  return 0;
}

/* setCaret(x, y, height) turns typing on, and setCaret() off. */
static int l_set_caret(lua_State *L) {
  Screen *screen = &this_game(L)->screen;
  Box caret = {0};
  if (!lua_isnoneornil(L, 1))
    caret =
        box_around(bounds_of_rect(lua_tonumber(L, 1), lua_tonumber(L, 2), 1, lua_tonumber(L, 3)));
  screen->settings_changed |= !box_equal(caret, screen->settings.caret);
  screen->settings.caret = caret;
  return 0;
}

static int l_copy(lua_State *L) {
  const Game *game = this_game(L);
  if (!game->is_headless && game->host->window)
    window_copy(game->host->window, luaL_checkstring(L, 1));
  return 0;
}

static int l_warn(lua_State *L) {
  warn_once(L, "%s", luaL_checkstring(L, 1));
  return 0;
}

/* rumble(index, strong, weak, milliseconds) */
static int l_rumble(lua_State *L) {
  const Game *game = this_game(L);
  if (game->is_headless || !game->host->window) return 0;
  window_rumble(game->host->window, (int)clamp(lua_tonumber(L, 1), 0, GAMEPADS - 1),
                clamp(lua_tonumber(L, 2), 0, 1), clamp(lua_tonumber(L, 3), 0, 1),
                clamp(lua_tonumber(L, 4) / 1000, 0, 60));
  return 0;
}

static void set_names(lua_State *L, const char *key, const char *const *names, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, names[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, key);
}

void open_lua_parts(lua_State *L, int game) {
  static const luaL_Reg functions[] = {
      {"send", l_send},
      {"now", l_now},
      {"fps", l_fps},
      {"warn", l_warn},
      {"levelNatives", l_level_natives},
      {"json", l_json_module},
      {"addTraceback", add_traceback},
      {"gameMath", l_game_math},
      {"getBest", l_get_best},
      {"setBest", l_set_best},
      {"windowCanvas", l_window_canvas},
      {"getSettings", l_get_settings},
      {"setSettings", l_set_settings},
      {"uptime", l_uptime},
      {"setPaused", l_set_paused},
      {"isLaunched", l_is_launched},
      {"replaysVersion", l_replays_version},
      {"listens", l_listens},
      {"setPlayerVolume", l_set_player_volume},
      {"setCaret", l_set_caret},
      {"copy", l_copy},
      {"styleWidgets", l_style_widgets},
      {"widgetLayer", l_widget_layer},
      {"wantGamepads", l_want_gamepads},
      {"rumble", l_rumble},
      {0},
  };
  int tela = lua_gettop(L), support = tela + 1;
  push_support(L);
  game_add_functions(L, game, functions);
  open_text_support(L, game);
  game_push_table(L, game, GAME_HOOKS);
  lua_setfield(L, support, "hooks");
  set_names(L, "buttons", gamepad_control_names, GAMEPAD_BUTTONS);
  set_names(L, "axes", gamepad_control_names + GAMEPAD_BUTTONS, GAMEPAD_CONTROLS - GAMEPAD_BUTTONS);
  push_embedded(L, "parts");
  lua_pushvalue(L, tela);
  lua_pushvalue(L, support);
  lua_call(L, 2, 0);
  lua_pop(L, 1);
}

void draw_widgets(lua_State *L, int game) {
  if (!game_at(L, game)->screen.widgets) return;
  game_push_hook(L, game, "widgetDraw");
  lua_call(L, 0, 0);
}
