/* The one window of a process: it shows finished frames and reports input. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/problem.h"
#include "device/event.h"

typedef enum {
  SCALING_FIT,    /* as large as fits, in proportion */
  SCALING_WHOLE,  /* by a whole number, with sharp pixels */
  SCALING_FOLLOW, /* not at all: the canvas takes the window's size */
} Scaling;

enum { ICON_SIDE = 64 };

/* CSS names, ending with NULL. A cursor is a position in this list. */
extern const char *const cursor_names[];

typedef struct {
  char title[256];
  int width, height; /* in points: pixels at density 1 */
  Scaling scaling;
  bool is_dense; /* a canvas that follows the window takes its size in pixels, not points */
  bool fullscreen;
  int cursor;
  bool has_icon;
  uint8_t icon[ICON_SIDE * ICON_SIDE * 4]; /* straight R, G, B, A */
  /* Off until asked for: an input method would swallow keys, and finding gamepads is slow. */
  bool wants_text, wants_gamepads;
} WindowSettings;

typedef struct {
  int width, height; /* in points */
  double density;    /* pixels to the point */
} Display;

/* Opaque 0xAARRGGBB pixels. */
typedef struct {
  const uint8_t *bytes;
  ptrdiff_t stride;
  int width, height;
} Frame;

/* How a canvas shows in the window. */
typedef struct {
  Box box; /* in the window's pixels */
  bool is_sharp;
  bool is_prescaled; /* no GPU can scale it: window_show takes a frame of the box's size */
} Viewport;

typedef enum { POLL_NOTHING, POLL_EVENT, POLL_CLOSED } Poll;

typedef struct Window Window;

/* Connects to the display, but shows nothing yet. NULL if there is none. */
Window *window_connect(Problem *problem);
void window_destroy(Window *window); /* takes NULL too */

/* Finding the density may open the window, hidden, so it is 1 unless asked for. */
Display window_display(Window *window, bool with_density);

/* Opens the window, no larger than the screen, or applies what differs to the one that is open. */
bool window_configure(Window *window, const WindowSettings *settings, Problem *problem);
void window_close(Window *window);

/* Pointer events and frames are for a canvas of this size from now on. */
void window_set_canvas_size(Window *window, int width, int height);
Viewport window_viewport(const Window *window);

/* May wait for the display's next refresh. */
bool window_show(Window *window, Frame frame, Problem *problem);
bool window_needs_repaint(const Window *window); /* even if the frame is the same */
bool window_is_minimized(const Window *window);

Poll window_poll(Window *window, Event *event);

/* The strengths of the two motors are from 0 to 1. False if the gamepad cannot rumble. */
bool window_rumble(Window *window, int gamepad, double strong, double weak, double seconds);
