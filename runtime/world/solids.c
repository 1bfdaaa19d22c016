/* Decides the order in which movers move; mover.h explains the words. They go one at a time, each
 * after everything that can change its way:
 *
 * - A solid that is not its peer has made its whole move already. The mover is swept against that
 *   move, and is pushed by it.
 * - Its base has moved too, and carries it. A base is never stopped by its own riders.
 * - Peers stand still while it moves, so that neither enters the other. On a lift that carries
 *   both, they stand still relative to the lift. Those that are in its way go first.
 *
 * The order depends on the set of rules, on places and on spawn order, but never on the order in
 * which the game gave the rules. */
#include "world/solids.h"

#include "world/attachments.h"
#include "world/boundary.h"
#include "world/depenetration.h"
#include "world/hits.h"
#include "world/slide.h"
#include "world/solid_rules.h"

/* A solid that is assigned a longer move, or a wider turn, leaves its riders behind. */
static const double LONGEST_JUMP = 64, WIDEST_SWING = 1;
static const double LONGEST_STRIDE = 8; /* the most that counts as walking by assignments */
enum { MOST_OVERLAPS = 1 << 20 };
static const char TOO_MANY_OVERLAPS[] =
    "too many movers that block each other overlap: a step parts at most 524288 pairs";

void solids_start(World *world) {
  Solver *solver = &world->solver;
  for (int i = 0; i < solver->jumps.count; i++) {
    Jump *jump = &solver->jumps.items[i];
    int index = world_find(world, &jump->entity);
    if (index < 0) continue;
    jump->by = point_sub(world_anchor(world, index), jump->from);
    if (point_length(jump->by) > LONGEST_JUMP + SKIN) jump->by = (Point){0, 0};
  }
}

/* Fills in `jump_of`. The grids know nothing of jumps, so this also widens the searches by them. */
static void index_jumps(World *world) {
  Solver *solver = &world->solver;
  for (int i = 0; i < solver->jumps.count; i++) {
    int index = world_find(world, &solver->jumps.items[i].entity);
    if (index < 0) continue;
    solver->jump_of.items[index] = i;
    double reach = point_length(solver->jumps.items[i].by);
    Outline *outline = components_find(&world->components, index, COMPONENT_OUTLINE);
    if (outline) {
      outline->swing = remainder(outline->swing, TAU);
      if (fabs(outline->swing) > WIDEST_SWING) outline->swing = 0;
      double arm = point_length(outline->middle) + point_length(world->bodies[index].half);
      reach += 2 * arm * fabs(outline->swing);
    }
    Group *group = world_group(world, index);
    group->slack = max_double(group->slack, reach);
  }
}

static void forget_jumps(World *world) {
  for (int i = 0; i < world->solver.jumps.count; i++) {
    int index = world_find(world, &world->solver.jumps.items[i].entity);
    if (index < 0) continue;
    world->flags[index] &= ~FLAG_JUMPED;
    Outline *outline = components_find(&world->components, index, COMPONENT_OUTLINE);
    if (outline) outline->swing = 0;
  }
  world->solver.jumps.count = 0;
}

/* Lists the movers by level, then in spawn order, and puts each back where it began the step. */
static bool list_movers(World *world) {
  Solver *solver = &world->solver;
  SortList *order = &world->sorted;
  order->count = solver->movers.count = 0;
  for (int i = 0; i < world->blocked.count; i++) {
    const Group *group = &world->groups.items[world->blocked.items[i]];
    if (!ARRAY_RESERVE(order, group->members.count)) return false;
    for (int k = 0; k < group->members.count; k++) {
      int index = group->members.items[k];
      if (!world_is_dead(world, index) && !is_attached(world, index))
        order->items[order->count++] = (SortItem){(uint64_t)group->level << 32 | index, index};
    }
  }
  if (!sort_list(order, &world->spare) || !ARRAY_FIT(&solver->movers, order->count) ||
      !ARRAY_FIT(&solver->mover_of, world->count) || !ARRAY_FIT(&solver->jump_of, world->count))
    return false;
  for (int i = 0; i < order->count; i++) {
    int index = order->items[i].value;
    solver->mover_of.items[index] = i;
    Mover *mover = &solver->movers.items[i];
    mover->index = index;
    mover->state = MOVER_WAITING;
    mover->move = world_travel(world, index);
    mover->carry = mover->jam = (Point){0, 0};
    mover->base.solid = mover->vehicle = mover->first_rider = NOBODY;
    mover->storey = mover->shoves = 0;
    mover->is_jam_forced = mover->is_sliding = mover->starts_inside = mover->barges = false;
    world->bodies[index].centre = world->origins[index];
  }
  solver->movers.count = order->count;
  return true;
}

