/* Tells `tela pack` which fonts a game would get on this machine, by asking as a game does. */
#include "base/letter_case.h"
#include "base/strings.h"
#include "canvas/typesetter.h"
#include "cli/commands/system.h"
#include "text/generic_fonts.h"

#define FONTS "tela.Fonts"
#define CATEGORY(name) HB_UNICODE_GENERAL_CATEGORY_##name

static Traits check_traits(lua_State *L, int table) {
  return (Traits){(int)option_number(L, table, "weight", 0, 1, 1000),
                  (float)option_number(L, table, "width", 0, 1, 1000),
                  (Slant)option_number(L, table, "slant", 0, 0, SLANT_OBLIQUE)};
}

static void check_memory(lua_State *L, Typesetter *fonts) {
  check(L, !typesetter_take_failure(fonts), &(Problem){OUT_OF_MEMORY});
}

static void push_face(lua_State *L, const char *file, int index) {
  lua_newtable(L);
  set_string(L, "file", file);
  set_number(L, "index", index);
  set_boolean(L, "isGeneric", !os_root_length(file));
}

static int l_offer(lua_State *L) {
  static const char *const look_ups[] = {"named", "generic", "any", NULL};
  Typesetter *fonts = luaL_checkudata(L, 1, FONTS);
  Candidates found =
      font_library_candidates(&fonts->library, luaL_checkoption(L, 2, NULL, look_ups),
                              luaL_checkstring(L, 3), check_traits(L, 4));
  lua_newtable(L);
  for (int i = 0; i < found.count; i++) {
    const Candidate *font = &found.items[i];
    push_face(L, font->name, font->index);
    set_number(L, "weight", font->traits.weight);
    set_number(L, "width", font->traits.width);
    set_number(L, "slant", font->traits.slant);
    set_boolean(L, "drawsEmoji", font->draws_emoji);
    lua_rawseti(L, -2, i + 1);
  }
  ARRAY_FREE(&found);
  check_memory(L, fonts);
  return 1;
}

static int l_serve(lua_State *L) {
  enum { FAMILY = 2, TRAITS, TEXTS, FACES };
  Typesetter *fonts = luaL_checkudata(L, 1, FONTS);
  Bytes name = string_at(L, FAMILY);
  Traits traits = check_traits(L, TRAITS);
  FamilyList *list = malloc(sizeof *list + name.size + 2);
  check(L, list, &(Problem){OUT_OF_MEMORY});
  *list = (FamilyList){1, name.size + 2};
  list->names[0] = generic_families(name.text) ? FAMILY_GENERIC : FAMILY_NAMED;
  memcpy(list->names + 1, name.text, name.size + 1);
  FontStack *stack = font_stack_find(&fonts->stacks, &fonts->library, list, traits);
  family_list_release(list);
  check_memory(L, fonts);
  if (!stack) return 0;

  lua_settop(L, TEXTS);
  lua_newtable(L); /* FACES, by address */
  lua_newtable(L);
  for (lua_Integer i = 0; i <= luaL_len(L, TEXTS); i++) {
    const Face *face = font_stack_primary(stack);
    if (i > 0) {
      lua_rawgeti(L, TEXTS, i);
      check(L, layout_line(&fonts->layout, stack, &(LineStyle){1}, string_at(L, -1)),
            &(Problem){OUT_OF_MEMORY});
      lua_pop(L, 1);
      face = fonts->layout.items.items[0].face;
    }
    if (lua_rawgetp(L, FACES, face) == LUA_TNIL) {
      lua_pop(L, 1);
      push_face(L, font_library_file_name(&fonts->library, face), face->style.index);
      lua_pushvalue(L, -1);
      lua_rawsetp(L, FACES, face);
    }
    lua_rawseti(L, -2, i);
  }
  check_memory(L, fonts);
  return 1;
}

static int l_close(lua_State *L) {
  typesetter_release(luaL_checkudata(L, 1, FONTS));
  return 0;
}

static int l_open_fonts(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"offer", l_offer}, {"serve", l_serve}, {"__close", l_close}, {0}};
  FontSource *source = &host_of(L, 1)->fonts;
  Typesetter *fonts = lua_newuserdatauv(L, sizeof *fonts, 0);
  memset(fonts, 0, sizeof *fonts);
  fonts->library = (FontLibrary){source, journal_write_font};
  luaL_newmetatable(L, FONTS);
  luaL_setfuncs(L, methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  return 1;
}

static int l_is_generic_family(lua_State *L) {
  return push_boolean(L, generic_families(luaL_checkstring(L, 1)));
}

static int l_generic_families(lua_State *L) {
  static const char *const generics[] = {"sans-serif", "serif", "monospace"};
  lua_newtable(L);
  for (int i = 0; i <= 2 * COUNT_OF(generics); i++) {
    lua_pushstring(L, i == 0 ? CHINESE_FAMILY : generic_families(generics[(i - 1) / 2])[i % 2]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int l_find_generic_font(lua_State *L) {
  FilePath path;
  bool is_found = generic_font_find(host_of(L, 1)->fonts.data, luaL_checkstring(L, 1), &path);
  return push_string(L, is_found ? path.text : NULL);
}

static FILE *trace;

static void trace_search(const FamilyList *list, Traits traits, uint32_t character) {
  fprintf(trace, "%u %d %d %d", character, traits.weight, (int)(traits.width * 10), traits.slant);
  for (const char *name = NULL; (name = family_list_next(list, name));)
    fprintf(trace, "\t%s", name);
  fputc('\n', trace);
}

static int l_trace_fonts(lua_State *L) {
  trace = os_open(luaL_checkstring(L, 1), "w");
  if (trace) host_of(L, 0)->fonts.on_search = trace_search;
  return 0;
}

static int l_unicode(lua_State *L) {
  hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
  uint32_t character = (uint32_t)luaL_checkinteger(L, 1), parts[2] = {0};
  hb_unicode_general_category_t category = hb_unicode_general_category(unicode, character);
  bool is_mark = category >= CATEGORY(SPACING_MARK) && category <= CATEGORY(NON_SPACING_MARK);
  bool is_selector = (character >= 0xfe00 && character <= 0xfe0f) || character >= 0xe0100;
  bool is_jamo = character >= 0x1160 && character <= 0x11ff; /* the later parts of a syllable */
  bool is_skin_tone = character >= 0x1f3fb && character <= 0x1f3ff;
  lua_newtable(L);
  set_number(L, "upper", unicode_upper(character));
  set_number(L, "mirror", hb_unicode_mirroring(unicode, character));
  set_boolean(L, "combines", (is_mark && !is_selector) || is_jamo);
  set_boolean(L, "modifies", is_mark || is_jamo || is_skin_tone || category == CATEGORY(FORMAT));
  if (!hb_unicode_decompose(unicode, character, &parts[0], &parts[1])) return 1;
  for (int i = 0; i < 2 && parts[i]; i++) {
    lua_pushinteger(L, parts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

const luaL_Reg font_choice_functions[] = {{"openFonts", l_open_fonts},
                                          {"isGenericFamily", l_is_generic_family},
                                          {"genericFamilies", l_generic_families},
                                          {"findGenericFont", l_find_generic_font},
                                          {"traceFonts", l_trace_fonts},
                                          {"unicode", l_unicode},
                                          {0}};
