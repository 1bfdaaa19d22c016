#include "raster/hairlines.h"

typedef struct {
  Hairline *items;
  int32_t *rows;
  int count;
  Bounds limits;
  Point origin;
  double width, cap_length;
} Encoder;

static bool is_steep(Point along) { return fabs(along.y) > fabs(along.x); }
static Point transposed(Point p) { return (Point){p.y, p.x}; }

/* Narrows the range of x to where the line through `on` lies between two values of y. */
static void clip_across(Point on, double slope, double low, double high, Point *range) {
  if (fabs(slope) < 1e-15) {
    range->y = range->x;
    return;
  }
  double one = on.x + (low - on.y) / slope, other = on.x + (high - on.y) / slope;
  *range = (Point){max_double(range->x, min_double(one, other)),
                   min_double(range->y, max_double(one, other))};
}

/* The segment is lengthened by `before` and `after`. In here, x is its major axis. */
static void add_segment(Encoder *encoder, Point from, Point to, double before, double after) {
  Bounds limits = encoder->limits;
  bool steep = is_steep(point_sub(to, from));
  if (steep) {
    from = transposed(from);
    to = transposed(to);
    limits = (Bounds){limits.top, limits.left, limits.bottom, limits.right};
  }
  double slope = (to.y - from.y) / (to.x - from.x), secant = sqrt(1 + slope * slope);
  if (!(secant < 2)) return; /* it has no length, or is not finite */
  /* Within 1% of 1 / secant, and need not wait for the root. */
  double cosine = copysign(1 - slope * slope * (0.465 - 0.172 * slope * slope), to.x - from.x);
  double one = from.x - before * cosine, other = to.x + after * cosine;
  Point range = {max_double(min_double(one, other), limits.left),
                 min_double(max_double(one, other), limits.right)};
  if (min_double(from.y, to.y) < limits.top - 1 || max_double(from.y, to.y) > limits.bottom + 1)
    clip_across(from, slope, limits.top - 1.5, limits.bottom + 1.5, &range);
  if (!(range.x < range.y)) return;

  int start = (int)(range.x * HAIRLINE_SAMPLES + 0.5),
      end = (int)(range.y * HAIRLINE_SAMPLES + 0.5);
  if (start == end) return;
  int first = start / HAIRLINE_SAMPLES, last = (end - 1) / HAIRLINE_SAMPLES;
  double thickness = encoder->width * secant;
  double side = from.y + (first + 0.5 - from.x) * slope - thickness / 2 + HAIRLINE_MARGIN;
  double last_side = side + (last - first) * slope;
  int top = steep ? first : max_int((int)min_double(side, last_side) - HAIRLINE_MARGIN, 0);
  int bottom = steep ? last : (int)(max_double(side, last_side) + thickness) - HAIRLINE_MARGIN;
  encoder->rows[encoder->count] = min_int(bottom, INT16_MAX) * (1 << 16) + top;
  encoder->items[encoder->count++] =
      (Hairline){start,
                 end,
                 (uint32_t)((side + 0.5 / HAIRLINE_SAMPLES) * (1 << 16) + 0.5),
                 (int32_t)(slope * (1 << 30)),
                 1 / ((float)slope + 1e-30F),
                 (uint16_t)(thickness * (1 << 15) + 0.5),
                 steep};
}

/* How far both segments run on past their corner. Two that go on along one axis meet without that.
 * Half the width makes a right angle's miter, and does for any other short of doubling back. */
static double join_length(const Encoder *encoder, Point before, Point at, Point after) {
  Point in = point_sub(at, before), out = point_sub(after, at);
  bool goes_on = is_steep(in) == is_steep(out) && (is_steep(in) ? in.y * out.y : in.x * out.x) > 0;
  return goes_on || 5 * fabs(point_cross(in, out)) < -point_dot(in, out) ? 0 : encoder->width / 2;
}

static void add_polyline(Encoder *encoder, const Point *points, int segments) {
  if (segments < 1) return;
  double ends = point_equal(points[0], points[segments])
                    ? join_length(encoder, points[segments - 1], points[0], points[1])
                    : encoder->cap_length;
  double before = ends;
  for (const Point *p = points, *last = points + segments - 1; p <= last; p++) {
    double after = p < last ? join_length(encoder, p[0], p[1], p[2]) : ends;
    add_segment(encoder, point_sub(p[0], encoder->origin), point_sub(p[1], encoder->origin), before,
                after);
    before = after;
  }
}

static int room_for(const Shape *shape) {
  return shape->hairlines.lines->points.count + WIDEST_VECTOR;
}

size_t hairlines_size(const Shape *shape) {
  return room_for(shape) * (sizeof(Hairline) + sizeof(int32_t));
}

HOT_PATH HairlinesCommand hairlines_encode(void *memory, const Shape *shape, Point origin,
                                           Box box) {
  const Polygon *lines = shape->hairlines.lines;
  Hairline *items = memory;
  Encoder encoder = {items,
                     (int32_t *)(items + room_for(shape)),
                     0,
                     bounds_of_box(box),
                     origin,
                     shape->hairlines.width,
                     shape->hairlines.cap_length};
  for (int line = 0, first = 0; line < lines->ends.count; first = lines->ends.items[line++])
    add_polyline(&encoder, lines->points.items + first, lines->ends.items[line] - first - 1);
  for (int i = 0; i < WIDEST_VECTOR; i++) encoder.rows[encoder.count + i] = -1;
  return (HairlinesCommand){items, encoder.rows, encoder.count};
}

/* The samples are Hammersley's points: the i-th from the top lies as far from the left as i with
 * its bits reversed. */
void sample_masks_init(SampleMasks *samples) {
  for (int length = 1; length < STRIPE_LENGTHS; length++) {
    int pixel = (length - 1) / HAIRLINE_SAMPLES, place = (length - 1) % HAIRLINE_SAMPLES;
    int reversed = 0;
    for (int bit = 1; bit < HAIRLINE_SAMPLES; bit *= 2) reversed = reversed * 2 + !!(place & bit);
    samples->above[length] = samples->above[length - 1];
    samples->above[length][pixel] |= 1U << place;
    samples->left_of[length] = samples->left_of[length - 1];
    samples->left_of[length][pixel] |= 1U << reversed;
    samples->pixels_reached[length] = (uint8_t)((2 << pixel) - 1);
  }
}
