"""Draws a weighted sample in which rows that are far away, or in small groups, are not missed."""

from core.base.arrays import Indices, Labels, Singles, Vector
from core.engine.kernels.chance import Stream, uniform
from core.engine.kernels.compiler import lean_kernel


@lean_kernel
def tally(labels: Labels, nearest: Singles, sizes: Vector) -> float:
    """Count the rows of each rough cluster into `sizes`, and return their total error."""
    total = 0.0
    for row in range(len(labels)):
        sizes[labels[row]] += 1
        total += nearest[row]
    return total


@lean_kernel
def draw_sample(
    labels: Labels, nearest: Singles, base: Vector, per_error: float, stream: Stream, taken: Indices, weights: Vector
) -> int:
    """Take each row with the chance base[label] + per_error * nearest, weighted by 1 / chance. Returns how many.

    Chances add up along the rows, and one row is taken from each unit of the total, at a random place in it.
    """
    count, total, mark, unit = 0, 0.0, uniform(stream), 0
    for row in range(len(labels)):
        chance = base[labels[row]] + per_error * nearest[row]
        if chance < 1:
            total += chance
            if total <= mark:
                continue
            unit += 1
            mark = unit + uniform(stream)
        if count < len(taken):
            taken[count], weights[count] = row, 1 / min(chance, 1.0)
            count += 1
    return count
