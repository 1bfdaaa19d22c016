/* A path as the polygon that a pen sweeps along it. */
#pragma once
#include "canvas/path.h"
#include "raster/shape.h"

typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } LineCap;
typedef enum { JOIN_MITER, JOIN_ROUND, JOIN_BEVEL } LineJoin;

/* Counted and never changed, so that saved states can share one. */
typedef struct {
  int references;
  int count; /* even */
  double total;
  double *starts; /* of each length, and then the total; they lie after `lengths` */
  double lengths[];
} Dashes;

/* An odd number of lengths is repeated. NULL when out of memory. */
Dashes *dashes_create(const double *lengths, int count);
void dashes_release(Dashes *dashes); /* takes NULL too */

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

typedef ARRAY(Vertex) Polyline;

/* Memory that is kept from one stroke to the next. All zero to start with. */
typedef struct {
  Polyline subpath, dash, first_dash;
} StrokeBuffers;

typedef struct {
  const Pen *pen;
  Matrix path_to_pen, pen_to_device;
  Precision precision; /* in device pixels */
  StrokeBuffers *buffers;
} StrokeJob;

/* Adds to the polygon, for the nonzero rule. Returns why it failed, or NULL. */
const char *stroke_outline(Polygon *polygon, const Path *path, const StrokeJob *job);

void stroke_buffers_free(StrokeBuffers *buffers);
