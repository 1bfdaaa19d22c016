/* Keys as X11 and Wayland both report them: XKB's key codes, keysyms and modifier masks. */
#pragma once
#include "base/array.h"
#include "os/desktop.h"

enum { EVDEV_OFFSET = 8 }; /* from Linux's key codes to XKB's */

typedef struct {
  uint32_t code, keysym, unshifted_keysym, mask;
  bool is_down;
  bool is_old; /* SDL has had its chance to report it */
} XkbKey;

/* The events that SDL has not reported yet. */
typedef ARRAY(XkbKey) XkbKeys;

/* The system's libraries are loaded as tela runs, as SDL loads them, so that none is required. */
#define DECLARE_SYMBOL(Result, name, ...) Result (*name)(__VA_ARGS__);
#define LOAD_SYMBOL(Result, name, ...) \
  &&(*(void **)&symbols->name = SDL_LoadFunction(library, #name))

#define XKB_SYMBOLS(X) \
  X(uint32_t, xkb_keysym_to_utf32, uint32_t) \
  X(void *, xkb_context_new, int) \
  X(void, xkb_context_unref, void *) \
  X(void *, xkb_keymap_new_from_string, void *, const char *, int, int) \
  X(void, xkb_keymap_unref, void *) \
  X(int, xkb_keymap_key_get_syms_by_level, void *, uint32_t, uint32_t, uint32_t, \
    const uint32_t **) \
  X(void *, xkb_state_new, void *) \
  X(void, xkb_state_unref, void *) \
  X(void *, xkb_state_get_keymap, void *) \
  X(int, xkb_state_update_mask, void *, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, \
    uint32_t) \
  X(uint32_t, xkb_state_key_get_one_sym, void *, uint32_t) \
  X(uint32_t, xkb_state_key_get_layout, void *, uint32_t) \
  X(uint32_t, xkb_keysym_to_upper, uint32_t) \
  X(void *, xkb_compose_table_new_from_locale, void *, const char *, int) \
  X(void, xkb_compose_table_unref, void *) \
  X(void *, xkb_compose_state_new, void *, int) \
  X(void, xkb_compose_state_unref, void *) \
  X(int, xkb_compose_state_get_status, void *) \
  X(int, xkb_compose_state_feed, void *, uint32_t) \
  X(uint32_t, xkb_compose_state_get_one_sym, void *)

/* All zero to start with. */
typedef struct {
  XKB_SYMBOLS(DECLARE_SYMBOL)
  void *context, *compose;
  XkbKeys pending;
  XkbKey last_press;
} Xkb;

bool xkb_start(Xkb *xkb); /* false without libxkbcommon */
void xkb_release(Xkb *xkb);

/* With no memory for it, SDL's own idea of the key has to do. */
static inline void xkb_add_key(Xkb *xkb, XkbKey key) { (void)ARRAY_PUSH(&xkb->pending, key); }

/* As desktop_find_key and desktop_lost_key. */
bool xkb_find_key(Xkb *xkb, const SDL_KeyboardEvent *event, DesktopKey *key);
bool xkb_lost_key(Xkb *xkb, DesktopKey *key);
