"""The order of a flow chart's bands, in which few rows cross each other."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices
from core.model.comparing.flows import Flows

#: The order nearly always settles in two or three.
_MOST_SWEEPS = 8


class BandOrder(NamedTuple):
    """From the top down: the bands that have rows."""

    origins: list[int]
    destinations: list[int]


def band_order(flows: Flows, *, same_clusters: bool) -> BandOrder:
    """The bands outside the clusters come last. The `same_clusters` keep one order, so that staying is level."""
    shared = flows.between_clusters.astype(float)
    left, right = (np.arange(len(shared)),) * 2 if same_clusters else _untangled(shared)
    return BandOrder(_with_rows(left, flows.amounts.sum(axis=1)), _with_rows(right, flows.amounts.sum(axis=0)))


def crossings(shared: np.ndarray) -> float:
    """How many pairs of rows cross, with the clusters in the order of this table's rows and columns."""
    from_above = np.cumsum(shared, axis=0) - shared
    to_below = from_above.sum(axis=1, keepdims=True) - np.cumsum(from_above, axis=1)
    return float((shared * to_below).sum())


def _untangled(shared: np.ndarray) -> tuple[Indices, Indices]:
    """Each side in turn is sorted by the mean place of its rows on the other (Sugiyama, Tagawa and Toda, 1981).

    The first side changes its order only where that saves crossings.
    """
    tried = []
    # Squaring keeps a few strays that go far from pulling a cluster away from its match.
    pulls = shared**2
    for left in (np.arange(len(shared)), _along_first_axis(shared)):
        for _ in range(_MOST_SWEEPS):
            right = _by_mean_place(pulls[left].T)
            tried.append((left, right))
            left = _by_mean_place(pulls[:, right])
    return min(tried, key=lambda order: crossings(shared[np.ix_(*order)]))


def _along_first_axis(shared: np.ndarray) -> Indices:
    """That of a correspondence analysis. It lays out a long chain of overlaps, in which the sweeps alone get stuck."""
    row_roots, column_roots = (
        np.sqrt(np.where(totals > 0, totals, 1)) for totals in (shared.sum(axis=1), shared.sum(axis=0))
    )
    axes = np.linalg.svd(shared / np.outer(row_roots, column_roots), full_matrices=False).U
    # The axis before it only gives the clusters' sizes.
    places = axes[:, min(1, axes.shape[1] - 1)] / row_roots
    return np.argsort(places if places[0] <= places.mean() else -places, kind="stable")


def _by_mean_place(pulls: np.ndarray) -> Indices:
    """The order of its rows. One that has nothing comes last."""
    totals = pulls.sum(axis=1)
    places = np.divide(pulls @ np.arange(pulls.shape[1]), totals, out=np.full(len(pulls), np.inf), where=totals > 0)
    return np.argsort(places, kind="stable")


def _with_rows(clusters: Indices, totals: np.ndarray) -> list[int]:
    return [band for band in (*clusters.tolist(), *range(len(clusters), len(totals))) if totals[band]]
