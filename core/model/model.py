"""What it takes to label other rows: the preparation, the assigner and the names. It holds no rows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np

from core.analysis.doubt import known_shares, with_doubt
from core.analysis.findings import Findings
from core.base.arrays import Indices, Matrix, Vector
from core.base.formatting import one_line
from core.base.names import unused_name
from core.base.palette import BY_NUMBER, Palette
from core.base.tasks import Task
from core.engine.assigners.assigner import Assigner, Assignment
from core.engine.choice import Choice
from core.model.notations import Notations, notations_of
from core.model.replay import Replay, replay_of
from core.model.small_groups import thin_centres
from core.model.thin_pieces import thin_pieces
from core.prepare.estimates.estimator import estimator_from_centres
from core.prepare.leaving_out import required_questions
from core.prepare.recipe import Recipe
from core.prepare.transform import Transform
from core.run.result import Result
from core.steps.plan import Plan

#: A model's reach starts from the distance within which this share of its rows lie. The farthest row would let
#: one outlier set it.
REACH_QUANTILE = 0.999
#: That distance is stretched by this factor, so that the tail of a like table is not reported as far.
REACH_MARGIN = 1.25


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    transform: Transform
    assigner: Assigner
    #: The rows in each cluster, in the table that was clustered.
    sizes: Indices
    #: A row farther than this from every centre is unlike those that were clustered.
    reach: float
    #: A name for each cluster, made from its traits.
    suggested: tuple[str, ...]
    #: The names that the user gave, by cluster.
    typed: Mapping[int, str]
    #: Of the table that was clustered, which steps may have made.
    #: Empty for a model that version 0.1.0 saved without its table.
    notations: Notations = field(default_factory=Notations)
    #: The clusters whose centres rest on so few values that they give rows away.
    thin_clusters: tuple[int, ...] = ()
    #: How the source became the table that was clustered. None if there was no step.
    replay: Replay | None = None
    #: Whether rows such as "World" were left out. They then get no cluster in another table either.
    leaves_out_aggregates: bool = False
    #: From `auto`, the method that it took.
    choice: Choice | None = None
    #: The sum of each cluster's case weights, if the rows had any.
    cases: Vector | None = None
    palette: Palette = BY_NUMBER

    @property
    def names(self) -> list[str]:
        """Each cluster's typed name, or else its suggested one. No two are the same."""
        taken = set(self.typed.values())
        return [
            self.typed.get(cluster) or unused_name(suggestion, taken)
            for cluster, suggestion in enumerate(self.suggested)
        ]

    @property
    def k(self) -> int:
        return self.assigner.k

    @property
    def marks(self) -> list[int]:
        return self.palette.of_first(self.k)

    @property
    def shares(self) -> Vector:
        """Each cluster's share of the cases, in the table that was clustered."""
        return shares(self.sizes if self.cases is None else self.cases)

    @property
    def fills_blanks(self) -> bool:
        """Otherwise a row with a blank gets no cluster."""
        return self.recipe.preparation.blanks != "drop"

    @cached_property
    def labelling_transform(self) -> Transform:
        """For another table. Where the clustered one had no blank to learn from, the centres estimate its blanks."""
        if self.recipe.preparation.blanks != "estimate" or self.transform.estimator:
            return self.transform
        # A row without any cell then goes to the first cluster, which is the largest.
        centres = self.assigner.centres[np.argsort(self.assigner.clusters, kind="stable")]
        return replace(self.transform, estimator=estimator_from_centres(centres))

    @property
    def questions(self) -> list[str]:
        """A row that leaves more than half of these columns blank gets no cluster."""
        return required_questions(self.recipe.preparation)

    def assign(self, points: Matrix, sources: Sequence[np.ndarray], rows: Indices) -> Task[Assignment]:
        """`points` are these source rows, prepared. Their `sources` tell which of their values were estimated."""
        assignment = yield from self.assigner.assign(points)
        if self.recipe.preparation.blanks != "estimate":
            return assignment
        known = yield from known_shares(self.transform, sources, self.assigner)
        return with_doubt(assignment, known[rows])

    def renamed(self, cluster: int, name: str) -> "Model":
        """An empty name brings back the suggested one."""
        typed = dict(self.typed)
        typed.pop(cluster, None)
        if name := one_line(name):
            typed[cluster] = unused_name(name, set(typed.values()))
        return replace(self, typed=typed)

    def counting_to(self, as_of: date | None) -> "Model":
        """With this date for `days_since`, whatever a table's dates are. With None, it is the table's latest."""
        if self.replay is None:
            return self
        stepping = replace(self.replay.plan.stepping, as_of=as_of)
        return self.with_plan(replace(self.replay.plan, stepping=stepping, as_of_lapses_after=None))

    def with_plan(self, plan: Plan) -> "Model":
        """For a model that has steps. Its recipe has them too."""
        assert self.replay
        recipe = replace(self.recipe, stepping=plan.stepping)
        return replace(self, recipe=recipe, replay=replace(self.replay, plan=plan))

    def without_rare_spellings(self, levels: Mapping[str, Collection[str]]) -> "Model":
        """Without the spellings of these levels, by column, and without any that too few rows had."""
        return replace(self, notations=self.notations.without_rare(levels))

    def with_facts_of(self, result: Result) -> "Model":
        """With what only the rows can tell: how they were written, and which centres rest on few of them."""
        thin = {centre.cluster for centre in thin_centres(result)}
        return replace(
            self,
            notations=notations_of(result.table, self.transform),
            thin_clusters=tuple(sorted(thin)),
            replay=replay_of(result.table),
            leaves_out_aggregates=bool(result.recipe.preparation.aggregates),
        )


def model_of(findings: Findings, typed: Mapping[int, str] | None = None) -> Model:
    result = findings.result
    model = Model(
        # Row numbers mean nothing in another table.
        recipe=result.recipe.with_settings(excluded=(), aggregates=()),
        transform=result.transform,
        assigner=result.fit.assigner,
        sizes=result.sizes,
        reach=REACH_MARGIN * float(np.quantile(findings.assignment.distance, REACH_QUANTILE)),
        suggested=tuple(findings.suggested),
        typed=typed or {},
        choice=result.fit.choice,
        cases=result.cases,
    )
    model = model.with_facts_of(result)
    with_thin_pieces = result.fit.assigner.clusters[thin_pieces(findings)].tolist()
    return replace(model, thin_clusters=tuple(sorted({*model.thin_clusters, *with_thin_pieces})))


def shares(sizes: Sequence[int] | Indices | Vector) -> Vector:
    """Each size as a share of them all."""
    return np.asarray(sizes) / (np.sum(sizes) or 1)
