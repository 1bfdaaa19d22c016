/* What the player sees: the window's canvas over its background. The window, screenshots and
 * hashes all take their pixels from here. */
#pragma once
#include "canvas/canvas.h"
#include "platform/window.h"

/* All zero until the game creates its window. Must stay at one address. */
typedef struct {
  Canvas *canvas; /* borrowed */
  Color background;
  WindowSettings settings;
  bool settings_changed; /* since the window last took them */
  Target frame;
  uint64_t composed_version; /* of the canvas */
} Screen;

/* The finished frame, whose version changes only when its pixels may have. NULL when out of memory.
 */
Target *screen_compose(Screen *screen, Problem *problem);

bool screen_hash(Screen *screen, uint64_t *hash, Problem *problem);
bool screen_save(Screen *screen, const char *path, Problem *problem);
void screen_release(Screen *screen);
