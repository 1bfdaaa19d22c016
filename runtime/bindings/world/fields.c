/* An entity's built-in fields. Spawning goes through the same setters. */
#include <stddef.h>

#include "bindings/context.h"
#include "bindings/world/pictures.h"
#include "bindings/world/world.h"

typedef struct {
  double least, most;
  const char *wanted;
} Limits;

static const Limits ANY = {-WORLD_MAX_NUMBER, WORLD_MAX_NUMBER, "a number from -1e9 to 1e9"};
static const Limits SIZE = {0, WORLD_MAX_NUMBER, "a number from 0 to 1e9"};
static const Limits SHARE = {0, 1, "a number from 0 to 1"};
static const Limits PACE = {FASTEST_PACE, SLOWEST_PACE, "a number from 0.001 to 1e6"};
static const Limits LAYER = {INT16_MIN, INT16_MAX, "a whole number from -32768 to 32767"};

enum { X, Y };

static _Noreturn void raise_field(lua_State *L, const Property *property, const char *wanted) {
  raise_error(L, "TypeError: entity.%s must be %s, not %s", property->name, wanted,
              push_description(L, NEW_VALUE));
}

static double new_number(lua_State *L, const Property *property, const Limits *limits) {
  int is_number = 0;
  double value = lua_tonumberx(L, NEW_VALUE, &is_number);
  if (!is_number || !(value >= limits->least && value <= limits->most))
    raise_field(L, property, limits->wanted);
  return value;
}

static int new_whole(lua_State *L, const Property *property, const Limits *limits) {
  double value = new_number(L, property, limits);
  if (value != floor(value)) raise_field(L, property, limits->wanted);
  return (int)value;
}

static bool is_cleared(lua_State *L) { return lua_isnil(L, NEW_VALUE); }
static Entity *entity_of(lua_State *L, void *self) { return handle_view(L, self).entity; }
static double *axis_of(Point *point, size_t axis) { return axis == X ? &point->x : &point->y; }

/* For changing where it is, or how large. */
static EntityView moving_view(lua_State *L, Handle *self) {
  EntityView view = handle_view(L, self);
  if (view.index >= 0) world_note_move(&self->owner->world, view.index);
  return view;
}

/* ---- Place and size. `detail` is the axis, and `data` says how many halves from the centre ----
 */

static const double NEAR_SIDE = -1, CENTRE = 0, FAR_SIDE = 1;

static double reach_of(Body *body, const Property *property) {
  return *(const double *)property->data * *axis_of(&body->half, property->detail);
}

static int get_place(lua_State *L, void *self, const Property *property) {
  Body *body = handle_view(L, self).body;
  return push_number(L, *axis_of(&body->centre, property->detail) + reach_of(body, property));
}

static void set_place(lua_State *L, void *self, const Property *property) {
  double value = new_number(L, property, &ANY);
  Body *body = moving_view(L, self).body;
  *axis_of(&body->centre, property->detail) = value - reach_of(body, property);
}

static int get_velocity(lua_State *L, void *self, const Property *property) {
  return push_number(L, *axis_of(handle_view(L, self).velocity, property->detail));
}

static void set_velocity(lua_State *L, void *self, const Property *property) {
  *axis_of(handle_view(L, self).velocity, property->detail) = new_number(L, property, &ANY);
}

static EntityView resizing_view(lua_State *L, void *self, const Property *property) {
  EntityView view = moving_view(L, self);
  if (view.entity->has_map)
    raise_error(L, "TypeError: entity.%s cannot be set: its tiles decide it", property->name);
  return view;
}

static int get_side(lua_State *L, void *self, const Property *property) {
  return push_number(L, 2 * *axis_of(&handle_view(L, self).body->half, property->detail));
}

static void set_side(lua_State *L, void *self, const Property *property) {
  EntityView view = resizing_view(L, self, property);
  *axis_of(&view.body->half, property->detail) = new_number(L, property, &SIZE) / 2;
  view.entity->is_round = false;
}

static int get_radius(lua_State *L, void *self, const Property *property) {
  EntityView view = handle_view(L, self);
  return view.entity->is_round ? push_number(L, view.body->half.x) : 0;
}

static void set_radius(lua_State *L, void *self, const Property *property) {
  EntityView view = resizing_view(L, self, property);
  view.body->half.x = view.body->half.y = new_number(L, property, &SIZE);
  view.entity->is_round = true;
}

/* ---- Plain members of Entity. `detail` is the offset ---- */

static void *member(lua_State *L, void *self, const Property *property) {
  return (char *)entity_of(L, self) + property->detail;
}

static int get_double(lua_State *L, void *self, const Property *property) {
  return push_number(L, *(double *)member(L, self, property));
}

