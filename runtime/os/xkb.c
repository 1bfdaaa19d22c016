#include "os/xkb.h"

#include <string.h>

enum { EVDEV_NEXT_TRACK = 163, EVDEV_F13 = 183 };
enum {
  KEYSYM_F1 = 0xffbe,
  KEYSYM_F13 = 0xffca,
  FIRST_DEAD_KEYSYM = 0xfe50,
  LAST_DEAD_KEYSYM = 0xfe93
};

static int position_of(uint32_t code) {
  /* The USB usage number of each of Linux's first key codes. */
  // clang-format off
  static const uint8_t usages[] = {
        0,  41,  30,  31,  32,  33,  34,  35,  36,  37,  38,  39,  45,  46,  42,  43,
       20,  26,   8,  21,  23,  28,  24,  12,  18,  19,  47,  48,  40, 224,   4,  22,
        7,   9,  10,  11,  13,  14,  15,  51,  52,  53, 225,  49,  29,  27,   6,  25,
        5,  17,  16,  54,  55,  56, 229,  85, 226,  44,  57,  58,  59,  60,  61,  62,
       63,  64,  65,  66,  67,  83,  71,  95,  96,  97,  86,  92,  93,  94,  87,  89,
       90,  91,  98,  99,   0,   0, 100,  68,  69, 135,   0,   0, 138, 136, 139,   0,
       88, 228,  84,  70, 230,   0,  74,  82,  75,  80,  79,  77,  81,  78,  73,  76,
        0, 127, 129, 128,   0, 103,   0,  72,   0, 133, 144, 145, 137, 227, 231, 101,
  };
  // clang-format on
  static const int media[] = {SDL_SCANCODE_AUDIONEXT, SDL_SCANCODE_AUDIOPLAY,
                              SDL_SCANCODE_AUDIOPREV, SDL_SCANCODE_AUDIOSTOP};
  code -= EVDEV_OFFSET;
  if (code < sizeof usages) return usages[code];
  if (code - EVDEV_NEXT_TRACK < COUNT_OF(media)) return media[code - EVDEV_NEXT_TRACK];
  return code - EVDEV_F13 < 12 ? SDL_SCANCODE_F13 + (int)(code - EVDEV_F13) : 0;
}

static int meaning_of(uint32_t keysym) {
  /* The second keysym is the keypad's, or another of the same meaning. */
  static const struct {
    uint16_t meaning, keysym, other;
  } meanings[] = {
      {SDL_SCANCODE_BACKSPACE, 0xff08},
      {SDL_SCANCODE_TAB, 0xff09, 0xfe20},
      {SDL_SCANCODE_CLEAR, 0xff0b, 0xff9d},
      {SDL_SCANCODE_RETURN, 0xff0d, 0xff8d},
      {SDL_SCANCODE_PAUSE, 0xff13, 0xff6b},
      {SDL_SCANCODE_SCROLLLOCK, 0xff14},
      {SDL_SCANCODE_ESCAPE, 0xff1b},
      {SDL_SCANCODE_HOME, 0xff50, 0xff95},
      {SDL_SCANCODE_LEFT, 0xff51, 0xff96},
      {SDL_SCANCODE_UP, 0xff52, 0xff97},
      {SDL_SCANCODE_RIGHT, 0xff53, 0xff98},
      {SDL_SCANCODE_DOWN, 0xff54, 0xff99},
      {SDL_SCANCODE_PAGEUP, 0xff55, 0xff9a},
      {SDL_SCANCODE_PAGEDOWN, 0xff56, 0xff9b},
      {SDL_SCANCODE_END, 0xff57, 0xff9c},
      {SDL_SCANCODE_PRINTSCREEN, 0xff61, 0xff15},
      {SDL_SCANCODE_INSERT, 0xff63, 0xff9e},
      {SDL_SCANCODE_APPLICATION, 0xff67},
      {SDL_SCANCODE_NUMLOCKCLEAR, 0xff7f},
      {SDL_SCANCODE_DELETE, 0xffff, 0xff9f},
      {SDL_SCANCODE_LSHIFT, 0xffe1},
      {SDL_SCANCODE_RSHIFT, 0xffe2},
      {SDL_SCANCODE_LCTRL, 0xffe3},
      {SDL_SCANCODE_RCTRL, 0xffe4},
      {SDL_SCANCODE_CAPSLOCK, 0xffe5, 0xffe6},
      {SDL_SCANCODE_LALT, 0xffe9, 0xffe7},
      {SDL_SCANCODE_RALT, 0xffea, 0xffe8},
      {SDL_SCANCODE_LGUI, 0xffeb, 0xffed},
      {SDL_SCANCODE_RGUI, 0xffec, 0xffee},
      {SDL_SCANCODE_MODE, 0xfe03, 0xff7e},
      {MEANS_COMPOSE, 0xff20},
      {MEANS_NEXT_LAYOUT, 0xfe08, 0xfe0a},
  };
  if (keysym == 0 || keysym == 0xffffff) return MEANS_NOTHING;
  if (keysym >= FIRST_DEAD_KEYSYM && keysym <= LAST_DEAD_KEYSYM) return MEANS_DEAD_KEY;
  if (keysym - KEYSYM_F1 < 12) return SDL_SCANCODE_F1 + (int)(keysym - KEYSYM_F1);
  if (keysym - KEYSYM_F13 < 12) return SDL_SCANCODE_F13 + (int)(keysym - KEYSYM_F13);
  for (int i = 0; i < COUNT_OF(meanings); i++)
    if (keysym == meanings[i].keysym || keysym == meanings[i].other) return meanings[i].meaning;
  return 0;
}

