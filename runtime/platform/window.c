#include <glib.h>

#include "platform/window_private.h"

/* Asking OpenGL takes longer than all the rest of start-up, and its emulation is slower than SDL's
 * own copying, so this looks for a device instead. */
static bool has_gpu(void) {
  static const char *const devices[] = {"/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"};
  if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) return true;
  if (SDL_GetHintBoolean("LIBGL_ALWAYS_SOFTWARE", SDL_FALSE)) return false;
  for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
    if (g_file_test(devices[i], G_FILE_TEST_EXISTS)) return true;
  return false;
}

Window *window_connect(Problem *problem) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl-C would not stop a stuck game */
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  /* Without a display SDL falls back on a driver whose windows nobody can see. */
  bool is_unseen = started && !SDL_getenv("SDL_VIDEODRIVER") &&
                   (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
                    strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0);
  Window *window = started && !is_unseen ? calloc(1, sizeof *window) : NULL;
  if (!window) {
    problem_set(problem, "there is no display to open a window on");
    if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return NULL;
  }
  window->has_gpu = has_gpu();
  if (!window->has_gpu) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  return window;
}

void window_close(Window *window) {
  if (window->renderer) SDL_DestroyRenderer(window->renderer);
  if (window->handle) SDL_DestroyWindow(window->handle);
  *window = (Window){.has_gpu = window->has_gpu};
}

void window_destroy(Window *window) {
  if (!window) return;
  window_close(window);
  free(window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static double scale_to_fit(const WindowSettings *settings, double width, double height) {
  double scale = min_double(width / settings->width, height / settings->height);
  return settings->scaling == SCALING_WHOLE && scale > 1 ? floor(scale) : scale;
}

static SDL_Point opening_size(const WindowSettings *settings) {
  const double share_of_screen = 0.9; /* leaves room for the title bar */
  SDL_Rect screen;
  double scale = 1;
  if (SDL_GetDisplayUsableBounds(0, &screen) == 0) {
    scale = min_double(
        1, scale_to_fit(settings, screen.w * share_of_screen, screen.h * share_of_screen));
    /* Pixel art is small, and is meant to be seen enlarged. */
    if (settings->scaling == SCALING_WHOLE && scale == 1)
      scale = max_double(1, scale_to_fit(settings, screen.w * 0.75, screen.h * 0.75));
  }
  return (SDL_Point){max_int(1, round_to_int(settings->width * scale)),
                     max_int(1, round_to_int(settings->height * scale))};
}

static bool open_window(Window *window, const WindowSettings *settings, Problem *problem) {
  SDL_Point size = opening_size(settings);
  window->handle =
      SDL_CreateWindow(settings->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                       size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window->handle)
    window->renderer =
        SDL_CreateRenderer(window->handle, -1, window->has_gpu ? 0 : SDL_RENDERER_SOFTWARE);
  if (window->renderer) return true;
  problem_set(problem, "cannot open a window: %s", SDL_GetError());
  window_close(window);
  return false;
}

bool window_configure(Window *window, const WindowSettings *settings, Problem *problem) {
  if (!window->handle) {
    if (!open_window(window, settings, problem)) return false;
  } else {
    SDL_Point size = opening_size(settings);
    SDL_SetWindowTitle(window->handle, settings->title);
    SDL_SetWindowSize(window->handle, size.x, size.y);
  }
  SDL_SetWindowFullscreen(window->handle, settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  window->settings = *settings;
  window->needs_repaint = window->size_changed = true;
  return true;
}

/* Where the canvas shows, in the window's pixels. */
static SDL_Rect viewport(const Window *window) {
  int width = 0, height = 0;
  SDL_GetWindowSizeInPixels(window->handle, &width, &height);
  double scale = scale_to_fit(&window->settings, width, height);
  SDL_Rect rect = {.w = max_int(1, round_to_int(window->settings.width * scale)),
                   .h = max_int(1, round_to_int(window->settings.height * scale))};
  rect.x = (width - rect.w) / 2;
  rect.y = (height - rect.h) / 2;
  return rect;
}

Point window_to_canvas(const Window *window, Point point) {
  int points = 1, pixels = 1;
  SDL_GetWindowSize(window->handle, &points, NULL);
  SDL_GetWindowSizeInPixels(window->handle, &pixels, NULL);
  point = point_scale(point, (double)pixels / points);
  SDL_Rect rect = viewport(window);
  return (Point){(point.x - rect.x) * window->settings.width / rect.w,
                 (point.y - rect.y) * window->settings.height / rect.h};
}

static bool prepare_texture(Window *window, Frame frame) {
  if (window->texture && window->texture_width == frame.width &&
      window->texture_height == frame.height)
    return true;
  if (window->texture) SDL_DestroyTexture(window->texture);
  window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_XRGB8888,
                                      SDL_TEXTUREACCESS_STREAMING, frame.width, frame.height);
  window->texture_width = frame.width;
  window->texture_height = frame.height;
  return window->texture != NULL;
}

bool window_show(Window *window, Frame frame, Problem *problem) {
  window->needs_repaint = false;
  if (frame.width == 0 || frame.height == 0) return true;
  if (!prepare_texture(window, frame) ||
      SDL_UpdateTexture(window->texture, NULL, frame.bytes, (int)frame.stride) != 0)
    return problem_set(problem, "cannot show a frame: %s", SDL_GetError());

  window->settings.width = frame.width;
  window->settings.height = frame.height;
  SDL_Rect rect = viewport(window);
  bool is_sharp =
      rect.w == frame.width || (window->settings.scaling == SCALING_WHOLE && rect.w > frame.width);
  SDL_SetTextureScaleMode(window->texture, is_sharp ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  SDL_RenderClear(window->renderer);
  SDL_RenderCopy(window->renderer, window->texture, NULL, &rect);
  SDL_RenderPresent(window->renderer);
  return true;
}

bool window_needs_repaint(const Window *window) { return window->needs_repaint; }