static void set_double(lua_State *L, void *self, const Property *property) {
  *(double *)member(L, self, property) = new_number(L, property, property->data);
}

static int get_float(lua_State *L, void *self, const Property *property) {
  return push_number(L, *(float *)member(L, self, property));
}

static void set_float(lua_State *L, void *self, const Property *property) {
  *(float *)member(L, self, property) = (float)new_number(L, property, property->data);
}

static int get_color(lua_State *L, void *self, const Property *property) {
  Color color = *(Color *)member(L, self, property);
  return color ? push_color(L, color) : 0;
}

static void set_color(lua_State *L, void *self, const Property *property) {
  Color color = 0;
  if (!is_cleared(L) && !test_color(L, NEW_VALUE, ((Handle *)self)->owner->host, &color))
    raise_field(L, property, "a CSS colour or nil");
  *(Color *)member(L, self, property) = color;
}

/* As with globalAlpha, a fade that overshoots is no error. */
static void set_opacity(lua_State *L, void *self, const Property *property) {
  entity_of(L, self)->opacity = clamp(new_number(L, property, &ANY), 0, 1);
}

static int get_layer(lua_State *L, void *self, const Property *property) {
  return push_number(L, entity_of(L, self)->layer);
}

static void set_layer(lua_State *L, void *self, const Property *property) {
  entity_of(L, self)->layer = (int16_t)new_whole(L, property, &LAYER);
}

static int get_lifetime(lua_State *L, void *self, const Property *property) {
  int lifetime = entity_of(L, self)->lifetime;
  return lifetime < 0 ? 0 : push_number(L, lifetime);
}

static void set_lifetime(lua_State *L, void *self, const Property *property) {
  entity_of(L, self)->lifetime = is_cleared(L) ? -1 : (int)ceil(new_number(L, property, &SIZE));
}

static const char *const EDGE_RULES[] = {"bounce", "wrap", "clamp", "destroy", NULL};

static int get_edges(lua_State *L, void *self, const Property *property) {
  Edges edges = entity_of(L, self)->edges;
  return edges == EDGES_NONE ? 0 : push_string(L, EDGE_RULES[edges - 1]);
}

static void set_edges(lua_State *L, void *self, const Property *property) {
  Edges edges = find_choice(L, NEW_VALUE, EDGE_RULES) + 1;
  if (edges == EDGES_NONE && !is_cleared(L)) raise_field(L, property, push_choices(L, EDGE_RULES));
  entity_of(L, self)->edges = edges;
}

enum { FLIP_X, FLIP_Y, FADE, VISIBLE, ON_GROUND };

static int get_flag(lua_State *L, void *self, const Property *property) {
  const Entity *entity = entity_of(L, self);
  const bool flags[] = {entity->flip_x, entity->flip_y, entity->fades, !entity->is_hidden,
                        entity->on_ground};
  return push_boolean(L, flags[property->detail]);
}

static void set_flag(lua_State *L, void *self, const Property *property) {
  if (!lua_isboolean(L, NEW_VALUE) && !is_cleared(L)) raise_field(L, property, "true or false");
  Entity *entity = entity_of(L, self);
  bool value = lua_toboolean(L, NEW_VALUE);
  if (property->detail == FLIP_X) entity->flip_x = value;
  else if (property->detail == FLIP_Y) entity->flip_y = value;
  else if (property->detail == FADE) entity->fades = value;
  else entity->is_hidden = !value;
}

static int get_wall(lua_State *L, void *self, const Property *property) {
  const Entity *entity = entity_of(L, self);
  return push_string(L, entity->wall_on_left ? "left" : entity->wall_on_right ? "right" : NULL);
}

static int get_alive(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, handle_index(self) >= 0);
}

static int get_group(lua_State *L, void *self, const Property *property) {
  lua_getiuservalue(L, 1, HANDLE_WORLD);
  lua_getiuservalue(L, -1, WORLD_GROUPS);
  lua_rawgeti(L, -1, entity_of(L, self)->group);
  return 1;
}

static void set_group(lua_State *L, void *self, const Property *property) {
  if (lua_type(L, NEW_VALUE) != LUA_TSTRING) raise_field(L, property, "a string");
  lua_getiuservalue(L, 1, HANDLE_WORLD);
  if (!object_test(L, -1, &world_class)) return;
  int group = check_group(L, lua_gettop(L), NEW_VALUE);
  World *world = &((Handle *)self)->owner->world;
  EntityView view = handle_view(L, self);
  if (view.index < 0) view.entity->group = (uint16_t)group;
  else if (!world_set_group(world, view.index, group)) check_world(L, world);
}

