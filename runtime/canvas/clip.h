/* The clip. A box narrows it at once. Any other shape waits until a drawing needs its mask, since
 * to fill all that lies inside it is just to draw that shape. */
#pragma once
#include "canvas/canvas.h"

struct WaitingClip {
  int references;
  Shape shape;
  Polygon outline; /* a copy, if the shape has one */
  Box box;
  PlacedMask mask; /* retained, once one of the states that share this has needed it */
};

void waiting_clip_release(WaitingClip *waiting); /* takes NULL too */

void clip_narrow(Canvas *canvas, const Shape *shape);

/* Makes state.clip say it all. */
void clip_settle(Canvas *canvas);

/* For a drawing that changes only what it covers: the shape to draw inside state.clip instead. */
const Shape *clip_apply(Canvas *canvas, const Shape *shape);
