/* The 26 ways to combine a source with what lies under it, as "Compositing and Blending Level 1"
 * defines them. */
#pragma once
#include "raster/brush.h"
#include "raster/kernels/channels.h"

INLINE Floats soft_light(Floats under, Floats source) {
  Floats lifted =
      choose_floats(under <= 0.25F, ((16 * under - 12) * under + 4) * under, square_root(under));
  return under +
         (2 * source - 1) * choose_floats(source <= 0.5F, under * (1 - under), lifted - under);
}

INLINE Floats dodge(Floats under, Floats source) {
  return least(under / most(1 - source, floats(1e-6F)), floats(1));
}

INLINE Floats blend_channel(Blend blend, Floats under, Floats source) {
  switch (blend) {
  case BLEND_COLOR_DODGE: return dodge(under, source);
  case BLEND_COLOR_BURN: return 1 - dodge(most(0.999999F - under, floats(0)), 1 - source);
  default: return soft_light(under, source);
  }
}

INLINE Floats lowest(const Colors *c) { return least(least(c->rgb[0], c->rgb[1]), c->rgb[2]); }
INLINE Floats highest(const Colors *c) { return most(most(c->rgb[0], c->rgb[1]), c->rgb[2]); }
INLINE Floats luminosity(const Colors *c) {
  return 0.3F * c->rgb[0] + 0.59F * c->rgb[1] + 0.11F * c->rgb[2];
}

INLINE void set_saturation(Colors *colors, const Colors *from) {
  Floats low = lowest(colors), range = highest(colors) - low;
  Floats factor = (highest(from) - lowest(from)) / most(range, floats(1e-6F));
  EACH_COLOR(i) colors->rgb[i] = (colors->rgb[i] - low) * factor;
}

/* A colour that would leave the gamut is pulled towards the grey of the same luminosity: the
 * standard's SetLum and ClipColor. */
INLINE void set_luminosity(Colors *colors, const Colors *from) {
  Floats goal = luminosity(from), own = luminosity(colors), tiny = floats(1e-6F);
  Floats room_below = goal / most(own - lowest(colors), tiny);
  Floats room_above = (1 - goal) / most(highest(colors) - own, tiny);
  Floats factor = least(least(room_below, room_above), floats(1));
  EACH_COLOR(i) colors->rgb[i] = goal + (colors->rgb[i] - own) * factor;
}

INLINE Colors blend_colors(Blend blend, Colors under, Colors source) {
  Colors result = blend == BLEND_HUE || blend == BLEND_COLOR ? source : under;
  if (blend < BLEND_HUE) {
    EACH_COLOR(i) result.rgb[i] = blend_channel(blend, under.rgb[i], source.rgb[i]);
    return result;
  }
  if (blend == BLEND_HUE) set_saturation(&result, &under);
  if (blend == BLEND_SATURATION) set_saturation(&result, &source);
  set_luminosity(&result, blend == BLEND_LUMINOSITY ? &source : &under);
  return result;
}

INLINE Pixels blend_in_floats(Blend blend, Pixels source_pixels, Pixels under_pixels) {
  Colors source = to_colors(source_pixels), under = to_colors(under_pixels);
  bool is_opaque = all_lanes((Ints)((source_pixels & under_pixels) >> 24) == 255);
  Colors result = blend_colors(blend, is_opaque ? under : unpremultiply(under),
                               is_opaque ? source : unpremultiply(source));
  result.alpha = ONE;
  if (is_opaque) return from_colors(result);
  Floats both = source.alpha * under.alpha;
  result.alpha = source.alpha + under.alpha - both;
  EACH_COLOR(i) {
    Floats alone = source.rgb[i] * (1 - under.alpha) + under.rgb[i] * (1 - source.alpha);
    result.rgb[i] = least(alone + both * result.rgb[i], result.alpha);
  }
  return from_colors(result);
}

/* (a * a_factor + b * b_factor) / 255, rounded once so that opaque results stay opaque. */
INLINE Halves weighted(Halves a, Halves a_factor, Halves b, Halves b_factor) {
  return divided_by_255(a * a_factor + b * b_factor);
}

INLINE Pixels weighted_sum(Channels a, Halves a_factor, Channels b, Halves b_factor) {
  return join((Channels){weighted(a.red_blue, a_factor, b.red_blue, b_factor),
                         weighted(a.alpha_green, a_factor, b.alpha_green, b_factor)});
}

