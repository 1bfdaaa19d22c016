/* Input as a game gets it, whether from devices or from a spec. Plain values with no pointers. */
#pragma once
#include <stdbool.h>

typedef enum {
  EVENT_KEY_DOWN,
  EVENT_KEY_UP,
  EVENT_POINTER_DOWN,
  EVENT_POINTER_MOVE,
  EVENT_POINTER_UP,
  EVENT_RESIZE,
  EVENT_FOCUS,
  EVENT_BLUR,
} EventType;

enum { POINTER_BUTTONS = 5 };
enum { MODIFIER_CTRL = 1, MODIFIER_SHIFT = 2, MODIFIER_ALT = 4, MODIFIER_META = 8 };

typedef struct {
  EventType type;
  int modifiers;
  union {
    struct {
      int position;  /* see keys.h */
      char text[16]; /* the web's `key` */
      int legacy_code;
      bool is_repeat;
    } key;
    struct {
      double x, y; /* in canvas pixels */
      int button;  /* as on the web: 0 is the main one */
    } pointer;
    struct {
      int width, height;
    } size;
  };
} Event;
