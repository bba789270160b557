"""A unit for values that are too large or too small to square."""

import math

#: Between these, the squares of any number of values add up well within a float's range.
_SMALLEST_PLAIN = 1e-100
_LARGEST_PLAIN = 1e100


def unit_for(largest: float) -> float:
    """What to divide values by so that they can be squared, given how far from zero they go.

    It is 1 for all that are ordinary, and otherwise a power of two, which rounds nothing.
    """
    if largest == 0 or not math.isfinite(largest) or _SMALLEST_PLAIN < largest < _LARGEST_PLAIN:
        return 1.0
    _, exponent = math.frexp(largest)
    return math.ldexp(1.0, exponent - 1)
