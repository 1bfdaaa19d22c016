/* The value of ctx.filter. */
#pragma once
#include "raster/kernels.h"

typedef struct {
  Color color;
  double deviation; /* of the blur */
  Point offset;
} Shadow;

typedef enum { FILTER_RECOLOR, FILTER_BLUR, FILTER_DROP_SHADOW } FilterKind;

typedef struct {
  FilterKind kind;
  ColorMatrix matrix;
  Shadow shadow; /* a blur uses only its deviation */
} FilterStep;

/* Counted and never changed, so that saved states can share one. */
typedef struct {
  int references;
  ARRAY(FilterStep) steps;
  char text[]; /* as it was written */
} Filter;

/* False if the text is not a filter. For "none", `*filter` is NULL. */
bool filter_parse(const char *text, size_t length, double em, Filter **filter);
void filter_release(Filter *filter); /* takes NULL too */
