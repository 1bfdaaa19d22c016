#include "canvas/paint.h"

#include <glib.h>

#include "raster/reduce.h"

/* A degenerate gradient gets a matrix with no inverse, and so paints nothing. */
static Paint *paint_create(ShaderKind kind, Matrix to_user) {
  Paint *paint = malloc(sizeof *paint);
  if (paint)
    *paint = (Paint){.references = 1, .shader.kind = kind, .to_user = to_user, .is_sorted = true};
  return paint;
}

/* Takes 0, 0 to `origin`, and 1, 0 to `origin` + `axis`, without distortion. */
static Matrix frame_at(Point origin, Point axis) {
  return (Matrix){axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}

Paint *paint_linear(Point from, Point to) {
  return paint_create(SHADER_LINEAR, frame_at(from, point_sub(to, from)));
}

Paint *paint_radial(Point from, double from_radius, Point to, double to_radius) {
  Point shift = point_sub(to, from);
  double growth = to_radius - from_radius, unit = max_double(point_length(shift), fabs(growth));
  Paint *paint = paint_create(SHADER_RADIAL, frame_at(from, (Point){unit, 0}));
  if (!paint || unit == 0) return paint;
  paint->shader.radial.x = (float)(shift.x / unit);
  paint->shader.radial.y = (float)(shift.y / unit);
  paint->shader.radial.first_radius = (float)min_double(from_radius / unit, 1e18);
  paint->shader.radial.growth = (float)(growth / unit);
  return paint;
}

Paint *paint_conic(double angle, Point centre) {
  Matrix turn = matrix_rotation(angle);
  return paint_create(SHADER_CONIC, frame_at(centre, (Point){turn.a, turn.b}));
}

Paint *paint_pattern(Surface *tile, bool repeat_x, bool repeat_y) {
  Paint *paint = paint_create(SHADER_PATTERN, MATRIX_IDENTITY);
  if (!paint) return NULL;
  paint->shader.pattern.surface = surface_retain(tile);
  paint->shader.pattern.repeat_x = repeat_x;
  paint->shader.pattern.repeat_y = repeat_y;
  return paint;
}

bool paint_add_stop(Paint *paint, double offset, Color color) {
  int count = paint->stops.count;
  if (count > 0 && (float)offset < paint->stops.items[count - 1].offset) paint->is_sorted = false;
  return ARRAY_PUSH(&paint->stops, (ColorStop){(float)offset, color});
}

void paint_release(Paint *paint) {
  if (!paint || --paint->references > 0) return;
  surface_release(paint->shader.pattern.surface);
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

static void choose_tile(Shader *shader, Matrix *to_device, Smoothing smoothing) {
  Surface *tile = shader->pattern.surface;
  Point scale = {point_length((Point){to_device->a, to_device->b}),
                 point_length((Point){to_device->c, to_device->d})};
  Surface *reduced = smoothing_reduce(smoothing, tile, surface_box(tile), scale);
  shader->pattern.smooth = smoothing.enabled;
  if (!reduced) return;
  Matrix enlarge =
      matrix_scaling((double)tile->width / reduced->width, (double)tile->height / reduced->height);
  *to_device = matrix_multiply(to_device, &enlarge);
  shader->pattern.surface = reduced;
}

static int compare_stops(const void *one, const void *other, void *unused) {
  float a = ((const ColorStop *)one)->offset, b = ((const ColorStop *)other)->offset;
  return (a > b) - (a < b);
}

bool paint_shader(Paint *paint, const Matrix *transform, Smoothing smoothing, Shader *shader) {
  if (!paint->is_sorted) /* a stable sort: stops at one offset keep their order */
    g_qsort_with_data(paint->stops.items, paint->stops.count, sizeof(ColorStop), compare_stops,
                      NULL);
  paint->is_sorted = true;
  *shader = paint->shader;
  shader->stops = paint->stops.items;
  shader->stop_count = paint->stops.count;

  Matrix to_device = matrix_multiply(transform, &paint->to_user);
  if (shader->kind == SHADER_PATTERN) choose_tile(shader, &to_device, smoothing);
  else if (shader->stop_count == 0) return false;
  return matrix_invert(&to_device, &shader->from_device);
}
