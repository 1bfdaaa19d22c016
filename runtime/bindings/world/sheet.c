/* tela.createSpriteSheet. */
#include "bindings/canvas/canvas.h"
#include "bindings/canvas/context.h"
#include "bindings/world/pictures.h"
#include "bindings/world/world.h"

enum { IMAGE = 1, OPTIONS, ANIMATIONS };
static const double USUAL_PACE = 5;
static const char *const ENDINGS[] = {"loop", "hold", "destroy", NULL};

/* Pushes a sheet of one cell, with room for this many named animations. */
static SheetObject *push_sheet(lua_State *L, int image, int animations) {
  SheetObject *self =
      object_new(L, &sheet_class, sizeof *self + (animations + 1) * sizeof(Animation), SHEET_NAMES);
  CanvasObject *canvas = object_test(L, image, &canvas_class);
  self->sheet = (Sheet){.columns = 1, .rows = 1, .animations = self->animations};
  if (canvas) self->sheet.canvas = &canvas->canvas.target;
  else self->sheet.image = surface_retain(test_image_source(L, image));
  self->animations[0] = (Animation){0, 1, USUAL_PACE, ENDING_LOOP};
  lua_pushvalue(L, image);
  lua_setiuservalue(L, -2, SHEET_IMAGE);
  lua_newtable(L);
  lua_setiuservalue(L, -2, SHEET_NAMES);
  return self;
}

SheetObject *push_plain_sheet(lua_State *L, int image) {
  if (!object_test(L, image, &image_class) && !object_test(L, image, &canvas_class)) return NULL;
  if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, "tela.plain sheets")) {
    lua_newtable(L);
    set_string(L, "__mode", "kv");
    lua_setmetatable(L, -2);
  }
  lua_pushvalue(L, image);
  if (lua_rawget(L, -2) == LUA_TNIL) {
    push_sheet(L, image, 0)->is_plain = true;
    lua_pushvalue(L, image);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
  }
  return lua_touserdata(L, -1);
}

int check_animation(lua_State *L, int sheet, int name, const char *hint) {
  if (lua_isnoneornil(L, name)) return 0;
  lua_getiuservalue(L, sheet, SHEET_NAMES);
  lua_pushvalue(L, name);
  if (lua_rawget(L, -2) == LUA_TNUMBER) return (int)lua_tointeger(L, -1);
  Suggestion suggestion = {.typed = lua_type(L, name) == LUA_TSTRING ? lua_tostring(L, name) : ""};
  suggestion_consider_keys(L, &suggestion, -2);
  const char *description = push_description(L, name);
  raise_error(L, "TypeError: the sheet has no animation %s%s", description,
              suggestion.best ? push_suggestion(L, &suggestion) : hint);
}

/* Either the number of cells along a side or their size gives the other. */
static int slice(lua_State *L, const char *count_key, const char *size_key, int whole,
                 double *size) {
  *size = option_number(L, OPTIONS, size_key, 0, 1, whole);
  int fit = *size > 0 ? floor_to_int(whole / *size + 1e-9) : whole;
  int most = min_int(fit, SHEET_MAX_SIDE), top = lua_gettop(L);
  if (*size > 0 && fit > most && !push_option(L, OPTIONS, count_key))
    raise_error(L, "RangeError: a sheet has at most %d %s", SHEET_MAX_SIDE, count_key);
  lua_settop(L, top);
  int count = option_whole(L, OPTIONS, count_key, *size > 0 ? fit : 1, 1, most);
  if (*size == 0) *size = (double)whole / count;
  return count;
}

static Animation read_timing(lua_State *L, int table, Animation animation) {
  animation.pace = option_number(L, table, "pace", animation.pace, FASTEST_PACE, SLOWEST_PACE);
  animation.ending = option_choice(L, table, "ending", (int)animation.ending, ENDINGS);
  return animation;
}

static Animation read_animation(lua_State *L, int table, const Sheet *sheet) {
  static const char *const known[] = {"row", "first", "count", "pace", "ending", NULL};
  check_options(L, table, known);
  Animation animation = read_timing(L, table, sheet->animations[0]);
  bool has_row = push_option(L, table, "row");
  int cells = sheet_cell_count(sheet), span = has_row ? sheet->columns : cells;
  int first = option_whole(L, table, "first", 1, 1, span) - 1;
  animation.first = (option_whole(L, table, "row", 1, 1, sheet->rows) - 1) * sheet->columns + first;
  animation.count = option_whole(L, table, "count", span - first, 1, cells - animation.first);
  return animation;
}

