/* Computing the items of arrays, on the drawing threads. */
#pragma once
#include "compiler/program.h"
#include "raster/raster.h"

static inline int strip_count(int length) { return (length + STRIP_LANES - 1) / STRIP_LANES; }

/* Gives a result for each strip, up to the first in which a loop does not end. */
void items_compute(Raster *raster, const Program *program, const TypedArray *outputs,
                   StripResult *results);

/* On the same threads, so that items stay in the cache of the one that computes them. */
void items_copy(Raster *raster, TypedArray to, TypedArray from);