static int get_callback(lua_State *L, void *self, const Property *property) {
  if (lua_getiuservalue(L, 1, HANDLE_FIELDS) == LUA_TTABLE) lua_getfield(L, -1, property->name);
  return 1;
}

static void set_callback(lua_State *L, void *self, const Property *property) {
  if (!lua_isfunction(L, NEW_VALUE) && !is_cleared(L) &&
      luaL_getmetafield(L, NEW_VALUE, "__call") == LUA_TNIL)
    raise_field(L, property, "a function or nil");
  push_own_fields(L, 1);
  lua_pushvalue(L, NEW_VALUE);
  lua_setfield(L, -2, property->name);
}

/* ---- Pictures. An entity has one: an image, a sprite sheet or tiles ---- */

typedef enum { PICTURE_NONE, PICTURE_IMAGE, PICTURE_SPRITE, PICTURE_TILES } PictureKind;

static PictureKind push_picture(lua_State *L) {
  if (lua_getiuservalue(L, 1, HANDLE_PICTURE) == LUA_TNIL) return PICTURE_NONE;
  const SheetObject *sheet = object_test(L, -1, &sheet_class);
  return !sheet ? PICTURE_TILES : sheet->is_plain ? PICTURE_IMAGE : PICTURE_SPRITE;
}

static int get_picture(lua_State *L, void *self, const Property *property) {
  if (push_picture(L) != property->detail) return 0;
  if (property->detail == PICTURE_IMAGE) lua_getiuservalue(L, -1, SHEET_IMAGE);
  return 1;
}

static void restart(Entity *entity, int animation) {
  entity->animation = (int16_t)animation;
  entity->time = 0;
  entity->has_played = false;
}

static void set_picture(lua_State *L, void *self, const Property *property) {
  PictureKind kind = property->detail;
  if (push_picture(L) != kind && is_cleared(L)) return;
  lua_pushvalue(L, NEW_VALUE);
  Object *picture =
      kind == PICTURE_IMAGE
          ? (Object *)push_plain_sheet(L, NEW_VALUE)
          : object_test(L, -1, kind == PICTURE_TILES ? &tile_map_class : &sheet_class);
  if (!picture && !is_cleared(L)) raise_field(L, property, property->data);
  lua_setiuservalue(L, 1, HANDLE_PICTURE);

  EntityView view = moving_view(L, self);
  Entity *entity = view.entity;
  Sheet *sheet = picture && kind != PICTURE_TILES ? &((SheetObject *)picture)->sheet : NULL;
  if (sheet != entity_sheet(entity)) restart(entity, 0);
  entity->sheet = sheet;
  entity->has_map = picture && !sheet;
  if (!entity->has_map) return;
  entity->map = &((TileMapObject *)picture)->map;
  entity->is_round = false;
  entity->picture_size = (Point){-1, -1};
  view.body->half = point_scale(tile_map_size(entity->map), 0.5);
}

static Entity *entity_with_sheet(lua_State *L, void *self, const Property *property) {
  Entity *entity = entity_of(L, self);
  if (!entity_sheet(entity))
    raise_error(L, "TypeError: entity.%s needs the entity to have a sprite", property->name);
  return entity;
}

static int get_picture_side(lua_State *L, void *self, const Property *property) {
  EntityView view = handle_view(L, self);
  Point half = entity_picture_half(view.entity, view.body);
  return push_number(L, 2 * *axis_of(&half, property->detail));
}

static void set_picture_side(lua_State *L, void *self, const Property *property) {
  *axis_of(&resizing_view(L, self, property).entity->picture_size, property->detail) =
      is_cleared(L) ? -1 : new_number(L, property, &SIZE);
}

static int get_scale(lua_State *L, void *self, const Property *property) {
  EntityView view = handle_view(L, self);
  const Sheet *sheet = entity_sheet(view.entity);
  double width = 2 * entity_picture_half(view.entity, view.body).x;
  double natural = sheet ? sheet_cell_size(sheet).x : 0;
  return natural > 0 ? push_number(L, width / natural) : 0;
}

static void set_scale(lua_State *L, void *self, const Property *property) {
  Entity *entity = entity_with_sheet(L, self, property);
  entity->picture_size =
      is_cleared(L) ? (Point){-1, -1}
                    : point_scale(sheet_cell_size(entity->sheet), new_number(L, property, &SIZE));
}

static int get_animation(lua_State *L, void *self, const Property *property) {
  if (push_picture(L) != PICTURE_SPRITE) return 0;
  lua_getiuservalue(L, -1, SHEET_NAMES);
  lua_rawgeti(L, -1, entity_of(L, self)->animation);
  return 1;
}

static void set_animation(lua_State *L, void *self, const Property *property) {
  Entity *entity = entity_with_sheet(L, self, property);
  push_picture(L);
  int animation = check_animation(L, lua_gettop(L), NEW_VALUE);
  if (animation != entity->animation) restart(entity, animation);
}

