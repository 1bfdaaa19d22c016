/* What the getters and setters of an entity's fields share. */
#pragma once
#include "bindings/world/world.h"

typedef struct {
  double least, most;
  const char *wanted;
} Limits;

static const Limits SIZE = {0, WORLD_MAX_NUMBER, "a number from 0 to 1e9"};

enum { X, Y };

static inline double new_number(lua_State *L, const Property *property, const Limits *limits) {
  int is_number = 0;
  double value = lua_tonumberx(L, NEW_VALUE, &is_number);
  if (!is_number || !(value >= limits->least && value <= limits->most))
    raise_property(L, property, "TypeError", limits->wanted);
  return value;
}

static inline int new_whole(lua_State *L, const Property *property, const Limits *limits) {
  double value = new_number(L, property, limits);
  if (value != floor(value)) raise_property(L, property, "TypeError", limits->wanted);
  return (int)value;
}

static inline bool is_cleared(lua_State *L) { return lua_isnil(L, NEW_VALUE); }
static inline Entity *entity_of(lua_State *L, void *self) { return handle_view(L, self).entity; }
static inline double *axis_of(Point *point, size_t axis) {
  return axis == X ? &point->x : &point->y;
}

/* For changing where it is, or how large. */
static inline EntityView moving_view(lua_State *L, Handle *self) {
  EntityView view = handle_view(L, self);
  if (view.index >= 0) world_note_move(&self->owner->world, view.index);
  return view;
}

static inline EntityView resizing_view(lua_State *L, void *self, const Property *property) {
  EntityView view = moving_view(L, self);
  if (view.entity->has_map)
    raise_error(L, "TypeError: entity.%s cannot be set: its tiles decide it", property->name);
  return view;
}

/* These two are for the FieldParts. */
static inline const void *read_part(lua_State *L, Handle *self, PartKind kind) {
  int index = handle_view(L, self).index;
  return index < 0 ? field_part(&self->draft->parts, kind)
                   : parts_read(&self->owner->world.parts, index, kind);
}

static inline void *own_part(lua_State *L, Handle *self, PartKind kind) {
  int index = handle_view(L, self).index;
  World *world = &self->owner->world;
  void *part =
      index < 0 ? field_part(&self->draft->parts, kind) : world_own_part(world, index, kind);
  if (!part) check_world(L, world);
  return part;
}

/* ---- Pictures. An entity has one: an image, a sprite sheet or tiles ---- */

typedef enum { PICTURE_NONE, PICTURE_IMAGE, PICTURE_SPRITE, PICTURE_TILES } PictureKind;

int entity_get_picture(lua_State *L, void *self, const Property *property);
void entity_set_picture(lua_State *L, void *self, const Property *property);
int entity_get_picture_side(lua_State *L, void *self, const Property *property);
void entity_set_picture_side(lua_State *L, void *self, const Property *property);
int entity_get_scale(lua_State *L, void *self, const Property *property);
void entity_set_scale(lua_State *L, void *self, const Property *property);
int entity_get_animation(lua_State *L, void *self, const Property *property);
void entity_set_animation(lua_State *L, void *self, const Property *property);
int entity_get_time(lua_State *L, void *self, const Property *property);
void entity_set_time(lua_State *L, void *self, const Property *property);
int entity_get_cell(lua_State *L, void *self, const Property *property);
void entity_set_cell(lua_State *L, void *self, const Property *property);
int entity_get_pace(lua_State *L, void *self, const Property *property);
void entity_set_pace(lua_State *L, void *self, const Property *property);
