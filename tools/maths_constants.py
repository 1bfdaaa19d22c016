#!/usr/bin/env python3
"""Derives the constants of runtime/base/maths_*.c with mpmath, at 1,400 bits.

    tools/maths_constants.py | clang-format > runtime/base/maths_constants.h

Any change here changes the frames of every recording.
"""
import struct

from mpmath import atan, chebyfit, cos, exp, floor, frexp, ldexp, log, mp, mpf, nint, pi, sin
from mpmath import sinh, sqrt

mp.prec = 1400


def literal(value):
    digits, exponent = float(value).hex().split("p")
    return digits.rstrip("0").rstrip(".") + "p" + exponent if value else "0"


def braces(values):
    return "{" + ", ".join(v if isinstance(v, str) else literal(v) for v in values) + "}"


def declare(comment, declaration, values):
    print(f"\n/* {comment} */\nstatic const {declaration} = {braces(values)};")


def to_multiple(value, power):
    return ldexp(nint(ldexp(value, -power)), power)


def split_at(value, *powers):
    """Parts that add up to the value: a multiple of each power of two, and then the rest."""
    if not powers:
        return [value]
    part = to_multiple(value, powers[0])
    return [part] + split_at(value - part, *powers[1:])


def split(value, bits):
    value = to_multiple(value, -300)  # so that sin(pi) is 0
    return split_at(value, frexp(value)[1] - bits)


def series(comment, name, function, low, high, terms):
    """Chebyshev interpolation, which is close to the minimax polynomial."""
    declare(comment, f"double {name}[]", chebyfit(function, [mpf(low), mpf(high)], terms)[::-1])


def even_series(comment, name, function, reach, terms):
    series(comment + ", in powers of r^2", name, lambda s: function(sqrt(s)), 0, reach**2, terms)


def inverse_of_interval(index):
    one = struct.unpack("<Q", struct.pack("<d", 1))[0]
    centre = struct.unpack("<d", struct.pack("<Q", one + (index - 75 << 45)))[0]
    return to_multiple(1 / mpf(centre), -8 if centre > 1 else -7)


print("/* Made by tools/maths_constants.py. */\n#pragma once\n#include \"base/maths_wide.h\"")

declare("pi / 64; all but the last part have 26 bits", "double SINE_STEP[]",
        split_at(pi / 64, -30, -57, -84))
declare("2 pi", "Wide WIDE_TAU", split(2 * pi, 53))
declare("The bits of 1 / (2 pi), after 64 zeros", "uint32_t INVERSE_TAU[]",
        ["0x%08x" % (int(floor(ldexp(1 / (2 * pi), 32 * i))) % 2**32) for i in range(-1, 38)])
declare("sin(i pi / 64); `high` has 26 bits", "Wide SINES[128]",
        [braces(split(sin(i * pi / 64), 26)) for i in range(128)])
even_series("(sin r - r) / r^3", "SINE_SERIES", lambda r: (sin(r) - r) / r**3, 0.0246, 3)
even_series("(cos r - 1) / r^2", "COSINE_SERIES", lambda r: (cos(r) - 1) / r**2, 0.0246, 3)

declare("pi / 2; `high` is a multiple of 2^-50", "Wide RIGHT_ANGLE", split_at(pi / 2, -50))
declare("atan(i / 32), likewise", "Wide ARCTANGENTS[33]",
        [braces(split_at(atan(mpf(i) / 32), -50)) for i in range(33)])
even_series("(atan r - r) / r^3", "ATAN_SERIES", lambda r: (atan(r) - r) / r**3, 1 / 64, 4)

declare("log 2; `high` is a multiple of 2^-42", "Wide LOG_2", split_at(log(2), -42))
declare("1 / log 2", "Wide INVERSE_LOG_2", split(1 / log(2), 53))
declare("1 / log 10", "Wide INVERSE_LOG_10", split(1 / log(10), 53))
declare("log 2 / 64; `high` has 36 bits", "Wide EXP_STEP", split(log(2) / 64, 36))
declare("2^(i / 64)", "Wide POWERS_OF_2[64]",
        [braces(split(mpf(2) ** (mpf(i) / 64), 53)) for i in range(64)])
series("(exp r - 1 - r) / r^2", "EXP_SERIES",
       lambda r: (exp(r) - 1 - r) / r**2, -0.0056, 0.0055, 5)
even_series("(sinh r - r) / r^3", "SINH_SERIES", lambda r: (sinh(r) - r) / r**3, 0.25, 6)

inverses = [inverse_of_interval(i) for i in range(128)]
declare("1 / z, to 8 bits, for intervals of z from 0.705 to 1.41; number 75 is centred on 1",
        "double INVERSES[128]", inverses)
declare("-log(INVERSES[i]), split like LOG_2", "Wide LOGARITHMS[128]",
        [braces(split_at(-log(inverse), -42)) for inverse in inverses])
series("(log(1 + r) - r + r^2 / 2) / r^3", "LOG_SERIES",
       lambda r: (log(1 + r) - r + r**2 / 2) / r**3, -0.0068, 0.0067, 7)
