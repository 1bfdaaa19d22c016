/* Unpacks font files for `tela pack`, cuts them down, and checks what they draw. */
#include <hb-subset.h>

#include "canvas/typesetter.h"
#include "cli/commands/system.h"
#include "text/font_formats.h"

/* Takes the reference. */
static void push_blob(lua_State *L, hb_blob_t *blob) {
  unsigned size = 0;
  const char *data = hb_blob_get_data(blob, &size);
  lua_pushlstring(L, data, size);
  hb_blob_destroy(blob);
}

static hb_face_t *open_tables(Bytes file) {
  hb_blob_t *blob = hb_blob_create(file.text, file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, 0);
  hb_blob_destroy(blob);
  return face;
}

static int l_unpack_font(lua_State *L) {
  Bytes file = string_at(L, 1);
  int index = (int)luaL_checkinteger(L, 2);
  FreeType freetype = {0};
  Problem problem;
  hb_blob_t *plain = font_choose_face(&freetype, file, "", &index, &problem)
                         ? font_unpack(&freetype, file, index, &problem)
                         : NULL;
  Face *face =
      plain ? face_open(&freetype, plain, (FaceStyle){font_is_woff(file) ? 0 : index}) : NULL;
  bool is_font = face != NULL;
  face_close(face);
  freetype_release(&freetype);
  if (is_font) push_blob(L, plain);
  else hb_blob_destroy(plain);
  return is_font;
}

static int l_characters_of(lua_State *L) {
  hb_face_t *face = open_tables(string_at(L, 1));
  hb_set_t *characters = hb_set_create();
  hb_face_collect_unicodes(face, characters);
  lua_newtable(L);
  hb_codepoint_t character = HB_SET_VALUE_INVALID;
  for (int i = 1; hb_set_next(characters, &character); i++) {
    lua_pushinteger(L, character);
    lua_rawseti(L, -2, i);
  }
  hb_set_destroy(characters);
  hb_face_destroy(face);
  return 1;
}

/* Glyphs keep their numbers, so that a table that the subsetter cannot cut stays true. The gaps
 * cost next to nothing in a zip. tela never uses hints. */
static hb_subset_plan_t *plan_subset(lua_State *L, hb_face_t *face, int characters) {
  hb_subset_input_t *input = hb_subset_input_create_or_fail();
  if (!input) return NULL;
  for (int i = 1; i <= (int)lua_rawlen(L, characters); i++, lua_pop(L, 1)) {
    lua_rawgeti(L, characters, i);
    hb_set_add(hb_subset_input_unicode_set(input), (hb_codepoint_t)lua_tointeger(L, -1));
  }
  hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_RETAIN_GIDS | HB_SUBSET_FLAGS_NO_HINTING |
                                       HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
  hb_set_t *features = hb_subset_input_set(input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);
  hb_set_clear(features);
  hb_set_invert(features);
  hb_subset_plan_t *plan = hb_subset_plan_create_or_fail(face, input);
  hb_subset_input_destroy(input);
  return plan;
}

static int l_subset_font(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  hb_face_t *whole = open_tables(string_at(L, 1));
  hb_subset_plan_t *plan = plan_subset(L, whole, 2);
  hb_face_t *part = plan ? hb_subset_plan_execute_or_fail(plan) : NULL;
  bool is_cut = part != NULL;
  if (is_cut) {
    push_blob(L, hb_face_reference_blob(part));
    luaL_Buffer is_kept;
    luaL_buffinit(L, &is_kept);
    for (unsigned i = 0; i < hb_face_get_glyph_count(whole); i++)
      luaL_addchar(&is_kept, (char)hb_map_has(hb_subset_plan_old_to_new_glyph_mapping(plan), i));
    luaL_pushresult(&is_kept);
  }
  hb_face_destroy(part);
  if (plan) hb_subset_plan_destroy(plan);
  hb_face_destroy(whole);
  return is_cut ? 2 : 0;
}

#define ADD(hash, value) ((hash) = XXH3_64bits_withSeed(&(value), sizeof(value), hash))

// NOLINTNEXTLINE(misc-no-recursion): a layer has no layers
static uint64_t hash_glyph(const Face *face, uint32_t id, Memo *cache, uint64_t hash) {
  const Glyph *glyph = face_glyph(face, id, cache);
  if (!glyph) return hash;
  ADD(hash, glyph->bounds);
  hash = XXH3_64bits_withSeed(glyph->steps, glyph->step_count * sizeof *glyph->steps, hash);
  for (int i = 0, count = glyph->layer_count; i < count; i++) {
    ColorLayer layer = face_layer(face, id, i);
    hash = hash_glyph(face, layer.id, cache, hash + layer.color + layer.is_foreground);
  }
  return hash;
}

static bool hash_texts(lua_State *L, Typesetter *fonts, FontStack *stack, Caps caps,
                       uint64_t *hash) {
  const Face *face = font_stack_primary(stack);
  Traits traits = face_traits(face);
  ADD(*hash, traits);
  ADD(*hash, face->metrics);
  LineStyle style = {1, .caps = caps, .kerns = true, .joins_ligatures = true, .skips_cache = true};
  for (int i = 1; i <= (int)lua_rawlen(L, 2); i++) {
    Bytes text = {0};
    if (lua_rawgeti(L, 2, i) == LUA_TSTRING) text.text = lua_tolstring(L, -1, &text.size);
    lua_pop(L, 1); /* the table keeps it */
    if (!layout_line(&fonts->layout, stack, &style, text)) return false;
    ADD(*hash, fonts->layout.width);
    for (int k = 0; k < fonts->layout.glyphs.count; k++) {
      const PlacedGlyph *glyph = &fonts->layout.glyphs.items[k];
      ADD(*hash, glyph->at);
      ADD(*hash, glyph->size);
      *hash = hash_glyph(glyph->face, glyph->id, &fonts->outlines, *hash);
    }
  }
  return true;
}

/* Lays the texts out as a game would, in a few styles. */
static int l_hash_of_drawing(lua_State *L) {
  static const struct {
    Traits traits;
    Caps caps;
  } styles[] = {{{WEIGHT_NORMAL, WIDTH_NORMAL}, CAPS_NORMAL},
                {{WEIGHT_BOLD, 75, SLANT_ITALIC}, CAPS_ALL_SMALL}};
  Bytes file = string_at(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  FontLibrary library = {&host_of(L, 1)->fonts, journal_write_font};
  Typesetter *fonts = memset(lua_newuserdatauv(L, sizeof *fonts, 0), 0, sizeof *fonts);
  fonts->library = library;
  FontValue font = FONT_DEFAULT;
  uint64_t hash = 0;
  bool is_drawn =
      typesetter_load_font(fonts, "", file, "f", (FontDescriptors){0, -1, -1, -1}, &(Problem){0}) &&
      font_parse(&fonts->parsed, bytes_of("1px f", strlen("1px f")), 1, &font) == CSS_VALID;
  for (int i = 0; i < COUNT_OF(styles) && is_drawn; i++) {
    FontStack *stack =
        font_stack_find(&fonts->stacks, &fonts->library, font.families, styles[i].traits);
    is_drawn = stack && hash_texts(L, fonts, stack, styles[i].caps, &hash);
  }
  family_list_release(font.families);
  typesetter_release(fonts);
  lua_pushinteger(L, (lua_Integer)hash);
  return is_drawn;
}

const luaL_Reg font_file_functions[] = {{"unpackFont", l_unpack_font},
                                        {"charactersOf", l_characters_of},
                                        {"subsetFont", l_subset_font},
                                        {"hashOfDrawing", l_hash_of_drawing},
                                        {0}};
