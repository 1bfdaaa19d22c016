
#include "bindings/input/input.h"
#include "base/strings.h"
#include "bindings/core/game.h"
#include "bindings/test/input.h"
#include "formats/image/image.h"

enum { MOST_QUEUED = 1000000 };

static int queue(lua_State *L, Event *event) {
  Input *input = &tested_game(L)->input;
  if (input->queue.count - input->next >= MOST_QUEUED)
    raise_error(L, "RangeError: at most %d events can wait for a step", MOST_QUEUED);
  event->modifiers = input_queued_modifiers(input);
  if (event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP)
    key_describe(event, key_guess_meaning(event, 0));
  if (!input_push(input, event)) raise_error(L, OUT_OF_MEMORY);
  return 0;
}

static int check_below(lua_State *L, int index, const char *name, int limit) {
  int value = check_long(L, index, name);
  if (value < 0 || value >= limit)
    raise_error(L, "RangeError: the %s must be from 0 to %d, not %d", name, limit - 1, value);
  return value;
}

/* key(game, code, isDown, isRepeat) */
static int l_key(lua_State *L) {
  return queue(L, &(Event){.type = lua_toboolean(L, 3) ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                           .key = {.position = check_key(L, 2), .is_repeat = lua_toboolean(L, 4)}});
}

static int l_text(lua_State *L) {
  Event event = {.type = EVENT_TEXT};
  string_copy(event.text, check_string(L, 2, "text"), sizeof event.text);
  return queue(L, &event);
}

static Event pointer_event(lua_State *L, EventType type) {
  double x = check_finite(L, 2, "x"), y = check_finite(L, 3, "y");
  return (Event){.type = type, .pointer = {.x = x, .y = y, .clicks = 1}};
}

/* pointer(game, x, y, action, button, finger) */
static int l_pointer(lua_State *L) {
  static const char *const actions[] = {"down", "move", "up", NULL};
  Event event = pointer_event(L, EVENT_POINTER_DOWN + check_choice(L, 4, "action", actions));
  event.pointer.button = check_below(L, 5, "button", POINTER_BUTTONS);
  event.pointer.id = check_below(L, 6, "finger", POINTERS);
  return queue(L, &event);
}

/* wheel(game, x, y, deltaY, deltaX) */
static int l_wheel(lua_State *L) {
  Event event = pointer_event(L, EVENT_WHEEL);
  event.pointer.scroll_y = check_finite(L, 4, "deltaY");
  event.pointer.scroll_x = check_finite(L, 5, "deltaX");
  return queue(L, &event);
}

/* gamepad(game, action, index, control, value) */
static int l_gamepad(lua_State *L) {
  static const char *const actions[] = {"connect", "disconnect", "change", NULL};
  Event event = {
      .type = EVENT_GAMEPAD_CONNECTED + check_choice(L, 2, "action", actions),
      .gamepad = {.index = check_below(L, 3, "gamepad", GAMEPADS), .name = "Test gamepad"}};
  if (event.type == EVENT_GAMEPAD_CHANGE) {
    event.gamepad.control = check_choice(L, 4, "control", gamepad_control_names);
    event.gamepad.value =
        clamp(check_finite(L, 5, "value"), event.gamepad.control < GAMEPAD_BUTTONS ? 0 : -1, 1);
  }
  return queue(L, &event);
}

static int l_resize(lua_State *L) {
  int width = check_long(L, 2, "width"), height = check_long(L, 3, "height");
  if (width < 1 || height < 1 || !image_size_is_allowed(width, height))
    raise_error(L, "RangeError: a window cannot be %d x %d", width, height);
  return queue(L, &(Event){.type = EVENT_RESIZE, .size = {width, height}});
}

static int l_focus(lua_State *L) {
  return queue(L, &(Event){.type = lua_toboolean(L, 2) ? EVENT_FOCUS : EVENT_BLUR});
}

const luaL_Reg test_input_functions[] = {
    {"key", l_key},         {"text", l_text},     {"pointer", l_pointer}, {"wheel", l_wheel},
    {"gamepad", l_gamepad}, {"resize", l_resize}, {"focus", l_focus},     {0},
};
