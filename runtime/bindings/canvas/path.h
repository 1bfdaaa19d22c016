/* Path2D, and the path methods that it shares with the context. */
#pragma once
#include "bindings/core/object.h"
#include "canvas/path.h"

typedef struct {
  Object object;
  Path path;
} PathObject;

extern const Class path_class;
