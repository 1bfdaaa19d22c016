/* A compiled Lua function, and running it on a strip of pixels, entities or items at once.
 *
 * lua/compiler/ makes the instructions. Each works on whole registers, which have a lane for each
 * pixel, entity or item. A register holds floats, doubles, 64-bit integers, or a mask of one bit a
 * lane. A branch runs both its sides, and selects between their results by a mask. */
#pragma once
#include "base/typed_array.h"
#include "raster/kernels.h"

/* Neither depends on the vector width, so no result does. A chunk of a mask is one word. */
enum { CHUNK_LANES = 32, STRIP_CHUNKS = 8, STRIP_LANES = CHUNK_LANES * STRIP_CHUNKS };
enum { MOST_OPERANDS = 6, MOST_REGISTER_BYTES = SHADER_SCRATCH_SIZE };

/* The step is 0 for a value of one chunk: a scalar, or see lua/compiler/varying.lua. */
typedef struct {
  int32_t offset;    /* among the registers; negative for a result that nothing needs */
  int16_t step;      /* from one chunk to the next, in bytes */
  int16_t is_scalar; /* the same in all lanes */
} Operand;

typedef struct {
  int32_t operation, detail;
  Operand operands[MOST_OPERANDS]; /* the results, and then the inputs */
} Instruction;

/* A value that the function has captured for this one run. It borrows what it points to. */
typedef struct {
  double real;
  int64_t integer; /* a boolean is 0 or 1 */
  TypedArray array;
  const Surface *picture;
  float picture_scale;   /* its pixels to each that the function counts, along a side */
  struct Canvas *canvas; /* whose picture it is, or NULL */
} Argument;

typedef struct Strip Strip;

/* Returns the instruction to go on with, or NULL to stop. */
typedef const Instruction *Operation(Strip *strip, const Instruction *at);

/* The operations of one vector width. Every width gives the same bits. */
typedef struct {
  Operation *const *operations;
  const char *names; /* in the same order, with a space after each */
} Executor;

extern const Executor executor_baseline, executor_avx2, executor_avx512;
const Executor *executor_for(const Kernels *kernels);

typedef struct {
  const Executor *executor;
  const Instruction *setup; /* fills the registers that hold arguments */
  const Instruction *body;  /* followed by some strings */
  Argument *arguments;
  int argument_count;
  int register_bytes;
  int most_turns; /* of all its loops, in one strip; 0 if it has none, and no message to fail with
                   */
} Program;

/* The string at an offset that an instruction gives. */
static inline const char *program_string(const Program *program, int offset) {
  return (const char *)program->body + offset;
}

/* If a loop did not end, or a shader met a nil, the result is above 0, and is the offset of a
 * message. */
typedef enum {
  STRIP_DONE = 0,
  STRIP_NEEDS_LUA = -1, /* nothing was changed, and Lua itself must run the function, or raise */
} StripResult;

struct Strip {
  const Program *program;
  uint8_t *registers; /* aligned to a cache line */
  int chunks;
  uint32_t lanes[STRIP_CHUNKS]; /* those in use */
  int turns_left;
  StripResult result;

  /* A shader's input and output. */
  const ShaderTile *tile;

  /* The items that a function computes, or the entities that a rule changes. */
  int first, count;
  const TypedArray *outputs;                                   /* one for each of its results */
  void (*read_field)(Strip *strip, int field, double *values); /* NaN stands for nil */
  void (*write_field)(Strip *strip, int field, const double *values, const uint32_t *mask);
};

/* Call once, before the first strip_run with these registers. */
void strip_prepare(Strip *strip);

void strip_set_range(Strip *strip, int first, int count); /* at most STRIP_LANES */
StripResult strip_run(Strip *strip);
