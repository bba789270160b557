"""Expectation and maximisation for the soft methods: Gaussian mixtures and fuzzy c-means."""

import math

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.engine.kernels.compiler import as_int64, helper, inlined, kernel, lean_kernel
from core.engine.kernels.components import Components
from core.engine.kernels.rows import Rows

#: Rows scored at once, laid out by column so that the loops over them vectorise.
BLOCK = 128
#: A smaller share of a row is left out of a cluster's sums.
NEGLIGIBLE = 1e-9


@kernel
def factorise(model: Components, floor: Vector, factors: Matrix, offsets: Vector) -> bool:
    """Write each covariance's inverse Cholesky factor, and the log of its share over its normaliser.

    Returns whether some cluster's variance, in some direction, has collapsed to about the floor.
    """
    k, columns, depth = model.covariances.shape
    collapsed = False
    lower = np.empty((columns, depth))
    for j in range(k):
        offsets[j] = math.log(model.shares[j]) - columns / 2 * math.log(2 * math.pi)
        for a in range(columns if depth else 0):
            for b in range(a if depth > 1 else 0):
                rest = model.covariances[j, a, b]
                for c in range(b):
                    rest -= lower[a, c] * lower[b, c]
                lower[a, b] = rest / lower[b, b]
            own = a if depth > 1 else 0
            rest = model.covariances[j, a, own]
            for c in range(own):
                rest -= lower[a, c] ** 2
            collapsed |= rest < 20 * floor[a]
            lower[a, own] = math.sqrt(max(rest, floor[a], 1e-15 * model.covariances[j, a, own]))
            offsets[j] -= math.log(lower[a, own])
            factors[j, a, own] = 1 / lower[a, own]
            for b in range(own):
                rest = 0.0
                for c in range(b, a):
                    rest -= lower[a, c] * factors[j, c, b]
                factors[j, a, b] = rest / lower[a, a]
    return collapsed


