/* Shared by the three steps of a stroke: stroke.c turns subpaths into polylines, dash.c cuts them,
 * and pen.c traces around them. All three work in the pen's space, where it is a circle. */
#pragma once
#include "base/problem.h"
#include "canvas/stroke.h"

#define STROKE_TOO_LONG "the stroke is too long to draw"

typedef struct {
  const StrokeJob *job;
  Polygon *polygon;
  double radius;
  Precision precision;
  Bounds dashes_visible; /* leaves out the reach of miters, which need just their corners */
  Point turn_step;       /* the cosine and sine of the largest turn that may be drawn straight */
  int dashes_left;
  const char *failure;
} Stroker;

/* A closed polyline ends with its first vertex again. Both functions may reorder the vertices. */
void pen_trace(Stroker *stroker, Polyline *line, bool closed);
void dash_and_trace(Stroker *stroker, Polyline *line, bool closed);

static inline void polyline_add(Stroker *stroker, Polyline *line, Vertex vertex) {
  if (line->count >= PATH_MAX_POINTS) stroker->failure = STROKE_TOO_LONG;
  else if (!ARRAY_PUSH(line, vertex)) stroker->failure = OUT_OF_MEMORY;
}
