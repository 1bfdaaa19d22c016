/* Compiled once for each vector width, with KERNELS_NAME set to baseline, avx2 or avx512. */
#include "compiler/executor/arithmetic.h"
#include "compiler/executor/chain.h"
#include "compiler/executor/control.h"
#include "compiler/executor/functions.h"
#include "compiler/executor/grid.h"
#include "compiler/executor/pictures.h"
#include "compiler/executor/tile.h"

/* clang-format off */
#define FOR_REAL(X, type) \
  X(add_##type) X(subtract_##type) X(multiply_##type) X(divide_##type) \
  X(modulo_##type) X(negate_##type) X(min_##type) X(max_##type) X(abs_##type) X(sqrt_##type) \
  X(floor_##type) X(less_##type) X(at_most_##type) X(equal_##type) \
  X(type##_to_long) X(long_to_##type) X(argument_##type) X(item_##type) \
  X(sin_##type) X(cos_##type) X(log2_##type) X(pow_##type) X(atan2_##type) \
  X(get_pixel_##type) X(sample_##type)

#define FOR_EACH_OPERATION(X) \
  FOR_REAL(X, float) X(multiply_add_float) X(exp2_float) X(position_float) \
  FOR_REAL(X, double) X(within_double) X(field_double) X(chain_double) \
  X(tan_double) X(asin_double) X(acos_double) X(exp_double) X(log_double) X(log10_double) \
  X(log_base_double) X(sinh_double) X(cosh_double) X(tanh_double) \
  X(add_long) X(subtract_long) X(multiply_long) X(divide_long) X(and_long) X(or_long) X(xor_long) \
  X(shift_long) X(less_long) X(at_most_long) X(equal_long) X(below_long) \
  X(argument_long) X(index_long) X(row_long) X(column_long) X(item_long) X(index_between) X(column_between) \
  X(and_mask) X(or_mask) X(and_not_mask) X(copy_mask) X(in_use_mask) X(argument_mask) \
  X(copy_narrow) X(copy_wide) X(select_narrow) X(select_wide) X(spread_narrow) X(spread_wide) \
  X(jump_if_upright) X(skip) X(repeat) X(require) X(require_between) X(stop) X(color) X(store) X(assign)
/* clang-format on */

#define FUNCTION(name) op_##name,
#define NAME(name) #name " "

static Operation *const operations[] = {FOR_EACH_OPERATION(FUNCTION)};

#define DEFINE_EXECUTOR_AS(name) \
  const Executor executor_##name = {operations, FOR_EACH_OPERATION(NAME)}
#define DEFINE_EXECUTOR(name) DEFINE_EXECUTOR_AS(name)

DEFINE_EXECUTOR(KERNELS_NAME);
