/* world:update. A rule runs on a strip of entities at a time, and changes them only at its end. */
#include "base/strings.h"
#include "bindings/compiler/program.h"
#include "bindings/core/openers.h"
#include "bindings/world/fields.h"

/* Places on Lua's stack. Getters and setters expect the entity at 1, and its new value at 3. */
enum { HANDLE = 1, FUNCTION = NEW_VALUE + 1, WORLD, HANDLES };

/* The first fields of lua/compiler/rule.lua. The rest go by name, through their properties. */
enum {
  X,
  Y,
  VX,
  VY,
  LEFT_OFFSET,
  TOP_OFFSET,
  RIGHT_OFFSET,
  BOTTOM_OFFSET,
  IS_PLAIN,
  ADDRESS,
  NAMED
};

typedef struct {
  Strip strip;
  lua_State *L;
  WorldObject *owner;
  int indexes[STRIP_LANES];
} Update;

/* From NAMED on, a field's number is the offset of its name among the program's strings. */
static const Property *property_of(const Strip *strip, int field) {
  const Property *property = entity_properties;
  while (!string_equals(property->name, program_string(strip->program, field))) property++;
  return property;
}

/* Sets up the stack for a getter or a setter. The Handle is a copy, since reading the one inside
 * the entity's userdata would miss the cache. */
static Handle handle_of(const Update *update, int index) {
  lua_rawgeti(update->L, HANDLES, index + 1);
  lua_replace(update->L, HANDLE);
  return (Handle){{&entity_class}, update->owner, world_ref(&update->owner->world, index)};
}

static void read_named(Update *update, const Property *property, double *values) {
  lua_State *L = update->L;
  for (int i = 0, top = lua_gettop(L); i < update->strip.count; i++, lua_settop(L, top)) {
    Handle handle = handle_of(update, update->indexes[i]);
    int is_number = property->get(L, &handle, property);
    if (is_number) values[i] = lua_tonumberx(L, -1, &is_number);
    if (!is_number) values[i] = NAN;
  }
}

static void read_field(Strip *strip, int field, double *values) {
  Update *update = (Update *)strip;
  World *world = &update->owner->world;
  const int *indexes = update->indexes;
  AxisName axis = field % 2;
  int count = strip->count;
  if (field >= NAMED) {
    read_named(update, property_of(strip, field), values);
  } else if (field == ADDRESS) {
    for (int i = 0; i < count; i++, lua_pop(update->L, 1)) {
      lua_rawgeti(update->L, HANDLES, indexes[i] + 1);
      values[i] = (double)(uintptr_t)lua_topointer(update->L, -1);
    }
  } else if (field <= Y) {
    for (int i = 0; i < count; i++) values[i] = *axis_of(&world->bodies[indexes[i]].centre, axis);
  } else if (field <= VY) {
    for (int i = 0; i < count; i++) values[i] = *axis_of(&world->velocities[indexes[i]], axis);
  } else {
    for (int i = 0; i < count; i++) {
      EntityView view = view_of_entity(world, indexes[i]);
      values[i] = field == IS_PLAIN ? view_is_placed_plainly(view)
                                    : view_side_offset(view, axis, field < RIGHT_OFFSET ? -1 : 1);
    }
  }
}

static void write_named(Update *update, const Property *property, int index, double value) {
  lua_State *L = update->L;
  int top = lua_gettop(L);
  Handle handle = handle_of(update, index);
  push_number(L, value);
  lua_replace(L, NEW_VALUE);
  property->set(L, &handle, property);
  world_note_change(&update->owner->world, index);
  lua_settop(L, top);
}

#define EACH_LANE_OF(mask) \
  for (int chunk = 0; chunk < strip->chunks; chunk++) \
    for (uint32_t lanes = (mask)[chunk] & strip->lanes[chunk], lane; \
         lanes && (lane = chunk * CHUNK_LANES + __builtin_ctz(lanes), true); lanes &= lanes - 1)

static void write_field(Strip *strip, int field, const double *values, const uint32_t *mask) {
  Update *update = (Update *)strip;
  World *world = &update->owner->world;
  const int *indexes = update->indexes;
  AxisName axis = field % 2;
  if (field >= NAMED) {
    const Property *property = property_of(strip, field);
    EACH_LANE_OF(mask) write_named(update, property, indexes[lane], values[lane]);
  } else if (field <= Y) {
    EACH_LANE_OF(mask) view_place(view_of_entity(world, indexes[lane]), axis, values[lane]);
  } else {
    Point *velocities = world->velocities;
    EACH_LANE_OF(mask) * axis_of(&velocities[indexes[lane]], axis) = values[lane];
  }
}