/* The mover whose move decides where the solid goes, or NULL. */
static Mover *driver_of(const World *world, int solid) {
  return solid < 0 ? NULL : mover_of(world, attachments_root(world, solid));
}

/* Finds the base that it would have at `shift` from its place. True if its path is clear. */
static bool look_from(World *world, Mover *mover, Point shift) {
  Probe probe;
  probe_start(&probe, world, mover, 0, false);
  probe.figure.collider = collider_moved(probe.figure.collider, shift);
  probe.is_first_look = true;
  mover->base.solid = NOBODY;
  mover->drop = 0;
  return find_base(&probe);
}

static bool finds_clear_path(World *world, Mover *mover) {
  if (!is_among_empty_tiles(world, mover)) return look_from(world, mover, (Point){0, 0});
  mover->base = (Hit){NOBODY};
  mover->drop = 0;
  return true;
}

/* For a mover that has jumped. True if it keeps the base that it had before the jump, because the
 * game has moved the two together, or has only made it take a step sideways. */
static bool keeps_base(World *world, Mover *mover, Point jump) {
  look_from(world, mover, point_scale(jump, -1));
  if (mover->base.solid == NOBODY) return false;
  if (point_length(point_sub(jump, jump_of(world, mover->base.solid))) < SKIN) {
    /* Take the jump back, since the base will carry it that far. */
    Point *centre = &world->bodies[mover->index].centre;
    *centre = point_sub(*centre, jump);
    note_stray(world, mover->index);
    return true;
  }
  mover->drop += STEEPEST_FLOOR * fabs(jump.x);
  mover->base.contact.normal = (Point){0, 0};
  mover->starts_inside = true;
  return jump.y == 0 && fabs(jump.x) <= LONGEST_STRIDE;
}

/* A shortcut that finishes the step of a mover whose path is clear. False if other movers,
 * attachments or the world's edges may yet affect it, or be affected. */
static bool fly(World *world, Mover *mover) {
  const Group *group = world_group(world, mover->index);
  Point *centre = &world->bodies[mover->index].centre, end = point_add(*centre, mover->move);
  if (group->level > 1 || group->blocks > 0 || world->has_attachments ||
      (world->flags[mover->index] & FLAG_BOUNDED && !boundary_holds(world, mover->index, end)))
    return false;
  *centre = end;
  world->entities[mover->index].squeeze = SQUEEZE_NONE;
  mover->state = MOVER_DONE;
  return true;
}

/* Finds what each mover stands on, and lists the riders of each. False past the limit. */
static bool find_bases(World *world) {
  Mover *movers = world->solver.movers.items;
  world->solver.overlaps = 0;
  for (int i = 0; i < world->solver.movers.count; i++) {
    if (world->solver.overlaps > MOST_OVERLAPS) return world_fail(world, TOO_MANY_OVERLAPS);
    Mover *mover = &movers[i];
    Point jump = jump_of(world, mover->index);
    if ((point_equal(jump, (Point){0, 0}) || !keeps_base(world, mover, jump)) &&
        finds_clear_path(world, mover) && fly(world, mover))
      continue;
    Mover *driver = driver_of(world, mover->base.solid);
    if (!driver) continue;
    mover->next_rider = driver->first_rider;
    driver->first_rider = i;
  }
  return true;
}

static bool stands_on_peer(const World *world, const Mover *mover) {
  return mover->base.solid != NOBODY && mover->base.rule->is_mutual &&
         mover_of(world, mover->base.solid);
}

/* Sets the `vehicle` and `storey` of each mover, from the bottom of each pile up. */
static void find_vehicles(World *world) {
  Solver *solver = &world->solver;
  Mover *movers = solver->movers.items;
  for (int i = 0; i < solver->movers.count; i++) {
    if (movers[i].state == MOVER_DONE || stands_on_peer(world, &movers[i])) continue;
    movers[i].vehicle = movers[i].base.solid;
    solver->stack.count = 0;
    for (int at = i;; at = solver->stack.items[--solver->stack.count]) {
      for (int rider = movers[at].first_rider; rider != NOBODY; rider = movers[rider].next_rider) {
        if (!stands_on_peer(world, &movers[rider])) continue;
        movers[rider].vehicle = movers[i].vehicle;
        movers[rider].storey = movers[at].storey + 1;
        if (!ARRAY_PUSH(&solver->stack, rider)) world_fail(world, OUT_OF_MEMORY);
      }
      if (solver->stack.count == 0) break;
    }
  }
}