static int get_time(lua_State *L, void *self, const Property *property) {
  const Entity *entity = entity_of(L, self);
  return entity_animation(entity) ? push_number(L, entity->time) : 0;
}

static void set_time(lua_State *L, void *self, const Property *property) {
  Entity *entity = entity_with_sheet(L, self, property);
  uint32_t time = (uint32_t)new_number(L, property, &SIZE);
  if (entity->animation == ANIMATION_STILL) return;
  restart(entity, entity->animation);
  entity->time = time;
}

static int get_cell(lua_State *L, void *self, const Property *property) {
  const Entity *entity = entity_of(L, self);
  return entity_sheet(entity) ? push_number(L, entity_cell(entity) + 1) : 0;
}

static void set_cell(lua_State *L, void *self, const Property *property) {
  Entity *entity = entity_with_sheet(L, self, property);
  Limits cells = {1, sheet_cell_count(entity->sheet), "the number of a cell of its sheet, from 1"};
  int cell = new_whole(L, property, &cells);
  restart(entity, ANIMATION_STILL);
  entity->time = cell - 1;
}

static int get_pace(lua_State *L, void *self, const Property *property) {
  const Entity *entity = entity_of(L, self);
  const Animation *animation = entity_animation(entity);
  return animation ? push_number(L, entity_pace(entity, animation)) : 0;
}

static void set_pace(lua_State *L, void *self, const Property *property) {
  entity_of(L, self)->pace = is_cleared(L) ? 0 : (float)new_number(L, property, &PACE);
}

#define MEMBER(name) offsetof(Entity, name)

const Property entity_properties[] = {
    {"group", get_group, set_group},
    {"image", get_picture, set_picture, PICTURE_IMAGE, "an image, a canvas or nil"},
    {"sprite", get_picture, set_picture, PICTURE_SPRITE, "a SpriteSheet or nil"},
    {"tiles", get_picture, set_picture, PICTURE_TILES, "a TileMap or nil"},
    {"scale", get_scale, set_scale},
    {"spriteWidth", get_picture_side, set_picture_side, X},
    [FIELD_SPRITE_HEIGHT] = {"spriteHeight", get_picture_side, set_picture_side, Y},
    [FIELD_RADIUS] = {"radius", get_radius, set_radius},
    [FIELD_WIDTH] = {"width", get_side, set_side, X},
    [FIELD_HEIGHT] = {"height", get_side, set_side, Y},
    {"x", get_place, set_place, X, &CENTRE},
    {"y", get_place, set_place, Y, &CENTRE},
    {"left", get_place, set_place, X, &NEAR_SIDE},
    {"top", get_place, set_place, Y, &NEAR_SIDE},
    {"right", get_place, set_place, X, &FAR_SIDE},
    {"bottom", get_place, set_place, Y, &FAR_SIDE},
    {"vx", get_velocity, set_velocity, X},
    {"vy", get_velocity, set_velocity, Y},
    {"ax", get_double, set_double, MEMBER(acceleration.x), &ANY},
    {"ay", get_double, set_double, MEMBER(acceleration.y), &ANY},
    {"drag", get_double, set_double, MEMBER(drag), &SHARE},
    {"angle", get_double, set_double, MEMBER(angle), &ANY},
    {"spin", get_double, set_double, MEMBER(spin), &ANY},
    {"lifetime", get_lifetime, set_lifetime},
    {"edges", get_edges, set_edges},
    {"color", get_color, set_color, MEMBER(color)},
    {"tint", get_color, set_color, MEMBER(tint)},
    {"opacity", get_double, set_opacity, MEMBER(opacity)},
    {"layer", get_layer, set_layer},
    {"offsetX", get_float, set_float, MEMBER(offset_x), &ANY},
    {"offsetY", get_float, set_float, MEMBER(offset_y), &ANY},
    {"flipX", get_flag, set_flag, FLIP_X},
    {"flipY", get_flag, set_flag, FLIP_Y},
    {"fade", get_flag, set_flag, FADE},
    {"visible", get_flag, set_flag, VISIBLE},
    {"animation", get_animation, set_animation},
    {"animationTime", get_time, set_time},
    {"cell", get_cell, set_cell},
    {"pace", get_pace, set_pace},
    {"onAnimationEnd", get_callback, set_callback},
    {"onExpire", get_callback, set_callback},
    {"onGround", get_flag, NULL, ON_GROUND},
    {"onWall", get_wall},
    {"alive", get_alive},
    {0},
};

_Static_assert(COUNT_OF(entity_properties) <= 64, "spawn keeps a bit for each field");
