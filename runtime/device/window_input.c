/* The window's settings for input: the cursor, the pointer's lock and typing. */
#include "base/array.h"
#include "device/window_private.h"

static const SDL_SystemCursor cursor_shapes[] = {
    SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_HAND,    SDL_SYSTEM_CURSOR_CROSSHAIR,
    SDL_SYSTEM_CURSOR_IBEAM, SDL_SYSTEM_CURSOR_SIZEALL, SDL_SYSTEM_CURSOR_WAIT,
    SDL_SYSTEM_CURSOR_NO,    SDL_SYSTEM_CURSOR_SIZEWE,  SDL_SYSTEM_CURSOR_SIZENS};

static SDL_Cursor *create_image_cursor(const CursorImage *image, int zoom) {
  uint8_t *rgba = cursor_enlarge(image, zoom);
  int width = image->width * zoom, height = image->height * zoom;
  SDL_Surface *surface = rgba ? SDL_CreateRGBSurfaceWithFormatFrom(
                                    rgba, width, height, 32, 4 * width, SDL_PIXELFORMAT_RGBA32)
                              : NULL;
  SDL_Cursor *cursor = surface ? SDL_CreateColorCursor(surface, image->x * zoom + zoom / 2,
                                                       image->y * zoom + zoom / 2)
                               : NULL;
  SDL_FreeSurface(surface);
  free(rgba);
  return cursor;
}

static void set_cursor(Window *window, int zoom) {
  const WindowSettings *settings = &window->settings;
  bool is_seen = zoom > 0 || settings->cursor < COUNT_OF(cursor_shapes);
  window->cursor_zoom = zoom;
  SDL_ShowCursor(is_seen);
  if (!is_seen) return;
  SDL_Cursor *old = window->cursor;
  window->cursor = zoom > 0 ? create_image_cursor(&settings->cursor_image, zoom)
                            : SDL_CreateSystemCursor(cursor_shapes[settings->cursor]);
  SDL_SetCursor(window->cursor);
  SDL_FreeCursor(old);
}

void window_configure_input(Window *window, const WindowSettings *settings) {
  const WindowSettings *old = &window->settings;
  window->cursor_changed |=
      settings->cursor != old->cursor ||
      memcmp(&settings->cursor_image, &old->cursor_image, sizeof old->cursor_image) != 0;
  window->caret_changed |= !box_equal(settings->caret, old->caret);
  if (settings->locks_pointer != old->locks_pointer)
    SDL_SetRelativeMouseMode(settings->locks_pointer);
  if (settings_want_text(settings) && !SDL_IsTextInputActive()) SDL_StartTextInput();
  if (!settings_want_text(settings) && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void window_place_input(Window *window) {
  const WindowSettings *settings = &window->settings;
  Point corner = window_to_canvas(window, (Point){0, 0});
  double scale = 1 / (window_to_canvas(window, (Point){1, 0}).x - corner.x);
  int zoom = settings->cursor_image.width > 0 ? cursor_zoom(&settings->cursor_image, scale) : 0;
  if (window->cursor_changed || zoom != window->cursor_zoom) set_cursor(window, zoom);
  Box caret = settings->caret;
  if (window->caret_changed && !box_is_empty(caret))
    SDL_SetTextInputRect(&(SDL_Rect){round_to_int((caret.left - corner.x) * scale),
                                     round_to_int((caret.top - corner.y) * scale), 1,
                                     round_to_int(box_height(caret) * scale)});
  window->cursor_changed = window->caret_changed = false;
}

void window_copy(Window *window, const char *text) { SDL_SetClipboardText(text); }

void window_close_input(Window *window) {
  SDL_free(window->pasted);
  SDL_FreeCursor(window->cursor);
  /* SDL would keep these for the next window. */
  SDL_ShowCursor(SDL_ENABLE);
  if (window->settings.locks_pointer) SDL_SetRelativeMouseMode(SDL_FALSE);
}
