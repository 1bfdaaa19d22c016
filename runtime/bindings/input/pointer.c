/* The mouse and fingers, under the web's three sets of names. Every press has its pointer events.
 * It also has those of its own set, mouse or touch; if the game listens to none of that set, it has
 * the other set's instead. So a game written for one device works with both, and one written for
 * both hears each press once. */
#include "bindings/input/pointer.h"
#include "bindings/core/game.h"
#include "bindings/core/listeners.h"

typedef enum { DOWN, MOVE, UP, PHASES } Phase;

static const char *const pointer_types[PHASES] = {"pointerdown", "pointermove", "pointerup"};
static const char *const mouse_types[PHASES] = {"mousedown", "mousemove", "mouseup"};
static const char *const touch_types[PHASES] = {"touchstart", "touchmove", "touchend"};

enum { MAIN_BUTTON = 0, SECONDARY_BUTTON = 2 };

/* A finger that strays further than this, in canvas pixels, has dragged and not tapped. */
static const double TAP_RADIUS = 15;

static void set_position(lua_State *L, Point at) {
  static const char *const names[][2] = {
      {"x", "y"}, {"clientX", "clientY"}, {"pageX", "pageY"}, {"offsetX", "offsetY"}};
  for (int i = 0; i < COUNT_OF(names); i++) {
    set_number(L, names[i][0], at.x);
    set_number(L, names[i][1], at.y);
  }
}

/* `buttons` has the middle and the right one the other way round from `button`. */
static int web_buttons(int bits) { return (bits & ~6) | (bits & 2) << 1 | (bits & 4) >> 1; }

static void describe_pointer(lua_State *L, const Input *input, const Event *event) {
  int id = event->pointer.id;
  const Pointer *pointer = &input->pointers[id];
  set_position(L, (Point){event->pointer.x, event->pointer.y});
  set_number(L, "movementX", pointer->movement.x);
  set_number(L, "movementY", pointer->movement.y);
  set_number(L, "button", event->pointer.button);
  set_number(L, "buttons", web_buttons(pointer->buttons));
  set_number(L, "pointerId", id + 1);
  set_string(L, "pointerType", id == MOUSE ? "mouse" : "touch");
  set_boolean(L, "isPrimary", id == MOUSE || id == input->first_finger);
  set_modifiers(L, event->modifiers);
}

static void send(lua_State *L, int game, const char *type, const Event *event) {
  if (!event_begin(L, game, type)) return;
  describe_pointer(L, &game_at(L, game)->input, event);
  event_send(L, game, type);
}

static void append_touch(lua_State *L, const Input *input, int id) {
  lua_createtable(L, 0, 9);
  set_number(L, "identifier", id);
  set_position(L, input->pointers[id].at);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void send_touch(lua_State *L, int game, const char *type, const Event *event) {
  if (!event_begin(L, game, type)) return;
  const Input *input = &game_at(L, game)->input;
  describe_pointer(L, input, event);
  lua_newtable(L);
  for (int id = 0; id < POINTERS; id++) {
    bool is_same_device = (id == MOUSE) == (event->pointer.id == MOUSE);
    if (is_same_device && input->pointers[id].buttons & 1 << MAIN_BUTTON)
      append_touch(L, input, id);
  }
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "touches");
  lua_setfield(L, -2, "targetTouches");
  lua_newtable(L);
  append_touch(L, input, event->pointer.id);
  lua_setfield(L, -2, "changedTouches");
  event_send(L, game, type);
}

static bool listens_to_any(lua_State *L, int game, const char *const types[PHASES]) {
  return has_listeners(L, game, types[DOWN]) || has_listeners(L, game, types[MOVE]) ||
         has_listeners(L, game, types[UP]);
}

static void send_older_names(lua_State *L, int game, Phase phase, const Event *event) {
  const Input *input = &game_at(L, game)->input;
  int id = event->pointer.id;
  bool as_touch =
      id == MOUSE ? !listens_to_any(L, game, mouse_types) : listens_to_any(L, game, touch_types);
  bool is_touching = phase == MOVE ? input->pointers[id].buttons & 1 << MAIN_BUTTON
                                   : event->pointer.button == MAIN_BUTTON;
  if (as_touch && is_touching) send_touch(L, game, touch_types[phase], event);
  if (!as_touch && (id == MOUSE || id == input->first_finger))
    send(L, game, mouse_types[phase], event);
}

static bool is_on_canvas(const Canvas *canvas, Point at) {
  return !canvas ||
         bounds_touch(bounds_of_box(surface_box(canvas->target.surface)), bounds_between(at, at));
}

/* A release that only came from losing the focus has no clicks. */
static bool is_click(const Game *game, const Event *event) {
  const Input *input = &game->input;
  const Pointer *pointer = &input->pointers[event->pointer.id];
  if (!is_on_canvas(game->screen.canvas, pointer->at)) return false;
  if (event->pointer.button != MAIN_BUTTON || event->pointer.clicks == 0) return false;
  return event->pointer.id == MOUSE ||
         (event->pointer.id == input->first_finger &&
          point_length(point_sub(pointer->at, pointer->pressed_at)) <= TAP_RADIUS);
}

static void send_press(lua_State *L, int game, Phase phase, const Event *event) {
  Input *input = &game_at(L, game)->input;
  event_push(L, game, pointer_types[phase]);
  describe_pointer(L, input, event);
  if (!event_offer(L, game, pointer_types[phase])) {
    input->pointers[event->pointer.id].is_kept |= phase == DOWN;
    return;
  }
  send_older_names(L, game, phase, event);
  if (phase == DOWN && event->pointer.button == SECONDARY_BUTTON)
    send(L, game, "contextmenu", event);
  if (phase != UP || !is_click(game_at(L, game), event)) return;
  send(L, game, "click", event);
  if (event->pointer.clicks == 2) send(L, game, "dblclick", event);
}

void dispatch_pointer(lua_State *L, int game, const Event *event) {
  if (event->type != EVENT_WHEEL && event->type != EVENT_POINTER_LEAVE) {
    send_press(L, game, (Phase)(event->type - EVENT_POINTER_DOWN), event);
    return;
  }
  const char *type = event->type == EVENT_WHEEL ? "wheel" : "pointerleave";
  event_push(L, game, type);
  describe_pointer(L, &game_at(L, game)->input, event);
  if (event->type == EVENT_WHEEL) {
    set_number(L, "deltaX", event->pointer.scroll_x);
    set_number(L, "deltaY", event->pointer.scroll_y);
    set_number(L, "deltaMode", 0);
  }
  if (!event_offer(L, game, type) || event->type == EVENT_WHEEL) return;
  send(L, game, "mouseout", event);
  send(L, game, "mouseleave", event);
}
