/* The colours of gradients: first each pixel's offset along it, and then the colour there. */
#pragma once
#include "raster/kernels/positions.h"

/* ---- Offsets ---- */

/* A two-point conical gradient: the offset is the larger root of a quadratic, of those roots whose
 * circle has a radius of 0 or more. */
typedef struct {
  float x, y, radius, growth;
  float a, inverse; /* the quadratic's first term, and 1 over it or, if the circles share their
                       centre, over `growth` */
  bool is_centred;
} Cone;

INLINE Cone cone_of(const PlacedPaint *placed) {
  float x = placed->radial.x, y = placed->radial.y, growth = placed->radial.growth;
  float a = x * x + y * y - growth * growth;
  bool is_centred = x == 0 && y == 0;
  return (Cone){x,         y, placed->radial.first_radius, growth, a, 1 / (is_centred ? growth : a),
                is_centred};
}

/* Where there is no such root, the weight becomes 0. */
INLINE Floats radial_offsets(Cone cone, Positions p, Halves *weight) {
  float radius = cone.radius, growth = cone.growth;
  Floats squared = p.u * p.u + p.v * p.v;
  if (cone.is_centred) return (square_root(squared) - radius) * cone.inverse;

  Floats b = p.u * cone.x + p.v * cone.y + radius * growth, c = squared - radius * radius;
  Floats offsets;
  Ints exists;
  if (fabsf(cone.a) < 1e-6F) {
    offsets = c / (2 * b);
    exists = b != 0;
  } else {
    Floats discriminant = b * b - cone.a * c, middle = b * cone.inverse;
    Floats spread = square_root(most(discriminant, floats(0))) * fabsf(cone.inverse);
    /* One circle inside the other, as is usual: every pixel has an offset, and it is the later one
     * if the circles grow. */
    if (cone.a < 0) return growth > 0 ? middle + spread : middle - spread;
    Floats later = middle + spread;
    offsets = choose_floats(radius + later * growth >= 0, later, middle - spread);
    exists = discriminant >= 0;
  }
  *weight &= (Halves)(exists & (radius + offsets * growth >= 0));
  return offsets;
}

/* The angle of u, v in turns from 0 to 1, within 1e-5: Hastings' series for the arc tangent. */
INLINE Floats conic_offsets(Positions p) {
  Floats across = magnitude(p.u), down = magnitude(p.v);
  Floats t = least(across, down) / most(most(across, down), floats(1e-20F)), s = t * t;
  Floats turns =
      t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F)))) *
      (float)(1 / TAU);
  turns = choose_floats(down > across, 0.25F - turns, turns);
  turns = choose_floats(p.u < 0, 0.5F - turns, turns);
  return choose_floats(p.v < 0, 1 - turns, turns);
}

/* ---- Colours ---- */

/* Where to start looking, by binary search: no lane lies on an earlier ramp. */
INLINE int first_ramp(const Ramp *ramps, int count, Floats offsets) {
  int first = 0;
  for (int span = count; span > 4; span -= span / 2)
    if (all_lanes(offsets >= ramps[first + span / 2].offset)) first += span / 2;
  return first;
}

/* `share` is from 0 to 1. The sum is right, though its terms may wrap. */
INLINE Channels ramp_colors(Channels from, Channels to, Floats share) {
  Halves weight = both_low(rounded(share * 256));
  return (Channels){
      ((from.red_blue << 8) + HALF_FACTOR + (to.red_blue - from.red_blue) * weight) >> 8,
      ((from.alpha_green << 8) + HALF_FACTOR + (to.alpha_green - from.alpha_green) * weight) >> 8};
}

/* For any offsets. `*last` is set to the last lane's ramp, or to -1 if it lies before them all. */
INLINE Channels gradient_colors(const EncodedPaint *data, Floats offsets, int *last) {
  const Ramp *ramps = data->ramps;
  int count = data->placed.stop_count;
  offsets = clamped(offsets, -1, 2);
  Ints from = ints((int32_t)ramps[0].from), to = from;
  Floats share = floats(0);
  int first = first_ramp(ramps, count, offsets);
  *last = first - 1;
  for (int i = first; i < count; i++) {
    Ints reached = offsets >= ramps[i].offset;
    if (i > 2 && !any_lane(reached)) break;
    *last += (int)(lane_bits(reached) >> (LANES - 1));
    from = choose(reached, ints((int32_t)ramps[i].from), from);
    to = choose(reached, ints((int32_t)ramps[i].to), to);
    share = choose_floats(reached, (offsets - ramps[i].offset) * ramps[i].inverse_length, share);
  }
  return premultiply(ramp_colors(split((Pixels)from), split((Pixels)to), share));
}

/* Goes on from `first` for as long as whole vectors lie on one ramp. Returns where it stopped. The
 * first and last ramps take in the even colour beyond them. */
INLINE int follow_ramp(const EncodedPaint *data, int index, const Floats *offsets, int first,
                       int count, Channels *colors) {
  const Ramp *ramps = data->ramps;
  int last = data->placed.stop_count - 1;
  if (index < 0 && ramps[0].inverse_length > 0) index = 0;
  if (index == last && last > 0 && ramps[last - 1].inverse_length > 0) index--;
  Ramp ramp = index < 0 ? (Ramp){0, 0, ramps[0].from, ramps[0].from} : ramps[index];
  bool is_sloped = ramp.inverse_length > 0;
  float low = index < is_sloped ? -INFINITY : ramp.offset;
  float high = index + is_sloped >= last ? INFINITY : ramps[index + 1].offset;
  Channels from = split(pixels_of(ramp.from)), to = split(pixels_of(ramp.to));
  bool is_opaque = (ramp.from & ramp.to) >= COLOR_BLACK;
  for (; first < count && all_lanes((offsets[first] >= low) & (offsets[first] < high)); first++) {
    Floats share = saturated((offsets[first] - ramp.offset) * ramp.inverse_length);
    Channels mixed = ramp_colors(from, to, share);
    colors[first] = is_opaque ? mixed : premultiply(mixed);
  }
  return first;
}

INLINE void gradient_list(const EncodedPaint *data, const Floats *offsets, int count,
                          Channels *colors) {
  for (int i = 0, ramp = 0; (i = follow_ramp(data, ramp, offsets, i, count, colors)) < count; i++)
    colors[i] = gradient_colors(data, offsets[i], &ramp);
}
