#include "device/keys.h"

#include <SDL.h>

#include "base/letter_case.h"
#include "base/strings.h"
#include "base/utf8.h"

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
    [SDL_SCANCODE_NONUSBACKSLASH] = {"IntlBackslash", 226, "<", ">"},
    [SDL_SCANCODE_RETURN] = {"Enter", 13, NULL, NULL},
    [SDL_SCANCODE_ESCAPE] = {"Escape", 27, NULL, NULL},
    [SDL_SCANCODE_BACKSPACE] = {"Backspace", 8, NULL, NULL},
    [SDL_SCANCODE_TAB] = {"Tab", 9, NULL, NULL},
    [SDL_SCANCODE_CAPSLOCK] = {"CapsLock", 20, NULL, NULL},
    [SDL_SCANCODE_PRINTSCREEN] = {"PrintScreen", 44, NULL, NULL},
    [SDL_SCANCODE_SCROLLLOCK] = {"ScrollLock", 145, NULL, NULL},
    [SDL_SCANCODE_PAUSE] = {"Pause", 19, NULL, NULL},
    [SDL_SCANCODE_INSERT] = {"Insert", 45, NULL, NULL},
    [SDL_SCANCODE_HOME] = {"Home", 36, NULL, NULL},
    [SDL_SCANCODE_PAGEUP] = {"PageUp", 33, NULL, NULL},
    [SDL_SCANCODE_DELETE] = {"Delete", 46, NULL, NULL},
    [SDL_SCANCODE_END] = {"End", 35, NULL, NULL},
    [SDL_SCANCODE_PAGEDOWN] = {"PageDown", 34, NULL, NULL},
    [SDL_SCANCODE_RIGHT] = {"ArrowRight", 39, NULL, NULL},
    [SDL_SCANCODE_LEFT] = {"ArrowLeft", 37, NULL, NULL},
    [SDL_SCANCODE_DOWN] = {"ArrowDown", 40, NULL, NULL},
    [SDL_SCANCODE_UP] = {"ArrowUp", 38, NULL, NULL},
    [SDL_SCANCODE_NUMLOCKCLEAR] = {"NumLock", 144, NULL, NULL},
    [SDL_SCANCODE_APPLICATION] = {"ContextMenu", 93, NULL, NULL},
    [SDL_SCANCODE_F1] = {"F1", 112, NULL, NULL},
    [SDL_SCANCODE_F2] = {"F2", 113, NULL, NULL},
    [SDL_SCANCODE_F3] = {"F3", 114, NULL, NULL},
    [SDL_SCANCODE_F4] = {"F4", 115, NULL, NULL},
    [SDL_SCANCODE_F5] = {"F5", 116, NULL, NULL},
    [SDL_SCANCODE_F6] = {"F6", 117, NULL, NULL},
    [SDL_SCANCODE_F7] = {"F7", 118, NULL, NULL},
    [SDL_SCANCODE_F8] = {"F8", 119, NULL, NULL},
    [SDL_SCANCODE_F9] = {"F9", 120, NULL, NULL},
    [SDL_SCANCODE_F10] = {"F10", 121, NULL, NULL},
    [SDL_SCANCODE_F11] = {"F11", 122, NULL, NULL},
    [SDL_SCANCODE_F12] = {"F12", 123, NULL, NULL},
    [SDL_SCANCODE_KP_0] = {"Numpad0", 96, "0", NULL},
    [SDL_SCANCODE_KP_1] = {"Numpad1", 97, "1", NULL},
    [SDL_SCANCODE_KP_2] = {"Numpad2", 98, "2", NULL},
    [SDL_SCANCODE_KP_3] = {"Numpad3", 99, "3", NULL},
    [SDL_SCANCODE_KP_4] = {"Numpad4", 100, "4", NULL},
    [SDL_SCANCODE_KP_5] = {"Numpad5", 101, "5", NULL},
    [SDL_SCANCODE_KP_6] = {"Numpad6", 102, "6", NULL},
    [SDL_SCANCODE_KP_7] = {"Numpad7", 103, "7", NULL},
    [SDL_SCANCODE_KP_8] = {"Numpad8", 104, "8", NULL},
    [SDL_SCANCODE_KP_9] = {"Numpad9", 105, "9", NULL},
    [SDL_SCANCODE_KP_DIVIDE] = {"NumpadDivide", 111, "/", NULL},
    [SDL_SCANCODE_KP_MULTIPLY] = {"NumpadMultiply", 106, "*", NULL},
    [SDL_SCANCODE_KP_MINUS] = {"NumpadSubtract", 109, "-", NULL},
    [SDL_SCANCODE_KP_PLUS] = {"NumpadAdd", 107, "+", NULL},
    [SDL_SCANCODE_KP_ENTER] = {"NumpadEnter", 13, "Enter", NULL},
    [SDL_SCANCODE_KP_PERIOD] = {"NumpadDecimal", 110, ".", NULL},
    [SDL_SCANCODE_LCTRL] = {"ControlLeft", 17, "Control", NULL},
    [SDL_SCANCODE_RCTRL] = {"ControlRight", 17, "Control", NULL},
    [SDL_SCANCODE_LSHIFT] = {"ShiftLeft", 16, "Shift", NULL},
    [SDL_SCANCODE_RSHIFT] = {"ShiftRight", 16, "Shift", NULL},
    [SDL_SCANCODE_LALT] = {"AltLeft", 18, "Alt", NULL},
    [SDL_SCANCODE_RALT] = {"AltRight", 18, "Alt", NULL},
    [SDL_SCANCODE_LGUI] = {"MetaLeft", 91, "Meta", NULL},
    [SDL_SCANCODE_RGUI] = {"MetaRight", 92, "Meta", NULL},
};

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

bool key_switches_fullscreen(const Event *event) {
  return event->key.position == SDL_SCANCODE_F11 ||
         (event->key.position == SDL_SCANCODE_RETURN && event->modifiers == MODIFIER_ALT);
}

void key_describe(Event *event, uint32_t character, bool has_caps_lock) {
  const Key *key = &keys[event->key.position];
  bool is_shifted = event->modifiers & MODIFIER_SHIFT;
  event->key.legacy_code = key->legacy_code;
  if (!key->shifted) {
    string_copy(event->key.text, key->plain ? key->plain : key->code, sizeof event->key.text);
    return;
  }
  if (!character) character = (uint32_t)key->plain[0];
  uint32_t upper = unicode_upper(character), typed = character;
  if (upper != character && is_shifted != has_caps_lock) typed = upper;
  if (upper == character && is_shifted && character == (uint32_t)key->plain[0])
    typed = (uint32_t)key->shifted[0];
  if (upper >= 'A' && upper <= 'Z') event->key.legacy_code = (int)upper;
  event->key.text[utf8_put(event->key.text, typed)] = '\0';
}

uint32_t only_character(const char *text) {
  Bytes rest = bytes_of(text, strlen(text));
  uint32_t character = rest.size > 0 ? utf8_take(&rest) : 0;
  return rest.size == 0 ? character : 0;
}
