#include "device/keys.h"

#include <SDL.h>

#include "base/array.h"
#include "base/letter_case.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "os/desktop.h"

typedef struct {
  const char *code;
  int legacy_code;
  const char *plain;   /* on a US keyboard; NULL if it is the same as `code` */
  const char *shifted; /* NULL for a key that no layout changes */
} Key;

static const Key keys[KEY_POSITIONS] = {
    [SDL_SCANCODE_A] = {"KeyA", 65, "a", "A"},
    [SDL_SCANCODE_B] = {"KeyB", 66, "b", "B"},
    [SDL_SCANCODE_C] = {"KeyC", 67, "c", "C"},
    [SDL_SCANCODE_D] = {"KeyD", 68, "d", "D"},
    [SDL_SCANCODE_E] = {"KeyE", 69, "e", "E"},
    [SDL_SCANCODE_F] = {"KeyF", 70, "f", "F"},
    [SDL_SCANCODE_G] = {"KeyG", 71, "g", "G"},
    [SDL_SCANCODE_H] = {"KeyH", 72, "h", "H"},
    [SDL_SCANCODE_I] = {"KeyI", 73, "i", "I"},
    [SDL_SCANCODE_J] = {"KeyJ", 74, "j", "J"},
    [SDL_SCANCODE_K] = {"KeyK", 75, "k", "K"},
    [SDL_SCANCODE_L] = {"KeyL", 76, "l", "L"},
    [SDL_SCANCODE_M] = {"KeyM", 77, "m", "M"},
    [SDL_SCANCODE_N] = {"KeyN", 78, "n", "N"},
    [SDL_SCANCODE_O] = {"KeyO", 79, "o", "O"},
    [SDL_SCANCODE_P] = {"KeyP", 80, "p", "P"},
    [SDL_SCANCODE_Q] = {"KeyQ", 81, "q", "Q"},
    [SDL_SCANCODE_R] = {"KeyR", 82, "r", "R"},
    [SDL_SCANCODE_S] = {"KeyS", 83, "s", "S"},
    [SDL_SCANCODE_T] = {"KeyT", 84, "t", "T"},
    [SDL_SCANCODE_U] = {"KeyU", 85, "u", "U"},
    [SDL_SCANCODE_V] = {"KeyV", 86, "v", "V"},
    [SDL_SCANCODE_W] = {"KeyW", 87, "w", "W"},
    [SDL_SCANCODE_X] = {"KeyX", 88, "x", "X"},
    [SDL_SCANCODE_Y] = {"KeyY", 89, "y", "Y"},
    [SDL_SCANCODE_Z] = {"KeyZ", 90, "z", "Z"},
    [SDL_SCANCODE_1] = {"Digit1", 49, "1", "!"},
    [SDL_SCANCODE_2] = {"Digit2", 50, "2", "@"},
    [SDL_SCANCODE_3] = {"Digit3", 51, "3", "#"},
    [SDL_SCANCODE_4] = {"Digit4", 52, "4", "$"},
    [SDL_SCANCODE_5] = {"Digit5", 53, "5", "%"},
    [SDL_SCANCODE_6] = {"Digit6", 54, "6", "^"},
    [SDL_SCANCODE_7] = {"Digit7", 55, "7", "&"},
    [SDL_SCANCODE_8] = {"Digit8", 56, "8", "*"},
    [SDL_SCANCODE_9] = {"Digit9", 57, "9", "("},
    [SDL_SCANCODE_0] = {"Digit0", 48, "0", ")"},
    [SDL_SCANCODE_SPACE] = {"Space", 32, " ", " "},
    [SDL_SCANCODE_MINUS] = {"Minus", 189, "-", "_"},
    [SDL_SCANCODE_EQUALS] = {"Equal", 187, "=", "+"},
    [SDL_SCANCODE_LEFTBRACKET] = {"BracketLeft", 219, "[", "{"},
    [SDL_SCANCODE_RIGHTBRACKET] = {"BracketRight", 221, "]", "}"},
    [SDL_SCANCODE_BACKSLASH] = {"Backslash", 220, "\\", "|"},
    [SDL_SCANCODE_SEMICOLON] = {"Semicolon", 186, ";", ":"},
    [SDL_SCANCODE_APOSTROPHE] = {"Quote", 222, "'", "\""},
    [SDL_SCANCODE_GRAVE] = {"Backquote", 192, "`", "~"},
    [SDL_SCANCODE_COMMA] = {"Comma", 188, ",", "<"},
    [SDL_SCANCODE_PERIOD] = {"Period", 190, ".", ">"},
    [SDL_SCANCODE_SLASH] = {"Slash", 191, "/", "?"},
    [SDL_SCANCODE_NONUSBACKSLASH] = {"IntlBackslash", 220, "<", ">"},
    [SDL_SCANCODE_RETURN] = {"Enter", 13},
    [SDL_SCANCODE_ESCAPE] = {"Escape", 27},
    [SDL_SCANCODE_BACKSPACE] = {"Backspace", 8},
    [SDL_SCANCODE_TAB] = {"Tab", 9},
    [SDL_SCANCODE_CAPSLOCK] = {"CapsLock", 20},
    [SDL_SCANCODE_PRINTSCREEN] = {"PrintScreen", 44},
    [SDL_SCANCODE_SCROLLLOCK] = {"ScrollLock", 145},
    [SDL_SCANCODE_PAUSE] = {"Pause", 19},
    [SDL_SCANCODE_INSERT] = {"Insert", 45},
    [SDL_SCANCODE_HOME] = {"Home", 36},
    [SDL_SCANCODE_PAGEUP] = {"PageUp", 33},
    [SDL_SCANCODE_DELETE] = {"Delete", 46},
    [SDL_SCANCODE_END] = {"End", 35},
    [SDL_SCANCODE_PAGEDOWN] = {"PageDown", 34},
    [SDL_SCANCODE_RIGHT] = {"ArrowRight", 39},
    [SDL_SCANCODE_LEFT] = {"ArrowLeft", 37},
    [SDL_SCANCODE_DOWN] = {"ArrowDown", 40},
    [SDL_SCANCODE_UP] = {"ArrowUp", 38},
    [SDL_SCANCODE_NUMLOCKCLEAR] = {"NumLock", 144},
    [SDL_SCANCODE_APPLICATION] = {"ContextMenu", 93},
    [SDL_SCANCODE_F1] = {"F1", 112},
    [SDL_SCANCODE_F2] = {"F2", 113},
    [SDL_SCANCODE_F3] = {"F3", 114},
    [SDL_SCANCODE_F4] = {"F4", 115},
    [SDL_SCANCODE_F5] = {"F5", 116},
    [SDL_SCANCODE_F6] = {"F6", 117},
    [SDL_SCANCODE_F7] = {"F7", 118},
    [SDL_SCANCODE_F8] = {"F8", 119},
    [SDL_SCANCODE_F9] = {"F9", 120},
    [SDL_SCANCODE_F10] = {"F10", 121},
    [SDL_SCANCODE_F11] = {"F11", 122},
    [SDL_SCANCODE_F12] = {"F12", 123},
    [SDL_SCANCODE_KP_0] = {"Numpad0", 96, "0"},
    [SDL_SCANCODE_KP_1] = {"Numpad1", 97, "1"},
    [SDL_SCANCODE_KP_2] = {"Numpad2", 98, "2"},
    [SDL_SCANCODE_KP_3] = {"Numpad3", 99, "3"},
    [SDL_SCANCODE_KP_4] = {"Numpad4", 100, "4"},
    [SDL_SCANCODE_KP_5] = {"Numpad5", 101, "5"},
    [SDL_SCANCODE_KP_6] = {"Numpad6", 102, "6"},
    [SDL_SCANCODE_KP_7] = {"Numpad7", 103, "7"},
    [SDL_SCANCODE_KP_8] = {"Numpad8", 104, "8"},
    [SDL_SCANCODE_KP_9] = {"Numpad9", 105, "9"},
    [SDL_SCANCODE_KP_DIVIDE] = {"NumpadDivide", 111, "/"},
    [SDL_SCANCODE_KP_MULTIPLY] = {"NumpadMultiply", 106, "*"},
    [SDL_SCANCODE_KP_MINUS] = {"NumpadSubtract", 109, "-"},
    [SDL_SCANCODE_KP_PLUS] = {"NumpadAdd", 107, "+"},
    [SDL_SCANCODE_KP_ENTER] = {"NumpadEnter", 13, "Enter"},
    [SDL_SCANCODE_KP_PERIOD] = {"NumpadDecimal", 110, "."},
    [SDL_SCANCODE_LCTRL] = {"ControlLeft", 17, "Control"},
    [SDL_SCANCODE_RCTRL] = {"ControlRight", 17, "Control"},
    [SDL_SCANCODE_LSHIFT] = {"ShiftLeft", 16, "Shift"},
    [SDL_SCANCODE_RSHIFT] = {"ShiftRight", 16, "Shift"},
    [SDL_SCANCODE_LALT] = {"AltLeft", 18, "Alt"},
    [SDL_SCANCODE_RALT] = {"AltRight", 18, "Alt"},
    [SDL_SCANCODE_LGUI] = {"MetaLeft", 91, "Meta"},
    [SDL_SCANCODE_RGUI] = {"MetaRight", 92, "Meta"},
    [SDL_SCANCODE_F13] = {"F13", 124},
    [SDL_SCANCODE_F14] = {"F14", 125},
    [SDL_SCANCODE_F15] = {"F15", 126},
    [SDL_SCANCODE_F16] = {"F16", 127},
    [SDL_SCANCODE_F17] = {"F17", 128},
    [SDL_SCANCODE_F18] = {"F18", 129},
    [SDL_SCANCODE_F19] = {"F19", 130},
    [SDL_SCANCODE_F20] = {"F20", 131},
    [SDL_SCANCODE_F21] = {"F21", 132},
    [SDL_SCANCODE_F22] = {"F22", 133},
    [SDL_SCANCODE_F23] = {"F23", 134},
    [SDL_SCANCODE_F24] = {"F24", 135},
    [SDL_SCANCODE_INTERNATIONAL1] = {"IntlRo", 226, "\\", "_"},
    [SDL_SCANCODE_INTERNATIONAL3] = {"IntlYen", 220, "¥", "|"},
    [SDL_SCANCODE_INTERNATIONAL2] = {"KanaMode", 0, "HiraganaKatakana"},
    [SDL_SCANCODE_INTERNATIONAL4] = {"Convert", 28},
    [SDL_SCANCODE_INTERNATIONAL5] = {"NonConvert", 29},
    [SDL_SCANCODE_LANG1] = {"Lang1", 21, "HangulMode"},
    [SDL_SCANCODE_LANG2] = {"Lang2", 25, "HanjaMode"},
    [SDL_SCANCODE_KP_EQUALS] = {"NumpadEqual", 187, "="},
    [SDL_SCANCODE_KP_COMMA] = {"NumpadComma", 110, ","},
    [SDL_SCANCODE_MUTE] = {"AudioVolumeMute", 173},
    [SDL_SCANCODE_VOLUMEDOWN] = {"AudioVolumeDown", 174},
    [SDL_SCANCODE_VOLUMEUP] = {"AudioVolumeUp", 175},
    [SDL_SCANCODE_AUDIONEXT] = {"MediaTrackNext", 176},
    [SDL_SCANCODE_AUDIOPREV] = {"MediaTrackPrevious", 177},
    [SDL_SCANCODE_AUDIOSTOP] = {"MediaStop", 178},
    [SDL_SCANCODE_AUDIOPLAY] = {"MediaPlayPause", 179},
    /* Only a layout gives a key these meanings. */
    [SDL_SCANCODE_CLEAR] = {NULL, 12, "Clear"},
    [SDL_SCANCODE_MODE] = {NULL, 225, "AltGraph"},
    [MEANS_DEAD_KEY] = {NULL, 0, "Dead"},
    [MEANS_COMPOSE] = {NULL, 230, "Compose"},
    [MEANS_NEXT_LAYOUT] = {NULL, 0, "GroupNext"},
    [MEANS_NOTHING] = {NULL, 0, "Unidentified"},
};