static void resolve(World *world, Mover *mover) {
  int index = mover->index;
  if (stands_on_peer(world, mover)) mover->vehicle = mover_of(world, mover->base.solid)->vehicle;
  Point squeeze = mover_leave_solids(world, mover), none = {0, 0};
  Wall jam;
  Point start = world->bodies[index].centre, new_squeeze = mover_slide(world, mover, &jam);
  if (!point_equal(new_squeeze, none)) squeeze = new_squeeze;
  if (!point_equal(squeeze, none)) mover_relieve(world, mover, squeeze);
  if (jam.solid != NOBODY) mover_keep_in_cage(world, mover, start, jam);
  attachments_follow(world, index);
  mover_carry_riders(world, mover);
}

/* Moves a mover after all those that it must wait for. The depth-first search has its own stack,
 * since a pile may be of any height. */
static void resolve_with_those_before(World *world, int first) {
  Solver *solver = &world->solver;
  solver->stack.count = 0;
  if (!ARRAY_PUSH(&solver->stack, first)) world_fail(world, OUT_OF_MEMORY);
  while (solver->stack.count > 0 && !world->failure) {
    Mover *mover = &solver->movers.items[solver->stack.items[solver->stack.count - 1]];
    const Mover *driver = driver_of(world, mover->base.solid);
    if (mover->state == MOVER_WAITING) {
      mover->state = MOVER_AFTER_BASE;
      if (driver && driver->state == MOVER_WAITING &&
          !ARRAY_PUSH(&solver->stack, (int)(driver - solver->movers.items)))
        world_fail(world, OUT_OF_MEMORY);
    } else if (mover->state == MOVER_AFTER_BASE) {
      mover->state = MOVER_AFTER_PEERS;
      if (world_group(world, mover->index)->has_peers) stack_peers_ahead(world, mover);
    } else {
      solver->stack.count--;
      if (mover->state != MOVER_DONE) resolve(world, mover);
    }
  }
}

/* Sorts the impacts by their mover's group (a counting sort), and gives each group its range. */
static void sort_impacts(World *world) {
  int count = world->impacts.count, start = 0;
  world->collisions.count = 0;
  if (!ARRAY_RESERVE(&world->collisions, count)) {
    world_fail(world, OUT_OF_MEMORY);
    return;
  }
  for (int i = 0; i < count; i++) world_group(world, world->impacts.items[i].a)->end_impact++;
  for (int i = 0; i < world->blocked.count; i++) {
    Group *group = &world->groups.items[world->blocked.items[i]];
    group->first_impact = start;
    start += group->end_impact;
    group->end_impact = group->first_impact;
  }
  for (int i = 0; i < count; i++) {
    const Collision *impact = &world->impacts.items[i];
    world->collisions.items[world_group(world, impact->a)->end_impact++] = *impact;
  }
  for (int i = 0; i < count; i++) world->impacts.items[i] = world->collisions.items[i];
}

static void resolve_all(World *world) {
  Solver *solver = &world->solver;
  for (int i = 0; i < world->groups.count; i++) {
    Group *group = &world->groups.items[i];
    group->slack = 0;
    group->end_impact = 0;
  }
  index_jumps(world);
  if (find_bases(world)) find_vehicles(world);
  for (int i = 0; i < solver->movers.count; i++)
    if (solver->movers.items[i].state == MOVER_WAITING) resolve_with_those_before(world, i);
  for (int i = 0; i < solver->movers.count; i++) {
    int index = solver->movers.items[i].index;
    if (world->flags[index] & FLAG_BOUNDED)
      boundary_apply(world, index, world_travel(world, index));
    Point own = point_sub(world_travel(world, index), solver->movers.items[i].carry);
    entity_face(&world->entities[index], own.x);
    if (world->has_attachments) attachments_follow(world, index);
  }
  for (int i = 0; i < world->groups.count; i++)
    if (world->groups.items[i].rules.count > 0) group_note_move(world, &world->groups.items[i]);
  sort_impacts(world);
}

void solids_resolve(World *world) {
  world->impacts.count = 0;
  solid_rules_rank(world);
  if (world->blocked.count > 0 && !list_movers(world)) world_fail(world, OUT_OF_MEMORY);
  attachments_follow_all(world);
  if (world->blocked.count > 0 && !world->failure) resolve_all(world);
  forget_jumps(world);
}
