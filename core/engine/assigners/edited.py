"""Clusters that were merged or split by hand.

The search's own assigner stays as it is, and decides first. Merging gives several of its clusters one number.
Splitting hands a cluster's rows on to another assigner, so that no other border moves.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, checked
from core.base.tasks import Task, quietly
from core.base.workers import Workers
from core.engine.assigners.assigner import LABELLING, Assigner, Assignment, Decision, SavedForm
from core.engine.assigners.found import FOUND_KINDS
from core.engine.assigners.nearest_centre import NearestCentre

if TYPE_CHECKING:
    from core.base.sql_nodes import Node
    from core.engine.assigners.sql import Stages
    from core.engine.kernels.rows import Rows


class Division(NamedTuple):
    """An assigner, and what becomes of each of its clusters."""

    assigner: Assigner
    #: A final cluster, or minus the place of the later division that gets its rows.
    outcomes: Labels


class Passage(NamedTuple):
    """The rows that a division gets, and its own cluster for each."""

    rows: Indices
    labels: Labels


class Members(NamedTuple):
    """A row comes once for each division that it passes, with the place of its centre there among all the centres."""

    rows: Indices
    centres: Indices


class Regrouping(NamedTuple):
    """Some of the clusters that were found, and the final ones that now have the same rows between them."""

    found: list[int]
    final: list[int]


class Edited(Assigner):
    """Its centres are those of all its divisions. Confidence is the lowest that any of them gives the row."""

    kind = "edited"

    def __init__(self, divisions: Sequence[Division]) -> None:
        self.divisions = tuple(divisions)
        centres = np.concatenate([division.assigner.centres for division in divisions])
        # A centre whose rows are handed on counts for the first cluster that they may end in.
        ends = [
            [self._ends(outcome)[0] for outcome in outcomes[assigner.clusters].tolist()]
            for assigner, outcomes in divisions
        ]
        super().__init__(centres, np.concatenate(ends))

    @staticmethod
    def of(assigner: Assigner) -> "Edited":
        """The same clusters, ready to be edited."""
        if isinstance(assigner, Edited):
            return assigner
        return Edited([Division(assigner, np.arange(assigner.k, dtype=np.int32))])

    @property
    def found(self) -> Assigner:
        return self.divisions[0].assigner

    @property
    def regroupings(self) -> list[Regrouping]:
        """What the edits come to, in the order of the final clusters. Those that are as found are in none."""
        groups: list[Regrouping] = []
        for cluster, outcome in enumerate(self.divisions[0].outcomes.tolist()):
            found = {cluster}
            final = set(self._ends(outcome))
            for overlapping in [group for group in groups if not final.isdisjoint(group.final)]:
                groups.remove(overlapping)
                found.update(overlapping.found)
                final.update(overlapping.final)
            groups.append(Regrouping(sorted(found), sorted(final)))
        changed = [group for group in groups if len(group.found) > 1 or len(group.final) > 1]
        return sorted(changed, key=lambda group: group.final)

    def merged(self, clusters: Collection[int]) -> "Edited":
        """They get the lowest of their numbers, and the numbers above close up."""
        return self._relabelled(numbers_after_merging(self.k, clusters))._without_idle_divisions()

    def split(self, cluster: int, parts: Assigner) -> "Edited":
        """The first part keeps the cluster's number, and the others come after the last."""
        handed_on = [
            Division(assigner, np.where(outcomes == cluster, -len(self.divisions), outcomes).astype(np.int32))
            for assigner, outcomes in self.divisions
        ]
        return Edited([*handed_on, Division(parts, numbers_of_parts(self.k, cluster, parts.k))])

    def with_assigners(self, assigners: Sequence[Assigner]) -> Self:
        """One for each division, with as many clusters as it has now."""
        pairs = zip(assigners, self.divisions, strict=True)
        return type(self)([Division(assigner, division.outcomes) for assigner, division in pairs])

    def passages(self, points: Matrix, threads: int | None = None) -> Task[list[Passage]]:
        """For each division."""
        outcomes = np.zeros(len(points), np.int32)
        passages = []
        for place, division in enumerate(self.divisions):
            rows = rows_handed_to(place, outcomes)
            labels = np.empty(0, np.int32)
            if len(rows):
                labels = yield from division.assigner.label(points[rows] if place else points, threads)
            outcomes[rows] = division.outcomes[labels]
            passages.append(Passage(rows, labels))
        return passages

    def members(self, points: Matrix) -> Task[Members]:
        passages = yield from self.passages(points)
        centres = []
        first = 0
        for (assigner, _), passage in zip(self.divisions, passages, strict=True):
            if assigner.has_pieces:
                own = yield from NearestCentre(assigner.centres).label(points[passage.rows])
            else:
                own = np.argsort(assigner.clusters).astype(np.int32)[passage.labels]
            centres.append(first + own)
            first += len(assigner.centres)
        return Members(np.concatenate([passage.rows for passage in passages]), np.concatenate(centres))

    def assign(self, points: Matrix, known: Decision | None = None, groups: Labels | None = None) -> Task[Assignment]:
        outcomes = np.zeros(len(points), np.int32)
        confidence = np.ones(len(points), np.float32)
        borderline = np.zeros(len(points), bool)
        distance = np.empty(len(points))
        for place, (assigner, own_outcomes) in enumerate(self.divisions):
            rows = rows_handed_to(place, outcomes)
            if not len(rows):
                continue
            different, own_groups = np.unique(own_outcomes, return_inverse=True)
            own = yield from assigner.assign(points[rows] if place else points, groups=own_groups.astype(np.int32))
            outcomes[rows] = different[own.labels]
            confidence[rows] = np.minimum(confidence[rows], own.confidence)
            borderline[rows] |= own.borderline
            distance[rows] = own.distance
        return Assignment(
            labels=known.labels if known else outcomes,
            memberships=None,
            confidence=confidence,
            borderline=borderline,
            distance=distance,
        )

    @property
    def covariances(self) -> Sequence[Matrix]:
        """Those of the first division, whose centres come first."""
        return self.found.covariances

    @property
    def row_cost(self) -> float:
        return sum(division.assigner.row_cost for division in self.divisions)

    @property
    def sql_terms(self) -> int:
        return sum(division.assigner.sql_terms for division in self.divisions)

    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        from core.engine.assigners.sql import by_outcome

        numbers = []
        for division in self.divisions:
            number = yield from division.assigner.sql_form(inputs, stages)
            numbers.append(stages.define("division", number))
        return by_outcome(numbers, [division.outcomes.tolist() for division in self.divisions], stages)

    def moved_to(self, centres: Matrix) -> Self:
        ends = np.cumsum([len(division.assigner.centres) for division in self.divisions])
        pairs = zip(self.divisions, np.split(centres, ends[:-1]), strict=True)
        return self.with_assigners([division.assigner.moved_to(own) for division, own in pairs])

    def divided(self, unit: float) -> Self:
        return self.with_assigners([division.assigner.divided(unit) for division in self.divisions])

    def saved_form(self) -> SavedForm:
        """Each division's arrays, with its place and its kind before their names."""
        return {
            f"{place}.{assigner.kind}.{name}": values
            for place, (assigner, outcomes) in enumerate(self.divisions)
            for name, values in {**assigner.saved_form(), "outcomes": outcomes}.items()
        }

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        forms: dict[tuple[int, str], dict[str, np.ndarray]] = {}
        for key, values in saved.items():
            place, kind, name = key.split(".")
            forms.setdefault((int(place), kind), {})[name] = values
        divisions = []
        for (_, kind), form in sorted(forms.items()):
            assigner = FOUND_KINDS[kind].from_saved_form(form, columns)
            divisions.append(Division(assigner, checked(form["outcomes"], np.int32, shape=(assigner.k,))))
        _check_outcomes([division.outcomes for division in divisions])
        return cls(divisions)

    def _with_clusters(self, clusters: Indices) -> Self:
        numbers = np.empty(self.k, np.int32)
        numbers[self.clusters] = clusters
        return self._relabelled(numbers)

    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]:
        passages = yield from quietly(self.passages(rows.points, workers.threads), LABELLING)
        labels = np.empty(len(rows.points), np.int32)
        for division, passage in zip(self.divisions, passages, strict=True):
            labels[passage.rows] = division.outcomes[passage.labels]
        return Decision(labels)

    def _ends(self, outcome: int) -> list[int]:
        """The final clusters that an outcome may lead to."""
        if outcome >= 0:
            return [outcome]
        return [end for later in dict.fromkeys(self.divisions[-outcome].outcomes.tolist()) for end in self._ends(later)]

    def _relabelled(self, numbers: Labels) -> Self:
        """`numbers` has the new one of each final cluster."""
        divisions = []
        for assigner, outcomes in self.divisions:
            renumbered = np.where(outcomes < 0, outcomes, numbers[np.maximum(outcomes, 0)])
            divisions.append(Division(assigner, renumbered.astype(np.int32)))
        return type(self)(divisions)

    def _without_idle_divisions(self) -> "Edited":
        """A split whose parts have all been merged again decides nothing."""
        for place in range(len(self.divisions) - 1, 0, -1):
            first, *others = self.divisions[place].outcomes.tolist()
            if set(others) <= {first}:
                kept = []
                for assigner, outcomes in (*self.divisions[:place], *self.divisions[place + 1 :]):
                    skipping = np.where(outcomes == -place, first, outcomes)
                    kept.append(Division(assigner, (skipping + (skipping < -place)).astype(np.int32)))
                return Edited(kept)._without_idle_divisions()
        return self