/* Where a national layout's `keyCode` does not follow from the US one. Browsers copy Windows. */
// clang-format off
static const struct {
  uint16_t us_code, unshifted, code;
} national_codes[] = {
    {192, '#', 222}, {192, ';', 192}, {192, '\'', 192}, {192, '|', 220}, {192, u'§', 220},
    {192, u'²', 222}, {192, u'º', 220}, {192, u'½', 220}, {192, '"', 222}, {220, '#', 191},
    {220, '$', 223}, {220, '\'', 191}, {220, ']', 220}, {220, '}', 191}, {220, u'ç', 191},
    {220, u'ù', 191}, {220, u'«', 226}, {219, u'å', 221}, {219, u'è', 186}, {219, u'ü', 186},
    {219, u'ğ', 221}, {221, '$', 186}, {221, '[', 221}, {188, ';', 190}, {48, u'ö', 192},
    {187, '\\', 219}, {187, u'¡', 221}, {187, u'«', 221}, {187, u'¿', 221}, {187, u'ì', 221},
    {189, '\'', 219}, {189, ')', 219}, {189, u'ß', 219}, {189, u'ü', 191}, {190, ':', 191},
    {222, ':', 186}, {222, u'ù', 192}, {186, u'æ', 192}, {186, u'ñ', 192}, {186, u'ò', 192},
    {186, u'ö', 192}, {186, u'ø', 192}, {191, '!', 223}, {191, '.', 191}, {191, ';', 191},
    {219, '+', 187}, {221, '+', 187}, {189, '+', 187},
};
// clang-format on

