"""The one way in which a row gets its cluster and its confidence: here, in a database, and after reopening."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from core.base.arrays import Indices, Labels, Mask, Matrix, Singles, Vector, checked
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.workers import Workers

if TYPE_CHECKING:
    from core.base.sql_nodes import Node
    from core.engine.assigners.sql import Stages
    from core.engine.kernels.rows import Rows

LABELLING = Progress(Text("Labelling the rows"), 0.0)

#: A row is borderline when its own cluster is nearer than the next by less than this share.
BORDERLINE_MARGIN = 0.1

#: An assigner as plain arrays, by name.
SavedForm = Mapping[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Decision:
    """Each row's cluster, counted from 0, and from a soft assigner its share in every cluster."""

    labels: Labels
    memberships: Singles | None = None

    def in_groups(self, groups: Labels) -> "Decision":
        """`groups` has one for each cluster."""
        if self.memberships is None:
            return Decision(groups[self.labels])
        return Decision(groups[self.labels], self.memberships @ np.eye(groups.max() + 1, dtype=np.float32)[groups])


@dataclass(frozen=True, eq=False)
class Assignment:
    """Each row's cluster, and how sure that is."""

    labels: Labels
    memberships: Singles | None
    #: From 0 to 1. Each kind of assigner says what it measures.
    confidence: Singles
    #: Whether the row could as well be in another cluster.
    borderline: Mask
    #: To the nearest centre, or to its own where prices decide.
    distance: Vector

    def followed_by(self, more: "Assignment") -> "Assignment":
        """With further rows, of the same assigner."""
        parts = {name: (own, getattr(more, name)) for name, own in vars(self).items() if own is not None}
        return replace(self, **{name: np.concatenate(pair) for name, pair in parts.items()})


class Assigner(ABC):
    """Labels rows of the prepared matrix. It never changes, and holds no rows.

    A cluster may have any number of centres, in any order, so `centres[j]` need not belong to cluster j.
    """

    #: Its name in project files.
    kind: ClassVar[str]

    def __init__(self, centres: Matrix, clusters: Indices | None = None) -> None:
        """Without `clusters`, each centre is a cluster of its own."""
        if clusters is None:
            clusters = np.arange(len(centres))
        #: Every centre, in the prepared columns.
        self.centres: Matrix = np.ascontiguousarray(centres, np.float64)
        #: The cluster of each centre. Every cluster has at least one.
        self.clusters: Labels = np.ascontiguousarray(clusters, np.int32)

    @cached_property
    def k(self) -> int:
        return int(self.clusters.max()) + 1

    @property
    def has_pieces(self) -> bool:
        """Whether a cluster has several centres. Each then stands for a piece of it, and none for the whole."""
        return len(self.centres) > self.k

    @cached_property
    def cluster_centres(self) -> Matrix:
        """One point for each cluster, in order: the mean of its centres. It describes, and decides no label."""
        sums = np.zeros((self.k, self.centres.shape[1]))
        np.add.at(sums, self.clusters, self.centres)
        return sums / np.bincount(self.clusters)[:, None]

    @property
    def covariances(self) -> Sequence[Matrix]:
        """The shape around each centre as a square matrix. Empty for a kind that has no shapes."""
        return ()

    @property
    def free_parameters(self) -> int | None:
        """How many numbers were fitted, for a kind that has a likelihood to hold them against."""
        return None

    @property
    def row_cost(self) -> float:
        """Roughly the work of labelling one row, in units of reading one of its values."""
        count, columns = self.centres.shape
        centres_for_one_read = 10
        return columns * (1 + count / centres_for_one_read)

    @property
    def sql_terms(self) -> int:
        """About how many products its SQL form has."""
        return self.centres.size

    def label(self, points: Matrix, threads: int | None = None) -> Task[Labels]:
        """Each row's cluster. A cluster may get no rows."""
        from core.engine.passes.loading import load_rows

        with Workers(threads) as workers:
            rows = yield from quietly(load_rows(points, workers), LABELLING)
            decision = yield from self._decide(rows, workers)
        return decision.labels

    def assign(self, points: Matrix, known: Decision | None = None, groups: Labels | None = None) -> Task[Assignment]:
        """Each row's cluster and confidence. What is `known` of these same rows is not worked out again.

        With `groups`, which has one for each cluster, all is said of those: a border within a group does not count.
        """
        from core.engine.passes.loading import load_rows

        with Workers() as workers:
            rows = yield from quietly(load_rows(points, workers), LABELLING)
            decision = known or (yield from self._decide(rows, workers))
            of_centres = self.clusters if groups is None else groups[self.clusters]
            distance, margin = yield from self._margins(rows, of_centres, workers)
        if groups is not None:
            decision = decision.in_groups(groups)
        confidence, borderline = self._confidence(decision, margin)
        return Assignment(
            labels=decision.labels,
            memberships=decision.memberships,
            confidence=confidence,
            borderline=borderline,
            distance=distance,
        )

    @abstractmethod
    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        """A row's cluster, counted from 1, from its prepared columns. It is NULL if any of those is."""

    def renumbered(self, order: Indices) -> Self:
        """The same borders, where cluster j is the one that was `order[j]`."""
        # The centres keep their order, because it decides where a row goes for which two of them tie.
        return self._with_clusters(np.argsort(order)[self.clusters])

    def moved_to(self, centres: Matrix) -> Self:
        """With its centres elsewhere, and all else the same."""
        return self.from_saved_form({**self.saved_form(), "centres": centres}, columns=centres.shape[1])

    def divided(self, unit: float) -> Self:
        """The same borders, for a matrix whose values have all been divided by this."""
        return self.moved_to(self.centres / unit)

    def saved_form(self) -> SavedForm:
        """All that `from_saved_form` needs. A kind that has more than its centres adds to this."""
        return {"centres": self.centres, "clusters": self.clusters}

    @classmethod
    @abstractmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        """Raises ValueError, TypeError or LookupError for arrays that are no such assigner for so many columns."""

    @abstractmethod
    def _with_clusters(self, clusters: Indices) -> Self: ...

    @abstractmethod
    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]: ...

    def _margins(self, rows: "Rows", groups: Labels, workers: Workers) -> Task[tuple[Vector, Singles]]:
        """Each row's distance and margin, where only the borders between these groups of the centres count."""
        from core.engine.passes.nearest import margins_of

        return (yield from margins_of(rows, self.centres, groups, workers, waiting=LABELLING))

    def _confidence(self, decision: Decision, margin: Singles) -> tuple[Singles, Mask]:
        """Each row's confidence, and whether it is borderline. `margin` is that of `passes.nearest.Margins`."""
        return margin, margin < BORDERLINE_MARGIN


def checked_clusters(saved: SavedForm, centres: int) -> Indices:
    """The cluster of each of so many centres, for `from_saved_form`."""
    clusters = checked(saved["clusters"], np.int64, shape=(centres,))
    if not centres or clusters.min() != 0 or clusters.max() != len(np.unique(clusters)) - 1:
        raise ValueError("Expected a centre for every cluster")
    return clusters
