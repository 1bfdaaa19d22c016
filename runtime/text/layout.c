#include "text/layout.h"

#include <fribidi.h>
#include <glib.h>

enum {
  NO_BREAK_SPACE = 0xa0,
  FIRST_MARK = 0x300,
  FIRST_RTL = 0x590,
  ZERO_WIDTH_SPACE = 0x200b,
  JOINER = 0x200d,
  TEXT_SELECTOR = 0xfe0e,
  EMOJI_SELECTOR = 0xfe0f,
  REPLACEMENT = 0xfffd,
};

/* Marks and invisible characters in a row. HarfBuzz takes time by the square of their number. */
enum { MOST_MODIFIERS = 64 };

static const double FAKE_SMALL_CAPS = 0.7;

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
  return character - first <= last - first;
}

/* ---- Characters ---- */

/* As on the web, a sequence that breaks off is one replacement character. */
static uint32_t take_character(const char **at, const char *end) {
  uint8_t lead = (uint8_t) * *at;
  gunichar character = lead < 0x80 ? lead : g_utf8_get_char_validated(*at, end - *at);
  if (character <= 0x10ffff) {
    *at = g_utf8_next_char(*at);
    return character;
  }
  uint8_t least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  uint8_t most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (++*at == end || !is_within(lead, 0xe0, 0xf4) || !is_within((uint8_t) * *at, least, most))
    return REPLACEMENT;
  if (++*at < end && lead >= 0xf0 && is_within((uint8_t) * *at, 0x80, 0xbf)) ++*at;
  return REPLACEMENT;
}

/* Breaks and tabs become spaces, and the other control characters take no room. */
static uint32_t printable(uint32_t character) {
  if (is_within(character, ' ', '~')) return character;
  if (is_within(character, '\t', '\r') || is_within(character, 0x2028, 0x2029)) return ' ';
  return character < NO_BREAK_SPACE ? ZERO_WIDTH_SPACE : character;
}

static bool is_invisible(uint32_t character) {
  return character >= NO_BREAK_SPACE &&
         (g_unichar_type(character) == G_UNICODE_FORMAT || is_within(character, 0xfe00, 0xfe0f) ||
          is_within(character, 0xe0100, 0xe01ef));
}

static void decode(Layout *layout, const char *text, const char *end) {
  int count = 0;
  for (int modifiers = 0; text < end;) {
    uint32_t character = printable(take_character(&text, end));
    bool modifies =
        character >= NO_BREAK_SPACE && (g_unichar_ismark(character) || is_invisible(character));
    modifiers = modifies ? modifiers + 1 : 0;
    if (modifiers <= MOST_MODIFIERS) layout->text.items[count++] = character;
  }
  layout->text.count = count;
}

static bool is_emoji(uint32_t character, uint32_t next) {
  if (next == EMOJI_SELECTOR || next == TEXT_SELECTOR) return next == EMOJI_SELECTOR;
  if (character < 0x231a) return false;
  bool is_flag_letter = is_within(character, 0x1f1e6, 0x1f1ff);
  bool is_symbol = character <= 0x2b55 || is_within(character, 0x1f000, 0x1faff);
  return is_flag_letter || (is_symbol && g_unichar_iswide(character));
}

/* ---- Items ---- */

/* What modifies a character stays in its face, so that they can be shaped together. */
static bool stays_with(const Face *face, uint32_t before, uint32_t character) {
  if (is_invisible(character)) return true;
  if (character < FIRST_MARK) return false;
  bool is_skin_tone = is_within(character, 0x1f3fb, 0x1f3ff);
  gunichar composed = 0;
  if (g_unichar_compose(before, character, &composed) && face_has_character(face, composed))
    return true;
  return (before == JOINER || is_skin_tone || g_unichar_ismark(character)) &&
         face_has_character(face, character);
}

