#include "base/geometry.h"

Matrix matrix_rotation(double radians) {
  const double rounding_noise = 1e-14;
  double sine = maths_sin(radians), cosine = maths_cos(radians);
  if (fabs(sine) < rounding_noise) sine = 0;
  if (fabs(cosine) < rounding_noise) cosine = 0;
  return (Matrix){cosine, sine, 0 - sine, cosine, 0, 0};
}

bool matrix_is_finite(const Matrix *m) {
  return isfinite(m->a) && isfinite(m->b) && isfinite(m->c) && isfinite(m->d) && isfinite(m->e) &&
         isfinite(m->f);
}

bool matrix_invert(const Matrix *m, Matrix *inverse) {
  double scale = 1 / matrix_determinant(m);
  *inverse = (Matrix){m->d * scale,
                      -m->b * scale,
                      -m->c * scale,
                      m->a * scale,
                      (m->c * m->f - m->d * m->e) * scale,
                      (m->b * m->e - m->a * m->f) * scale};
  return scale != 0 && matrix_is_finite(inverse);
}

double matrix_largest_scale(const Matrix *m) {
  double turning = point_length((Point){m->a + m->d, m->b - m->c});
  double mirroring = point_length((Point){m->a - m->d, m->b + m->c});
  return (turning + mirroring) / 2;
}

bool matrix_keeps_circles(const Matrix *m) {
  Point x = {m->a, m->b}, y = {m->c, m->d};
  double slack = 1e-7 * point_dot(x, x);
  return fabs(point_dot(x, x) - point_dot(y, y)) <= slack && fabs(point_dot(x, y)) <= slack;
}

Bounds matrix_apply_to_bounds(const Matrix *matrix, Bounds b) {
  Bounds falling = bounds_between(matrix_apply(matrix, (Point){b.left, b.top}),
                                  matrix_apply(matrix, (Point){b.right, b.bottom}));
  Bounds rising = bounds_between(matrix_apply(matrix, (Point){b.left, b.bottom}),
                                 matrix_apply(matrix, (Point){b.right, b.top}));
  return bounds_union(falling, rising);
}
