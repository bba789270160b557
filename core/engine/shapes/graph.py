"""Cuts the graph of nearest neighbours cheaply. That follows the rows where no valley is deep enough to be seen."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.kernels.neighbours import lower_cut
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.kmeans_moves import KMeansMoves
from core.engine.shapes.links import Links, joined_where_weakest
from core.engine.shapes.neighbours import Neighbours

#: With fewer, small pockets of rows are cheaper to cut off than real groups. More would cross narrow gaps.
NEIGHBOURS = 15
#: The eigenvectors are those of a graph of this many patches of rows, and this many for each cluster.
PATCHES = 150
PATCHES_FOR_A_CLUSTER = 3
#: This share of each patch's weight links it to all the others, so that a graph in several parts has one answer.
SPREAD_WEIGHT = 1e-4
#: More starts of K-means seldom find a cheaper cut.
STARTS = 8


@dataclass(frozen=True, eq=False)
class Graph:
    """Node i has the links from `starts[i]` up to `starts[i + 1]`. Each is listed at both its ends."""

    starts: Indices
    links: Links

    @classmethod
    def of_rows(cls, neighbours: Neighbours) -> "Graph":
        near = neighbours.links(NEIGHBOURS)
        ends = np.concatenate([near.first, near.second])
        other_ends = np.concatenate([near.second, near.first])
        # numpy sorts 16-bit integers in linear time, and a survey has no more rows than fit in one.
        order = np.argsort(ends.astype(np.int16), kind="stable")
        return cls._of_sorted(Links(ends[order], other_ends[order], np.ones(len(ends))), len(neighbours))

    @classmethod
    def of_matrix(cls, weights: Matrix) -> "Graph":
        first, second = np.argwhere(weights).T.astype(np.int32, order="C")
        return cls._of_sorted(Links(first, second, weights[first, second]), len(weights))

    @classmethod
    def _of_sorted(cls, links: Links, nodes: int) -> "Graph":
        return cls(np.searchsorted(links.first, np.arange(nodes + 1)), links)

    def weights_between(self, labels: Labels) -> Matrix:
        """For each two groups, and for each with itself, the weight of their links."""
        count = int(labels.max()) + 1
        pairs = labels[self.links.first] * count + labels[self.links.second]
        return np.bincount(pairs, self.links.values, count * count).astype(float).reshape(count, count)

    def cut_shares(self, labels: Labels) -> Vector:
        """For each group, the share of its links that leave it."""
        weights = self.weights_between(labels)
        return 1 - weights.diagonal() / np.maximum(weights.sum(axis=1), 1)

    def with_lower_cut(self, labels: Labels) -> Labels:
        """The same groups, with their borders moved to where fewer links cross them."""
        moved = labels.astype(np.int32)
        lower_cut(self.starts, self.links.second, self.links.values, moved, int(labels.max()) + 1)
        return moved


def spectral_cut(graph: Graph, basins: Labels, k: int, rng: Generator) -> Labels | None:
    """Ng, Jordan and Weiss's method (2001), on patches of rows to save time. None if there are too few of those."""
    patches = graph.with_lower_cut(_patches(graph, basins, max(PATCHES, PATCHES_FOR_A_CLUSTER * k)))
    weights = graph.weights_between(patches)
    labels = round_groups(_leading_eigenvectors(weights, k), k, rng)
    if labels is None:
        return None
    return graph.with_lower_cut(Graph.of_matrix(weights).with_lower_cut(labels)[patches])


def _patches(graph: Graph, basins: Labels, count: int) -> Labels:
    """Basins are joined where they are most linked for their sizes, which keeps the patches about equally large."""
    labels = basins
    borders = graph.links.between(basins, np.add)
    volumes = np.bincount(basins, np.diff(graph.starts))
    while len(volumes) > count and len(borders):
        resistance = volumes[borders.first] * volumes[borders.second] / borders.values
        merged = joined_where_weakest(borders, resistance, volumes, most=min(len(volumes) - count, len(volumes) // 3))
        labels = merged[labels]
        borders = borders.between(merged, np.add)
        volumes = np.bincount(merged, volumes)
    return labels


def _leading_eigenvectors(weights: Matrix, count: int) -> Matrix:
    """A row of length 1 for each node."""
    volumes = weights.sum(axis=1)
    spread = weights + SPREAD_WEIGHT * np.outer(volumes, volumes) / volumes.sum()
    _, vectors = np.linalg.eigh(spread / np.sqrt(np.outer(volumes, volumes)))
    leading = vectors[:, -count:]
    return np.ascontiguousarray(leading / np.linalg.norm(leading, axis=1, keepdims=True))


def round_groups(points: Matrix, k: int, rng: Generator) -> Labels | None:
    """K-means from a few starts. None if fewer than k of the points differ."""
    with Workers(1) as one_thread:
        rows = finish(load_rows(points, one_thread))
        if len(finish(distinct_rows(rows, k))) < k:
            return None
        moves = KMeansMoves(rows, k, distinct=k)
        optima = [moves.start(None, int(seed)) for seed in rng.integers(2**60, size=STARTS)]
    return min(optima, key=lambda optimum: optimum.objective).labels[: len(points)]
