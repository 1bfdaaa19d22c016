#include "world/point_tree.h"

enum { LARGEST_LEAF = 12, DEEPEST = 96 };

static TreeNode node_of(const PointTree *tree, int first, int end) {
  TreeNode node = {BOUNDS_NONE, first, end};
  for (int i = first; i < end; i++)
    node.bounds = bounds_including(node.bounds, tree->points.items[i].point);
  return node;
}

/* At the middle of its longer side. */
static void split(PointTree *tree, int at) {
  TreeNode node = tree->nodes.items[at];
  Bounds b = node.bounds;
  bool is_wide = b.right - b.left > b.bottom - b.top;
  double cut = is_wide ? (b.left + b.right) / 2 : (b.top + b.bottom) / 2;
  TreePoint *points = tree->points.items;
  int middle = node.first;
  for (int i = node.first; i < node.end; i++) { /* Lomuto's partition, with no branch */
    TreePoint own = points[i];
    points[i] = points[middle];
    points[middle] = own;
    middle += (is_wide ? own.point.x : own.point.y) < cut;
  }
  if (middle == node.first || middle == node.end || !ARRAY_RESERVE(&tree->nodes, 2)) return;
  tree->nodes.items[at].children = tree->nodes.count;
  tree->nodes.items[tree->nodes.count++] = node_of(tree, node.first, middle);
  tree->nodes.items[tree->nodes.count++] = node_of(tree, middle, node.end);
}

static double square_gap(const TreeNode *node, Point p) {
  Bounds b = node->bounds;
  Point gap = {p.x - clamp(p.x, b.left, b.right), p.y - clamp(p.y, b.top, b.bottom)};
  return point_dot(gap, gap);
}

/* Returns the new end, without the points that are gone. */
static int search_each(PointTree *tree, int first, int end, NearestSearch *search) {
  TreePoint *points = tree->points.items;
  for (int i = first; i < end;)
    if (nearest_consider(search, points[i].point, points[i].value)) i++;
    else points[i] = points[--end];
  return end;
}

static bool is_empty(const PointTree *tree, int at) {
  return tree->nodes.items[at].first == tree->nodes.items[at].end;
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST at most */
static void search_node(PointTree *tree, int at, int depth, NearestSearch *search) {
  if (is_empty(tree, at)) return;
  TreeNode *node = &tree->nodes.items[at];
  if (!node->children && node->end - node->first > LARGEST_LEAF && depth < DEEPEST) split(tree, at);
  node = &tree->nodes.items[at];
  int children = node->children;
  if (!children) {
    node->end = search_each(tree, node->first, node->end, search);
    return;
  }
  double gaps[] = {square_gap(&tree->nodes.items[children], search->point),
                   square_gap(&tree->nodes.items[children + 1], search->point)};
  for (int i = 0, side = gaps[1] < gaps[0]; i < 2; i++, side ^= 1)
    if (gaps[side] <= search->least) search_node(tree, children + side, depth + 1, search);
  if (is_empty(tree, children) && is_empty(tree, children + 1))
    tree->nodes.items[at].end = tree->nodes.items[at].first;
}

void point_tree_search(PointTree *tree, NearestSearch *search) {
  if (tree->nodes.count == 0 && !ARRAY_PUSH(&tree->nodes, node_of(tree, 0, tree->points.count)))
    tree->points.count = search_each(tree, 0, tree->points.count, search);
  else search_node(tree, 0, 0, search);
}
