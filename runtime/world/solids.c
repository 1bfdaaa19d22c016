/* Movers that solids stop. A mover goes from blow to blow in order of time, so nothing tunnels.
 *
 * Each solid is tested with its SKIN peeled off. Sliding along a face then meets nothing, and at a
 * seam the floor is always met before the side of the next tile, so nothing snags. */
#include "world/pieces.h"
#include "world/search.h"
#include "world/step.h"

enum { MOST_BLOWS = 1024, MOST_STALLS = 8, MOST_ESCAPES = 4, WORLD_EDGE = -1 };

typedef struct {
  World *world;
  int index;
  Figure figure; /* where it is at `time` */
  Point pace;    /* how far it would go in a whole step */
  double time;
  bool is_carried;
} Mover;

typedef struct {
  int solid; /* an index, or WORLD_EDGE */
  Point pace;
  double bounce;
  double order;    /* the least wins */
  Contact contact; /* its time is a share of what is left of the step */
} Blow;

SolidRule *solid_rule(const World *world, int movers, int solids) {
  const Group *group = &world->groups.items[movers];
  for (int i = 0; i < group->rules.count; i++)
    if (group->rules.items[i].solids == solids) return &group->rules.items[i];
  return NULL;
}

void world_unset_solid(World *world, int movers, int solids) {
  Group *group = &world->groups.items[movers];
  SolidRule *rule = solid_rule(world, movers, solids);
  if (!rule) return;
  *rule = group->rules.items[--group->rules.count];
  if (group->rules.count > 0) return;
  int kept = 0;
  for (int i = 0; i < world->blocked.count; i++)
    if (world->blocked.items[i] != movers) world->blocked.items[kept++] = world->blocked.items[i];
  world->blocked.count = kept;
  group->first_blow = group->end_blow = 0;
  for (int i = world_next(world, movers, 0); i >= 0; i = world_next(world, movers, i + 1))
    world_note_change(world, i); /* so that the next step clears its flags */
}

bool world_set_solid(World *world, int movers, SolidRule rule) {
  Group *group = &world->groups.items[movers];
  SolidRule *old = solid_rule(world, movers, rule.solids);
  if (old) *old = rule;
  else if (!ARRAY_RESERVE(&world->blocked, 1) || !ARRAY_PUSH(&group->rules, rule))
    return world_fail(world, OUT_OF_MEMORY);
  else if (group->rules.count == 1) world->blocked.items[world->blocked.count++] = movers;
  return true;
}

/* These two judge one piece, for a mover that goes by `move` relative to it. */
typedef bool Judge(Figure mover, Point move, Figure piece, bool is_one_way, Blow *blow);

static bool judge_overlap(Figure mover, Point move, Figure piece, bool is_one_way, Blow *blow) {
  if (is_one_way || !figures_touch(mover, piece)) return false;
  blow->contact = figures_contact(mover, piece);
  blow->order = -blow->contact.depth;
  return blow->contact.depth > SKIN / 2;
}

static bool judge_path(Figure mover, Point move, Figure piece, bool is_one_way, Blow *blow) {
  if (is_one_way && figure_bounds(mover).bottom > figure_bounds(piece).top + SKIN) return false;
  Figure peeled = figure_peeled(piece, mover);
  blow->order = figures_meet(mover, move, peeled);
  if (blow->order > 1) return false;
  Point normal = figures_contact_at(mover, move, peeled, blow->order).normal;
  double approach = -point_dot(normal, move);
  if (approach <= 0 || (is_one_way && normal.y > -FIRM_SLOPE)) return false;

  double time = max_double(blow->order - SKIN / approach, 0);
  blow->contact = figures_contact_at(mover, move, piece, time);
  blow->contact.normal = normal;
  blow->contact.depth = 0;
  return true;
}

static void try_solid(const Mover *mover, const SolidRule *rule, int solid, Judge *judge,
                      Blow *first) {
  const World *world = mover->world;
  Blow blow = {solid, world_travel(world, solid), rule->bounce};
  Point move = point_scale(point_sub(mover->pace, blow.pace), 1 - mover->time);
  Point centre = point_along(world->origins[solid], blow.pace, mover->time);
  Pieces pieces = pieces_of(world, solid, centre, figure_bounds(mover->figure), move);
  while (pieces_next(&pieces)) {
    if (!judge(mover->figure, move, pieces.figure, rule->is_one_way || pieces.is_one_way, &blow))
      continue;
    if (blow.order > first->order || (blow.order == first->order && solid >= first->solid))
      continue;
    blow.contact.column = pieces.column;
    blow.contact.row = pieces.row;
    *first = blow;
  }
}

static Blow first_blow(const Mover *mover, Judge *judge) {
  World *world = mover->world;
  Blow first = {.order = INFINITY};
  Bounds region =
      bounds_swept(figure_bounds(mover->figure), point_scale(mover->pace, 1 - mover->time));
  const Group *group = &world->groups.items[world->entities[mover->index].group];
  for (int i = 0; i < group->rules.count; i++) {
    const SolidRule *rule = &group->rules.items[i];
    search_region(world, rule->solids, region, GRID_PATHS);
    for (int k = 0; k < world->nearby.count; k++)
      try_solid(mover, rule, world->nearby.items[k], judge, &first);
  }
  return first;
}

