#include "bindings/world/entity.h"

#define MEMBERS lua_upvalueindex(1)

bool push_entity(lua_State *L, int world, EntityRef ref) {
  int index = world_find(&((WorldObject *)lua_touserdata(L, world))->world, &ref);
  lua_getiuservalue(L, world, WORLD_HANDLES);
  lua_rawgeti(L, -1, index + 1); /* there is nothing at 0 */
  lua_remove(L, -2);
  return index >= 0;
}

void close_gaps(lua_State *L, int world) {
  World *core = &((WorldObject *)lua_touserdata(L, world))->world;
  if (core->dead <= core->count / 4) return;
  lua_getiuservalue(L, world, WORLD_HANDLES);
  int kept = 0;
  for (int i = 0; i < core->count; i++) {
    if (world_is_dead(core, i) || kept++ == i) continue;
    lua_rawgeti(L, -1, i + 1);
    lua_rawseti(L, -2, kept);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pop(L, 1);
  world_close_gaps(core);
}

void destroy_entity(lua_State *L, int index) {
  Handle *handle = lua_touserdata(L, index);
  if (handle->draft) return;
  index = lua_absindex(L, index);
  EntityDraft *last_values = lua_newuserdatauv(L, sizeof *last_values, 0);
  int place = handle_index(handle);
  if (place < 0) {
    lua_pop(L, 1);
    return;
  }
  *last_values = world_copy(&handle->owner->world, place);
  world_destroy(&handle->owner->world, place);
  handle->draft = last_values;
  lua_setiuservalue(L, index, HANDLE_LAST_VALUES);
  lua_getiuservalue(L, index, HANDLE_WORLD);
  lua_getiuservalue(L, -1, WORLD_HANDLES);
  lua_pushboolean(L, false);
  lua_rawseti(L, -2, place + 1);
  lua_pop(L, 2);
}

int push_contact(lua_State *L, const Contact *contact) {
  lua_createtable(L, 0, 8);
  set_number(L, "x", contact->point.x);
  set_number(L, "y", contact->point.y);
  set_number(L, "normalX", contact->normal.x);
  set_number(L, "normalY", contact->normal.y);
  set_number(L, "depth", contact->depth);
  set_number(L, "time", contact->time);
  if (contact->column > 0) {
    set_number(L, "column", contact->column);
    set_number(L, "row", contact->row);
  }
  return 1;
}

void push_own_fields(lua_State *L, int handle) {
  if (lua_getiuservalue(L, handle, HANDLE_FIELDS) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, handle, HANDLE_FIELDS);
}

void raise_read_only(lua_State *L, const char *name) {
  raise_error(L, "TypeError: entity.%s is read-only", name);
}

static int l_index(lua_State *L) {
  lua_pushvalue(L, 2);
  int type = lua_rawget(L, MEMBERS);
  if (type == LUA_TLIGHTUSERDATA) {
    const Property *property = lua_touserdata(L, -1);
    return property->get(L, object_self(L, &entity_class), property);
  }
  if (type == LUA_TFUNCTION || lua_getiuservalue(L, 1, HANDLE_FIELDS) != LUA_TTABLE) return 1;
  lua_pushvalue(L, 2);
  lua_rawget(L, -2);
  return 1;
}

static int l_newindex(lua_State *L) {
  Handle *self = object_self(L, &entity_class);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, MEMBERS) == LUA_TNIL) {
    push_own_fields(L, 1);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, NEW_VALUE);
    lua_rawset(L, -3);
    return 0;
  }
  const Property *property = lua_touserdata(L, -1);
  if (!property || !property->set) raise_read_only(L, lua_tostring(L, 2));
  property->set(L, self, property);
  int index = handle_index(self);
  if (index >= 0) world_note_change(&self->owner->world, index);
  return 0;
}

static int l_destroy(lua_State *L) {
  object_self(L, &entity_class);
  destroy_entity(L, 1);
  return 0;
}

static const luaL_Reg methods[] = {{"destroy()", l_destroy}, {0}};
static const luaL_Reg metamethods[] = {{"__index", l_index}, {"__newindex", l_newindex}, {0}};

const Class entity_class = {
    "Entity",
    "entity",
    methods,
    .metamethods = metamethods,
};
