/* Pushing alone cannot hold back a deep crowd that heads for one spot: the pressure grows with
 * every rank until the middle collapses. So an entity also slows down as it overlaps those ahead of
 * it.
 *
 * The pushes are summed in the order of the grid's pairs. So a change to how grid.c lays out its
 * cells changes how a crowd moves, and stored recordings of one would drift. */
#include "world/crowd.h"

#include "world/broad_phase.h"
#include "world/narrow_phase.h"

/* Bounds the cost of a heap on one spot, which still spreads out, a little later. */
enum { MOST_NEIGHBOURS_TRIED = 96 };

/* It stands still once its overlaps with those ahead add up to this fraction of their size. */
static const double BLOCKING_DEPTH = 0.3;

typedef struct {
  World *world;
  const int *members;
} Crowd;

static void press(World *world, int index, Point away, double depth, double fraction) {
  Pressure *pressure = &world->pressures[index];
  pressure->x += (float)(away.x * depth / 2);
  pressure->y += (float)(away.y * depth / 2);
  double approach = -point_dot(world->velocities[index], away);
  pressure->blocked += (float)((approach + fabs(approach)) / 2 * fraction);
}

static bool press_pairs(void *visitor, const Pair *pairs, int count) {
  const Crowd *crowd = visitor;
  World *world = crowd->world;
  for (int i = 0; i < count; i++) {
    int a = crowd->members[pairs[i].a], b = crowd->members[pairs[i].b];
    const Body *one = &world->bodies[a], *other = &world->bodies[b];
    Point offset = point_sub(one->centre, other->centre), away;
    double reach = one->half.x + other->half.x, distance = point_length(offset), depth = 0;
    if (distance == 0) { /* any direction will do, so long as they differ from pair to pair */
      double angle = (double)(world->serials[a] * 7 + world->serials[b]);
      away = point_at_angle(angle);
      depth = reach;
    } else if (world->flags[a] & world->flags[b] & FLAG_ROUND) {
      away = point_scale(offset, 1 / distance);
      depth = (reach - distance + fabs(reach - distance)) / 2;
    } else {
      Contact contact = {0};
      if ((world->flags[a] | world->flags[b]) & FLAG_POLYGON)
        entities_within(world, a, b, 0, &contact);
      else contact = colliders_contact(world_collider(world, a), world_collider(world, b));
      away = contact.normal;
      depth = max_double(contact.depth, 0);
    }
    double fraction = depth / (reach + SKIN);
    press(world, a, away, depth, fraction);
    press(world, b, point_scale(away, -1), depth, fraction);
  }
  return true;
}

static bool has_separating_member(const World *world, const Group *group) {
  for (int i = 0; i < group->members.count; i++)
    if (is_separating(world, group->members.items[i])) return true;
  return false;
}

void crowd_measure(World *world) {
  for (int i = 0; i < world->groups.count; i++) {
    Group *group = &world->groups.items[i];
    group->separates = group->separates && has_separating_member(world, group);
    if (!group->separates) continue;
    for (int k = 0; k < group->members.count; k++)
      world->pressures[group->members.items[k]] = (Pressure){0};
    group_note_move(world, group); /* the sums must not depend on an earlier query's grid */
    if (group->count < 2 || !group_prepare(world, group, GRID_POSITIONS)) continue;
    search_within(world, group, MOST_NEIGHBOURS_TRIED, press_pairs,
                  &(Crowd){world, group->members.items});
  }
}

Point crowd_push(const World *world, int index, double strength) {
  const Pressure *pressure = &world->pressures[index];
  Point velocity = world->velocities[index], half = world->bodies[index].half;
  Point push = point_scale((Point){pressure->x, pressure->y}, strength);
  double farthest = max_double(half.x, half.y), length = point_length(push);
  if (length > farthest) push = point_scale(push, farthest / length);
  double blocked = pressure->blocked / (BLOCKING_DEPTH * point_length(velocity) + SKIN);
  return point_along(push, velocity, -min_double(blocked, 1));
}
