#include "canvas/dash.h"

#include <float.h>

#include "canvas/pen.h"

static const char TOO_MANY[] = "the line has too many dashes (at most 1000000 in sight)";

Dashes *dashes_create(const double *lengths, int count) {
  int even_count = count % 2 == 0 ? count : 2 * count;
  Dashes *dashes = malloc(sizeof *dashes + (2 * even_count + 1) * sizeof *lengths);
  if (!dashes) return NULL;
  *dashes = (Dashes){.references = 1, .count = even_count, .starts = dashes->lengths + even_count};
  dashes->starts[0] = 0;
  for (int i = 0; i < even_count; i++) {
    dashes->lengths[i] = lengths[i % count];
    dashes->starts[i + 1] = dashes->total = min_double(dashes->total + lengths[i % count], DBL_MAX);
  }
  return dashes;
}

void dashes_release(Dashes *dashes) {
  if (dashes && --dashes->references == 0) free(dashes);
}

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

/* The first entry that starts at `place` or reaches past it. */
static int entry_at(const Dashes *pattern, double place) {
  int low = 0;
  for (int high = pattern->count - 1; low < high;) {
    int middle = (low + high) / 2;
    if (pattern->starts[middle] >= place || pattern->starts[middle + 1] > place) high = middle;
    else low = middle + 1;
  }
  return low;
}

/* Moves along the pattern without drawing. */
static void advance(Dasher *dasher, double distance) {
  const Dashes *pattern = dasher->pattern;
  distance = fmod(distance, pattern->total);
  if (distance < 0) distance += pattern->total;
  if (distance == 0 || distance < dasher->remaining) {
    dasher->remaining -= distance;
    return;
  }
  double place = pattern->starts[dasher->index + 1] + (distance - dasher->remaining);
  place = fmod(min_double(place, DBL_MAX), pattern->total);
  int index = dasher->index = entry_at(pattern, place);
  dasher->remaining = max_double(pattern->lengths[index] - (place - pattern->starts[index]), 0);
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

HOT_PATH static void draw_stretch(Dasher *dasher, const Vertex *to, double from, double end) {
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
  if (is_drawing(dasher) && dasher->remaining == dasher->pattern->lengths[dasher->index]) {
    /* A dash that starts at a corner has no join there, so stay at the end of the gap. */
    dasher->index = (dasher->index + dasher->pattern->count - 1) % dasher->pattern->count;
    dasher->remaining = 0;
  }
  extend_dash(dasher, cut(to, end));
}

/* One axis of Liang-Barsky clipping: narrows the range of t in which the segment is visible. */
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
  Bounds visible = dasher->stroker->dashes_visible;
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
