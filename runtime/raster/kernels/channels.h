/* Arithmetic on the 8-bit channels of a vector of pixels, in 16-bit lanes. */
#pragma once
#include "raster/kernels/simd_gather.h"

typedef struct {
  Halves red_blue, alpha_green;
} Channels;

CONSTANT Halves WHOLE_FACTOR = {EVERY_HALF(256)}, HALF_FACTOR = {EVERY_HALF(128)};
CONSTANT Floats FULL_BYTE = {EVERY_LANE(255)};

INLINE Channels split(Pixels pixels) {
  return (Channels){(Halves)pixels & LOW_BYTE, (Halves)pixels >> 8};
}
INLINE Pixels join(Channels channels) {
  return (Pixels)(channels.red_blue | channels.alpha_green << 8);
}

/* Joins channels that are 256 times too large. */
INLINE Pixels join_high(Halves red_blue, Halves alpha_green) {
  return (Pixels)(red_blue >> 8 | (alpha_green & HIGH_BYTE));
}
INLINE Halves alpha_of(Channels channels) { return both_high(channels.alpha_green); }
INLINE Halves halves(int value) { return (uint16_t)value + (Halves){0}; }

/* value * factor / 255: exact when either is 0 or 255, and otherwise below `value`, so that
 * anything that fades again and again does reach zero. */
INLINE Halves scale_halves(Halves value, Halves factor) { return (value * (factor + 1)) >> 8; }

INLINE Channels scale(Channels channels, Halves factor) {
  return (Channels){scale_halves(channels.red_blue, factor),
                    scale_halves(channels.alpha_green, factor)};
}

INLINE Channels mix(Channels a, Channels b, Halves weights) {
  return (Channels){mix_halves(a.red_blue, b.red_blue, weights),
                    mix_halves(a.alpha_green, b.alpha_green, weights)};
}

/* These two round down and up, which on four lanes saves a step. After one of each the error is
 * below 1 either way, as it is after two of `mix`. The second takes a plain weight in each half. */
INLINE Channels mix_down(Neighbours pixels, Halves weights) {
  return (Channels){mix_bytes_down(pixels.left, pixels.right, weights, false),
                    mix_bytes_down(pixels.left, pixels.right, weights, true)};
}
INLINE Channels mix_up(Channels a, Channels b, Halves weights) {
  return (Channels){a.red_blue - share_of(a.red_blue - b.red_blue, weights),
                    a.alpha_green - share_of(a.alpha_green - b.alpha_green, weights)};
}

INLINE Channels mix_neighbours(Neighbours pixels, Halves weights) {
  return mix(split(pixels.left), split(pixels.right), weights);
}

INLINE Pixels over(Channels source, Pixels under) {
  Channels below = split(under);
  Halves remains = WHOLE_FACTOR - alpha_of(source);
  return join(source) + join_high(below.red_blue * remains, below.alpha_green * remains);
}

/* Its high byte is what `towards` adds, modulo 256. */
INLINE Halves step_towards(Halves from, Halves to, Halves weight) {
  Halves excess = from - to; /* wraps, so its high byte is 255 just when `from` must rise */
  return (excess >> 8) - excess * weight;
}

/* Moves `weight` / 255 of the way, rounding towards the goal: a translucent colour that is laid on
 * again and again arrives, and leaves no ghost of a trail. */
INLINE Pixels towards(Pixels from, Channels to, Halves weight) {
  Channels start = split(from);
  Pixels steps = join_high(step_towards(start.red_blue, to.red_blue, weight),
                           step_towards(start.alpha_green, to.alpha_green, weight));
  return (Pixels)((Octets)from + (Octets)steps);
}

/* Rounded, for values up to 255 * 255. */
INLINE Halves divided_by_255(Halves value) {
  value += HALF_FACTOR;
  return (value + (value >> 8)) >> 8;
}

INLINE Channels premultiply(Channels straight) {
  Halves alpha = alpha_of(straight);
  Halves opaque = (Halves)((Pixels)straight.alpha_green | 0xff0000);
  return (Channels){divided_by_255(straight.red_blue * alpha), divided_by_255(opaque * alpha)};
}

/* The same pixels from 0 to 1, for what 16 bits cannot do. */
typedef struct {
  Floats rgb[3], alpha;
} Colors;

#define EACH_COLOR(i) _Pragma("GCC unroll 3") for (int i = 0; i < 3; i++)

INLINE Floats channel_at(Pixels pixels, int shift) {
  return to_floats((Ints)(pixels >> shift & 0xff)) * (1.0F / 255);
}
INLINE Colors to_colors(Pixels pixels) {
  return (Colors){{channel_at(pixels, 16), channel_at(pixels, 8), channel_at(pixels, 0)},
                  channel_at(pixels, 24)};
}
INLINE Pixels to_byte(Floats value) { return (Pixels)rounded(saturated(value) * FULL_BYTE); }
INLINE Pixels from_colors(Colors colors) {
  return to_byte(colors.alpha) << 24 | to_byte(colors.rgb[0]) << 16 | to_byte(colors.rgb[1]) << 8 |
         to_byte(colors.rgb[2]);
}

INLINE Colors unpremultiply(Colors colors) {
  Floats inverse = 1 / most(colors.alpha, floats(1.0F / 255));
  EACH_COLOR(i) colors.rgb[i] = least(colors.rgb[i] * inverse, floats(1));
  return colors;
}
