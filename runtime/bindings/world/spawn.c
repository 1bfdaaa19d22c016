/* world:spawn and world:burst. Both fill in a draft, so an error leaves no half-made entity. */
#include <string.h>

#include "bindings/world/fields.h"

/* The stack, laid out so that the entity's setters find it as they would in an assignment. */
enum { HANDLE = 1, OPTIONS, VALUE = NEW_VALUE, WORLD, MEMBERS };

enum { LARGEST_BURST = 100000 };

static uint64_t field_bit(int field) { return (uint64_t)1 << field; }

/* A list would make one entity at 0, 0, with the items as fields of its own. */
static bool is_only_a_list(lua_State *L, int table) {
  if (lua_rawlen(L, table) == 0) return false;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING) {
      lua_pop(L, 2);
      return false;
    }
  return true;
}

static WorldObject *arrange_stack(lua_State *L) {
  WorldObject *owner = object_self(L, &world_class);
  if (!lua_istable(L, OPTIONS)) raise_type(L, OPTIONS, "fields", "a table");
  if (is_only_a_list(L, OPTIONS))
    raise_argument(L, OPTIONS, "fields", "TypeError",
                   "must have names, as in { x = 1 }, but is a list: for several, use a loop");
  lua_settop(L, OPTIONS);
  lua_pushnil(L);
  lua_pushvalue(L, 1);
  return owner;
}

static Handle *start_handle(lua_State *L, WorldObject *owner, EntityDraft *draft) {
  lua_settop(L, WORLD);
  Handle *handle = object_new(L, &entity_class, sizeof *handle, HANDLE_LAST_VALUES);
  handle->owner = owner;
  handle->draft = draft;
  lua_replace(L, HANDLE);
  lua_pushvalue(L, WORLD);
  lua_setiuservalue(L, HANDLE, HANDLE_WORLD);
  luaL_getmetafield(L, HANDLE, "members");
  return handle;
}

/* Of each two fields here, the later would undo the earlier. */
static void refuse_rivals(lua_State *L, uint64_t given) {
  static const uint8_t rivals[][2] = {
      {FIELD_IMAGE, FIELD_SPRITE},  {FIELD_IMAGE, FIELD_TILES},   {FIELD_SPRITE, FIELD_TILES},
      {FIELD_RADIUS, FIELD_WIDTH},  {FIELD_RADIUS, FIELD_HEIGHT}, {FIELD_X, FIELD_LEFT},
      {FIELD_X, FIELD_RIGHT},       {FIELD_LEFT, FIELD_RIGHT},    {FIELD_Y, FIELD_TOP},
      {FIELD_Y, FIELD_BOTTOM},      {FIELD_TOP, FIELD_BOTTOM},    {FIELD_ANIMATION, FIELD_CELL},
      {FIELD_RADIUS, FIELD_POINTS}, {FIELD_WIDTH, FIELD_POINTS},  {FIELD_HEIGHT, FIELD_POINTS}};
#pragma GCC unroll 15
  for (int i = 0; i < COUNT_OF(rivals); i++) {
    uint64_t both = field_bit(rivals[i][0]) | field_bit(rivals[i][1]);
    if ((given & both) == both)
      raise_error(L, "TypeError: an entity takes %s or %s, but not both",
                  entity_properties[rivals[i][0]].name, entity_properties[rivals[i][1]].name);
  }
}

/* `points` may be a score instead, or in a burst a range of scores. */
static bool is_polygon(lua_State *L, int points) {
  int top = lua_gettop(L);
  bool is_list = lua_istable(L, points) && lua_rawgeti(L, points, 1) == LUA_TTABLE;
  lua_settop(L, top);
  return is_list;
}

/* Copies the game's own fields, and returns a bit for each built-in one that is given. */
static uint64_t copy_own_fields(lua_State *L, bool is_burst) {
  uint64_t given = 0, no_shape = 0;
  for (lua_pushnil(L); lua_next(L, OPTIONS); lua_settop(L, MEMBERS + 1)) {
    int key = MEMBERS + 1, value = MEMBERS + 2;
    lua_pushvalue(L, key);
    int type = lua_rawget(L, MEMBERS);
    if (type > LUA_TBOOLEAN) {
      const Property *property = lua_touserdata(L, -1);
      if (!property || !property->set) raise_read_only(L, lua_tostring(L, key));
      given |= field_bit((int)(property - entity_properties));
      if (property == &entity_properties[FIELD_POINTS] && !is_polygon(L, value))
        no_shape = field_bit(FIELD_POINTS);
    } else if (!is_burst || find_choice(L, key, burst_options) < 0) {
      if (type == LUA_TNIL) check_own_field(L, key, MEMBERS);
      push_own_fields(L, HANDLE);
      lua_pushvalue(L, key);
      lua_pushvalue(L, value);
      lua_rawset(L, -3);
    }
  }
  refuse_rivals(L, given & ~no_shape);
  return given;
}

