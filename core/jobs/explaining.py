"""Explaining a result: what its clusters are like, what they are called, and the table with their labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.findings import PARTS, Findings, Part, first_findings, more_findings
from core.analysis.projection import Projection, projection_of
from core.base.arrays import Indices
from core.base.tasks import Task
from core.engine.assigners.assigner import Assignment
from core.engine.methods.warming import wait_for_kernels
from core.export.labelled import Labelled, label_table
from core.model.history import HistoryEntry, Named, carried_names
from core.model.model import Model, model_of
from core.prepare.leaving_out import left_out
from core.run.result import Result


@dataclass(frozen=True, eq=False, kw_only=True)
class Explanation:
    """A result with all that is shown or exported of it."""

    findings: Findings
    model: Model
    labelled: Labelled
    #: For the map. It is worked out only for a caller that draws one.
    projection: Projection | None = None

    @property
    def result(self) -> Result:
        return self.findings.result

    @property
    def history_entry(self) -> HistoryEntry:
        return HistoryEntry(self.result.without_matrix(), self.model)

    def with_names_of(self, model: Model) -> "Explanation":
        """`model` is of the same clusters."""
        return replace(self, model=model, labelled=self.labelled.renamed(model.names, model.palette))


def explain(
    result: Result, *, names_from: Sequence[Named] = (), typed: Mapping[int, str] | None = None
) -> Task[Explanation]:
    """The quick findings, which the cards and a labelled table need. `complete` adds the rest.

    Unless the names are `typed` already, a group that was named in one of `names_from` keeps its name.
    """
    yield from wait_for_kernels(*result.recipe.search.kernels)
    findings = yield from first_findings(result)
    if typed is None:
        typed = yield from carried_names(result, names_from)
    model = model_of(findings, typed)
    rows, assignment = yield from _with_weightless_rows(findings, model)
    has_every_row = len(rows) == result.table.rows
    labelled = label_table(
        table=result.table,
        rows=rows,
        assignment=assignment,
        names=model.names,
        used=result.recipe.names("use", "describe"),
        left_out=None if has_every_row else left_out(result.table, result.recipe.preparation),
    )
    return Explanation(findings=findings, model=model, labelled=labelled)


def _with_weightless_rows(findings: Findings, model: Model) -> Task[tuple[Indices, Assignment]]:
    """The source rows that get a cluster. Those that had no say in the fit are labelled as another table's would be."""
    result = findings.result
    weightless = result.prepared.weightless
    if not len(weightless):
        return result.rows, findings.assignment
    sources = yield from result.transform.sources([result.table.named[name] for name in result.transform.named])
    points = yield from model.labelling_transform.matrix(sources, weightless)
    assignment = yield from model.assign(points, sources, weightless)
    return np.concatenate([result.rows, weightless]), findings.assignment.followed_by(assignment)


def explain_again(entry: HistoryEntry) -> Task[Explanation]:
    """An earlier or a saved run, ready to draw, with no refit and under the names that it had."""
    result = yield from entry.result.with_matrix()
    explanation = yield from explain(result, typed=entry.model.typed)
    return (yield from with_projection(explanation.with_names_of(entry.model)))


def with_carried_names(explanation: Explanation, names_from: Sequence[Named]) -> Task[Explanation]:
    """Carry the names over afresh, for when those of `names_from` have changed since `explain` was given them."""
    typed = yield from carried_names(explanation.result, names_from)
    return explanation.with_names_of(replace(explanation.model, typed=typed))


def complete(explanation: Explanation, parts: Iterable[Part] = tuple(PARTS)) -> Task[Explanation]:
    """Add the slower findings, yielding a `FindingsUpdate` as each is done. One that is known already is kept."""
    findings = yield from more_findings(explanation.findings, parts)
    return replace(explanation, findings=findings)


def with_projection(explanation: Explanation, known: Projection | None = None) -> Task[Explanation]:
    projection = yield from projection_of(explanation.result.prepared, explanation.projection or known)
    return replace(explanation, projection=projection)
