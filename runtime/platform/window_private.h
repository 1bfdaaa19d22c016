/* Shared by the files that make up the window. */
#pragma once
#include <SDL.h>

#include "platform/window.h"

struct Window {
  SDL_Window *handle;
  SDL_Renderer *renderer;
  SDL_Texture *texture;
  int texture_width, texture_height;
  WindowSettings settings; /* with the size of the last frame shown */
  bool has_gpu;
  bool needs_repaint;
  bool size_changed;
};

/* From SDL's window coordinates. */
Point window_to_canvas(const Window *window, Point point);
