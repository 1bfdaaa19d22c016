/* Reading pictures. A colour is four registers, from 0 to 255. */
#pragma once
#include "compiler/executor/arrays.h"
#include "compiler/picture.h"
#include "raster/kernels/channels.h"

enum { ALPHA = 3, PICTURE_X, PICTURE_Y }; /* operands */

INLINE Floats channel_of(Pixels pixels, int channel) {
  return to_floats((Ints)(pixels >> (channel == ALPHA ? 24 : 16 - 8 * channel) & 255));
}

/* A bit for each channel that the function uses. */
INLINE unsigned needed_channels(const Instruction *at, bool *is_one_chunk) {
  unsigned needed = 0;
  for (int channel = 0; channel <= ALPHA; channel++)
    needed |= (unsigned)(at->operands[channel].offset >= 0) << channel;
  *is_one_chunk = IS_ONE_CHUNK(PICTURE_X) && IS_ONE_CHUNK(PICTURE_Y);
  return needed;
}

#define EACH_NEEDED_CHANNEL \
  _Pragma("GCC unroll 4") for (int channel = 0; channel <= ALPHA; \
                               channel++) if (needed >> channel & 1)

/* The pixel that each lane of a chunk reads. */
typedef struct {
  Indexes vectors[CHUNK_LANES / LANES];
  bool is_side_by_side; /* as most are, and then they need no gather */
} Places;

/* Call for each vector in turn. `first` and `strays` start as 0, and are kept between calls. */
INLINE void note_places(Places *all, int i, Ints places, Ints *first, Ints *strays) {
  spill(&all->vectors[i], places);
  if (i == 0) *first = places[0] + lane_numbers();
  *strays |= places ^ (*first + i * LANES);
  if (i == CHUNK_LANES / LANES - 1) all->is_side_by_side = is_zero(*strays);
}

OPERATION(get_pixel_float) {
  const Surface picture = *ARGUMENT->picture;
  const uint32_t *all = surface_pixels(&picture, 0);
  float zoom = ARGUMENT->picture_scale;
  bool is_one_chunk = false;
  unsigned needed = needed_channels(at, &is_one_chunk);
  Places chunks[STRIP_CHUNKS];
  WALK(is_one_chunk) {
    Ints first = {0}, strays = {0};
    EACH_VECTOR(4) {
      Floats x = clamped(INPUT(Floats, PICTURE_X) * zoom, 0, (float)(picture.width - 1));
      Floats y = clamped(INPUT(Floats, PICTURE_Y) * zoom, 0, (float)(picture.height - 1));
      note_places(&chunks[walk.row], i,
                  truncated_small(y) * (int)(picture.stride / 4) + truncated_small(x), &first,
                  &strays);
    }
  }
  WALK(is_one_chunk) {
    const Places *places = &chunks[walk.row];
    Pixels pixels[CHUNK_LANES / LANES], shared = pixels_of(UINT32_MAX);
    if (places->is_side_by_side)
      EACH_VECTOR(4) shared &= pixels[i] = load(all + places->vectors[0].at[0] + i * LANES);
    else EACH_VECTOR(4) shared &= pixels[i] = gather(all, &places->vectors[i]);
    if (!all_lanes((Ints)(shared >> 24) == 255))
      EACH_VECTOR(4) pixels[i] = from_colors(unpremultiply(to_colors(pixels[i])));
    EACH_NEEDED_CHANNEL EACH_VECTOR(4) CHUNK(Floats, channel)[i] = channel_of(pixels[i], channel);
  }
  return at + 1;
}

