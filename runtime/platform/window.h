/* The one window of a process: it shows finished frames and reports input. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/problem.h"
#include "platform/event.h"

typedef enum {
  SCALING_FIT,    /* as large as fits, in proportion */
  SCALING_WHOLE,  /* by a whole number, with sharp pixels */
  SCALING_FOLLOW, /* not at all: the canvas takes the window's size */
} Scaling;

typedef struct {
  char title[256];
  int width, height;
  Scaling scaling;
  bool fullscreen;
} WindowSettings;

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

/* Opens the window, no larger than the screen, or changes the one that is open. */
bool window_configure(Window *window, const WindowSettings *settings, Problem *problem);
void window_close(Window *window);

bool window_show(Window *window, Frame frame, Problem *problem);
bool window_needs_repaint(const Window *window); /* even if the frame is the same */

Poll window_poll(Window *window, Event *event);
