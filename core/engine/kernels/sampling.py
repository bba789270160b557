"""Draws a weighted sample in which rows that are far away, or in small groups, are not missed.

`labels` and `errors` are each row's rough cluster and its squared distance to that cluster's centre.
`own_weights` are the rows' case weights, and are empty if they have none.
"""

from core.base.arrays import Indices, Labels, Singles, Vector
from core.engine.kernels.compiler import lean_kernel
from core.engine.kernels.random_stream import Stream, uniform


@lean_kernel
def count_and_sum(labels: Labels, errors: Singles, own_weights: Vector, sizes: Vector) -> float:
    """Add the weight of each cluster's rows into `sizes`, and return their total error."""
    total = 0.0
    for row in range(len(labels)):
        weight = own_weights[row] if len(own_weights) else 1.0
        sizes[labels[row]] += weight
        total += weight * errors[row]
    return total


@lean_kernel
def draw_sample(
    labels: Labels,
    errors: Singles,
    own_weights: Vector,
    chance_by_cluster: Vector,
    chance_per_error: float,
    stream: Stream,
    taken: Indices,
    weights: Vector,
) -> int:
    """Write the rows that are drawn into `taken`, each with its weight over its chance. Returns how many.

    Chances add up along the rows, and one row is taken from each unit of the total, at a random place in it.
    A row whose chance is 1 or more is always taken, and adds nothing to the total.
    """
    count = 0
    total_chance = 0.0
    unit = 0
    next_draw_at = uniform(stream)
    for row in range(len(labels)):
        weight = own_weights[row] if len(own_weights) else 1.0
        chance = weight * (chance_by_cluster[labels[row]] + chance_per_error * errors[row])
        if chance < 1:
            total_chance += chance
            if total_chance <= next_draw_at:
                continue
            unit += 1
            next_draw_at = unit + uniform(stream)
        if count < len(taken):
            taken[count] = row
            weights[count] = weight / min(chance, 1.0)
            count += 1
    return count