/* Punctuation and digits take the script before them, or at the start the one after. */
static void choose_faces_and_scripts(Layout *layout, Font *font) {
  const uint32_t *text = layout->text.items;
  Item *items = layout->items.items;
  hb_script_t script = HB_SCRIPT_COMMON;
  for (int i = 0, count = layout->text.count; i < count; i++) {
    uint32_t character = text[i];
    hb_script_t own = character >= 0x80
                          ? hb_unicode_script(hb_unicode_funcs_get_default(), character)
                      : is_within(character | 0x20, 'a', 'z') ? HB_SCRIPT_LATIN
                                                              : HB_SCRIPT_COMMON;
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
      for (int before = 0; script == HB_SCRIPT_COMMON && before < i; before++)
        items[before].script = own;
      script = own;
    }
    Face *face = i > 0 ? items[i - 1].face : font_primary(font);
    if (!stays_with(face, i > 0 ? text[i - 1] : 0, character))
      face = font_face_for(font, character, is_emoji(character, i + 1 < count ? text[i + 1] : 0));
    items[i] = (Item){face, script};
    layout->order.items[i] = i;
  }
}

/* Where a face has no small capitals, its capitals are shrunk. */
static void choose_capitals(Layout *layout, Font *font, Caps caps) {
  bool is_all = caps == CAPS_ALL_SMALL || caps == CAPS_ALL_PETITE;
  Caps substitute = is_all ? CAPS_ALL_SMALL : caps == CAPS_PETITE ? CAPS_SMALL : caps;
  for (int i = 0; i < layout->text.count; i++) {
    Item *item = &layout->items.items[i];
    uint32_t *character = &layout->text.items[i];
    if (i > 0 && item->face == item[-1].face) item->caps = item[-1].caps;
    else if (font_face_has_feature(font, item->face, caps_feature(caps))) item->caps = caps;
    else if (font_face_has_feature(font, item->face, caps_feature(substitute)))
      item->caps = substitute;
    if (item->caps != CAPS_NORMAL || caps == CAPS_TITLING) continue;

    uint32_t capital = g_unichar_toupper(*character);
    bool is_lower = capital != *character;
    if (i > 0 && g_unichar_ismark(*character)) item->is_shrunk = item[-1].is_shrunk;
    else if (caps == CAPS_UNICASE) item->is_shrunk = g_unichar_isupper(*character);
    else item->is_shrunk = is_all || is_lower;
    if (!is_lower || !item->is_shrunk) continue;
    *character = capital;
    item->face = font_face_for(font, capital, false);
  }
}

static bool needs_reordering(const Layout *layout) {
  for (int i = 0; i < layout->text.count; i++) {
    uint32_t character = layout->text.items[i];
    if (character >= FIRST_RTL &&
        fribidi_get_bidi_type(character) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC))
      return true;
  }
  return false;
}

static bool reorder(Layout *layout, bool is_rtl) {
  int count = layout->text.count;
  if (!ARRAY_RESERVE(&layout->bidi, 3 * count)) return false;
  FriBidiCharType *types = layout->bidi.items;
  FriBidiBracketType *brackets = types + count;
  FriBidiLevel *levels = (FriBidiLevel *)(brackets + count);
  FriBidiParType direction = is_rtl ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
  fribidi_get_bidi_types(layout->text.items, count, types);
  fribidi_get_bracket_types(layout->text.items, count, types, brackets);
  if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) ||
      !fribidi_reorder_line(0, types, count, 0, direction, levels, NULL, layout->order.items))
    return false;
  for (int i = 0; i < count; i++) layout->items.items[i].level = levels[i];
  return true;
}

/* ---- Runs ---- */

/* Spacing is counted apart from the advances, so that it adds exactly its own width. */
typedef struct {
  double advances;
  int letters, spaces;
} Progress;

static double distance(Progress progress, const LineStyle *style) {
  return progress.advances + progress.letters * style->letter_spacing +
         progress.spaces * style->word_spacing;
}

