#include "canvas/text.h"

#include "base/strings.h"
#include "canvas/compose.h"
#include "canvas/text_color.h"
#include "canvas/text_masks.h"
#include "canvas/twin.h"

static double spacing_in_pixels(const Spacing *spacing, double size) {
  return spacing->pixels + spacing->ems * size;
}

/* Fills the typesetter's layout, and returns the metrics of its font. NULL on failure. */
static const FaceMetrics *lay_out(Canvas *canvas, Typesetter *typesetter, Bytes text) {
  const TextStyle *style = &canvas->state.text;
  Traits traits = {style->font.weight, stretch_widths[style->font.stretch], style->font.slant};
  FontStack *font =
      font_stack_find(&typesetter->stacks, &typesetter->library, style->font.families, traits);
  if (!font) {
    canvas->failure = typesetter_take_failure(typesetter)
                          ? OUT_OF_MEMORY
                          : "no font is installed; install one, or load one with tela.loadFont";
    return NULL;
  }
  const char *missing = font_stack_take_missing(font);
  if (missing) string_copy(typesetter->missing_family, missing, sizeof typesetter->missing_family);
  bool is_for_speed = style->rendering == RENDERING_SPEED;
  LineStyle line = {.size = style->font.size,
                    .letter_spacing = spacing_in_pixels(&style->letter_spacing, style->font.size),
                    .word_spacing = spacing_in_pixels(&style->word_spacing, style->font.size),
                    .language = style->language,
                    .caps = style->font.caps,
                    .is_rtl = style->direction == DIRECTION_RTL,
                    .kerns = style->kerning == KERNING_NORMAL ||
                             (style->kerning == KERNING_AUTO && !is_for_speed),
                    .joins_ligatures = !is_for_speed,
                    .skips_cache = style->rendering == RENDERING_PRECISION};
  bool has_memory = layout_line(&typesetter->layout, font, &line, text);
  if (!typesetter_take_failure(typesetter) && has_memory) return &font_stack_primary(font)->metrics;
  canvas->failure = OUT_OF_MEMORY;
  return NULL;
}

/* Browsers round these two. */
static double ascent_of(const FaceMetrics *face, double size) {
  return round_to_int(face->ascent * size);
}
static double descent_of(const FaceMetrics *face, double size) {
  return round_to_int(face->descent * size);
}

/* The height of a baseline above the alphabetic one. */
static double height_of(TextBaseline baseline, const FaceMetrics *face, double size) {
  switch (baseline) {
  case BASELINE_TOP: return face->em_ascent * size;
  case BASELINE_MIDDLE: return (face->em_ascent - 0.5) * size;
  case BASELINE_BOTTOM: return (face->em_ascent - 1) * size;
  case BASELINE_HANGING:
    return isnan(face->hanging) ? ascent_of(face, size) * 4 / 5 : face->hanging * size;
  case BASELINE_IDEOGRAPHIC:
    return isnan(face->ideographic) ? -descent_of(face, size) : face->ideographic * size;
  default: return 0;
  }
}

/* Where the anchor lies in the layout. */
static Point anchor_of(const TextStyle *style, const FaceMetrics *face, double width) {
  TextAlign right_end = style->direction == DIRECTION_RTL ? ALIGN_START : ALIGN_END;
  double fraction =
      style->align == ALIGN_CENTER ? 0.5 : style->align == ALIGN_RIGHT || style->align == right_end;
  return (Point){fraction * width, -height_of(style->baseline, face, style->font.size)};
}

