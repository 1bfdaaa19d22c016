/* Shared by the files that make up the window. */
#pragma once
#include <SDL.h>

#include "device/window.h"
#include "os/desktop.h"

struct Window {
  bool has_gpu, has_gpu_worked;
  SDL_Window *handle;
  Desktop *desktop; /* or NULL */
  WindowSettings settings;
  bool is_configured;
  SDL_Cursor *cursor;
  int cursor_zoom; /* of the image that it shows; 0 for a named one */
  bool cursor_changed, caret_changed;
  Point canvas; /* its size */
  bool needs_repaint, size_changed;
  struct {
    int width, height;
    bool is_enlarged;
  } sized_for;             /* the settings that last chose its size */
  bool is_seen_fullscreen; /* when the desktop was last asked */
  bool owes_f11_release;

  Box copied_box; /* with no GPU: where the last frame went, between its black bars */

  /* Only with a GPU. */
  SDL_Renderer *renderer;
  SDL_Texture *texture;
  int texture_width, texture_height;

  Point mouse; /* in SDL's window coordinates */
  struct {
    bool is_down;
    SDL_TouchID device;
    SDL_FingerID finger;
  } fingers[POINTERS];
  char *pasted; /* SDL's copy of the clipboard, while it is sent as text; or NULL */
  size_t pasted_sent;
  bool has_started_gamepads;
  SDL_GameController *gamepads[GAMEPADS];
};

/* From SDL's window coordinates. */
Point window_to_canvas(const Window *window, Point point);

/* Called with the new settings, before they replace the window's. */
void window_configure_input(Window *window, const WindowSettings *settings);

/* Keeps the cursor's size and the input method's place in step with the canvas. */
void window_place_input(Window *window);
void window_close_input(Window *window);

/* True once, when the window manager has switched fullscreen on or off. */
bool window_follow_fullscreen(Window *window);

/* False for an event that is not a gamepad's, or that the game need not see. */
bool gamepad_translate(Window *window, const SDL_Event *sdl, Event *event);
void gamepads_close(Window *window);
