/* What the player sees: the window's canvas over its background, and the widgets over that. The
 * window, screenshots and hashes all take their pixels from here. */
#pragma once
#include "canvas/canvas.h"
#include "device/window.h"

/* All zero to start with. Must stay at one address. */
typedef struct {
  Canvas *canvas;  /* borrowed; NULL until the game creates its window */
  Canvas *widgets; /* borrowed; NULL until it has any */
  Color background;
  WindowSettings settings;
  bool settings_changed; /* since the window last took them */
  Display display;       /* as the game found it; 0 wide until it asks */

  Target frame;
  uint64_t composed_version; /* the sum of the two canvases' versions, plus 1 */
} Screen;

/* The finished frame, whose version changes only when its pixels may have. NULL on failure. */
Target *screen_compose(Screen *screen, Problem *problem);

uint64_t hash_pixels(const Surface *surface, Box box);
void screen_release(Screen *screen);

/* Canvas pixels to the point: above 1 only if the game asked to draw at the display's density. */
static inline double screen_pixel_ratio(const Screen *screen) {
  return screen->settings.is_dense ? screen->display.density : 1;
}
