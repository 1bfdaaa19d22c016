/* Shared by the three steps of a stroke: stroke.c turns subpaths into polylines, dash.c cuts them,
 * and pen.c traces around them. All three work in the pen's space, where it is a circle. */
#pragma once
#include "base/problem.h"
#include "canvas/path.h"
#include "raster/shape.h"

#define STROKE_TOO_LONG "the stroke is too long to draw"

typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } LineCap;
typedef enum { JOIN_MITER, JOIN_ROUND, JOIN_BEVEL } LineJoin;

/* Reference-counted and never changed, so that saved states can share one. */
typedef struct {
  int references;
  int count; /* even */
  double total;
  double *starts; /* of each length, and then the total; they lie after `lengths` */
  double lengths[];
} Dashes;

typedef struct {
  double width, miter_limit;
  LineCap cap;
  LineJoin join;
  Dashes *dashes; /* or NULL */
  double dash_offset;
} Pen;

typedef struct {
  Point at;
  Point in, out;  /* the directions, of length 1, in which the line arrives and leaves */
  double length;  /* of the way from the vertex before */
  bool is_corner; /* where two segments of the path meet, and not inside a curve */
} Vertex;

typedef ARRAY(Vertex) Polyline; /* a closed one ends with its first vertex again */

/* Memory that is kept from one stroke to the next. All zero to start with. */
typedef struct {
  Polyline subpath, dash, first_dash;
} StrokeBuffers;

typedef struct {
  const Pen *pen;
  Matrix path_to_pen, pen_to_device;
  Precision precision; /* in device pixels */
  StrokeBuffers *buffers;
  bool is_hairline; /* the result is not an outline, but the lines for shape_hairlines */
} StrokeJob;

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

static inline void polyline_add(Stroker *stroker, Polyline *line, Vertex vertex) {
  if (line->count >= PATH_MAX_POINTS) stroker->failure = STROKE_TOO_LONG;
  else if (!ARRAY_PUSH(line, vertex)) stroker->failure = OUT_OF_MEMORY;
}