/* From the number or range on top. */
static double pick_number(lua_State *L, World *world, const char *key) {
  double range[2];
  check_range(L, key, range);
  return range[0] == range[1] ? range[0] : world_random(world, range[0], range[1]);
}

/* Pushes a random number from the range on top, or a random item if it is some other list. */
static void push_pick(lua_State *L, World *world, const char *key) {
  bool is_range = lua_rawgeti(L, -1, 1) == LUA_TNUMBER, is_empty = lua_isnil(L, -1);
  lua_pop(L, 1);
  if (!is_range && !is_empty) {
    lua_rawgeti(L, -1, 1 + (lua_Integer)world_random(world, 0, (double)lua_rawlen(L, -1)));
    return;
  }
  double range[2];
  check_range(L, key, range);
  bool is_whole = strcmp(key, "cell") == 0 || strcmp(key, "layer") == 0;
  double value = world_random(world, range[0], range[1] + is_whole);
  if (strcmp(key, "lifetime") == 0) value = ceil(value);
  lua_pushnumber(L, is_whole ? floor(value) : value);
}

static void set_fields(lua_State *L, Handle *handle, uint64_t fields, bool is_burst) {
  for (; fields; fields &= fields - 1) {
    const Property *property = &entity_properties[__builtin_ctzll(fields)];
    if (lua_getfield(L, OPTIONS, property->name) == LUA_TTABLE && is_burst &&
        !(property == &entity_properties[FIELD_POINTS] && is_polygon(L, lua_gettop(L))))
      push_pick(L, &handle->owner->world, property->name);
    lua_copy(L, -1, VALUE);
    property->set(L, handle, property);
    lua_settop(L, MEMBERS);
  }
}

static Handle *fill_draft(lua_State *L, WorldObject *owner, EntityDraft *draft, bool is_burst) {
  draft->entity.is_round = true;
  Handle *handle = start_handle(L, owner, draft);
  uint64_t given = copy_own_fields(L, is_burst), of_picture = field_bit(FIELD_RADIUS) - 1;
  if (given & field_bit(FIELD_POINTS)) of_picture |= field_bit(FIELD_ANGLE); /* its sides need it */
  set_fields(L, handle, given & of_picture, is_burst);
  const Sheet *sheet = entity_sheet(&draft->entity);
  if (sheet && sheet->has_unequal_cells) { /* then its size depends on these */
    uint64_t of_cell = field_bit(FIELD_ANIMATION) | field_bit(FIELD_CELL);
    set_fields(L, handle, given & of_cell, is_burst);
    of_picture |= of_cell;
    if (!(given & (field_bit(FIELD_RADIUS) | field_bit(FIELD_WIDTH) | field_bit(FIELD_HEIGHT))))
      draft_keep_natural_size(draft);
  }
  draft_fit_to_picture(draft);
  set_fields(L, handle, given & ~of_picture, is_burst);
  return handle;
}

/* The handle is stored first: nothing may be in the world without one. */
static void finish(lua_State *L, Handle *handle) {
  World *world = recheck_world(L, WORLD);
  if (world->count == world->capacity) close_gaps(L, WORLD);
  lua_getiuservalue(L, WORLD, WORLD_HANDLES);
  lua_pushvalue(L, HANDLE);
  lua_rawseti(L, -2, world->count + 1);
  int index = world_spawn(world, handle->draft);
  if (index < 0) check_world(L, world);
  handle->ref = world_ref(world, index);
  handle->draft = NULL;
}

static int l_spawn(lua_State *L) {
  EntityDraft draft = ENTITY_DRAFT;
  finish(L, fill_draft(L, arrange_stack(L), &draft, false));
  lua_settop(L, HANDLE);
  return 1;
}

static int l_burst(lua_State *L) {
  WorldObject *owner = arrange_stack(L);
  World *world = &owner->world;
  int count = (int)option_number(L, OPTIONS, "count", 20, 0, LARGEST_BURST);
  double direction = option_measure(L, OPTIONS, "direction", 0);
  double spread = option_number(L, OPTIONS, "spread", TAU, 0, WORLD_MAX_NUMBER);
  lua_pushliteral(L, "particle");
  int group = check_group(L, WORLD, -1);
  for (int i = 0; i < count; i++) {
    double speed = push_option(L, OPTIONS, "speed") ? pick_number(L, world, "speed")
                                                    : world_random(world, 1, 3);
    Point heading;
    world->groups.items[group].named_at = world->namings;
    EntityDraft draft = particle_draft(world, group, direction, spread, &heading);
    Handle *handle = fill_draft(L, owner, &draft, true);
    draft.velocity = point_along(draft.velocity, heading, speed);
    finish(L, handle);
  }
  return 0;
}

const luaL_Reg world_spawn_methods[] = {
    {"spawn(fields)", l_spawn}, {"burst(fields)", l_burst}, {0}};