static int count_animations(lua_State *L) {
  if (lua_getfield(L, OPTIONS, "animations") == LUA_TNIL) return 0;
  if (!lua_istable(L, ANIMATIONS)) raise_option(L, "animations", "a table");
  int count = 0;
  for (lua_pushnil(L); lua_next(L, ANIMATIONS); lua_pop(L, 1), count++)
    if (lua_type(L, -2) != LUA_TSTRING || !lua_istable(L, -1))
      raise_error(L, "TypeError: animations must map names to tables, as in { run = { row = 2 } }");
  if (count > SHEET_MAX_ANIMATIONS)
    raise_error(L, "RangeError: a sheet has at most %d animations", SHEET_MAX_ANIMATIONS);
  return count;
}

/* With the sheet on top. Their numbers follow the table's order, but no game can see them. */
static void read_animations(lua_State *L, SheetObject *self, int count) {
  lua_getiuservalue(L, -1, SHEET_NAMES);
  int names = lua_gettop(L), name = names + 1;
  lua_pushnil(L);
  for (int number = 1; number <= count && lua_next(L, ANIMATIONS); number++) {
    self->animations[number] = read_animation(L, name + 1, &self->sheet);
    lua_settop(L, name);
    lua_pushvalue(L, name);
    lua_rawseti(L, names, number);
    lua_pushvalue(L, name);
    lua_pushinteger(L, number);
    lua_rawset(L, names);
  }
  lua_settop(L, names - 1);
}

int l_create_sprite_sheet(lua_State *L) {
  static const char *const known[] = {"columns", "rows",   "cellWidth",  "cellHeight", "count",
                                      "pace",    "ending", "animations", NULL};
  this_game(L);
  if (lua_type(L, IMAGE) == LUA_TSTRING) {
    game_push_value(L, THIS_GAME, GAME_TELA);
    lua_getfield(L, -1, "loadImage");
    lua_pushvalue(L, IMAGE);
    lua_call(L, 1, 1);
    lua_replace(L, IMAGE);
    lua_pop(L, 1);
  }
  Box whole = surface_box(check_image_source(L, IMAGE));
  check_options(L, OPTIONS, known);
  lua_settop(L, OPTIONS);
  if (lua_isnil(L, OPTIONS)) {
    lua_newtable(L);
    lua_replace(L, OPTIONS);
  }
  int count = count_animations(L);
  SheetObject *self = push_sheet(L, IMAGE, count);
  Sheet *sheet = &self->sheet;
  sheet->columns = slice(L, "columns", "cellWidth", whole.right, &sheet->cell_size.x);
  sheet->rows = slice(L, "rows", "cellHeight", whole.bottom, &sheet->cell_size.y);
  int cells = sheet_cell_count(sheet);
  self->animations[0].count = option_whole(L, OPTIONS, "count", cells, 1, cells);
  self->animations[0] = read_timing(L, OPTIONS, self->animations[0]);
  read_animations(L, self, count);
  return 1;
}

static int l_cell_at(lua_State *L) {
  const SheetObject *self = object_self(L, &sheet_class);
  double time = check_finite(L, 3, "frames");
  if (time < 0 || time > 1e15) raise_type(L, 3, "frames", "from 0 to 1e15");
  const Animation *animation = &self->animations[check_animation(L, 1, 2, "")];
  return push_number(L, animation_cell(animation, animation->pace, time) + 1);
}

static int l_draw(lua_State *L) {
  Sheet *sheet = &((SheetObject *)object_self(L, &sheet_class))->sheet;
  Canvas *canvas = check_context(L, 2);
  int cell = check_long(L, 3, "cell");
  if (cell < 1 || cell > sheet_cell_count(sheet))
    raise_argument(L, 3, "cell", "IndexSizeError", "must be from 1 to %d, not %d",
                   sheet_cell_count(sheet), cell);
  double v[4] = {0, 0, sheet->cell_size.x, sheet->cell_size.y};
  if (read_numbers(L, 4, argument_count(L) > 5 ? 4 : 2, v, "left top width height"))
    sheet_draw(sheet, canvas, cell - 1, bounds_of_rect(v[0], v[1], v[2], v[3]), 0);
  return finish_drawing(L, canvas);
}

static int get_measure(lua_State *L, void *self, const Property *property) {
  const Sheet *sheet = &((SheetObject *)self)->sheet;
  const double measures[] = {sheet->columns, sheet->rows, sheet->cell_size.x, sheet->cell_size.y};
  return push_number(L, measures[property->detail]);
}

static void release(void *self) { sheet_release(&((SheetObject *)self)->sheet); }

static const luaL_Reg methods[] = {{"cellAt(animation, frames)", l_cell_at},
                                   {"draw(ctx, cell, left, top, width, height)", l_draw},
                                   {0}};

static const Property properties[] = {
    {"columns", get_measure, NULL, 0},   {"rows", get_measure, NULL, 1},
    {"cellWidth", get_measure, NULL, 2}, {"cellHeight", get_measure, NULL, 3},
    {"image", get_user_value},           {0},
};

const Class sheet_class = {"SpriteSheet", "sheet", methods, properties, .release = release};
