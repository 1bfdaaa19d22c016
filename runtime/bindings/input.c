/* The queue's events as the web's, and the state of the keys. */
#include "bindings/input.h"

#include <glib.h>

#include "bindings/game.h"
#include "bindings/listeners.h"
#include "bindings/modules.h"

static void set_modifiers(lua_State *L, int modifiers) {
  set_boolean(L, "ctrlKey", modifiers & MODIFIER_CTRL);
  set_boolean(L, "shiftKey", modifiers & MODIFIER_SHIFT);
  set_boolean(L, "altKey", modifiers & MODIFIER_ALT);
  set_boolean(L, "metaKey", modifiers & MODIFIER_META);
}

static void send_key(lua_State *L, int game, const char *type, const Event *event) {
  if (!event_begin(L, game, type)) return;
  set_string(L, "code", key_code_name(event->key.position));
  set_string(L, "key", event->key.text);
  set_number(L, "keyCode", event->key.legacy_code);
  set_number(L, "which", event->key.legacy_code);
  set_boolean(L, "isRepeat", event->key.is_repeat);
  set_modifiers(L, event->modifiers);
  event_send(L, game, type);
}

/* `buttons` has the middle and the right one the other way round from `button`. */
static int web_buttons(int bits) { return (bits & ~6) | (bits & 2) << 1 | (bits & 4) >> 1; }

static void send_pointer(lua_State *L, int game, const char *type, const Event *event) {
  static const char *const coordinates[][2] = {
      {"x", "y"}, {"clientX", "clientY"}, {"pageX", "pageY"}, {"offsetX", "offsetY"}};
  if (!event_begin(L, game, type)) return;
  for (int i = 0; i < COUNT_OF(coordinates); i++) {
    set_number(L, coordinates[i][0], event->pointer.x);
    set_number(L, coordinates[i][1], event->pointer.y);
  }
  set_number(L, "button", event->pointer.button);
  set_number(L, "buttons", web_buttons(game_at(L, game)->input.buttons_down));
  set_number(L, "pointerId", 1);
  set_string(L, "pointerType", "mouse");
  set_modifiers(L, event->modifiers);
  event_send(L, game, type);
}

static void send_plain(lua_State *L, int game, const char *type) {
  if (event_begin(L, game, type)) event_send(L, game, type);
}

static void follow_window(lua_State *L, int game, int width, int height) {
  Screen *screen = &game_at(L, game)->screen;
  if (!screen->canvas || screen->settings.scaling != SCALING_FOLLOW) return;
  if (width == canvas_width(screen->canvas) && height == canvas_height(screen->canvas)) return;
  if (!canvas_resize(screen->canvas, width, height)) raise_error(L, OUT_OF_MEMORY);
  if (!event_begin(L, game, "resize")) return;
  set_number(L, "width", width);
  set_number(L, "height", height);
  event_send(L, game, "resize");
}

static void dispatch(lua_State *L, int game, const Event *event) {
  switch (event->type) {
  case EVENT_KEY_DOWN: send_key(L, game, "keydown", event); break;
  case EVENT_KEY_UP: send_key(L, game, "keyup", event); break;
  case EVENT_POINTER_DOWN:
    send_pointer(L, game, "pointerdown", event);
    send_pointer(L, game, "mousedown", event);
    break;
  case EVENT_POINTER_MOVE:
    send_pointer(L, game, "pointermove", event);
    send_pointer(L, game, "mousemove", event);
    break;
  case EVENT_POINTER_UP:
    send_pointer(L, game, "pointerup", event);
    send_pointer(L, game, "mouseup", event);
    if (event->pointer.button == 0) send_pointer(L, game, "click", event);
    break;
  case EVENT_RESIZE: follow_window(L, game, event->size.width, event->size.height); break;
  case EVENT_FOCUS: send_plain(L, game, "focus"); break;
  case EVENT_BLUR: send_plain(L, game, "blur"); break;
  }
}

void dispatch_input(lua_State *L, int game) {
  for (Event event; input_take(&game_at(L, game)->input, &event);) dispatch(L, game, &event);
}

int check_key(lua_State *L, int index) {
  const char *code = check_string(L, index, "code");
  int position = key_position(code);
  if (position >= 0) return position;

  Suggestion suggestion = {.typed = code};
  if (g_str_equal(code, " ")) suggestion.typed = "Space";
  else if (code[0] && !code[1])
    suggestion.typed = lua_pushfstring(L, "%s%s", g_ascii_isdigit(code[0]) ? "Digit" : "Key", code);
  for (int i = 0; i < KEY_POSITIONS; i++) {
    const char *name = key_code_name(i);
    if (name) suggestion_consider(&suggestion, name);
    if (name && g_str_has_prefix(name, "Arrow") &&
        g_ascii_strcasecmp(name + strlen("Arrow"), code) == 0)
      suggestion = (Suggestion){.typed = name, .best = name};
  }
  raise_error(L, "TypeError: there is no key with the code '%s'%s", code,
              push_suggestion(L, &suggestion));
}

static int l_is_key_down(lua_State *L) {
  const Game *game = this_game(L);
  return push_boolean(L, game->input.keys_down[check_key(L, 1)]);
}

static int l_was_key_pressed(lua_State *L) {
  const Game *game = this_game(L);
  return push_boolean(L, game->input.keys_pressed[check_key(L, 1)]);
}

static int l_add_event_listener(lua_State *L) {
  this_game(L);
  listeners_add(L, THIS_GAME, 1);
  return 0;
}

static int l_remove_event_listener(lua_State *L) {
  this_game(L);
  listeners_remove(L, THIS_GAME, 1);
  return 0;
}

void open_input(lua_State *L, int game) {
  static const luaL_Reg functions[] = {
      {"addEventListener", l_add_event_listener},
      {"removeEventListener", l_remove_event_listener},
      {"isKeyDown", l_is_key_down},
      {"wasKeyPressed", l_was_key_pressed},
      {0},
  };
  game_add_functions(L, game, functions);
}
