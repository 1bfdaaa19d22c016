/* A second wl_keyboard, and frame callbacks, on SDL's connection. SDL dispatches their events. */
#pragma once
#include "os/xkb.h"

typedef struct Wayland Wayland;

/* NULL if it is not a Wayland window. It adds key events to `xkb`, which must outlive it. */
Wayland *wayland_open(SDL_Window *window, Xkb *xkb);
void wayland_close(Wayland *wayland);

/* Asks the compositor to say when it has used the next frame, unless an earlier one still waits. */
void wayland_watch_frame(Wayland *wayland);
bool wayland_frame_waits(const Wayland *wayland);
