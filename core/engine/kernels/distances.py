"""Exact distances from one point to many, and the least of them, in loops that the compiler turns into vectors."""

import math

from core.base.arrays import Indices, Matrix, Vector
from core.engine.kernels.compiler import inlined, lean_kernel

#: Distances are worked on in stretches of this many, whose points then stay in the processor's cache.
STRETCH = 256
#: So many lines of a stretch are mirrored together, while they are in the cache. It divides the stretch's length.
MIRRORED_AT_ONCE = 32


@inlined
def sum_squares(point: Vector, by_column: Matrix, first: int, squares: Vector) -> None:
    """Write the squared distances to as many of the transposed points as there is room for, from `first` on."""
    for other in range(len(squares)):
        squares[other] = 0.0
    # Four columns to a pass spare three readings and writings of the sums. They are still added in order.
    in_fours = len(point) - len(point) % 4
    for column in range(0, in_fours, 4):
        value0, value1, value2, value3 = point[column], point[column + 1], point[column + 2], point[column + 3]
        others0 = by_column[column, first:]
        others1 = by_column[column + 1, first:]
        others2 = by_column[column + 2, first:]
        others3 = by_column[column + 3, first:]
        for other in range(len(squares)):
            total = squares[other] + (value0 - others0[other]) ** 2
            total += (value1 - others1[other]) ** 2
            total += (value2 - others2[other]) ** 2
            squares[other] = total + (value3 - others3[other]) ** 2
    for column in range(in_fours, len(point)):
        value = point[column]
        others = by_column[column, first:]
        for other in range(len(squares)):
            squares[other] += (value - others[other]) ** 2


@lean_kernel
def fill_distances(points: Matrix, by_column: Matrix, distances: Matrix, first: int) -> None:
    """Write the distances between one stretch of the points and those up to its end, on both sides of the diagonal.

    `by_column` is the points, transposed.
    """
    end = min(first + STRETCH, len(points))
    for first_point in range(0, end, MIRRORED_AT_ONCE):
        end_point = min(first_point + MIRRORED_AT_ONCE, end)
        for point in range(first_point, end_point):
            stretch = distances[point, first:end]
            sum_squares(points[point], by_column, first, stretch)
            for other in range(len(stretch)):
                stretch[other] = math.sqrt(stretch[other])
        if first_point < first:
            written = distances[first_point:end_point]
            for other in range(first, end):
                mirrored = distances[other, first_point:end_point]
                for place in range(len(mirrored)):
                    mirrored[place] = written[place, other]


@inlined
def place_of_least(bits: Indices, first: int, end: int, preferred: int) -> int:
    """The first place in a range with the least distance, or the preferred place if none has less than that.

    `bits` is the distances viewed as integers. They sort alike, and only integers are compared in vectors.
    """
    least = bits[preferred]
    place = -1
    for start in range(first, end, STRETCH):
        stretch = bits[start : min(start + STRETCH, end)]
        lowest = least
        for offset in range(len(stretch)):
            lowest = min(lowest, stretch[offset])
        if lowest < least:
            least = lowest
            place = start
    if place < 0:
        return preferred
    while bits[place] != least:
        place += 1
    return place