bool xkb_start(Xkb *symbols) {
  void *library = SDL_LoadObject("libxkbcommon.so.0");
  if (!(library XKB_SYMBOLS(LOAD_SYMBOL))) return false;
  const int no_default_includes = 1; /* the keymap comes whole */
  symbols->context = symbols->xkb_context_new(no_default_includes);
  return symbols->context != NULL;
}

void xkb_release(Xkb *xkb) {
  if (xkb->compose) xkb->xkb_compose_state_unref(xkb->compose);
  if (xkb->context) xkb->xkb_context_unref(xkb->context);
  ARRAY_FREE(&xkb->pending);
}

static const char *typing_locale(void) {
  static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
  for (int i = 0; i < COUNT_OF(variables); i++) {
    const char *locale = SDL_getenv(variables[i]);
    if (locale && *locale) return locale;
  }
  return "C.UTF-8";
}

static bool starts_sequence(uint32_t keysym) {
  return meaning_of(keysym) == MEANS_DEAD_KEY || meaning_of(keysym) == MEANS_COMPOSE;
}

static bool is_in_sequence(const Xkb *xkb) {
  const int composing = 1;
  return xkb->compose && xkb->xkb_compose_state_get_status(xkb->compose) == composing;
}

/* The table takes milliseconds to read, so it waits for the first key that needs it. */
static uint32_t compose(Xkb *xkb, uint32_t keysym) {
  if (!xkb->compose && starts_sequence(keysym)) {
    void *table = xkb->xkb_compose_table_new_from_locale(xkb->context, typing_locale(), 0);
    if (!table) return 0;
    xkb->compose = xkb->xkb_compose_state_new(table, 0);
    xkb->xkb_compose_table_unref(table);
  }
  if (!xkb->compose || !xkb->xkb_compose_state_feed(xkb->compose, keysym)) return 0;
  return xkb->xkb_keysym_to_utf32(xkb->xkb_compose_state_get_one_sym(xkb->compose));
}

static uint32_t character_of(const Xkb *xkb, uint32_t keysym) {
  uint32_t character = xkb->xkb_keysym_to_utf32(keysym);
  return character < ' ' || character == 127 ? 0 : character;
}

static DesktopKey describe(Xkb *xkb, XkbKey from) {
  /* Shift, Lock, Control and Mod1 to Mod5, as every layout assigns them. */
  static const int by_bit[] = {KMOD_SHIFT, KMOD_CAPS, KMOD_CTRL, KMOD_ALT,
                               KMOD_NUM,   0,         KMOD_GUI,  KMOD_MODE};
  DesktopKey key = {position_of(from.code), meaning_of(from.keysym), character_of(xkb, from.keysym),
                    character_of(xkb, from.unshifted_keysym)};
  key.is_down = from.is_down;
  if (from.is_down) key.composed = compose(xkb, from.keysym);
  for (int bit = 0; bit < COUNT_OF(by_bit); bit++)
    if (from.mask >> bit & 1) key.modifiers |= by_bit[bit];
  return key;
}

static XkbKey take(XkbKeys *keys, int index) {
  XkbKey key = keys->items[index];
  memmove(keys->items + index, keys->items + index + 1, (--keys->count - index) * sizeof key);
  return key;
}

/* For a remapped key, SDL may give the position of the key that it acts as. */
static bool is_same_key(XkbKey key, SDL_Scancode scancode) {
  int position = position_of(key.code), meaning = meaning_of(key.unshifted_keysym);
  return position == (int)scancode || meaning == (int)scancode ||
         (scancode == SDL_SCANCODE_RALT && meaning == SDL_SCANCODE_MODE) ||
         (scancode == SDL_SCANCODE_KP_PERIOD && position == SDL_SCANCODE_KP_COMMA);
}

bool xkb_find_key(Xkb *xkb, const SDL_KeyboardEvent *event, DesktopKey *key) {
  XkbKeys *pending = &xkb->pending;
  bool is_down = event->type == SDL_KEYDOWN;
  int at = 0;
  while (at < pending->count && (pending->items[at].is_down != is_down ||
                                 !is_same_key(pending->items[at], event->keysym.scancode)))
    at++;
  /* On Wayland, SDL makes the repeats up. */
  if (at == pending->count &&
      !(event->repeat && is_same_key(xkb->last_press, event->keysym.scancode)))
    return false;
  XkbKey found = at < pending->count ? take(pending, at) : xkb->last_press;
  while (at-- > 0) /* what an input method swallowed of this key must not come after it */
    if (pending->items[at].code == found.code) take(pending, at);
  if (is_down) xkb->last_press = found;
  *key = describe(xkb, found);
  return true;
}

bool xkb_lost_key(Xkb *xkb, DesktopKey *key) {
  while (xkb->pending.count > 0 && xkb->pending.items[0].is_old) {
    XkbKey lost = take(&xkb->pending, 0);
    if (lost.is_down && !starts_sequence(lost.keysym) && !is_in_sequence(xkb)) continue;
    *key = describe(xkb, lost);
    return true;
  }
  for (int i = 0; i < xkb->pending.count; i++) xkb->pending.items[i].is_old = true;
  return false;
}
