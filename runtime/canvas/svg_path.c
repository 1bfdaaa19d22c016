/* SVG path data, as in Path2D("M 10 10 h 80 v 80 Z"). */
#include <string.h>

#include "base/decimal.h"
#include "base/letter_case.h"
#include "base/strings.h"
#include "canvas/css.h"
#include "canvas/path.h"

enum { LONGEST_DATA = 64 << 20 };

typedef struct {
  Path *path;
  Bytes rest;
  char previous; /* the last command, in upper case */
  Point control; /* its last control point */
} SvgReader;

static void skip_separator(Bytes *rest) {
  bytes_skip_spaces(rest);
  if (bytes_at(*rest, 0) == ',') bytes_skip(rest, 1);
  bytes_skip_spaces(rest);
}

static bool read_flag(Bytes *rest, double *value) {
  if (bytes_at(*rest, 0) != '0' && bytes_at(*rest, 0) != '1') return false;
  *value = css_take_byte(rest) - '0';
  return true;
}

/* What each command takes: x and y are coordinates, n other numbers and f flags. */
static const char *arguments_of(char command) {
  switch (command) {
  case 'M':
  case 'L':
  case 'T': return "xy";
  case 'H': return "x";
  case 'V': return "y";
  case 'C': return "xyxyxy";
  case 'S':
  case 'Q': return "xyxy";
  case 'A': return "nnnffxy";
  case 'Z': return "";
  default: return NULL;
  }
}

static bool read_arguments(Bytes *rest, const char *kinds, Point origin, double *values) {
  for (; *kinds; kinds++, values++) {
    if (!(*kinds == 'f' ? read_flag(rest, values) : decimal_take(rest, values))) return false;
    if (*kinds == 'x') *values += origin.x;
    if (*kinds == 'y') *values += origin.y;
    skip_separator(rest);
  }
  return true;
}

/* SVG's endpoint to centre conversion, worked out where the ellipse is the unit circle. */
static void add_arc(Path *path, const double *values) {
  Point radii = {fabs(values[0]), fabs(values[1])}, to = {values[5], values[6]};
  bool is_large = values[3] != 0, is_clockwise = values[4] != 0;
  if (point_equal(path->current, to)) return;
  if (radii.x == 0 || radii.y == 0) {
    path_line_to(path, &MATRIX_IDENTITY, to);
    return;
  }
  double rotation = values[2] * PI / 180;
  Matrix turn = matrix_rotation(rotation), back = matrix_rotation(-rotation);
  Point half = matrix_apply_to_vector(&back, point_scale(point_sub(to, path->current), 0.5));
  half = (Point){half.x / radii.x, half.y / radii.y};
  double length = point_length(half);
  if (length > 1) { /* the ellipse grows until it reaches */
    radii = point_scale(radii, length);
    half = point_scale(half, 1 / length);
    length = 1;
  }
  double rise = sqrt(1 - length * length) / length * (is_large == is_clockwise ? -1 : 1);
  Point centre = {-half.y * rise, half.x * rise}; /* from the middle of the chord */
  Point offset = matrix_apply_to_vector(&turn, (Point){centre.x * radii.x, centre.y * radii.y});
  Arc arc = {.centre = point_add(point_between(path->current, to, 0.5), offset),
             .radii = radii,
             .rotation = rotation,
             .start = maths_atan2(-half.y - centre.y, -half.x - centre.x),
             .end = maths_atan2(half.y - centre.y, half.x - centre.x),
             .counterclockwise = !is_clockwise};
  if (isfinite(arc.start + arc.end + offset.x + offset.y)) path_arc(path, &MATRIX_IDENTITY, &arc);
  else path_line_to(path, &MATRIX_IDENTITY, to);
}

/* The last control point, mirrored, if one of `commands` left it. */
static Point smooth_control(const SvgReader *reader, const char *commands) {
  Point current = reader->path->current;
  return strchr(commands, reader->previous) ? point_between(reader->control, current, 2) : current;
}

static void add_command(SvgReader *reader, char command, const double *v) {
  Path *path = reader->path;
  const Matrix *identity = &MATRIX_IDENTITY;
  Point first = {v[0], v[1]}, second = {v[2], v[3]};
  switch (command) {
  case 'M': path_move_to(path, identity, first); break;
  case 'L': path_line_to(path, identity, first); break;
  case 'H': path_line_to(path, identity, (Point){v[0], path->current.y}); break;
  case 'V': path_line_to(path, identity, (Point){path->current.x, v[0]}); break;
  case 'C':
    path_cubic_to(path, identity, first, reader->control = second, (Point){v[4], v[5]});
    break;
  case 'S':
    path_cubic_to(path, identity, smooth_control(reader, "CS"), first, second);
    reader->control = first;
    break;
  case 'Q': path_quadratic_to(path, identity, reader->control = first, second); break;
  case 'T':
    path_quadratic_to(path, identity, reader->control = smooth_control(reader, "QT"), first);
    break;
  case 'A': add_arc(path, v); break;
  default: path_close(path);
  }
  reader->previous = command;
}

bool path_add_svg(Path *path, const char *text, size_t length) {
  SvgReader reader = {.path = path, .rest = bytes_of(text, length)};
  Bytes *rest = &reader.rest;
  if (length > LONGEST_DATA) path->failure = "SVG path data is at most 64 MB";
  char letter = '\0';
  for (bytes_skip_spaces(rest); rest->size > 0 && !path->failure;) {
    /* Numbers with no letter repeat the command, and after a move they are lines. */
    if (ascii_is_letter(*rest->text)) letter = css_take_byte(rest);
    else if (reader.previous == 'Z') return false;
    else if (reader.previous == 'M') letter = letter == 'M' ? 'L' : 'l';
    bytes_skip_spaces(rest);

    char command = (char)unicode_upper(letter);
    const char *kinds = arguments_of(command);
    Point origin = letter == command || !reader.previous ? (Point){0, 0} : path->current;
    double values[7] = {0};
    if (!kinds || (!reader.previous && command != 'M') ||
        !read_arguments(rest, kinds, origin, values))
      return false;
    add_command(&reader, command, values);
  }
  return true;
}
