/* The colour spaces of "CSS Color Module Level 4". Each function turns three coordinates, in place,
 * into sRGB from 0 to 1. A colour outside the gamut comes out beyond that range. */
#pragma once

void srgb_from_linear(double color[3]);
void srgb_from_display_p3(double color[3]);
void srgb_from_lab(double color[3]);
void srgb_from_oklab(double color[3]);
