/* The functions of <math.h> whose results are inexact, with the same bits on every machine. The
 * system's differ between libraries, and even between processors. sqrt, floor, fmod and the like
 * are exact everywhere, so those still come from <math.h>.
 *
 * Each is within 1 ULP, is exact where the answer is, and has C99's special cases. The only
 * NaN that they give is the positive, quiet one. */
#pragma once
#include <math.h>

#define PI 3.14159265358979323846
#define TAU (2 * PI)

double maths_sin(double radians);
double maths_cos(double radians);
double maths_tan(double radians);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);

double maths_exp(double x);
double maths_log(double x);
double maths_log_base(double x, double base);
double maths_log2(double x);
double maths_log10(double x);
double maths_pow(double x, double y);

double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);
