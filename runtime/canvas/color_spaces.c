#include "canvas/color_spaces.h"

#include <math.h>

#include "base/maths.h"

typedef double Rows[3][3];

static void multiply(const Rows rows, double color[3]) {
  const double in[] = {color[0], color[1], color[2]};
  for (int i = 0; i < 3; i++)
    color[i] = rows[i][0] * in[0] + rows[i][1] * in[1] + rows[i][2] * in[2];
}

void srgb_from_linear(double color[3]) {
  for (int i = 0; i < 3; i++)
    color[i] =
        color[i] > 0.0031308 ? 1.055 * maths_pow(color[i], 1 / 2.4) - 0.055 : 12.92 * color[i];
}

void srgb_from_display_p3(double color[3]) {
  static const Rows to_linear = {
      {1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}};
  for (int i = 0; i < 3; i++)
    color[i] = color[i] > 0.04045 ? maths_pow((color[i] + 0.055) / 1.055, 2.4) : color[i] / 12.92;
  multiply(to_linear, color);
  srgb_from_linear(color);
}

void srgb_from_lab(double color[3]) {
  static const double white[] = {0.96422, 1, 0.82521}; /* D50 */
  static const Rows xyz_to_linear = {{3.1338561, -1.6168667, -0.4906146},
                                     {-0.9787684, 1.9161415, 0.0334540},
                                     {0.0719453, -0.2289914, 1.4052427}};
  double y = (color[0] + 16) / 116;
  const double roots[] = {y + color[1] / 500, y, y - color[2] / 200};
  for (int i = 0; i < 3; i++) {
    double root = roots[i];
    color[i] = white[i] * (root > 6.0 / 29 ? root * root * root : (116 * root - 16) * 27 / 24389);
  }
  multiply(xyz_to_linear, color);
  srgb_from_linear(color);
}

void srgb_from_oklab(double color[3]) {
  static const Rows to_cone_roots = {{1, 0.3963377774, 0.2158037573},
                                     {1, -0.1055613458, -0.0638541728},
                                     {1, -0.0894841775, -1.2914855480}};
  static const Rows cones_to_linear = {{4.0767416621, -3.3077115913, 0.2309699292},
                                       {-1.2684380046, 2.6097574011, -0.3413193965},
                                       {-0.0041960863, -0.7034186147, 1.7076147010}};
  multiply(to_cone_roots, color);
  for (int i = 0; i < 3; i++) color[i] *= color[i] * color[i];
  multiply(cones_to_linear, color);
  srgb_from_linear(color);
}
