#include "canvas/font.h"
#include "base/strings.h"
#include <glib.h>

const char *const stretch_names[] = {
    "ultra-condensed", "extra-condensed", "condensed",      "semi-condensed", "normal",
    "semi-expanded",   "expanded",        "extra-expanded", "ultra-expanded", NULL};
const float stretch_widths[] = {50, 62.5F, 75, 87.5F, 100, 112.5F, 125, 150, 200};
const char *const slant_names[] = {"normal", "italic", "oblique", NULL};

static const char *const generic_families[] = {
    "serif", "sans-serif", "monospace", "cursive",       "fantasy",      "system-ui",  "emoji",
    "math",  "fangsong",   "ui-serif",  "ui-sans-serif", "ui-monospace", "ui-rounded", NULL};
static const char *const reserved_words[] = {"inherit",      "initial", "unset", "revert",
                                             "revert-layer", "default", NULL};

static int find_word(Bytes word, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (word_is(word, names[i])) return i;
  return -1;
}

static int take_keyword(Scanner *scanner, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (css_keyword(scanner, names[i])) return i;
  return -1;
}

/* ---- Before the families ---- */

static bool take_weight(Scanner *scanner, int *weight) {
  static const char *const names[] = {"bold", "bolder", "lighter", NULL};
  static const int weights[] = {WEIGHT_BOLD, WEIGHT_BOLD, 100};
  int keyword = take_keyword(scanner, names);
  if (keyword >= 0) {
    *weight = weights[keyword];
    return true;
  }
  Scanner rest = *scanner;
  Quantity number;
  if (!css_quantity(&rest, &number) || number.unit.size > 0 || number.value < 1 ||
      number.value > 1000)
    return false;
  *weight = (int)number.value;
  *scanner = rest;
  return true;
}

static bool take_slant(Scanner *scanner, Slant *slant) {
  int keyword = take_keyword(scanner, slant_names);
  if (keyword < 0) return false;
  *slant = keyword;
  Scanner rest = *scanner;
  Quantity angle;
  double degrees = 0;
  if (keyword == SLANT_OBLIQUE && css_quantity(&rest, &angle) && angle.unit.size > 0 &&
      css_to_degrees(angle, &degrees) && fabs(degrees) <= 90) {
    if (degrees == 0) *slant = SLANT_NORMAL;
    *scanner = rest;
  }
  return true;
}

/* Style, variant, weight and stretch: each at most once, in any order. */
static void take_modifiers(Scanner *scanner, FontValue *font) {
  bool has_slant = false, has_weight = false;
  for (int i = 0; i < 4; i++) {
    if (css_keyword(scanner, "normal")) continue;
    if (!has_slant && take_slant(scanner, &font->slant)) has_slant = true;
    else if (!has_weight && take_weight(scanner, &font->weight)) has_weight = true;
    else if (!font->caps && css_keyword(scanner, "small-caps")) font->caps = CAPS_SMALL;
    else if (font->stretch == STRETCH_NORMAL) {
      int stretch = take_keyword(scanner, stretch_names);
      if (stretch >= 0) font->stretch = stretch;
    }
  }
}

static bool to_size(Quantity quantity, double em, double *size) {
  *size = quantity.value * em / 100;
  return quantity.value >= 0 && (word_is(quantity.unit, "%") || css_to_pixels(quantity, em, size));
}

static bool take_size(Scanner *scanner, double em, double *size) {
  static const char *const names[] = {"xx-small", "x-small", "small",    "medium",
                                      "large",    "x-large", "xx-large", "xxx-large",
                                      "smaller",  "larger",  NULL};
  const double sizes[] = {9, 10, 13, 16, 18, 24, 32, 48, em / 1.2, em * 1.2};
  int keyword = take_keyword(scanner, names);
  Quantity quantity;
  if (keyword >= 0) *size = sizes[keyword];
  else if (!css_quantity(scanner, &quantity) || !to_size(quantity, em, size)) return false;
  *size = fabs(min_double(*size, FONT_MAX_SIZE));
  return true;
}