/* Half of a pixel's channels, with its alpha. */
typedef struct {
  Halves value, alpha;
} Half;

INLINE Halves choose_halves(SignedHalves mask, Halves yes, Halves no) {
  return (Halves)choose((Ints)mask, (Ints)yes, (Ints)no);
}

INLINE Halves hard_light(Half under, Half source) {
  return choose_halves(2 * source.value <= source.alpha, 2 * source.value * under.value,
                       source.alpha * under.alpha -
                           2 * (source.alpha - source.value) * (under.alpha - under.value));
}

/* What shows where both are present, times both alphas. Sums may wrap on the way to it. */
INLINE Halves overlap(Blend blend, Half under, Half source) {
  Halves a = source.value * under.alpha, b = under.value * source.alpha,
         product = source.value * under.value;
  switch (blend) {
  case BLEND_MULTIPLY: return product;
  case BLEND_SCREEN: return a + b - product;
  case BLEND_OVERLAY: return hard_light(source, under);
  case BLEND_HARD_LIGHT: return hard_light(under, source);
  case BLEND_DARKEN: return choose_halves(a < b, a, b);
  case BLEND_LIGHTEN: return choose_halves(a < b, b, a);
  case BLEND_DIFFERENCE: return choose_halves(a < b, b - a, a - b);
  default: return a + b - 2 * product; /* exclusion */
  }
}

INLINE Halves with_overlap(Half under, Half source, Halves shared) {
  return divided_by_255(source.value * (255 - under.alpha) + under.value * (255 - source.alpha) +
                        shared);
}

INLINE Pixels blend_in_halves(Blend blend, Channels source, Channels under) {
  Half under_low = {under.red_blue, alpha_of(under)},
       under_high = {under.alpha_green, under_low.alpha};
  Half source_low = {source.red_blue, alpha_of(source)},
       source_high = {source.alpha_green, source_low.alpha};
  SignedHalves is_green = (SignedHalves)ints(0xffff);
  Halves shared = choose_halves(is_green, overlap(blend, under_high, source_high),
                                under_low.alpha * source_low.alpha);
  return join((Channels){with_overlap(under_low, source_low, overlap(blend, under_low, source_low)),
                         with_overlap(under_high, source_high, shared)});
}

INLINE Pixels blend_pixels(Blend blend, Channels source, Pixels under_pixels) {
  Channels under = split(under_pixels);
  Halves source_alpha = alpha_of(source), source_gap = 255 - source_alpha;
  Halves under_alpha = alpha_of(under), under_gap = 255 - under_alpha;
  switch (blend) {
  case BLEND_SOURCE_OVER: return over(source, under_pixels);
  case BLEND_SOURCE_ATOP: return weighted_sum(source, under_alpha, under, source_gap);
  case BLEND_DESTINATION_OVER: return over(under, join(source));
  case BLEND_DESTINATION_OUT: return join(scale(under, source_gap));
  case BLEND_XOR: return weighted_sum(source, under_gap, under, source_gap);
  case BLEND_LIGHTER: return add_bytes_saturated(join(source), under_pixels);
  case BLEND_SOURCE_IN: return join(scale(source, under_alpha));
  case BLEND_SOURCE_OUT: return join(scale(source, under_gap));
  case BLEND_DESTINATION_IN: return join(scale(under, source_alpha));
  case BLEND_DESTINATION_ATOP: return weighted_sum(source, under_gap, under, source_alpha);
  case BLEND_COPY: return join(source);
  case BLEND_MULTIPLY:
  case BLEND_SCREEN:
  case BLEND_OVERLAY:
  case BLEND_HARD_LIGHT:
  case BLEND_DARKEN:
  case BLEND_LIGHTEN:
  case BLEND_DIFFERENCE:
  case BLEND_EXCLUSION: return blend_in_halves(blend, source, under);
  default: {
    /* Shapes skip clear vectors, so a clear source must change nothing at any width. */
    Pixels pixels = join(source);
    Pixels blended = blend_in_floats(blend, pixels, under_pixels);
    return (Pixels)choose(pixels == 0, (Ints)under_pixels, (Ints)blended);
  }
  }
}