static void try_edge(const Mover *mover, Point axis, Blow *first) {
  Edges edges = mover->world->entities[mover->index].edges;
  double move = point_dot(mover->pace, axis) * (1 - mover->time);
  double half = point_dot(figure_half(mover->figure), axis);
  double far = point_dot(mover->world->size, axis) - half;
  if ((edges != EDGES_BOUNCE && edges != EDGES_CLAMP) || move == 0 || far <= half) return;
  double time =
      max_double(((move < 0 ? half : far) - point_dot(mover->figure.centre, axis)) / move, 0);
  if (time > 1 || time >= first->order) return;
  *first = (Blow){.solid = WORLD_EDGE, .bounce = edges == EDGES_BOUNCE, .order = time};
  first->contact = (Contact){.normal = point_scale(axis, move < 0 ? 1 : -1), .time = time};
}

static Point deflected(Point velocity, const Blow *blow) {
  double approach = -point_dot(point_sub(velocity, blow->pace), blow->contact.normal);
  return point_along(velocity, blow->contact.normal, max_double(approach, 0) * (1 + blow->bounce));
}

static void take_blow(Mover *mover, const Blow *blow) {
  World *world = mover->world;
  Point normal = blow->contact.normal;
  double duration = blow->contact.time * (1 - mover->time);
  mover->figure.centre = point_along(point_along(mover->figure.centre, mover->pace, duration),
                                     normal, blow->contact.depth);
  Meeting meeting = {mover->index, blow->solid, false, blow->contact};
  meeting.contact.point = point_along(blow->contact.point, blow->pace, duration);
  meeting.contact.time = mover->time += duration;

  mover->pace = deflected(mover->pace, blow);
  world->velocities[mover->index] = deflected(world->velocities[mover->index], blow);
  entity_note_support(&world->entities[mover->index], normal);
  if (normal.y == -1 && blow->bounce == 0 && blow->pace.x != 0 && !mover->is_carried) {
    mover->pace.x += blow->pace.x;
    mover->is_carried = true;
  }
  if (blow->solid == WORLD_EDGE || world->handlers.count == 0) return;
  if (world->blows.count == WORLD_MAX_CONTACTS) world_fail(world, TOO_MANY_CONTACTS);
  else if (!ARRAY_PUSH(&world->blows, meeting)) world_fail(world, OUT_OF_MEMORY);
}

/* Rounding must not leave something that rests on whole pixels at 99.99999999. */
static double tidied(double value) {
  double near = rint(value * 256) / 256;
  return fabs(value - near) < 1e-9 ? near : value;
}

static void resolve(World *world, int index) {
  Mover mover = {world, index, world_figure(world, index), world_travel(world, index)};
  mover.figure.centre = world->origins[index];
  if (mover.figure.radius < 2 * SKIN) /* or a point could slip between two peeled tiles */
    mover.figure = (Figure){
        mover.figure.centre,
        {max_double(mover.figure.core.x, 2 * SKIN), max_double(mover.figure.core.y, 2 * SKIN)}};
  int blows = 0;
  for (; blows < MOST_ESCAPES; blows++) {
    Blow blow = first_blow(&mover, judge_overlap);
    if (blow.order > 1) break;
    take_blow(&mover, &blow);
  }
  for (int stalls = 0; blows < MOST_BLOWS && stalls < MOST_STALLS; blows++) {
    Blow blow = first_blow(&mover, judge_path);
    try_edge(&mover, (Point){1, 0}, &blow);
    try_edge(&mover, (Point){0, 1}, &blow);
    if (blow.order > 1) {
      mover.figure.centre = point_along(mover.figure.centre, mover.pace, 1 - mover.time);
      break;
    }
    stalls = blow.contact.time < 1e-9 ? stalls + 1 : 0;
    take_blow(&mover, &blow);
  }
  Point *centre = &world->bodies[index].centre, *velocity = &world->velocities[index];
  if (blows > 0) {
    *centre = (Point){tidied(mover.figure.centre.x), tidied(mover.figure.centre.y)};
    /* Solids that close in on a bouncing mover would speed it up without end. */
    *velocity = (Point){clamp(velocity->x, -WORLD_MAX_NUMBER, WORLD_MAX_NUMBER),
                        clamp(velocity->y, -WORLD_MAX_NUMBER, WORLD_MAX_NUMBER)};
  }
  edges_apply(world, index, world_travel(world, index));
  entity_face(&world->entities[index], world_travel(world, index).x);
}

void solids_resolve(World *world) {
  world->blows.count = 0;
  for (int i = 0; i < world->blocked.count; i++) {
    Group *group = &world->groups.items[world->blocked.items[i]];
    group->first_blow = world->blows.count;
    for (int k = 0; k < group->members.count && !world->failure; k++)
      if (!world_is_dead(world, group->members.items[k])) resolve(world, group->members.items[k]);
    group->end_blow = world->blows.count;
    group_note_move(world, group);
  }
}
