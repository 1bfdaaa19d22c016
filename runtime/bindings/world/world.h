/* Worlds and their entities in Lua.
 *
 * A world holds the handle of each living entity, and a handle holds its world and its picture.
 * Whatever allocates in Lua may run a finaliser, and that may change the world: look an entity up
 * again after it. */
#pragma once
#include "bindings/core/game.h"
#include "world/world.h"

typedef struct {
  Object object;
  World world;
  Host *host;
} WorldObject;

/* A world's user values, all tables. The handles are a list with no holes, because a Lua hash table
 * that is nearly full is rebuilt for almost every key that replaces another. */
enum {
  WORLD_HANDLES = 1, /* by index + 1; false for the dead */
  WORLD_GROUPS,      /* names to numbers, and back */
  WORLD_HANDLERS,    /* by id */
};

typedef struct {
  Object object;
  WorldObject *owner;
  EntityRef ref;
  EntityDraft *draft; /* stands in before it is spawned and after it has gone */
} Handle;

/* A handle's user values. */
enum { HANDLE_WORLD = 1, HANDLE_FIELDS, HANDLE_PICTURE, HANDLE_REMAINS };

/* Where an entity's data is just now. */
typedef struct {
  Body *body;
  Point *velocity;
  Entity *entity;
  int index; /* -1 if it is not in the world */
} EntityView;

extern const Class world_class, entity_class;
extern const luaL_Reg world_handler_methods[], world_query_methods[], world_spawn_methods[],
    entity_motion_methods[];

/* In the order in which spawn sets them, which gives later ones what they depend on. */
extern const Property entity_properties[];
enum { FIELD_SPRITE_HEIGHT = 6, FIELD_RADIUS, FIELD_WIDTH, FIELD_HEIGHT };

int l_create_world(lua_State *L);
int l_overlap(lua_State *L);

static inline World *world_self(lua_State *L) {
  return &((WorldObject *)object_self(L, &world_class))->world;
}

/* For a world at `index` that has been checked before. Raises if a finaliser has ended it since. */
World *world_again(lua_State *L, int index);

/* Raises if the world met a limit. */
void check_world(lua_State *L, World *world);

/* The number of the group named at `index`, in the world at `world`. A new name makes a group. */
int check_group(lua_State *L, int world, int index);
int optional_group(lua_State *L, int world, int index); /* nil is ANY_GROUP */

/* A finite number within the world's limit. */
double check_measure(lua_State *L, int index, const char *name);
double option_measure(lua_State *L, int table, const char *key, double fallback);
int option_whole(lua_State *L, int table, const char *key, int fallback, int least, int most);

/* Reads the number or { low, high } on top, whose name is `key`. */
void check_range(lua_State *L, const char *key, double range[2]);

/* Pushes the handle of a living entity, or nil. */
bool push_entity(lua_State *L, int world, EntityRef ref);

/* Closes the gaps in a world and in its handles, if there are enough to be worth it. */
void close_gaps(lua_State *L, int world);

/* Pushes a table. */
int push_contact(lua_State *L, const Contact *contact);

/* Destroys the entity of the handle at `index`, unless it has gone already. */
void destroy_entity(lua_State *L, int index);

/* The handle's table of the game's own fields, made on first use. */
void push_own_fields(lua_State *L, int handle);
_Noreturn void raise_read_only(lua_State *L, const char *name);

static inline int handle_index(Handle *handle) {
  return handle->draft ? -1 : world_find(&handle->owner->world, &handle->ref);
}

static inline EntityView handle_view(lua_State *L, Handle *handle) {
  EntityDraft *draft = handle->draft;
  if (draft) return (EntityView){&draft->body, &draft->velocity, &draft->entity, -1};
  World *world = &handle->owner->world;
  int index = world_find(world, &handle->ref);
  if (index < 0)
    raise_error(L, "InvalidStateError: this entity's world has been garbage-collected");
  return (EntityView){&world->bodies[index], &world->velocities[index], &world->entities[index],
                      index};
}
