#include "os/wayland.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/strings.h"
#include "os/window_info.h"

/* The interfaces are data, but load in the same way. */
#define WAYLAND_SYMBOLS(X) \
  X(void *, wl_proxy_marshal_constructor_versioned, void *, uint32_t, void (*)(void), uint32_t, \
    ...) \
  X(int, wl_proxy_add_listener, void *, const Callback *, void *) \
  X(void, wl_proxy_destroy, void *) \
  X(void, wl_registry_interface, void) \
  X(void, wl_seat_interface, void) \
  X(void, wl_keyboard_interface, void) \
  X(void, wl_callback_interface, void)

/* From the protocol, of whose interfaces version 1 is enough. */
enum { DISPLAY_GET_REGISTRY = 1, REGISTRY_BIND = 0, SEAT_GET_KEYBOARD = 1, SURFACE_FRAME = 3 };
enum { SEAT_HAS_KEYBOARD = 2, KEYMAP_IS_XKB = 1, KEY_PRESSED = 1 };

typedef void (*Callback)(void);

struct Wayland {
  WAYLAND_SYMBOLS(DECLARE_SYMBOL)
  void *surface, *registry, *seat, *keyboard, *frame;
  Xkb *xkb;
  void *state; /* XKB's */
  uint32_t mask;
};

static void *create(Wayland *wayland, void *parent, int request, Callback interface,
                    const Callback *listener) {
  void *proxy =
      wayland->wl_proxy_marshal_constructor_versioned(parent, request, interface, 1, NULL);
  if (proxy) wayland->wl_proxy_add_listener(proxy, listener, wayland);
  return proxy;
}

static void destroy(const Wayland *wayland, void **proxy) {
  if (*proxy) wayland->wl_proxy_destroy(*proxy);
  *proxy = NULL;
}

static void ignore(void) {}

static void on_keymap(Wayland *wayland, void *keyboard, uint32_t format, int file, uint32_t size) {
  const Xkb *xkb = wayland->xkb;
  char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (text == MAP_FAILED) return;
  void *keymap = format == KEYMAP_IS_XKB
                     ? xkb->xkb_keymap_new_from_string(xkb->context, text, KEYMAP_IS_XKB, 0)
                     : NULL;
  munmap(text, size);
  xkb->xkb_state_unref(wayland->state);
  wayland->state = keymap ? xkb->xkb_state_new(keymap) : NULL;
  xkb->xkb_keymap_unref(keymap);
}

static void on_key(Wayland *wayland, void *keyboard, uint32_t serial, uint32_t time, uint32_t key,
                   uint32_t action) {
  Xkb *xkb = wayland->xkb;
  void *state = wayland->state;
  if (!state) return;
  uint32_t code = key + EVDEV_OFFSET;
  const uint32_t *unshifted = NULL;
  int count = xkb->xkb_keymap_key_get_syms_by_level(xkb->xkb_state_get_keymap(state), code,
                                                    xkb->xkb_state_key_get_layout(state, code), 0,
                                                    &unshifted);
  xkb_add_key(xkb, (XkbKey){code, xkb->xkb_state_key_get_one_sym(state, code),
                            count > 0 ? *unshifted : 0, wayland->mask, action == KEY_PRESSED});
}

static void on_modifiers(Wayland *wayland, void *keyboard, uint32_t serial, uint32_t held,
                         uint32_t latched, uint32_t locked, uint32_t layout) {
  wayland->mask = held | latched | locked;
  if (wayland->state)
    wayland->xkb->xkb_state_update_mask(wayland->state, held, latched, locked, 0, 0, layout);
}

static void on_capabilities(Wayland *wayland, void *seat, uint32_t capabilities) {
  static const Callback listener[] = {(Callback)on_keymap, ignore, ignore, (Callback)on_key,
                                      (Callback)on_modifiers};
  if (!(capabilities & SEAT_HAS_KEYBOARD)) destroy(wayland, &wayland->keyboard);
  else if (!wayland->keyboard)
    wayland->keyboard =
        create(wayland, seat, SEAT_GET_KEYBOARD, wayland->wl_keyboard_interface, listener);
}

static void on_global(Wayland *wayland, void *registry, uint32_t name, const char *interface,
                      uint32_t version) {
  static const Callback listener[] = {(Callback)on_capabilities};
  if (wayland->seat || !string_equals(interface, "wl_seat")) return;
  wayland->seat = wayland->wl_proxy_marshal_constructor_versioned(
      registry, REGISTRY_BIND, wayland->wl_seat_interface, 1, name, interface, 1, NULL);
  if (wayland->seat) wayland->wl_proxy_add_listener(wayland->seat, listener, wayland);
}

static bool load(Wayland *symbols) {
  void *library = SDL_LoadObject("libwayland-client.so.0");
  return library WAYLAND_SYMBOLS(LOAD_SYMBOL);
}

Wayland *wayland_open(SDL_Window *window, Xkb *xkb) {
  static const Callback listener[] = {(Callback)on_global, ignore};
  WindowHandles sdl;
  if (!window_handles(window, SDL_SYSWM_WAYLAND, &sdl)) return NULL;
  Wayland *wayland = calloc(1, sizeof *wayland);
  if (!wayland || !load(wayland)) {
    free(wayland);
    return NULL;
  }
  wayland->xkb = xkb;
  wayland->surface = sdl.surface;
  wayland->registry =
      create(wayland, sdl.display, DISPLAY_GET_REGISTRY, wayland->wl_registry_interface, listener);
  return wayland;
}

void wayland_close(Wayland *wayland) {
  destroy(wayland, &wayland->frame);
  destroy(wayland, &wayland->keyboard);
  destroy(wayland, &wayland->seat);
  destroy(wayland, &wayland->registry);
  wayland->xkb->xkb_state_unref(wayland->state);
  free(wayland);
}

static void on_frame_used(Wayland *wayland, void *frame, uint32_t time) {
  destroy(wayland, &wayland->frame);
}

void wayland_watch_frame(Wayland *wayland) {
  static const Callback listener[] = {(Callback)on_frame_used};
  if (!wayland->frame)
    wayland->frame =
        create(wayland, wayland->surface, SURFACE_FRAME, wayland->wl_callback_interface, listener);
}

bool wayland_frame_waits(const Wayland *wayland) { return wayland->frame != NULL; }