const char *key_code_name(int position) {
  return position >= 0 && position < KEY_POSITIONS ? keys[position].code : NULL;
}

int key_position(const char *code_name) {
  for (int position = 0; position < KEY_POSITIONS; position++)
    if (keys[position].code && strcmp(keys[position].code, code_name) == 0) return position;
  return -1;
}

int key_modifier(int position) {
  static const int in_usb_order[] = {MODIFIER_CTRL, MODIFIER_SHIFT, MODIFIER_ALT, MODIFIER_META};
  if (position < SDL_SCANCODE_LCTRL || position > SDL_SCANCODE_RGUI) return 0;
  return in_usb_order[(position - SDL_SCANCODE_LCTRL) % 4];
}

int key_location(int position) {
  enum { STANDARD, LEFT, RIGHT, NUMPAD };
  if (key_modifier(position)) return position < SDL_SCANCODE_RCTRL ? LEFT : RIGHT;
  return string_starts_with(keys[position].code, "Numpad") ? NUMPAD : STANDARD;
}

bool key_is(const KeyEvent *key, int position) {
  const Key *wanted = &keys[position];
  return wanted->plain ? key->position == position
                       : wanted->code && string_equals(key->text, wanted->code);
}

bool key_switches_fullscreen(const Event *event) {
  int held = event->modifiers & (SHORTCUT_MODIFIERS | MODIFIER_SHIFT);
  return key_is(&event->key, SDL_SCANCODE_F11) ||
         (key_is(&event->key, SDL_SCANCODE_RETURN) && held == MODIFIER_ALT);
}

