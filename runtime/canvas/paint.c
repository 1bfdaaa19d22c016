#include "canvas/paint.h"

#include "raster/reduce.h"

/* A degenerate gradient gets a matrix with no inverse, and so paints nothing. */
static Paint *paint_create(PaintKind kind, Matrix to_user) {
  Paint *paint = malloc(sizeof *paint);
  if (paint)
    *paint = (Paint){.references = 1, .placed.kind = kind, .to_user = to_user, .is_sorted = true};
  return paint;
}

/* Takes 0, 0 to `origin`, and 1, 0 to `origin` + `axis`, without distortion. */
static Matrix frame_at(Point origin, Point axis) {
  return (Matrix){axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}

Paint *paint_linear(Point from, Point to) {
  return paint_create(PAINT_LINEAR, frame_at(from, point_sub(to, from)));
}

Paint *paint_radial(Point from, double from_radius, Point to, double to_radius) {
  Point shift = point_sub(to, from);
  double growth = to_radius - from_radius, unit = max_double(point_length(shift), fabs(growth));
  Paint *paint = paint_create(PAINT_RADIAL, frame_at(from, (Point){unit, 0}));
  if (!paint || unit == 0) return paint;
  paint->placed.radial.x = (float)(shift.x / unit);
  paint->placed.radial.y = (float)(shift.y / unit);
  paint->placed.radial.first_radius = (float)min_double(from_radius / unit, 1e18);
  paint->placed.radial.growth = (float)(growth / unit);
  return paint;
}

Paint *paint_conic(double angle, Point centre) {
  Matrix turn = matrix_rotation(angle);
  return paint_create(PAINT_CONIC, frame_at(centre, (Point){turn.a, turn.b}));
}

Paint *paint_pattern(Surface *tile, bool repeat_x, bool repeat_y) {
  Paint *paint = paint_create(PAINT_PATTERN, MATRIX_IDENTITY);
  if (!paint) return NULL;
  paint->placed.pattern.surface = surface_retain(tile);
  paint->placed.pattern.repeat_x = repeat_x;
  paint->placed.pattern.repeat_y = repeat_y;
  return paint;
}

bool paint_add_stop(Paint *paint, double offset, Color color) {
  int count = paint->stops.count;
  if (count > 0 && (float)offset < paint->stops.items[count - 1].offset) paint->is_sorted = false;
  return ARRAY_PUSH(&paint->stops, (ColorStop){(float)offset, color, count});
}

void paint_release(Paint *paint) {
  if (!paint || --paint->references > 0) return;
  surface_release(paint->placed.pattern.surface);
  ARRAY_FREE(&paint->stops);
  free(paint);
}

/* A whole size is met exactly, which is sharpest. Others share 8 sizes to each halving, so that a
 * zoom does not make a copy a frame. */
static int reduced_size(int size, double scale) {
  int nearest = round_to_int(size * scale);
  if (nearest > 0 && fabs(size * scale - nearest) < 1e-6) return min_int(nearest, size);
  double halvings = floor(-8 * maths_log2(scale) + 1e-6) / 8;
  return halvings > 0 ? max_int(1, round_to_int(size * maths_pow(2, -halvings))) : size;
}

Surface *smoothing_reduce(Smoothing smoothing, Surface *surface, Box part, Point scale) {
  if (!smoothing.enabled || smoothing.quality == SMOOTHING_LOW) return NULL;
  int width = reduced_size(box_width(part), scale.x),
      height = reduced_size(box_height(part), scale.y);
  if (width == box_width(part) && height == box_height(part)) return NULL;
  return surface_reduced(surface, part, width, height);
}

static void choose_tile(PlacedPaint *placed, Matrix *to_device, Smoothing smoothing) {
  Surface *tile = placed->pattern.surface;
  Point scale = {point_length((Point){to_device->a, to_device->b}),
                 point_length((Point){to_device->c, to_device->d})};
  Surface *reduced = smoothing_reduce(smoothing, tile, surface_box(tile), scale);
  placed->pattern.smooth = smoothing.enabled;
  if (!reduced) return;
  Matrix enlarge =
      matrix_scaling((double)tile->width / reduced->width, (double)tile->height / reduced->height);
  *to_device = matrix_multiply(to_device, &enlarge);
  placed->pattern.surface = reduced;
}

static int compare_stops(const void *one, const void *other) {
  const ColorStop *a = one, *b = other;
  if (a->offset == b->offset) return a->order - b->order;
  return a->offset > b->offset ? 1 : -1;
}

bool paint_place(Paint *paint, const Matrix *transform, Smoothing smoothing, PlacedPaint *placed) {
  if (!paint->is_sorted)
    qsort(paint->stops.items, paint->stops.count, sizeof(ColorStop), compare_stops);
  paint->is_sorted = true;
  *placed = paint->placed;
  placed->stops = paint->stops.items;
  placed->stop_count = paint->stops.count;

  Matrix to_device = matrix_multiply(transform, &paint->to_user);
  if (placed->kind == PAINT_PATTERN) choose_tile(placed, &to_device, smoothing);
  else if (placed->stop_count == 0) return false;
  return matrix_invert(&to_device, &placed->from_device);
}