@inlined
def _distances(block: Matrix, centre: Vector, factor: Matrix, moved: Matrix, y: Vector, squared: Vector) -> None:
    """Squared distances from a block of rows to one centre, in the metric of its covariance."""
    columns, depth = factor.shape
    for i in range(len(squared)):
        squared[i] = 0.0
    for a in range(columns):
        source, target, middle = block[a], moved[a], centre[a]
        own = factor[a, a if depth > 1 else 0] if depth else 1.0
        for i in range(len(y)):
            target[i] = source[i] - middle
            y[i] = own * target[i]
        earlier = a if depth > 1 else 0
        for quad in range(earlier // 4):
            b = 4 * quad
            f0, f1, f2, f3 = factor[a, b], factor[a, b + 1], factor[a, b + 2], factor[a, b + 3]
            x0, x1, x2, x3 = moved[b], moved[b + 1], moved[b + 2], moved[b + 3]
            for i in range(len(y)):
                y[i] += (f0 * x0[i] + f1 * x1[i]) + (f2 * x2[i] + f3 * x3[i])
        for b in range(earlier // 4 * 4, earlier):
            f0, x0 = factor[a, b], moved[b]
            for i in range(len(y)):
                y[i] += f0 * x0[i]
        for i in range(len(y)):
            squared[i] += y[i] * y[i]


@inlined
def _memberships(squared: Matrix, i: int, offsets: Vector, fuzziness: float, shares: Vector) -> float:
    """Write row i's share in each cluster, and return its part of the objective."""
    total = 0.0
    if fuzziness:
        nearest = np.inf
        for j in range(len(shares)):
            nearest = min(nearest, squared[j, i])
        for j in range(len(shares)):
            ratio = nearest / squared[j, i] if squared[j, i] > 0 else 1.0
            shares[j] = ratio if fuzziness == 2 else ratio ** (1 / (fuzziness - 1))
            total += shares[j]
        part = nearest / total if fuzziness == 2 else nearest * total ** (1 - fuzziness)
    else:
        highest = -np.inf
        for j in range(len(shares)):
            shares[j] = offsets[j] - squared[j, i] / 2
            highest = max(highest, shares[j])
        for j in range(len(shares)):
            shares[j] = math.exp(shares[j] - highest) if shares[j] - highest > -25 else 0.0
            total += shares[j]
        part = -highest - math.log(total)
    for j in range(len(shares)):
        shares[j] *= 1 / total
    return part


@inlined
def _add_row(values: Vector, centre: Vector, weight: float, moved: Vector, sums: Matrix) -> None:
    """sums holds the second moments about the centre, then a row of first moments. Its corner is the weight."""
    columns, depth = len(centre), sums.shape[1] - 1
    sums[columns, depth] += weight
    for a in range(columns):
        moved[a] = values[a] - centre[a]
        sums[a, depth] += weight * moved[a]
    if depth == 1:
        for a in range(columns):
            sums[a, 0] += weight * moved[a] ** 2
    elif depth:
        for a in range(columns):
            target, scaled = sums[a], weight * moved[a]
            for b in range(a + 1):
                target[b] += scaled * moved[b]


@kernel
def expect(
    rows: Rows, model: Components, factors: Matrix, offsets: Vector, first: int, last: int, sums: Matrix, out: Singles
) -> float:
    """The objective over a range of rows. Fills `sums` for `maximise`, and `out`, if it has rows, with shares."""
    k, columns = model.centres.shape
    block, moved, squared = np.empty((columns, BLOCK)), np.empty((columns, BLOCK)), np.empty((k, BLOCK))
    y, shares, spare = np.empty(BLOCK), np.empty(k), np.empty(columns)
    block.fill(0)
    sums.fill(0)
    objective = 0.0
    for start in range(first, last, BLOCK):
        count = min(BLOCK, last - start)
        for i in range(count):
            for a in range(columns):
                block[a, i] = rows.points[start + i, a]
        for j in range(k):
            _distances(block, model.centres[j], factors[j], moved, y[:count], squared[j])
        for i in range(count):
            objective += _memberships(squared, i, offsets, model.fuzziness, shares)
            for j in range(k):
                weight = shares[j]
                if len(out):
                    out[start + i, j] = weight
                if model.fuzziness:
                    weight = weight * weight if model.fuzziness == 2 else weight**model.fuzziness
                if weight > NEGLIGIBLE:
                    _add_row(rows.points[start + i], model.centres[j], weight, spare, sums[j])
        if rows.halt[0]:
            break
    return objective


@kernel
def tally_labels(rows: Rows, centres: Matrix, labels: Labels, sums: Matrix) -> None:
    """Fill the sums as `expect` does, from a hard partition."""
    spare = np.empty(centres.shape[1])
    sums.fill(0)
    for row in range(len(rows.points)):
        _add_row(rows.points[row], centres[labels[row]], 1.0, spare, sums[labels[row]])


@lean_kernel
def maximise(model: Components, sums: Matrix, floor: Vector) -> None:
    """Set the model to the best one for these sums. The floor is added to each variance."""
    k, columns, depth = model.covariances.shape
    total = 0.0
    for j in range(k):
        total += sums[j, columns, depth]
    for j in range(k):
        weight = sums[j, columns, depth]
        model.shares[j] = max(weight / total, 1e-300)
        if weight <= 0:
            continue
        for a in range(columns):
            shift = sums[j, a, depth] / weight
            model.centres[j, a] += shift
            for b in range(a if depth > 1 else 0):
                both = sums[j, a, b] / weight - shift * sums[j, b, depth] / weight
                model.covariances[j, a, b] = model.covariances[j, b, a] = both
            if depth:
                own = a if depth > 1 else 0
                model.covariances[j, a, own] = max(sums[j, a, own] / weight - shift * shift, 0.0) + floor[a]


@helper
def _room(model: Components) -> tuple[Matrix, Vector, Matrix]:
    k, columns, depth = model.covariances.shape
    return np.empty((k, columns, depth)), np.empty(k), np.empty((k, columns + 1, depth + 1))


@kernel
def climb(rows: Rows, model: Components, floor: Vector, enough: float, to_beat: float) -> tuple[float, int, bool]:
    """Improve the model in place until a round gains no more than `enough`, or it cannot catch `to_beat`.

    Returns its objective, the rounds taken and whether it has collapsed.
    """
    factors, offsets, sums = _room(model)
    nothing = np.empty((0, 0), np.float32)
    previous, rounds = np.inf, 0
    while True:
        collapsed = factorise(model, floor, factors, offsets)
        objective = expect(rows, model, factors, offsets, as_int64(0), len(rows.points), sums, nothing)
        rounds += 1
        gain = previous - objective
        if not gain > enough or rounds == 200 or rows.halt[0] or (rounds > 3 and objective - 12 * gain > to_beat):
            return objective, rounds, collapsed
        maximise(model, sums, floor)
        previous = objective
