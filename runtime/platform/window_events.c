/* SDL's events, as tela's. */
#include "platform/keys.h"
#include "platform/window_private.h"

static int modifiers_of(int sdl_modifiers) {
  return (sdl_modifiers & KMOD_CTRL ? MODIFIER_CTRL : 0) |
         (sdl_modifiers & KMOD_SHIFT ? MODIFIER_SHIFT : 0) |
         (sdl_modifiers & KMOD_ALT ? MODIFIER_ALT : 0) |
         (sdl_modifiers & KMOD_GUI ? MODIFIER_META : 0);
}

static bool translate_key(const SDL_KeyboardEvent *key, Event *event) {
  if (!key_code_name((int)key->keysym.scancode)) return false;
  event->type = key->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP;
  event->modifiers = modifiers_of(key->keysym.mod);
  event->key.position = (int)key->keysym.scancode;
  event->key.is_repeat = key->repeat != 0;
  bool is_character = key->keysym.sym >= ' ' && !(key->keysym.sym & SDLK_SCANCODE_MASK);
  key_describe(event, is_character ? (uint32_t)key->keysym.sym : 0);
  return true;
}

static bool translate_pointer(const Window *window, EventType type, SDL_Point at, int button,
                              Event *event) {
  Point point = window_to_canvas(window, (Point){at.x, at.y});
  event->type = type;
  event->modifiers = modifiers_of((int)SDL_GetModState());
  event->pointer.x = point.x;
  event->pointer.y = point.y;
  event->pointer.button = button;
  return true;
}

static bool translate_window(Window *window, const SDL_WindowEvent *change, Event *event) {
  switch (change->event) {
  case SDL_WINDOWEVENT_SIZE_CHANGED:
    window->size_changed = window->needs_repaint = true;
    return false;
  case SDL_WINDOWEVENT_EXPOSED: window->needs_repaint = true; return false;
  case SDL_WINDOWEVENT_FOCUS_GAINED: event->type = EVENT_FOCUS; return true;
  case SDL_WINDOWEVENT_FOCUS_LOST: event->type = EVENT_BLUR; return true;
  default: return false;
  }
}

static bool translate(Window *window, const SDL_Event *sdl, Event *event) {
  switch (sdl->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: return translate_key(&sdl->key, event);
  case SDL_MOUSEMOTION:
    return translate_pointer(window, EVENT_POINTER_MOVE, (SDL_Point){sdl->motion.x, sdl->motion.y},
                             0, event);
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    if (sdl->button.button > POINTER_BUTTONS) return false;
    return translate_pointer(
        window, sdl->type == SDL_MOUSEBUTTONDOWN ? EVENT_POINTER_DOWN : EVENT_POINTER_UP,
        (SDL_Point){sdl->button.x, sdl->button.y}, sdl->button.button - 1, event);
  case SDL_WINDOWEVENT: return translate_window(window, &sdl->window, event);
  default: return false;
  }
}

Poll window_poll(Window *window, Event *event) {
  *event = (Event){0};
  SDL_Event sdl;
  while (SDL_PollEvent(&sdl)) {
    if (sdl.type == SDL_QUIT) return POLL_CLOSED;
    if (window->handle && translate(window, &sdl, event)) return POLL_EVENT;
  }
  if (!window->size_changed || window->settings.scaling != SCALING_FOLLOW) return POLL_NOTHING;
  window->size_changed = false;
  event->type = EVENT_RESIZE;
  SDL_GetWindowSize(window->handle, &event->size.width, &event->size.height);
  return POLL_EVENT;
}