static bool place_run(Layout *layout, const LineStyle *style, int start, int length,
                      Progress *progress) {
  const Item *item = &layout->items.items[start];
  const uint32_t *text = layout->text.items + start;
  RunStyle run = {item->face,
                  style->language ? hb_language_from_string(style->language, -1) : NULL,
                  item->script,
                  item->caps,
                  item->level % 2 != 0,
                  style->kerns,
                  style->joins_ligatures && style->letter_spacing == 0};
  if (!shaper_shape(&layout->shaper, &run, text, length, style->is_direct)) return false;
  const ShapedGlyph *glyphs = layout->shaper.glyphs.items;
  int count = layout->shaper.glyphs.count;
  if (!ARRAY_RESERVE(&layout->glyphs, count)) return false;

  double size = item->is_shrunk ? style->size * FAKE_SMALL_CAPS : style->size;
  double scale = size / item->face->units;
  bool is_spaced = style->letter_spacing != 0 || style->word_spacing != 0;
  bool is_cursive = item->script == HB_SCRIPT_ARABIC || item->script == HB_SCRIPT_SYRIAC;
  int64_t pen = 0;
  for (int i = 0; i < count; i++) {
    const ShapedGlyph *glyph = &glyphs[i];
    Point at = {distance(*progress, style) + (double)(pen + glyph->x) * scale, -glyph->y * scale};
    layout->glyphs.items[layout->glyphs.count++] = (PlacedGlyph){item->face, glyph->id, size, at};
    pen += glyph->advance;
    if (!is_spaced || (i + 1 < count && glyph[1].cluster == glyph->cluster)) continue;
    uint32_t character = text[glyph->cluster];
    bool is_space = character == ' ' || character == NO_BREAK_SPACE;
    progress->letters += !is_invisible(character) && !(is_cursive && g_unichar_isalpha(character));
    progress->spaces += is_space;
  }
  progress->advances += (double)pen * scale;
  layout->has_color |= item->face->has_color;
  return true;
}

static bool share_run(const Item *a, const Item *b) {
  return a->face == b->face && a->script == b->script && a->level == b->level &&
         a->is_shrunk == b->is_shrunk;
}

static bool place_runs(Layout *layout, const LineStyle *style) {
  const int *order = layout->order.items;
  const Item *items = layout->items.items;
  Progress progress = {0};
  for (int left = 0, right = 1; left < layout->text.count; left = right++) {
    while (right < layout->text.count && abs(order[right] - order[right - 1]) == 1 &&
           share_run(&items[order[left]], &items[order[right]]))
      right++;
    if (!place_run(layout, style, min_int(order[left], order[right - 1]), right - left, &progress))
      return false;
  }
  layout->width = distance(progress, style);
  return true;
}

bool layout_line(Layout *layout, Font *font, const LineStyle *style, const char *text,
                 size_t size) {
  layout->glyphs.count = layout->text.count = 0;
  layout->width = 0;
  layout->has_color = false;
  if (size == 0) return true;
  if (!ARRAY_RESERVE(&layout->text, (int)size) || !ARRAY_RESERVE(&layout->items, (int)size) ||
      !ARRAY_RESERVE(&layout->order, (int)size))
    return false;
  decode(layout, text, text + size);
  choose_faces_and_scripts(layout, font);
  if (style->caps != CAPS_NORMAL) choose_capitals(layout, font, style->caps);
  if ((style->is_rtl || needs_reordering(layout)) && !reorder(layout, style->is_rtl)) return false;
  return place_runs(layout, style);
}

void layout_release(Layout *layout) {
  ARRAY_FREE(&layout->glyphs);
  ARRAY_FREE(&layout->text);
  ARRAY_FREE(&layout->items);
  ARRAY_FREE(&layout->order);
  ARRAY_FREE(&layout->bidi);
  shaper_release(&layout->shaper);
}
