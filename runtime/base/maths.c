#include "base/maths.h"

double maths_sin(double x) { return sin(x); }
double maths_cos(double x) { return cos(x); }
double maths_tan(double x) { return tan(x); }
double maths_asin(double x) { return asin(x); }
double maths_acos(double x) { return acos(x); }
double maths_exp(double x) { return exp(x); }
double maths_log(double x) { return log(x); }
double maths_log2(double x) { return log2(x); }
double maths_log10(double x) { return log10(x); }
double maths_sinh(double x) { return sinh(x); }
double maths_cosh(double x) { return cosh(x); }
double maths_tanh(double x) { return tanh(x); }
double maths_atan2(double a, double b) { return atan2(a, b); }
double maths_pow(double a, double b) { return pow(a, b); }