INLINE Floats between(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

/* Red and green stay where they are in the pixel, which saves a shift. So they are too large by a
 * power of two, and that changes no rounding. */
static const float CHANNEL_SCALES[] = {0x1p-16F, 0x1p-8F, 1, 1};

INLINE Floats unshifted(Pixels pixels, int channel) {
  return to_floats((Ints)(channel == ALPHA ? pixels >> 24 : pixels & 0xff0000U >> 8 * channel));
}

/* Where a chunk samples: the upper left of each lane's four pixels, and the weights of the rest. */
typedef struct {
  Floats across[CHUNK_LANES / LANES], down[CHUNK_LANES / LANES];
  Places places;
} Samples;

INLINE void locate_samples(Samples *samples, Walk walk, const Surface *picture, float zoom) {
  Ints first = {0}, strays = {0};
  EACH_VECTOR(4) {
    Floats x = clamped(INPUT(Floats, PICTURE_X) * zoom - 0.5F, 0, (float)(picture->width - 1));
    Floats y = clamped(INPUT(Floats, PICTURE_Y) * zoom - 0.5F, 0, (float)(picture->height - 1));
    Ints left = truncated_small(x), top = truncated_small(y);
    samples->across[i] = x - to_floats(left);
    samples->down[i] = y - to_floats(top);
    note_places(&samples->places, i, top * (int)(picture->stride / 4) + left, &first, &strays);
  }
  /* Tiles are shaded from left to right, so a later one is likely to want this. */
  __builtin_prefetch(surface_pixels(picture, 0) + first[0] + 2 * CHUNK_LANES);
  __builtin_prefetch(surface_pixels(picture, 0) + first[0] + 5 * CHUNK_LANES / 2);
}

INLINE Floats bilinear(Squares squares, int channel, const Samples *samples, int i) {
  Neighbours upper = squares.upper, lower = squares.lower;
  Floats across = samples->across[i];
  return between(between(unshifted(upper.left, channel), unshifted(upper.right, channel), across),
                 between(unshifted(lower.left, channel), unshifted(lower.right, channel), across),
                 samples->down[i]) *
         CHANNEL_SCALES[channel];
}

/* The picture's first row, and its second. */
typedef struct {
  const uint32_t *upper, *lower;
} Rows;

INLINE Squares squares_at(Rows rows, const Samples *samples, int i) {
  const Indexes *places = &samples->places.vectors[i];
  if (!samples->places.is_side_by_side)
    return (Squares){gather_neighbours(rows.upper, places), gather_neighbours(rows.lower, places)};
  const uint32_t *upper = rows.upper + places->at[0], *lower = rows.lower + places->at[0];
  return (Squares){{load(upper), load(upper + 1)}, {load(lower), load(lower + 1)}};
}

/* Gives false, and wrong colours, unless all the pixels that it has read are opaque. */
INLINE bool blend_opaque(Walk walk, Rows rows, const Samples *samples, unsigned needed) {
  Pixels shared = pixels_of(UINT32_MAX);
  Squares fours[CHUNK_LANES / LANES];
  EACH_VECTOR(4) {
    Squares four = fours[i] = squares_at(rows, samples, i);
    shared &= four.upper.left & four.upper.right & four.lower.left & four.lower.right;
  }
  __asm__("" : "+m"(fours)); /* keeps the two passes apart, which is quicker */
  EACH_NEEDED_CHANNEL EACH_VECTOR(4) CHUNK(Floats, channel)[i] =
      channel == ALPHA ? floats(255) : bilinear(fours[i], channel, samples, i);
  return all_lanes((Ints)(shared >> 24) == 255);
}

INLINE void blend_translucent(Walk walk, Rows rows, const Samples *samples, unsigned needed) {
  for (int i = 0; i < CHUNK_LANES / LANES; i++) {
    Squares four = squares_at(rows, samples, i);
    Floats alpha = bilinear(four, ALPHA, samples, i), scale = 255 / most(alpha, floats(0x1p-100F));
    EACH_NEEDED_CHANNEL CHUNK(Floats, channel)[i] =
        channel == ALPHA ? alpha : least(bilinear(four, channel, samples, i) * scale, floats(255));
  }
}

/* As picture_sample. All places are found first, so that no load waits for its address. */
OPERATION(sample_float) {
  const Surface picture = *ARGUMENT->picture;
  float zoom = ARGUMENT->picture_scale;
  bool is_one_chunk = false, is_opaque = true;
  unsigned needed = needed_channels(at, &is_one_chunk);
  Samples all[STRIP_CHUNKS];
  WALK(is_one_chunk) locate_samples(&all[walk.row], walk, &picture, zoom);
  Rows rows = {surface_pixels(&picture, 0), surface_pixels(&picture, 1)};
  __asm__("" : "+r"(rows.lower)); /* or the compiler adds the stride anew for each lane */
  WALK(is_one_chunk) {
    const Samples *samples = &all[walk.row];
    is_opaque = is_opaque && blend_opaque(walk, rows, samples, needed);
    if (!is_opaque) blend_translucent(walk, rows, samples, needed);
  }
  return at + 1;
}

static const Instruction *read_in_lanes(Strip *strip, const Instruction *at, PictureReader *read) {
  bool is_one_chunk = false;
  unsigned needed = needed_channels(at, &is_one_chunk);
  WALK(is_one_chunk) for (int i = 0; i < CHUNK_LANES; i++) {
    double color[4];
    read(ARGUMENT->picture, CHUNK(double, PICTURE_X)[i], CHUNK(double, PICTURE_Y)[i], color);
    EACH_NEEDED_CHANNEL CHUNK(double, channel)[i] = color[channel];
  }
  return at + 1;
}

OPERATION(get_pixel_double) { return read_in_lanes(strip, at, picture_get_pixel); }
OPERATION(sample_double) { return read_in_lanes(strip, at, picture_sample); }
