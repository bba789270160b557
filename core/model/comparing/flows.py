"""How many rows went from each cluster to each, which clusters are each other's match, and how far they agree.

Each side has a band for each of its clusters, and then one for each `Outside`.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from core.analysis.statistics import adjusted_rand
from core.base.arrays import Indices, Labels
from core.base.overlaps import contingency, jaccard
from core.model.comparing.pairing import UNMATCHED
from core.steps.stepped_table import NOWHERE


class Outside(IntEnum):
    """Why a row has no cluster on one side. Its band is this far past that side's K."""

    LEFT_OUT = 0
    ABSENT = 1
    UNMATCHED = 2


#: "never_clustered" is for a row that both sides left out, and "left_out" for one that only one of them did.
Change = Literal["stayed", "moved", "new", "gone", "left_out", "never_clustered", "unmatched"]


class Flow(NamedTuple):
    """The rows that went from one band to another."""

    origin: int
    destination: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Flows:
    #: For each entry of the pairing, its band on each side.
    origins: Indices
    destinations: Indices
    #: Origins × destinations. Every figure, width and share that is shown comes from these.
    amounts: np.ndarray
    #: The flows between clusters that count as the same one. No cluster is in two.
    staying: frozenset[Flow]

    @property
    def between_clusters(self) -> np.ndarray:
        """The amounts of the rows that have a cluster on both sides."""
        return self.amounts[: -len(Outside), : -len(Outside)]

    @cached_property
    def listed(self) -> list[Flow]:
        """Those that have rows, the largest first."""
        places = np.argwhere(self.amounts)
        order = np.argsort(-self.amounts[tuple(places.T)], kind="stable")
        return [Flow(*place) for place in places[order].tolist()]

    @cached_property
    def changes(self) -> dict[Flow, Change]:
        """For each flow that has rows."""
        return {flow: self._change(flow) for flow in self.listed}

    @property
    def moved(self) -> list[Flow]:
        return [flow for flow, change in self.changes.items() if change == "moved"]

    @property
    def changed(self) -> list[Flow]:
        """Those that moved, came, went or were left out on one side, and those of which it is not known."""
        return [flow for flow, change in self.changes.items() if change not in ("stayed", "never_clustered")]

    def total(self, change: Change) -> float:
        return sum(self.amounts[flow].item() for flow, its_change in self.changes.items() if its_change == change)

    @property
    def stayed_share(self) -> float | None:
        """Of the rows that have a cluster on both sides. None if there are none."""
        clustered = self.between_clusters.sum()
        return float(self.total("stayed") / clustered) if clustered else None

    @property
    def adjusted_rand(self) -> float | None:
        return adjusted_rand(self.between_clusters) if self.between_clusters.any() else None

    @property
    def nested_share(self) -> float:
        """How far the more numerous clusters each lie within one of the others.

        It is the share of the rows outside the largest of those others that they place rightly (Goodman and Kruskal's
        lambda), so that one huge cluster does not make any two runs look nested.
        """
        shared = self.between_clusters
        if shared.shape[0] < shared.shape[1]:
            shared = shared.T
        largest = shared.sum(axis=0).max()
        outside = shared.sum() - largest
        return float((shared.max(axis=1).sum() - largest) / outside) if outside else 0.0

    def entries_in(self, flows: Collection[Flow]) -> Indices:
        """Those of the pairing, in its order."""
        is_chosen = np.zeros(self.amounts.shape, bool)
        for flow in flows:
            is_chosen[flow] = True
        return np.flatnonzero(is_chosen[self.origins, self.destinations])

    def _change(self, flow: Flow) -> Change:
        k_before, k_after = self.between_clusters.shape
        before = flow.origin - k_before
        after = flow.destination - k_after
        if Outside.UNMATCHED in (before, after):
            return "unmatched"
        if before == Outside.ABSENT:
            return "new"
        if after == Outside.ABSENT:
            return "gone"
        if Outside.LEFT_OUT in (before, after):
            return "never_clustered" if before == after else "left_out"
        return "stayed" if flow in self.staying else "moved"


def bands_of(labels: Labels, k: int, rows: Indices) -> Indices:
    """For one side of a pairing. `labels` are those of its table's rows."""
    bands = np.where(labels < 0, k + Outside.LEFT_OUT, labels)[np.maximum(rows, 0)]
    bands[rows == NOWHERE] = k + Outside.ABSENT
    bands[rows == UNMATCHED] = k + Outside.UNMATCHED
    return bands


def count_flows(origins: Indices, destinations: Indices, ks: tuple[int, int], *, same_clusters: bool) -> Flows:
    """Unless both sides have the `same_clusters`, they are matched one to one, so that the most rows stay."""
    k_before, k_after = ks
    amounts = contingency(origins, destinations, k_before + len(Outside), k_after + len(Outside))
    if same_clusters:
        staying = frozenset(Flow(cluster, cluster) for cluster in range(k_before))
    else:
        staying = _matched(amounts[:k_before, :k_after])
    return Flows(origins=origins, destinations=destinations, amounts=amounts, staying=staying)


def best_matches(flows: Flows) -> list[Flow]:
    """Each cluster of either side with the one that it overlaps most (Jaccard). One that shares no row has none."""
    overlaps = jaccard(flows.between_clusters)
    pairs = {*enumerate(overlaps.argmax(axis=1).tolist())}
    pairs |= {(origin, destination) for destination, origin in enumerate(overlaps.argmax(axis=0).tolist())}
    found = (Flow(*pair) for pair in pairs if overlaps[pair])
    return sorted(found, key=lambda flow: (flow.origin, -overlaps[flow], flow.destination))


def _matched(shared: np.ndarray) -> frozenset[Flow]:
    """By the Hungarian method."""
    from scipy.optimize import linear_sum_assignment

    origins, destinations = linear_sum_assignment(shared, maximize=True)
    return frozenset(map(Flow, origins.tolist(), destinations.tolist()))