def found_k(assigner: Assigner) -> int:
    """How many clusters the search found, before any edit."""
    return Edited.of(assigner).found.k


def rows_handed_to(place: int, outcomes: Labels) -> Indices:
    """`outcomes` are each row's so far. The first division gets them all."""
    return np.flatnonzero(outcomes == -place) if place else np.arange(len(outcomes))


def numbers_after_merging(k: int, clusters: Collection[int]) -> Labels:
    """For each of k clusters."""
    numbers = np.arange(k)
    numbers[list(clusters)] = min(clusters)
    return np.unique(numbers, return_inverse=True)[1].astype(np.int32)


def numbers_of_parts(k: int, cluster: int, parts: int) -> Labels:
    return np.array([cluster, *range(k, k + parts - 1)], np.int32)


def _check_outcomes(by_division: Sequence[Labels]) -> None:
    """Each leads forwards, every later division is led to, and the final clusters are numbered without a gap."""
    for place, outcomes in enumerate(by_division):
        if ((outcomes < 0) & (-outcomes <= place)).any():
            raise ValueError("Expected outcomes that lead to later divisions")
    different = np.unique(np.concatenate(by_division))
    is_handed_on = different < 0
    leads_to_all = np.array_equal(different[is_handed_on], np.arange(1 - len(by_division), 0))
    if not leads_to_all or not np.array_equal(different[~is_handed_on], np.arange(np.count_nonzero(~is_handed_on))):
        raise ValueError("Expected a way to every division and every cluster")
