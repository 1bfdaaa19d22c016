/* The handles that SDL has for a window. Its own header would need X11's, which not every SDL comes
 * with, so both systems' are read as what they start with: a display, and a window or a surface. */
#pragma once
#include <SDL_video.h>
#include <stdbool.h>

#undef SDL_VIDEO_DRIVER_X11
#include <SDL_syswm.h>

typedef struct {
  void *display;
  union {
    unsigned long window; /* X11's */
    void *surface;        /* Wayland's */
  };
} WindowHandles;

/* False if the window is on another system. */
static inline bool window_handles(SDL_Window *window, SDL_SYSWM_TYPE system,
                                  WindowHandles *handles) {
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != system) return false;
  SDL_memcpy(handles, &info.info, sizeof *handles);
  return true;
}
