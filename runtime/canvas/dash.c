/* Cuts a polyline into dashes. */
#include <float.h>

#include "canvas/stroker.h"

static const char TOO_MANY[] = "the line has too many dashes (at most 1000000 in sight)";

typedef struct {
  Stroker *stroker;
  const Dashes *pattern;
  int index;        /* in the pattern; even ones are drawn */
  double remaining; /* of that entry */
  Polyline *dash;   /* the one being gathered */
} Dasher;

static bool is_drawing(const Dasher *dasher) { return dasher->index % 2 == 0; }

static void next_entry(Dasher *dasher) {
  dasher->index = (dasher->index + 1) % dasher->pattern->count;
  dasher->remaining = dasher->pattern->lengths[dasher->index];
}

/* Moves along the pattern without drawing. */
static void advance(Dasher *dasher, double distance) {
  double total = min_double(dasher->pattern->total, DBL_MAX); /* the sum may have overflowed */
  distance = fmod(distance, total);
  if (distance < 0) distance += total;
  while (distance > 0 && distance >= dasher->remaining) {
    distance -= dasher->remaining;
    next_entry(dasher);
  }
  dasher->remaining -= distance;
}

/* The place `distance` along the segment that arrives at `to`. */
static Vertex cut(const Vertex *to, double distance) {
  const Vertex *from = to - 1;
  double share = to->length > 0 ? distance / to->length : 0;
  Point direction = from->out;
  if (!point_equal(direction, to->in))
    direction = point_unit(point_between(direction, to->in, share));
  return (Vertex){point_between(from->at, to->at, share), direction, direction, 0, true};
}

static void extend_dash(Dasher *dasher, Vertex vertex) {
  if (is_drawing(dasher)) polyline_add(dasher->stroker, dasher->dash, vertex);
}

/* The first dash of a closed line waits, because the last one may run on into it. */
static void end_dash(Dasher *dasher, Vertex end) {
  Stroker *stroker = dasher->stroker;
  Polyline *usual = &stroker->job->buffers->dash;
  extend_dash(dasher, end);
  if (dasher->dash == usual && usual->count >= 2) pen_trace(stroker, usual, false);
  dasher->dash = usual;
  usual->count = 0;
}

static void draw_stretch(Dasher *dasher, const Vertex *to, double from, double end) {
  Stroker *stroker = dasher->stroker;
  if (end - from > dasher->pattern->total * (stroker->dashes_left + 1)) stroker->failure = TOO_MANY;
  while (dasher->remaining <= end - from && !stroker->failure) {
    from += dasher->remaining;
    if (from >= end && !is_drawing(dasher)) { /* the next dash starts on the next segment */
      dasher->remaining = 0;
      return;
    }
    Vertex place = cut(to, from);
    end_dash(dasher, place);
    next_entry(dasher);
    extend_dash(dasher, place);
    if (is_drawing(dasher) && --stroker->dashes_left < 0) stroker->failure = TOO_MANY;
  }
  dasher->remaining -= end - from;
}

static void skip_stretch(Dasher *dasher, const Vertex *to, double from, double end) {
  if (dasher->stroker->failure) return; /* the place in the pattern is lost */
  if (end - from <= dasher->pattern->total) {
    draw_stretch(dasher, to, from, end);
    return;
  }
  end_dash(dasher, cut(to, from));
  advance(dasher, end - from);
  extend_dash(dasher, cut(to, end));
}

/* Narrows shares of a segment to those where one of its coordinates is in range. */
static void narrow(double from, double to, double low, double high, double *first, double *last) {
  if (from == to) {
    if (from < low || from > high) *first = *last;
    return;
  }
  double one = (low - from) / (to - from), other = (high - from) / (to - from);
  *first = clamp(min_double(one, other), *first, *last);
  *last = clamp(max_double(one, other), *first, *last);
}

static void dash_segment(Dasher *dasher, const Vertex *to) {
  Bounds visible = dasher->stroker->precision.visible;
  double first = 0, last = 1;
  narrow(to[-1].at.x, to->at.x, visible.left, visible.right, &first, &last);
  narrow(to[-1].at.y, to->at.y, visible.top, visible.bottom, &first, &last);
  if (first > 0) skip_stretch(dasher, to, 0, first * to->length);
  draw_stretch(dasher, to, first * to->length, last * to->length);
  if (last < 1) skip_stretch(dasher, to, last * to->length, to->length);
  extend_dash(dasher, *to);
}

void dash_and_trace(Stroker *stroker, Polyline *line, bool closed) {
  const Pen *pen = stroker->job->pen;
  Polyline *first = &stroker->job->buffers->first_dash, *last = &stroker->job->buffers->dash;
  Dasher dasher = {stroker, pen->dashes, 0, pen->dashes->lengths[0], last};
  advance(&dasher, pen->dash_offset);
  first->count = last->count = 0;
  if (closed && is_drawing(&dasher)) dasher.dash = first;
  extend_dash(&dasher, line->items[0]);
  for (int i = 1; i < line->count && !stroker->failure; i++) dash_segment(&dasher, &line->items[i]);

  if (dasher.dash == first) { /* one dash covers it all */
    pen_trace(stroker, line, true);
    return;
  }
  for (int i = last->count > 0; i < first->count; i++) polyline_add(stroker, last, first->items[i]);
  if (last->count >= 2) pen_trace(stroker, last, false);
}
