"""Gives each shared row to one cluster, so that no cluster's size changes by as much as one row's load.

The shared rows and their clusters form a graph. Load is first shifted round each of its cycles, which changes no size,
until the graph is a forest. Then the clusters choose from the roots down: each is handed the decision on at most one
row, and takes or leaves its others so as to stay as near to its size as it can.
"""

from collections import defaultdict, deque

from core.base.arrays import Labels, Vector
from core.engine.kernels.balancing import Shares

#: For each shared row, its load in each of its clusters.
Parts = dict[int, dict[int, float]]


def unshared(labels: Labels, shares: Shares, loads: Vector) -> Labels:
    labels = labels.copy()
    parts = _without_cycles(shares)
    rows_of = defaultdict(list)
    for row, own in parts.items():
        for cluster in own:
            rows_of[cluster].append(row)

    #: By how much each cluster has grown.
    growth: dict[int, float] = defaultdict(float)
    waiting: deque[int] = deque()
    for root in rows_of:
        waiting.append(root)
        while waiting:
            cluster = waiting.popleft()
            for row in rows_of[cluster]:
                if own := parts.pop(row, {}):
                    labels[row] = _taker(cluster, own, load=loads[row], growth=growth[cluster])
                    for each, part in own.items():
                        growth[each] += loads[row] * (each == labels[row]) - part
                    waiting.extend(each for each in own if each != cluster)
    return labels


def _taker(chooser: int, parts: dict[int, float], *, load: float, growth: float) -> int:
    without_it = growth - parts[chooser]
    if len(parts) == 1 or abs(without_it + load) <= abs(without_it):
        return chooser
    return max((cluster for cluster in parts if cluster != chooser), key=lambda cluster: parts[cluster])


def _without_cycles(shares: Shares) -> Parts:
    """Only rows that tie make any. Each part is added in turn, and the cycle that it closes is opened at once."""
    parts: Parts = defaultdict(dict)
    rows_of: dict[int, set[int]] = defaultdict(set)
    for row, cluster, load in zip(*(values.tolist() for values in shares), strict=True):
        path = _path(parts, rows_of, row, cluster) if row in parts else []
        parts[row][cluster] = load
        rows_of[cluster].add(row)
        if not path:
            continue
        cycle = [(row, cluster), *path]
        shift = min(parts[each][place] for each, place in cycle[::2])
        for step, (each, place) in enumerate(cycle):
            parts[each][place] += shift if step % 2 else -shift
            if not parts[each][place]:
                del parts[each][place]
                rows_of[place].remove(each)
    return dict(parts)


def _path(parts: Parts, rows_of: dict[int, set[int]], row: int, cluster: int) -> list[tuple[int, int]]:
    """The parts that lead from the cluster to the row. Empty if none do."""
    paths: dict[int, list[tuple[int, int]]] = {cluster: []}
    waiting = deque([cluster])
    while waiting:
        here = waiting.popleft()
        if row in rows_of[here]:
            return [*paths[here], (row, here)]
        for other_row in sorted(rows_of[here]):
            for there in parts[other_row]:
                if there not in paths:
                    paths[there] = [*paths[here], (other_row, here), (other_row, there)]
                    waiting.append(there)
    return []
