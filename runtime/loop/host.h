/* What lives as long as the process, and is shared by every game in it. */
#pragma once
#include "canvas/color.h"
#include "device/speaker.h"
#include "device/window.h"
#include "formats/sound/wav.h"
#include "loop/input.h"
#include "raster/raster.h"
#include "text/font_source.h"

typedef struct {
  Raster *raster;
  Window *window; /* NULL until a display is needed */
  FontSource fonts;
  Input devices; /* only which gamepads are connected, for the next game to inherit */
  ColorCache colors;
  double entity_seconds; /* spent in worlds during this frame, for the overlay */

  Speaker *speaker; /* NULL until a game has sound, and for good if there is no device */
  bool has_sought_speaker;
  Wav *wav; /* if set, each frame of any game adds its sound to it */
} Host;

/* With 0 for `threads`, TELA_THREADS or else the number of cores decides. */
bool host_init(Host *host, int threads, Problem *problem);
void host_release(Host *host);

/* Connects on first use. NULL if there is no display. */
Window *host_window(Host *host, Problem *problem);

/* Opens it on first use. If there is none, says so on stderr, once, and gives NULL. */
Speaker *host_speaker(Host *host);