/* It must be valid, though a canvas has no use for it. */
static bool skip_line_height(Scanner *scanner) {
  if (!css_take(scanner, '/') || css_keyword(scanner, "normal")) return true;
  Quantity height;
  double pixels = 0;
  return css_quantity(scanner, &height) &&
         (height.unit.size == 0 ? height.value >= 0 : to_size(height, 1, &pixels));
}

/* ---- Families ---- */

/* After a backslash. */
static void take_escape(Scanner *scanner, GString *name) {
  gunichar code = 0;
  int digits = 0;
  for (; digits < 6 && scanner->at < scanner->end && g_ascii_isxdigit(*scanner->at); digits++)
    code = code * 16 + ascii_hex_value(*scanner->at++);
  bool has_more = scanner->at < scanner->end;
  if (digits > 0) {
    g_string_append_unichar(name, g_unichar_validate(code) ? code : 0xfffd);
    scanner->at += has_more && ascii_is_space(*scanner->at);
  } else if (has_more && *scanner->at++ != '\n') {
    g_string_append_c(name, scanner->at[-1]);
  }
}

static bool take_quoted(Scanner *scanner, char quote, GString *name) {
  while (scanner->at < scanner->end) {
    char next = *scanner->at++;
    if (next == quote) break;
    if (next == '\n') return false;
    if (next == '\\') take_escape(scanner, name);
    else g_string_append_c(name, next);
  }
  return true;
}

/* An identifier, which may hold escapes. */
static bool take_word(Scanner *scanner, GString *name) {
  Bytes word;
  bool is_word = css_identifier(scanner, &word);
  g_string_append_len(name, word.text, (gssize)word.size);
  while (scanner->at < scanner->end) {
    char next = *scanner->at;
    bool goes_on = g_ascii_isalnum(next) || next == '-' || next == '_' || (next & 0x80);
    if (next != '\\' && !(is_word && goes_on)) break;
    scanner->at++;
    if (next == '\\') take_escape(scanner, name);
    else g_string_append_c(name, next);
    is_word = true;
  }
  return is_word;
}

/* Returns its kind, or 0 if there is no valid one. */
static char take_family(Scanner *scanner, GString *name) {
  if (css_take(scanner, '"') || css_take(scanner, '\''))
    return take_quoted(scanner, scanner->at[-1], name) ? FAMILY_NAMED : 0;
  if (!take_word(scanner, name)) return 0;
  if (find_word(bytes_of(name->str, name->len), generic_families) >= 0) {
    g_string_ascii_down(name);
    return FAMILY_GENERIC;
  }
  do g_string_append_c(name, ' ');
  while (take_word(scanner, name));
  g_string_truncate(name, name->len - 1);
  return find_word(bytes_of(name->str, name->len), reserved_words) < 0 ? FAMILY_NAMED : 0;
}

/* The rest of the text, as a new reference to a family list. NULL if it is invalid. */
static char *take_families(Scanner *scanner) {
  GString *list = g_string_new(NULL), *name = g_string_new(NULL);
  char kind = 0;
  do {
    kind = take_family(scanner, g_string_truncate(name, 0));
    for (size_t i = 0; i < name->len; i++)
      if (g_ascii_iscntrl(name->str[i])) name->str[i] = ' ';
    g_string_append_printf(list, "%c%s\n", kind, name->str);
  } while (kind && css_take(scanner, ','));
  char *families = kind && css_at_end(scanner) ? g_ref_string_new_intern(list->str) : NULL;
  g_string_free(name, true);
  g_string_free(list, true);
  return families;
}

/* ---- The whole ---- */

static bool parse(Scanner scanner, double em, FontValue *font) {
  static const char *const system_fonts[] = {"caption",       "icon",       "menu", "message-box",
                                             "small-caption", "status-bar", NULL};
  static const char system_font[] = "16px system-ui";
  Scanner rest = scanner;
  if (take_keyword(&rest, system_fonts) >= 0 && css_at_end(&rest))
    scanner = scanner_of(system_font, strlen(system_font));
  *font = FONT_DEFAULT;
  take_modifiers(&scanner, font);
  if (!take_size(&scanner, em, &font->size) || !skip_line_height(&scanner)) return false;
  font->families = take_families(&scanner);
  return font->families != NULL;
}

