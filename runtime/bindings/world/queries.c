/* Asking a world what is where, and tela.overlap. */
#include "bindings/world/world.h"
#include "world/pieces.h"
#include "world/query.h"

/* A figure from an argument, and the handle if that was an entity. */
typedef struct {
  Figure figure;
  Handle *handle;
} Probe;

static double read_centre(lua_State *L, int table, const char *centre, const char *side,
                          double half) {
  double value = option_measure(L, table, centre, NAN);
  if (isnan(value)) value = option_measure(L, table, side, NAN) + half;
  if (isnan(value))
    raise_argument(L, table, "shape", "TypeError", "needs the field %s or %s", centre, side);
  return value;
}

static Probe check_probe(lua_State *L, int index) {
  Probe probe = {.handle = object_test(L, index, &entity_class)};
  if (probe.handle) {
    EntityView view = handle_view(L, probe.handle);
    probe.figure = body_figure(view.body, view.entity->is_round);
    return probe;
  }
  if (!lua_istable(L, index))
    raise_type(L, index, "shape", "an entity, or a table such as { x = 1, y = 2, radius = 3 }");
  Figure *figure = &probe.figure;
  figure->radius = option_number(L, index, "radius", 0, 0, WORLD_MAX_NUMBER);
  if (figure->radius == 0)
    figure->core = (Point){option_number(L, index, "width", 0, 0, WORLD_MAX_NUMBER) / 2,
                           option_number(L, index, "height", 0, 0, WORLD_MAX_NUMBER) / 2};
  figure->centre.x = read_centre(L, index, "x", "left", figure_half(*figure).x);
  figure->centre.y = read_centre(L, index, "y", "top", figure_half(*figure).y);
  return probe;
}

/* The probe's own index in this world, or -1. */
static int index_in(const World *world, Probe probe) {
  return probe.handle && &probe.handle->owner->world == world ? handle_index(probe.handle) : -1;
}

static int index_of_map(Probe probe) {
  int index = probe.handle ? handle_index(probe.handle) : -1;
  return index >= 0 && probe.handle->owner->world.entities[index].has_map ? index : -1;
}

int l_overlap(lua_State *L) {
  this_game(L);
  Probe a = check_probe(L, 1), b = check_probe(L, 2);
  Contact contact = figures_contact(a.figure, b.figure);
  contact.depth = max_double(contact.depth, 0);
  bool touch = figures_touch(a.figure, b.figure);
  if (index_of_map(b) >= 0) {
    touch = touch_entity(&b.handle->owner->world, a.figure, index_of_map(b), &contact);
  } else if (index_of_map(a) >= 0) {
    touch = touch_entity(&a.handle->owner->world, b.figure, index_of_map(a), &contact);
    contact_reverse(&contact);
  }
  if (touch) return push_contact(L, &contact);
  lua_pushnil(L);
  return 1;
}

static int l_count_collisions(lua_State *L) {
  World *world = world_self(L);
  int a = check_group(L, 1, 2);
  lua_pushinteger(L, world_count_pairs(world, a, check_group(L, 1, 3)));
  check_world(L, world);
  return 1;
}

static int l_query(lua_State *L) {
  World *world = world_self(L);
  Probe probe = check_probe(L, 2);
  int group = optional_group(L, 1, 3);
  lua_newtable(L);
  world_query(world_again(L, 1), probe.figure, group, index_in(world, probe));
  check_world(L, world);
  for (int i = 0; i < world->found.count; i++) {
    push_entity(L, 1, world->found.items[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

/* Pushes the entity, or nil for an index of -1. */
static bool push_result(lua_State *L, World *world, int index) {
  check_world(L, world);
  return push_entity(L, 1, index < 0 ? (EntityRef){0} : world_ref(world, index));
}

static int sweep(lua_State *L, World *world, Probe probe, Point move, int group) {
  Contact contact;
  int index = world_sweep(world, probe.figure, move, group, index_in(world, probe), &contact);
  return push_result(L, world, index) ? 1 + push_contact(L, &contact) : 1;
}

static int l_sweep(lua_State *L) {
  World *world = world_self(L);
  Probe probe = check_probe(L, 2);
  Point move = {check_measure(L, 3, "dx"), check_measure(L, 4, "dy")};
  return sweep(L, world, probe, move, optional_group(L, 1, 5));
}

static int l_raycast(lua_State *L) {
  World *world = world_self(L);
  Point from = {check_measure(L, 2, "x1"), check_measure(L, 3, "y1")};
  Point to = {check_measure(L, 4, "x2"), check_measure(L, 5, "y2")};
  return sweep(L, world, (Probe){{from}}, point_sub(to, from), optional_group(L, 1, 6));
}

static int l_nearest(lua_State *L) {
  World *world = world_self(L);
  Probe probe = check_probe(L, 2);
  int group = optional_group(L, 1, 3);
  double range = optional_number(L, 4, "range", INFINITY);
  if (!(range >= 0)) raise_type(L, 4, "range", "at least 0");
  int index = world_nearest(world, probe.figure.centre, range, group, index_in(world, probe));
  if (!push_result(L, world, index)) return 1;
  return 1 +
         push_number(L, point_length(point_sub(world->bodies[index].centre, probe.figure.centre)));
}

const luaL_Reg world_query_methods[] = {
    {"countCollisions", l_count_collisions},
    {"query", l_query},
    {"sweep", l_sweep},
    {"raycast", l_raycast},
    {"nearest", l_nearest},
    {0},
};