/* The next strip of the group's members from the index `from` on. Returns how many there are. */
static int gather_members(const World *world, int group, int from, int *indexes) {
  int count = 0, first = world_next(world, group, from);
  if (first < 0) return 0;
  if (world_count(world, group) == world_count(world, ANY_GROUP)) {
    for (int index = first; index < world->count && count < STRIP_LANES; index++)
      if (!world_is_dead(world, index)) indexes[count++] = index;
    return count;
  }
  const Group *within = &world->groups.items[group];
  for (int at = group_seek(within, first); at < within->members.count && count < STRIP_LANES; at++)
    if (!world_is_dead(world, within->members.items[at]))
      indexes[count++] = within->members.items[at];
  return count;
}

/* Moving an entity moves what is attached to it, which must see that before its own turn. */
static bool has_attachments(const World *world, const int *indexes, int count) {
  bool has_any = false;
  for (int i = 0; i < count; i++)
    has_any |= components_have(&world->components, indexes[i], COMPONENT_FAMILY);
  return has_any;
}

/* Whether the rule reads from another entity something that it changes there: see watchEntities in
 * lua/compiler/rule.lua. */
static bool reads_own_changes(lua_State *L, const Compiled *compiled, WorldObject *owner,
                              int group) {
  World *world = &owner->world;
  bool does = false;
  lua_getfield(L, compiled->values, "watched");
  for (int i = (int)lua_rawlen(L, -1); i > 0; i--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i);
    Handle *handle = object_test(L, -1, &entity_class);
    int index = handle && handle->owner == owner ? handle_index(handle) : -1;
    does |=
        index >= 0 && (group == ANY_GROUP || view_of_entity(world, index).entity->group == group ||
                       has_attachments(world, &index, 1));
  }
  lua_pop(L, 1);
  return does;
}

/* Goes by references, not indexes, since Lua may run a finaliser that changes the world. */
static void update_in_lua(Update *update, Compiled *compiled) {
  lua_State *L = update->L;
  EntityRef refs[STRIP_LANES];
  int count = update->strip.count;
  for (int i = 0; i < count; i++) refs[i] = world_ref(&update->owner->world, update->indexes[i]);
  for (int i = 0; i < count; i++, lua_pop(L, 1)) {
    recheck_world(L, WORLD);
    if (push_entity(L, WORLD, refs[i])) call_uncompiled(L, compiled, FUNCTION, 1);
  }
  compiled_read_values(L, compiled);
}

static int l_update(lua_State *L) {
  WorldObject *owner = object_self(L, &world_class);
  bool has_group = lua_type(L, 2) != LUA_TFUNCTION || !lua_isnoneornil(L, 3);
  int group = has_group ? optional_group(L, 1, 2) : ANY_GROUP;
  check_function(L, 2 + has_group, "rule");
  lua_settop(L, NEW_VALUE);
  lua_pushvalue(L, 2 + has_group);
  lua_pushvalue(L, 1);
  lua_getiuservalue(L, WORLD, WORLD_HANDLES);
  Compiled compiled;
  push_compiled(L, FUNCTION, "rule", &compiled);
  uint8_t *registers = push_scratch(L, compiled.program.register_bytes);
  compiled_read_values(L, &compiled);

  Update update = {
      {&compiled.program, registers, .read_field = read_field, .write_field = write_field},
      L,
      owner};
  strip_prepare(&update.strip);
  const World *world = recheck_world(L, WORLD);
  bool needs_lua = reads_own_changes(L, &compiled, owner, group);
  for (int from = 0, count; (count = gather_members(world, group, from, update.indexes)) > 0;) {
    EntityRef last = world_ref(world, update.indexes[count - 1]);
    strip_set_range(&update.strip, 0, count);
    bool is_done = !needs_lua && !has_attachments(world, update.indexes, count) &&
                   strip_run(&update.strip) == STRIP_DONE;
    if (!is_done) update_in_lua(&update, &compiled);
    from = is_done ? last.index + 1 : world_seek(recheck_world(L, WORLD), last.serial + 1);
  }
  keep_scratch(L, lua_gettop(L));
  return 0;
}

void open_world_update(lua_State *L, int game) {
  static const luaL_Reg methods[] = {{"update(group, rule)", l_update}, {0}};
  class_add_members(L, &world_class, methods, NULL);
}
