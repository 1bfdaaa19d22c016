/* createSpriteSheet's animations. */
#include "bindings/world/pictures.h"
#include "bindings/world/world.h"

enum { MOST_KEYFRAMES = 1 << 22 }; /* in a sheet */
static const char *const ENDINGS[] = {"loop", "hold", "destroy", NULL};

typedef struct {
  lua_State *L;
  int index; /* of the sheet, on the stack */
  const Sheet *sheet;
  Animation usual;  /* has the sheet's pace and ending */
  bool has_lengths; /* some cell has one of its own */
  int keyframes;    /* so far */
} AnimationReader;

static Animation read_timing(lua_State *L, int table, Animation animation) {
  animation.pace = option_number(L, table, "pace", animation.pace, FASTEST_PACE, SLOWEST_PACE);
  animation.ending = option_choice(L, table, "ending", (int)animation.ending, ENDINGS);
  return animation;
}

static Keyframe *new_keyframes(AnimationReader *reader, int count) {
  reader->keyframes += count;
  if (reader->keyframes > MOST_KEYFRAMES)
    raise_error(reader->L, "RangeError: a sheet's animations list at most %d cells in all",
                MOST_KEYFRAMES);
  return sheet_allocate(reader->L, reader->index, count * sizeof(Keyframe));
}

static double own_length(const Sheet *sheet, int cell, double fallback) {
  return sheet->cells && sheet->cells[cell].length > 0 ? sheet->cells[cell].length : fallback;
}

static int cell_in_list(const AnimationReader *reader, int list, int place) {
  lua_State *L = reader->L;
  lua_geti(L, list, place + 1);
  lua_Integer cell = is_cell_name(L, -1) ? check_cell_name(L, reader->index, lua_gettop(L)) + 1
                                         : lua_tointeger(L, -1);
  if (cell < 1 || cell > sheet_cell_count(reader->sheet))
    raise_error(L, "RangeError: an animation's cells must be names, or from 1 to %d, not %s",
                sheet_cell_count(reader->sheet), push_description(L, -1));
  lua_pop(L, 1);
  return (int)cell - 1;
}

static double length_in_list(lua_State *L, int list, int place) {
  lua_geti(L, list, place + 1);
  double length = lua_tonumber(L, -1);
  if (!(length >= FASTEST_PACE && length <= SLOWEST_PACE))
    raise_error(L, "RangeError: an animation's lengths must be from 0.001 to 1e6, not %s",
                push_description(L, -1));
  lua_pop(L, 1);
  return length;
}

static void refuse_both(lua_State *L, int table, const char *one, const char *other) {
  int top = lua_gettop(L);
  if (push_option(L, table, one) && push_option(L, table, other))
    raise_error(L, "TypeError: an animation takes %s or %s, but not both", one, other);
  lua_settop(L, top);
}

static void read_run(lua_State *L, int table, const Sheet *sheet, Animation *animation) {
  bool has_row = push_option(L, table, "row");
  int cells = sheet_cell_count(sheet), span = has_row ? sheet->columns : cells;
  int first = option_whole(L, table, "first", 1, 1, span) - 1;
  animation->first =
      (option_whole(L, table, "row", 1, 1, sheet->rows) - 1) * sheet->columns + first;
  animation->count = option_whole(L, table, "count", span - first, 1, cells - animation->first);
}

static Animation read_animation(AnimationReader *reader, int table) {
  static const char *const known[] = {"row",     "first",    "count",  "cells", "pace",
                                      "lengths", "pingPong", "ending", NULL};
  lua_State *L = reader->L;
  check_options(L, table, known);
  for (int i = 0; i < 3; i++) refuse_both(L, table, known[i], "cells");
  refuse_both(L, table, "pace", "lengths");
  Animation animation = read_timing(L, table, reader->usual);
  read_run(L, table, reader->sheet, &animation);
  bool returns = option_boolean(L, table, "pingPong", false);
  bool takes_own_lengths = !push_option(L, table, "pace") && reader->has_lengths;
  int listed = push_list(L, table, "cells", MOST_KEYFRAMES), cells = lua_gettop(L);
  int timed = push_list(L, table, "lengths", MOST_KEYFRAMES), lengths = lua_gettop(L);
  if (!listed && !timed && !returns && !takes_own_lengths) return animation;

  int count = listed ? listed : animation.count;
  if (timed && timed != count)
    raise_error(L, "RangeError: an animation of %d cells has %d lengths", count, timed);
  Keyframe *keyframes = new_keyframes(reader, returns ? 2 * count : count);
  for (int i = 0; i < count; i++) {
    int cell = listed ? cell_in_list(reader, cells, i) : animation.first + i;
    double length = timed ? length_in_list(L, lengths, i) : animation.pace;
    if (!timed && takes_own_lengths) length = own_length(reader->sheet, cell, length);
    keyframes[i] = (Keyframe){length, cell};
  }
  if (returns) count = keyframes_add_return(keyframes, count, animation.ending);
  animation_set_keyframes(&animation, keyframes, count);
  return animation;
}

/* The one that plays when none is named. */
static Animation read_unnamed(AnimationReader *reader, int options) {
  Animation animation = reader->usual;
  int cells = sheet_cell_count(reader->sheet);
  animation.count = option_whole(reader->L, options, "count", cells, 1, cells);
  if (!reader->has_lengths) return animation;
  Keyframe *keyframes = new_keyframes(reader, animation.count);
  for (int i = 0; i < animation.count; i++)
    keyframes[i] = (Keyframe){own_length(reader->sheet, i, animation.pace), i};
  animation_set_keyframes(&animation, keyframes, animation.count);
  return animation;
}

int count_animations(lua_State *L, int options) {
  if (!push_option(L, options, "animations")) return 0;
  if (!lua_istable(L, -1)) raise_option(L, "animations", "a table");
  int count = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), count++) {
    if (lua_type(L, -2) != LUA_TSTRING || !lua_istable(L, -1))
      raise_error(L, "TypeError: animations must map names to tables, as in { run = { row = 2 } }");
    if (lua_rawlen(L, -1) > 0)
      raise_error(L, "TypeError: the animation '%s' is a list: write it as { cells = { 1, 2, 3 } }",
                  lua_tostring(L, -2));
  }
  if (count > SHEET_MAX_ANIMATIONS)
    raise_error(L, "RangeError: a sheet has at most %d animations", SHEET_MAX_ANIMATIONS);
  lua_pop(L, 1);
  return count;
}

/* Their numbers follow the table's order, but no game can see them. */
void read_animations(lua_State *L, int sheet, int options, int count) {
  SheetObject *self = lua_touserdata(L, sheet);
  AnimationReader reader = {L, sheet, &self->sheet, read_timing(L, options, self->animations[0])};
  for (int i = 0; self->sheet.cells && i < self->sheet.columns; i++)
    reader.has_lengths |= self->sheet.cells[i].length > 0;
  self->animations[0] = read_unnamed(&reader, options);
  if (lua_getfield(L, options, "animations") != LUA_TTABLE) return;
  lua_getiuservalue(L, sheet, SHEET_NAMES);
  int names = lua_gettop(L), name = names + 1;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_pushnil(L);
  for (int number = 1; number <= count && lua_next(L, names - 1); number++) {
    self->animations[number] = read_animation(&reader, name + 1);
    lua_settop(L, name);
    lua_pushvalue(L, name);
    lua_rawseti(L, names, number);
    lua_pushvalue(L, name);
    lua_pushinteger(L, number);
    lua_rawset(L, names);
  }
}
