/* SVG files, which runtime/lua/svg/ draws on a canvas. */
#pragma once
#include "bindings/canvas/canvas.h"

/* For a function of `tela`: draws the file that is the string at `index`. The caller releases the
 * surface. NULL on failure. */
Surface *svg_draw(lua_State *L, int index, Problem *problem);