KeyMeaning key_guess_meaning(const Event *event, uint32_t unshifted) {
  const Key *key = &keys[event->key.position];
  if (!key->shifted) return (KeyMeaning){.acts_as = event->key.position};
  if (!unshifted) unshifted = only_character(key->plain);
  bool is_shifted = event->modifiers & MODIFIER_SHIFT,
       is_locked = event->modifiers & MODIFIER_CAPS_LOCK;
  uint32_t upper = unicode_upper(unshifted), typed = unshifted;
  if (upper != unshifted && is_shifted != is_locked) typed = upper;
  if (upper == unshifted && is_shifted && unshifted == only_character(key->plain))
    typed = only_character(key->shifted);
  return (KeyMeaning){0, typed, unshifted};
}

/* It follows what the key types unshifted if a US keyboard has that, and otherwise its position. */
static int legacy_code_of(const Key *key, uint32_t unshifted) {
  if (!key->shifted) return key->legacy_code;
  for (int i = 0; i < COUNT_OF(national_codes); i++)
    if (national_codes[i].us_code == key->legacy_code && national_codes[i].unshifted == unshifted)
      return national_codes[i].code;
  bool is_digit_key = string_starts_with(key->code, "Digit");
  for (int position = SDL_SCANCODE_A; position <= SDL_SCANCODE_SLASH && !is_digit_key; position++)
    if (keys[position].shifted && (uint32_t)keys[position].plain[0] == unshifted)
      return keys[position].legacy_code;
  return key->legacy_code;
}

void key_describe(Event *event, KeyMeaning meaning) {
  KeyEvent *key = &event->key;
  const Key *own = &keys[key->position];
  int acts_as = meaning.acts_as ? meaning.acts_as : own->shifted ? MEANS_NOTHING : key->position;
  const Key *named = &keys[acts_as];
  if (meaning.character) key->text[utf8_put(key->text, meaning.character)] = '\0';
  else string_copy(key->text, named->plain ? named->plain : named->code, sizeof key->text);
  bool is_named = !meaning.character && acts_as != MEANS_DEAD_KEY && acts_as != MEANS_NOTHING;
  key->legacy_code = is_named ? named->legacy_code : legacy_code_of(own, meaning.unshifted);
  if (!is_named) return;
  if (event->type == EVENT_KEY_DOWN) event->modifiers |= key_modifier(acts_as);
  else event->modifiers &= ~key_modifier(acts_as);
}

uint32_t only_character(const char *text) {
  Bytes rest = bytes_of(text, strlen(text));
  uint32_t character = rest.size > 0 ? utf8_take(&rest) : 0;
  return rest.size == 0 ? character : 0;
}
