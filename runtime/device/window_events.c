/* SDL's keyboard, mouse, touch and window events, as tela's. */
#include "base/strings.h"
#include "device/keys.h"
#include "device/window_private.h"

enum { PIXELS_PER_NOTCH = 100 };

static int modifiers_of(int sdl_modifiers) {
  return (sdl_modifiers & KMOD_CTRL ? MODIFIER_CTRL : 0) |
         (sdl_modifiers & KMOD_SHIFT ? MODIFIER_SHIFT : 0) |
         (sdl_modifiers & KMOD_ALT ? MODIFIER_ALT : 0) |
         (sdl_modifiers & KMOD_GUI ? MODIFIER_META : 0) |
         (sdl_modifiers & KMOD_MODE ? MODIFIER_ALT_GRAPH : 0) |
         (sdl_modifiers & KMOD_CAPS ? MODIFIER_CAPS_LOCK : 0) |
         (sdl_modifiers & KMOD_NUM ? MODIFIER_NUM_LOCK : 0);
}

static bool describe_desktop_key(const DesktopKey *key, Event *event) {
  if (!key_code_name(key->position)) return false;
  event->modifiers = modifiers_of(key->modifiers);
  event->key.position = key->position;
  event->key.composed = (int)key->composed;
  key_describe(event, (KeyMeaning){key->meaning, key->character, key->unshifted});
  return true;
}

/* SDL names a key by its unshifted character. The text that follows, if any, is what it typed. */
static bool describe_sdl_key(SDL_Keysym key, Event *event) {
  if (!key_code_name((int)key.scancode)) return false;
  event->modifiers = modifiers_of(key.mod);
  event->key.position = (int)key.scancode;
  bool is_character = key.sym >= ' ' && !(key.sym & SDLK_SCANCODE_MASK);
  KeyMeaning meaning = key_guess_meaning(event, is_character ? (uint32_t)key.sym : 0);
  SDL_Event next;
  if (event->type == EVENT_KEY_DOWN &&
      SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
      next.type == SDL_TEXTINPUT && only_character(next.text.text))
    meaning.character = only_character(next.text.text);
  key_describe(event, meaning);
  return true;
}

static bool is_paste(const Event *event) {
  return (event->modifiers & SHORTCUT_MODIFIERS) == MODIFIER_CTRL && event->key.legacy_code == 'V';
}

/* The next piece of a paste, as if it were typed. */
static bool take_pasted(Window *window, Event *event) {
  const size_t longest_paste = 4096;
  if (!window->pasted) return false;
  *event = (Event){.type = EVENT_TEXT};
  size_t size =
      SDL_utf8strlcpy(event->text, window->pasted + window->pasted_sent, sizeof event->text);
  window->pasted_sent += size;
  if (size > 0 && window->pasted_sent < longest_paste) return true;
  SDL_free(window->pasted);
  window->pasted = NULL;
  return size > 0;
}

static bool translate_key(Window *window, const SDL_KeyboardEvent *key, Event *event) {
  event->type = key->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP;
  event->key.is_repeat = key->repeat != 0;
  DesktopKey found;
  if (desktop_find_key(window->desktop, key, &found) ? !describe_desktop_key(&found, event)
                                                     : !describe_sdl_key(key->keysym, event))
    return false;
  if (key->type == SDL_KEYUP) return true;
  if (!box_is_empty(window->settings.caret) && is_paste(event) && !window->pasted) {
    window->pasted = SDL_GetClipboardText();
    window->pasted_sent = 0;
  }
  return true;
}

static bool place_pointer(const Window *window, EventType type, Point at, Event *event) {
  Point point = window_to_canvas(window, at);
  event->type = type;
  event->modifiers = modifiers_of((int)SDL_GetModState());
  event->pointer.x = point.x;
  event->pointer.y = point.y;
  return true;
}

static bool translate_motion(Window *window, const SDL_MouseMotionEvent *motion, Event *event) {
  if (motion->which == SDL_TOUCH_MOUSEID) return false;
  if (window->settings.locks_pointer) {
    event->pointer.scroll_x = motion->xrel;
    event->pointer.scroll_y = motion->yrel;
  } else window->mouse = (Point){motion->x, motion->y};
  return place_pointer(window, EVENT_POINTER_MOVE, window->mouse, event);
}

static bool translate_button(Window *window, const SDL_MouseButtonEvent *button, Event *event) {
  if (button->which == SDL_TOUCH_MOUSEID || button->button < 1 || button->button > POINTER_BUTTONS)
    return false;
  event->pointer.button = button->button - 1;
  event->pointer.clicks = button->clicks;
  if (!window->settings.locks_pointer) window->mouse = (Point){button->x, button->y};
  return place_pointer(window,
                       button->type == SDL_MOUSEBUTTONDOWN ? EVENT_POINTER_DOWN : EVENT_POINTER_UP,
                       window->mouse, event);
}

/* SDL counts up as positive, and the web down. */
static bool translate_wheel(const Window *window, const SDL_MouseWheelEvent *wheel, Event *event) {
  event->pointer.scroll_x = wheel->preciseX * PIXELS_PER_NOTCH;
  event->pointer.scroll_y = -wheel->preciseY * PIXELS_PER_NOTCH;
  return place_pointer(window, EVENT_WHEEL, window->mouse, event);
}