void font_assign(FontValue *font, const FontValue *value) {
  if (font->families != value->families) {
    if (value->families) g_ref_string_acquire(value->families);
    if (font->families) g_ref_string_release(font->families);
  }
  *font = *value;
}

const FontValue *font_parse(ParsedFonts *cache, const char *text, size_t length, double em) {
  if (length == 0 || length > FONT_MAX_TEXT) return NULL;
  struct ParsedFont *entry = &cache->entries[XXH3_64bits(text, length) % COUNT_OF(cache->entries)];
  if (entry->length == length && entry->em == em && memcmp(entry->text, text, length) == 0)
    return &entry->value;
  FontValue value;
  if (!parse(scanner_of(text, length), em, &value)) return NULL;
  font_assign(&entry->value, &value);
  g_ref_string_release(value.families);
  entry->length = length <= sizeof entry->text ? length : 0;
  entry->em = em;
  memcpy(entry->text, text, entry->length);
  return &entry->value;
}

void parsed_fonts_release(ParsedFonts *cache) {
  for (int i = 0; i < COUNT_OF(cache->entries); i++)
    font_assign(&cache->entries[i].value, &FONT_DEFAULT);
}

/* With six digits, as browsers do. */
static void format_length(char text[SPACING_TEXT_SIZE], double amount, const char *unit) {
  g_ascii_formatd(text, SPACING_TEXT_SIZE, "%.6g", amount + 0.0);
  g_strlcat(text, unit, SPACING_TEXT_SIZE);
}

static void append_family(GString *text, char kind, Bytes name) {
  Scanner scanner = scanner_of(name.text, name.size);
  Bytes word;
  bool is_bare = kind == FAMILY_GENERIC ||
                 (css_identifier(&scanner, &word) && word.size == name.size &&
                  find_word(name, generic_families) < 0 && find_word(name, reserved_words) < 0);
  if (!is_bare) g_string_append_c(text, '"');
  for (size_t i = 0; i < name.size; i++) {
    if (name.text[i] == '"' || name.text[i] == '\\') g_string_append_c(text, '\\');
    g_string_append_c(text, name.text[i]);
  }
  if (!is_bare) g_string_append_c(text, '"');
}

void font_format(const FontValue *font, char text[FONT_TEXT_SIZE]) {
  GString *all = g_string_new(NULL);
  if (font->slant != SLANT_NORMAL) g_string_append_printf(all, "%s ", slant_names[font->slant]);
  if (font->caps == CAPS_SMALL) g_string_append(all, "small-caps ");
  if (font->weight == WEIGHT_BOLD) g_string_append(all, "bold ");
  else if (font->weight != WEIGHT_NORMAL) g_string_append_printf(all, "%d ", font->weight);
  if (font->stretch != STRETCH_NORMAL)
    g_string_append_printf(all, "%s ", stretch_names[font->stretch]);
  char size[SPACING_TEXT_SIZE];
  format_length(size, font->size, "px ");
  g_string_append(all, size);
  if (!font->families) g_string_append(all, "sans-serif");
  for (const char *family = font->families; family && *family;) {
    const char *end = strchr(family, '\n');
    if (family != font->families) g_string_append(all, ", ");
    append_family(all, family[0], bytes_of(family + 1, (size_t)(end - family - 1)));
    family = end + 1;
  }
  string_copy(text, all->str, FONT_TEXT_SIZE);
  g_string_free(all, true);
}

bool spacing_parse(const char *text, size_t length, Spacing *spacing) {
  Scanner scanner = scanner_of(text, length);
  Quantity quantity;
  Spacing parsed = {0};
  if (!css_quantity(&scanner, &quantity) || !css_at_end(&scanner) ||
      quantity.unit.size >= sizeof parsed.unit || !css_to_pixels(quantity, 0, &parsed.pixels))
    return false;
  if (parsed.pixels == 0) css_to_pixels(quantity, 1, &parsed.ems);
  parsed.amount = quantity.value;
  for (size_t i = 0; i < quantity.unit.size; i++)
    parsed.unit[i] = ascii_lower(quantity.unit.text[i]);
  *spacing = parsed;
  return true;
}

void spacing_format(const Spacing *spacing, char text[SPACING_TEXT_SIZE]) {
  format_length(text, spacing->amount, *spacing->unit ? spacing->unit : "px");
}
