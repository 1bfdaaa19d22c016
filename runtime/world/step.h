/* One frame of a world. A step calls nothing outside: it leaves events, for the game to take one by
 * one, and the game may change the world between them. */
#pragma once
#include "world/world.h"

void world_step(World *world);

/* False when there are no more. The entities and the handler may have gone since the step. The
 * taker destroys an entity that has expired. */
bool world_take_event(World *world, WorldEvent *event);

/* The event that has `ahead` others before it, or NULL. */
const WorldEvent *world_coming_event(const World *world, int ahead);

/* Returns its id, or 0 on failure. */
int64_t world_add_handler(World *world, int a, int b, bool repeats);
void world_remove_handler(World *world, int64_t id);

/* Each replaces any rule for the same two groups. */
bool world_set_solid(World *world, int movers, SolidRule rule);
void world_unset_solid(World *world, int movers, int solids);

/* The nearest place from `low` to `high`; with no room between them, their middle. */
double edges_confine(double place, double low, double high);

/* ---- The parts of a step ---- */

/* Events are heard by stage, then by the time of the contact, then as they were added. */
typedef enum { STAGE_BEFORE, STAGE_CONTACTS, STAGE_AFTER } Stage;
bool world_add_event(World *world, Stage stage, const WorldEvent *event);

/* For an entity that has just come by `move`. */
void edges_apply(World *world, int index, Point move);

/* Notes which side of the entity something firm has met. */
void entity_note_support(Entity *entity, Point normal);

/* Takes each blocked entity from its origin again, around the solids. Fills world->blows. */
void solids_resolve(World *world);
SolidRule *solid_rule(const World *world, int movers, int solids); /* or NULL */

void contacts_gather(World *world);