/* The finger's own pointer, or for a new finger the lowest free one. MOUSE if there is none. */
static int pointer_of_finger(const Window *window, const SDL_TouchFingerEvent *touch) {
  int unused = MOUSE;
  for (int id = POINTERS - 1; id > MOUSE; id--) {
    if (!window->fingers[id].is_down) unused = id;
    else if (window->fingers[id].device == touch->touchId &&
             window->fingers[id].finger == touch->fingerId)
      return id;
  }
  return touch->type == SDL_FINGERDOWN ? unused : MOUSE;
}

static bool translate_finger(Window *window, const SDL_TouchFingerEvent *touch, Event *event) {
  int id = pointer_of_finger(window, touch), width = 0, height = 0;
  bool is_trackpad = SDL_GetTouchDeviceType(touch->touchId) > SDL_TOUCH_DEVICE_DIRECT;
  if (id == MOUSE || is_trackpad) return false;
  window->fingers[id].is_down = touch->type != SDL_FINGERUP;
  window->fingers[id].device = touch->touchId;
  window->fingers[id].finger = touch->fingerId;
  event->pointer.id = id;
  event->pointer.clicks = 1;
  SDL_GetWindowSize(window->handle, &width, &height);
  EventType type = touch->type == SDL_FINGERDOWN ? EVENT_POINTER_DOWN
                   : touch->type == SDL_FINGERUP ? EVENT_POINTER_UP
                                                 : EVENT_POINTER_MOVE;
  return place_pointer(window, type, (Point){(double)touch->x * width, (double)touch->y * height},
                       event);
}

static bool translate_window(Window *window, const SDL_WindowEvent *change, Event *event) {
  switch (change->event) {
  case SDL_WINDOWEVENT_SIZE_CHANGED:
    window->size_changed = window->needs_repaint = true;
    return false;
  case SDL_WINDOWEVENT_EXPOSED: window->needs_repaint = true; return false;
  case SDL_WINDOWEVENT_LEAVE:
    return place_pointer(window, EVENT_POINTER_LEAVE, window->mouse, event);
  case SDL_WINDOWEVENT_FOCUS_GAINED: event->type = EVENT_FOCUS; return true;
  case SDL_WINDOWEVENT_FOCUS_LOST: event->type = EVENT_BLUR; return true;
  default: return false;
  }
}

static bool translate(Window *window, const SDL_Event *sdl, Event *event) {
  switch (sdl->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: return translate_key(window, &sdl->key, event);
  case SDL_TEXTINPUT:
    event->type = EVENT_TEXT;
    string_copy(event->text, sdl->text.text, sizeof event->text);
    return true;
  case SDL_MOUSEMOTION: return translate_motion(window, &sdl->motion, event);
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP: return translate_button(window, &sdl->button, event);
  case SDL_MOUSEWHEEL: return translate_wheel(window, &sdl->wheel, event);
  case SDL_FINGERDOWN:
  case SDL_FINGERMOTION:
  case SDL_FINGERUP: return translate_finger(window, &sdl->tfinger, event);
  case SDL_WINDOWEVENT: return translate_window(window, &sdl->window, event);
  case SDL_RENDER_TARGETS_RESET: /* the GPU is back, without the picture */
  case SDL_RENDER_DEVICE_RESET: window->needs_repaint = true; return false;
  default: return gamepad_translate(window, sdl, event);
  }
}

/* The window manager's switch reaches the game as a press of F11, which a recording holds. */
static bool report_fullscreen(Window *window, Event *event) {
  bool is_press = !window->owes_f11_release;
  if (is_press && !(window->is_configured && window_follow_fullscreen(window))) return false;
  window->owes_f11_release = is_press;
  *event = (Event){.type = is_press ? EVENT_KEY_DOWN : EVENT_KEY_UP};
  return describe_desktop_key(&(DesktopKey){SDL_SCANCODE_F11, SDL_SCANCODE_F11}, event);
}

Poll window_poll(Window *window, Event *event) {
  if (take_pasted(window, event)) return POLL_EVENT;
  for (SDL_Event sdl; SDL_PollEvent(&sdl);) {
    memset(event, 0, sizeof *event);
    if (sdl.type == SDL_QUIT) return POLL_CLOSED;
    if (window->is_configured && translate(window, &sdl, event)) return POLL_EVENT;
  }
  for (DesktopKey key; desktop_lost_key(window->desktop, &key);) {
    *event = (Event){.type = key.is_down ? EVENT_KEY_DOWN : EVENT_KEY_UP};
    if (describe_desktop_key(&key, event)) return POLL_EVENT;
  }
  if (window->is_configured) window_place_input(window);
  if (report_fullscreen(window, event)) return POLL_EVENT;
  if (!window->size_changed || !settings_want_resizes(&window->settings)) return POLL_NOTHING;
  window->size_changed = false;
  *event = (Event){.type = EVENT_RESIZE};
  SDL_GetWindowSize(window->handle, &event->size.width, &event->size.height);
  return POLL_EVENT;
}
