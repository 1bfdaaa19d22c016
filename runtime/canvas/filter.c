#include "canvas/filter.h"

#include <string.h>

#include "canvas/color.h"

typedef double Rows[3][3];

/* The matrices of "Filter Effects Module Level 1". */
static const Rows UNCHANGED = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const Rows GREY = {
    {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}};
static const Rows SEPIA = {{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}};
static const Rows HUE_TURN = {
    {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};

static void add_rows(ColorMatrix *matrix, const Rows rows, double weight) {
  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 3; k++) matrix->rows[i][k] += (float)(rows[i][k] * weight);
}

static void mix_towards(ColorMatrix *matrix, const Rows rows, double share) {
  add_rows(matrix, UNCHANGED, 1 - share);
  add_rows(matrix, rows, share);
}

static void set_line(ColorMatrix *matrix, double slope, double intercept) {
  add_rows(matrix, UNCHANGED, slope);
  for (int i = 0; i < 3; i++) matrix->rows[i][3] = (float)intercept;
}

static bool scan_recolor(Scanner *scanner, Bytes name, ColorMatrix *matrix) {
  Quantity given = {.value = 1};
  if (css_quantity(scanner, &given) && word_is(given.unit, "%"))
    given = (Quantity){.value = given.value / 100};
  if (given.unit.size > 0 || given.value < 0) return false;
  double amount = min_double(given.value, 1e6), share = min_double(amount, 1);
  if (word_is(name, "brightness")) set_line(matrix, amount, 0);
  else if (word_is(name, "contrast")) set_line(matrix, amount, (1 - amount) / 2);
  else if (word_is(name, "invert")) set_line(matrix, 1 - 2 * share, share);
  else if (word_is(name, "grayscale")) mix_towards(matrix, GREY, share);
  else if (word_is(name, "saturate")) mix_towards(matrix, GREY, 1 - amount);
  else if (word_is(name, "sepia")) mix_towards(matrix, SEPIA, share);
  else if (word_is(name, "opacity")) set_line(matrix, 1, 0), matrix->opacity = (float)share;
  else return false;
  return true;
}

static bool scan_hue_rotate(Scanner *scanner, ColorMatrix *matrix) {
  Quantity angle;
  double degrees = 0;
  if (css_quantity(scanner, &angle) && !css_to_degrees(angle, &degrees)) return false;
  mix_towards(matrix, GREY, 1 - maths_cos(degrees * PI / 180));
  add_rows(matrix, HUE_TURN, maths_sin(degrees * PI / 180));
  return true;
}

/* Returns how many it read, or -1 for one that is not a length. */
static int scan_lengths(Scanner *scanner, double em, double *lengths, int most) {
  int count = 0;
  for (Quantity length; count < most && css_quantity(scanner, &length); count++)
    if (!css_to_pixels(length, em, &lengths[count])) return -1;
  return count;
}

static bool scan_optional_color(Scanner *scanner, Color *color) {
  Scanner rest = *scanner;
  Color found = 0;
  if (!color_scan(&rest, &found)) return false;
  *scanner = rest;
  *color = found;
  return true;
}

static bool scan_drop_shadow(Scanner *scanner, double em, Shadow *shadow) {
  double lengths[3] = {0};
  shadow->color = COLOR_BLACK;
  bool has_color = scan_optional_color(scanner, &shadow->color);
  if (scan_lengths(scanner, em, lengths, 3) < 2) return false;
  if (!has_color) scan_optional_color(scanner, &shadow->color);
  shadow->offset = (Point){lengths[0], lengths[1]};
  shadow->deviation = lengths[2];
  return shadow->deviation >= 0;
}

static bool scan_step(Scanner *scanner, double em, FilterStep *step) {
  Bytes name;
  *step = (FilterStep){.kind = FILTER_RECOLOR, .matrix.opacity = 1};
  if (!css_function(scanner, &name)) return false;
  if (word_is(name, "blur")) {
    step->kind = FILTER_BLUR;
    return scan_lengths(scanner, em, &step->shadow.deviation, 1) >= 0 &&
           step->shadow.deviation >= 0;
  }
  if (word_is(name, "drop-shadow")) {
    step->kind = FILTER_DROP_SHADOW;
    return scan_drop_shadow(scanner, em, &step->shadow);
  }
  return word_is(name, "hue-rotate") ? scan_hue_rotate(scanner, &step->matrix)
                                     : scan_recolor(scanner, name, &step->matrix);
}

bool filter_parse(const char *text, size_t length, double em, Filter **filter) {
  Scanner scanner = scanner_of(text, length);
  *filter = NULL;
  if (css_keyword(&scanner, "none")) return css_at_end(&scanner);
  Filter *parsed = calloc(1, sizeof *parsed + length + 1);
  if (!parsed) return false;
  parsed->references = 1;
  memcpy(parsed->text, text, length);
  do {
    FilterStep step;
    if (!scan_step(&scanner, em, &step) || !css_close(&scanner) ||
        !ARRAY_PUSH(&parsed->steps, step)) {
      filter_release(parsed);
      return false;
    }
  } while (!css_at_end(&scanner));
  *filter = parsed;
  return true;
}

void filter_release(Filter *filter) {
  if (!filter || --filter->references > 0) return;
  ARRAY_FREE(&filter->steps);
  free(filter);
}