TextMetrics canvas_measure_text(Canvas *canvas, Typesetter *typesetter, Bytes text) {
  const FaceMetrics *face = lay_out(canvas, typesetter, text);
  if (!face) return (TextMetrics){0};
  double size = canvas->state.text.font.size, width = typesetter->layout.width;
  Point anchor = anchor_of(&canvas->state.text, face, width);
  Bounds ink = glyphs_bounds(canvas, typesetter);
  if (typesetter_take_failure(typesetter)) canvas->failure = OUT_OF_MEMORY;
  if (bounds_is_empty(ink)) ink = (Bounds){0};
  return (TextMetrics){.width = width,
                       .actual_left = anchor.x - ink.left,
                       .actual_right = ink.right - anchor.x,
                       .actual_ascent = anchor.y - ink.top,
                       .actual_descent = ink.bottom - anchor.y,
                       .font_ascent = ascent_of(face, size) + anchor.y,
                       .font_descent = descent_of(face, size) - anchor.y,
                       .em_ascent = height_of(BASELINE_TOP, face, size) + anchor.y,
                       .em_descent = -height_of(BASELINE_BOTTOM, face, size) - anchor.y,
                       .hanging = height_of(BASELINE_HANGING, face, size) + anchor.y,
                       .alphabetic = anchor.y,
                       .ideographic = height_of(BASELINE_IDEOGRAPHIC, face, size) + anchor.y};
}

static void draw_glyphs(const GlyphJob *job) {
  Canvas *canvas = job->canvas;
  Typesetter *typesetter = job->typesetter;
  if (typesetter->kept_bytes > IMAGE_MEMORY) typesetter_clear_images(typesetter);
  Bounds visible = compose_reach(canvas);
  const Layout *layout = &typesetter->layout;
  Shape letters = glyphs_shape(job, layout->glyphs.items, layout->glyphs.count, visible);
  if (canvas->failure) return;
  const Style *style = job->pen ? &canvas->state.stroke : &canvas->state.fill;
  if (layout->has_color) compose_color_text(job, &letters, style, visible);
  else compose(canvas, &letters, style);
}

/* Draws the layout on this canvas, from the start of its baseline. False if that point is not
 * finite. */
static bool draw_line(GlyphJob *job, Canvas *canvas, Point start_in_user_space) {
  const State *state = &canvas->state;
  Point start = matrix_apply(&state->transform, start_in_user_space);
  if (!isfinite(start.x + start.y)) return false;
  /* A level baseline lies between two rows of pixels, which keeps small text sharp. */
  bool snaps = state->transform.b == 0 && state->text.rendering != RENDERING_PRECISION;
  job->canvas = canvas;
  job->to_device = state->transform;
  job->to_device.e = snaps && canvas->is_pixel_art ? floor(start.x + 0.5) : start.x;
  job->to_device.f = snaps ? floor(start.y + 0.5) : start.y;
  draw_glyphs(job);
  return true;
}

void canvas_draw_text(Canvas *canvas, Typesetter *typesetter, Bytes text, Point at,
                      double max_width, bool is_stroked) {
  const State *state = &canvas->state;
  double size = state->text.font.size;
  if (text.size == 0 || size == 0 || matrix_determinant(&state->transform) == 0) return;
  const FaceMetrics *face = lay_out(canvas, typesetter, text);
  if (!face) return;

  double width = typesetter->layout.width;
  Point anchor = anchor_of(&state->text, face, width);
  GlyphJob job = {canvas, typesetter, state->transform, width > max_width ? max_width / width : 1,
                  is_stroked ? &state->pen : NULL};
  Point start = {at.x - anchor.x * job.squeeze, at.y - anchor.y};
  Canvas *twin = twin_of(canvas);
  if (twin) draw_line(&job, twin, start);
  if (!draw_line(&job, canvas, start)) return;
  if (typesetter_take_failure(typesetter)) canvas->failure = OUT_OF_MEMORY;

  if (!canvas->text_log.is_on) return;
  Bounds line = {0, -ascent_of(face, size), width * job.squeeze, descent_of(face, size)};
  line = matrix_apply_to_bounds(&job.to_device, line);
  if (!box_equal(state->clip.box, surface_box(canvas->target.surface))) {
    line = bounds_intersect(line, bounds_of_box(state->clip.box));
    if (bounds_is_empty(line)) return;
  }
  if (!text_log_add(&canvas->text_log, text, line)) canvas->failure = OUT_OF_MEMORY;
}
