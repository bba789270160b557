"""Each row's nearest rows, and what is summed or moved along the links between them."""

import numpy as np

from core.base.arrays import Indices, Labels, Singles, Vector
from core.engine.kernels.compiler import inlined, kernel, lean_kernel

#: Distances are dealt into this many groups. The lowest of each bound the nearest, so that few need sorting.
GROUPS = 128
#: Rows seldom go on moving for more passes than this.
MOST_PASSES = 30
#: A smaller gain is rounding error, and would move a row to and fro.
LEAST_GAIN = 1e-12


@kernel
def nearest_rows(by_column: Singles, parts: Labels, first: int, nearest: Labels, squares: Singles) -> None:
    """For the rows from `first` on, the nearest that are in another part, nearest first, and their squared distances.

    `by_column` has a line for each column, padded with infinity to whole `GROUPS`. There must be enough such rows.
    """
    distances = np.empty(by_column.shape[1], np.float32)
    lowest = np.empty(GROUPS, np.float32)
    for place in range(len(nearest)):
        _squares_from(by_column, parts, first + place, distances)
        bound = _bound_on_nearest(distances, lowest, nearest.shape[1])
        _keep_nearest(distances[: len(parts)], bound, nearest[place], squares[place])


@inlined
def _squares_from(by_column: Singles, parts: Labels, row: int, distances: Singles) -> None:
    for other in range(len(distances)):
        distances[other] = 0
    for column in range(len(by_column)):
        values = by_column[column]
        own = values[row]
        for other in range(len(distances)):
            distances[other] += (values[other] - own) * (values[other] - own)
    own_part = parts[row]
    for other in range(len(parts)):
        distances[other] = np.float32(np.inf) if parts[other] == own_part else distances[other]


@inlined
def _bound_on_nearest(distances: Singles, lowest: Singles, count: int) -> float:
    """A distance within which there are at least `count` rows, and seldom many more."""
    for group in range(GROUPS):
        lowest[group] = np.inf
    for block in range(len(distances) // GROUPS):
        dealt = distances[block * GROUPS : (block + 1) * GROUPS]
        for group in range(GROUPS):
            lowest[group] = dealt[group] if dealt[group] < lowest[group] else lowest[group]
    bound = np.float32(np.inf)
    for group in range(GROUPS):
        candidate = lowest[group]
        if candidate < bound:
            within = 0
            for other in range(GROUPS):
                within += lowest[other] <= candidate
            if within >= count:
                bound = candidate
    return float(bound)


@inlined
def _keep_nearest(distances: Singles, bound: float, nearest: Labels, squares: Singles) -> None:
    """Of equally near rows, the earlier comes first."""
    last = len(nearest) - 1
    found = 0
    limit = np.float32(bound)
    for other in range(len(distances)):
        square = distances[other]
        if square > limit or (found > last and square >= squares[last]):
            continue
        place = min(found, last)
        while place > 0 and squares[place - 1] > square:
            squares[place] = squares[place - 1]
            nearest[place] = nearest[place - 1]
            place -= 1
        squares[place] = square
        nearest[place] = other
        found += 1


@lean_kernel
def join_linked(first: Labels, second: Labels, roots: Labels) -> None:
    """`roots` starts as 0, 1, 2 and so on. Each ends as the lowest number that it is linked to, however indirectly."""
    for link in range(len(first)):
        one = _root_of(roots, first[link])
        other = _root_of(roots, second[link])
        roots[max(one, other)] = min(one, other)
    for place in range(len(roots)):
        roots[place] = roots[roots[place]]


@inlined
def _root_of(roots: Labels, place: int) -> int:
    while roots[place] != place:
        roots[place] = roots[roots[place]]
        place = roots[place]
    return place


@lean_kernel
def describe_cores(
    labels: Labels,
    densest_first: Indices,
    levels: Vector,
    growths: Vector,
    sizes: Indices,
    seen: Indices,
    quartiles: Vector,
    core_growths: Vector,
) -> None:
    """Each cluster's upper quartile of the levels, and the mean growth in its denser half.

    `seen` and `core_growths` must start at 0.
    """
    for row in densest_first:
        cluster = labels[row]
        if seen[cluster] == sizes[cluster] // 4:
            quartiles[cluster] = levels[row]
        core_size = sizes[cluster] // 2 + 1
        if seen[cluster] < core_size:
            core_growths[cluster] += growths[row] / core_size
        seen[cluster] += 1


@kernel
def lower_cut(starts: Indices, linked: Labels, weights: Vector, labels: Labels, k: int) -> None:
    """Move nodes between clusters for as long as that lowers the normalised cut. No cluster is emptied.

    Node i has the links from `starts[i]` up to `starts[i + 1]`. Each is listed at both its ends.
    """
    volumes = np.zeros(k)
    inside = np.zeros(k)
    sizes = np.zeros(k)
    for node in range(len(labels)):
        sizes[labels[node]] += 1
        for link in range(starts[node], starts[node + 1]):
            volumes[labels[node]] += weights[link]
            if labels[linked[link]] == labels[node]:
                inside[labels[node]] += weights[link]

    to_clusters = np.zeros(k)
    for _ in range(MOST_PASSES):
        has_moved = False
        for node in range(len(labels)):
            own = labels[node]
            volume, to_itself = _weigh_links(starts, linked, weights, labels, node, to_clusters)
            if sizes[own] == 1 or to_clusters[own] + to_itself == volume:
                continue
            left_inside = inside[own] - 2 * to_clusters[own] - to_itself
            on_leaving = left_inside / (volumes[own] - volume) - inside[own] / volumes[own]
            best = own
            best_gain = LEAST_GAIN
            for cluster in range(k):
                joined_inside = inside[cluster] + 2 * to_clusters[cluster] + to_itself
                gain = on_leaving + joined_inside / (volumes[cluster] + volume) - inside[cluster] / volumes[cluster]
                if cluster != own and to_clusters[cluster] > 0 and gain > best_gain:
                    best = cluster
                    best_gain = gain
            if best != own:
                inside[own] = left_inside
                inside[best] += 2 * to_clusters[best] + to_itself
                volumes[own] -= volume
                volumes[best] += volume
                sizes[own] -= 1
                sizes[best] += 1
                labels[node] = best
                has_moved = True
        if not has_moved:
            break


@inlined
def _weigh_links(
    starts: Indices, linked: Labels, weights: Vector, labels: Labels, node: int, to_clusters: Vector
) -> tuple[float, float]:
    """The weight of all a node's links, and of those to itself. That of the others goes into `to_clusters`."""
    for cluster in range(len(to_clusters)):
        to_clusters[cluster] = 0
    volume = 0.0
    to_itself = 0.0
    for link in range(starts[node], starts[node + 1]):
        volume += weights[link]
        if linked[link] == node:
            to_itself += weights[link]
        else:
            to_clusters[labels[linked[link]]] += weights[link]
    return volume, to_itself
