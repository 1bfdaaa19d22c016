#include <SDL.h>

#include "base/array.h"
#include "base/strings.h"
#include "os/desktop.h"
#include "os/os.h"

/* Both are for sdl2-compat. It would hide Wayland's density, and try Wayland where that only prints
 * an error. */
void desktop_set_hints(void) {
  SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
  if (SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR"))
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_DEFAULT);
}

/* Asking OpenGL takes longer than all the rest of start-up, and its emulation is slower than the
 * rasteriser, so this looks for a device instead. Only X11 can show a frame without OpenGL. */
bool desktop_has_gpu(void) {
  static const char *const devices[] = {"/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"};
  if (!string_equals(SDL_GetCurrentVideoDriver(), "x11")) return true;
  if (SDL_GetHintBoolean("LIBGL_ALWAYS_SOFTWARE", SDL_FALSE)) return false;
  for (int i = 0; i < COUNT_OF(devices); i++)
    if (os_status(devices[i]).kind != FILE_MISSING) return true;
  return false;
}
