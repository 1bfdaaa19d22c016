/* The one window of a process: it shows finished frames and reports input. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/problem.h"
#include "device/cursor.h"
#include "device/event.h"
#include "device/viewport.h"

enum { ICON_SIDE = 64 };

/* CSS names, ending with NULL. A cursor is a position in this list. */
static const char *const cursor_names[] = {"default",   "pointer", "crosshair",   "text",
                                           "move",      "wait",    "not-allowed", "ew-resize",
                                           "ns-resize", "none",    NULL};

typedef struct {
  char title[256];
  int width, height; /* in points: pixels at density 1 */
  Scaling scaling;
  bool is_sharp, is_pixel_art;
  bool is_enlarged; /* a small canvas opens a larger window */
  bool keeps_size;  /* if the window is open already */
  bool fullscreen;
  int cursor;
  CursorImage cursor_image; /* takes its place, unless it is 0 wide */
  bool locks_pointer;
  bool has_icon;
  uint8_t icon[ICON_SIDE * ICON_SIDE * 4]; /* straight R, G, B, A */
  /* Off until asked for: an input method would swallow keys, and finding gamepads is slow. */
  bool wants_text, wants_gamepads;
  Box caret; /* of the text field that has the focus, in canvas pixels; or empty */
} WindowSettings;

static inline bool settings_want_resizes(const WindowSettings *settings) {
  return settings->scaling == SCALING_FOLLOW || settings->is_sharp || settings->is_pixel_art;
}

static inline bool settings_want_text(const WindowSettings *settings) {
  return settings->wants_text || !box_is_empty(settings->caret);
}

typedef struct {
  int width, height; /* in points */
} Display;

/* Opaque 0xAARRGGBB pixels. */
typedef struct {
  const uint8_t *bytes;
  ptrdiff_t stride;
  int width, height;
} Frame;

typedef enum { POLL_NOTHING, POLL_EVENT, POLL_CLOSED } Poll;

typedef struct Window Window;

/* Connects to the display, but shows nothing yet. NULL if there is none. */
Window *window_connect(Problem *problem);
void window_destroy(Window *window); /* takes NULL too */

Display window_display(const Window *window);

/* Opens the window, no larger than the screen, or applies what differs to the one that is open. */
bool window_configure(Window *window, const WindowSettings *settings, Problem *problem);
bool window_is_open(const Window *window);
void window_close(Window *window);

/* Pointer events and frames are for a canvas of this size from now on. */
void window_set_canvas_size(Window *window, int width, int height);
Viewport window_viewport(const Window *window);

/* The frame is not empty. May wait for the display's next refresh. */
struct Workers;
bool window_show(Window *window, Frame frame, struct Workers *workers, Problem *problem);
bool window_needs_repaint(const Window *window); /* even if the frame is the same */
bool window_is_minimized(const Window *window);

Poll window_poll(Window *window, Event *event);

void window_copy(Window *window, const char *text); /* to the clipboard */

/* The strengths of the two motors are from 0 to 1. False if the gamepad cannot rumble. */
bool window_rumble(Window *window, int gamepad, double strong, double weak, double seconds);
