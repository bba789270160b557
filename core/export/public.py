"""What may be told to somebody who is not to see the rows. This is the one way from the findings to a report.

Nothing is struck out of a finished figure, since it could be worked back from the others. Instead the small clusters,
and the values of which a cluster has too few, are taken out of the table, and the findings are worked out again from
what is left. The `Public` that results holds no cell, so whatever is made from it cannot forget to withhold one.

To report a new finding, work it out from `Remainder.result`, and name it in `_public_findings`.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.analysis.dendrogram import Dendrogram
from core.analysis.findings import Findings
from core.analysis.profiles import used_areas
from core.base.arrays import Mask, Vector
from core.base.notices import Notice
from core.base.palette import Palette
from core.base.tasks import Task
from core.base.text import Text
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.descriptions import Descriptions, descriptions_of
from core.export.place_marks import PlaceMarks, marks_of_neighbours, marks_of_rows
from core.export.public_tree import public_dendrogram, whole_dendrogram
from core.export.remainder import Remainder, remainder_of
from core.export.step_summaries import step_lines
from core.export.treatments import public_treatment
from core.model.model import Model
from core.model.small_groups import are_few
from core.prepare.features import Amount
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.offers.offer import OfferNotice
from core.prepare.transform import NO_MATRIX, Prepared, Transform
from core.run.curves import Scores
from core.run.result import Result
from core.run.sweep import Sweep
from core.steps.stepped_table import CountedTo, StepCount, SteppedTable
from core.steps.steps import Stepping
from core.table.meaning import Meaning
from core.table.table import Table

#: The scores of a K that are made of no sum of squared distances.
SCORES_WITHOUT_DISTANCES = ("silhouette", "stability")


@dataclass(frozen=True, kw_only=True)
class PublicSteps:
    #: For each step, what it does and then its measures.
    lines: Sequence[Sequence[Text]]
    counts: Sequence[StepCount]
    counted_to: Sequence[CountedTo]
    warnings: Sequence[Notice]


@dataclass(frozen=True, eq=False, kw_only=True)
class Public:
    #: Unless small groups are included, their result has no cells, matrix or fitted preparation.
    findings: Findings
    names: Sequence[str]
    palette: Palette
    #: For each cluster, whether it has enough rows.
    is_described: Mask
    #: Whether the SSE is given, and the scores that are made of it.
    has_distances: bool
    #: Why the sweep recommends its K, if there was one.
    reason_for_k: Text | None
    #: About the preparation. Those about reading the file are of no use to a reader.
    notices: Sequence[Notice]
    #: How each column was prepared, or why it was not used.
    treatments: Mapping[str, Text]
    includes_small_groups: bool
    #: What was withheld and why. It is empty if a reader misses nothing.
    withheld: Sequence[Text]
    #: The top of Ward's tree, unless there is none or it is withheld.
    dendrogram: Dendrogram | None = None
    #: None if there was no step.
    steps: PublicSteps | None = None
    #: What the map shows, if it is one of places.
    marks: PlaceMarks | None = None
    #: What the findings call each column that a spread named after a rare value, by that name. Never show the keys.
    stand_ins: Mapping[str, str] = field(default_factory=dict, repr=False)


def make_public(
    inspection: Inspection, findings: Findings, model: Model, *, include_small_groups: bool = False
) -> Task[Public]:
    """A finding that is still pending stays so."""
    table = findings.result.table
    if include_small_groups:
        steps = _steps_of(table) if isinstance(table, SteppedTable) else None
        return replace(_everything(inspection, findings, model), steps=steps)
    if not isinstance(table, SteppedTable):
        return (yield from _without_small_groups(inspection, findings, model))
    from core.export.public_steps import public_step_lines, screen

    screened = yield from screen(findings, model, table)
    if screened.stand_ins:
        inspection = yield from inspect_table(screened.findings.result.table)
    public = yield from _without_small_groups(inspection, screened.findings, screened.model)
    lines = public_step_lines(table.plan.stepping.steps, screened.mentions)
    return replace(
        public,
        withheld=[*public.withheld, *screened.withheld_from_a_report],
        steps=replace(_steps_of(table, screened.stand_ins), lines=lines),
        stand_ins=screened.stand_ins,
    )


def _steps_of(table: SteppedTable, stand_ins: Collection[str] = ()) -> PublicSteps:
    """The date that days are counted to is the end of the table's period, and is not held to be one row's."""
    return PublicSteps(
        lines=[step_lines(step) for step in table.plan.stepping.steps],
        counts=table.counts,
        counted_to=[counted for counted in table.counted_to if counted.column not in stand_ins],
        warnings=[notice for notice in _in_public_words(table.notices) if notice.warning],
    )


def _without_small_groups(inspection: Inspection, findings: Findings, model: Model) -> Task[Public]:
    everything = _everything(inspection, findings, model)
    result = findings.result
    remainder = yield from remainder_of(findings)
    descriptions = yield from descriptions_of(findings, remainder)
    scale = result.recipe.preparation.scale
    alone = [feature for feature in result.transform.features if feature.name not in result.transform.joint_of]
    treatments = {feature.name: public_treatment(feature, scale, remainder) for feature in alone}
    dendrogram, withheld_of_the_tree = public_dendrogram(result, remainder)
    marks = (yield from marks_of_neighbours(everything.marks)) if everything.marks else None
    return Public(
        findings=_public_findings(findings, remainder, descriptions),
        names=descriptions.renamed(model, refitted=result.refitted).names,
        palette=model.palette,
        is_described=remainder.is_described,
        has_distances=not remainder.lacks_used_values,
        reason_for_k=everything.reason_for_k,
        notices=_in_public_words(everything.notices),
        treatments={**everything.treatments, **treatments},
        includes_small_groups=False,
        marks=marks,
        withheld=[
            *remainder.withheld,
            *descriptions.withheld,
            *withheld_of_the_tree,
            *_withheld_quotations(everything),
        ],
        dendrogram=dendrogram,
    )


def _everything(inspection: Inspection, findings: Findings, model: Model) -> Public:
    result = findings.result
    recipe = result.recipe
    reasons = {name: inspection.reason(recipe, name) for name in recipe.columns}
    preparations = {name: result.transform.describe(name) for name in result.transform.named}
    about_reading = len(inspection.table.notices)
    return Public(
        findings=findings,
        names=model.names,
        palette=model.palette,
        is_described=np.ones(result.fit.k, bool),
        has_distances=True,
        reason_for_k=result.reason_for_k,
        notices=list(_for_a_reader(inspection.notices(recipe)[about_reading:])),
        treatments=reasons | preparations,
        includes_small_groups=True,
        withheld=[],
        marks=marks_of_rows(result),
        dendrogram=whole_dendrogram(result),
    )


def _for_a_reader(notices: Sequence[Notice]) -> Iterator[Notice]:
    """An offer's own wording is about the command line."""
    for notice in notices:
        if not isinstance(notice, OfferNotice):
            yield notice
        elif notice.public:
            yield Notice(notice.public, public=notice.public)


def _public_findings(findings: Findings, remainder: Remainder, descriptions: Descriptions) -> Findings:
    """Only what is named here is passed on, so a new finding stays behind until somebody has thought about it."""
    return Findings(
        result=_public_result(findings.result, remainder),
        profiles=descriptions.profiles,
        series=descriptions.series,
        traits=descriptions.traits,
        suggested=descriptions.suggested or findings.suggested,
        assignment=findings.assignment,
        cautions=_in_public_words(findings.cautions),
        verdict=findings.verdict,
        silhouette=findings.silhouette,
        agreement=descriptions.agreement,
        stability=findings.stability,
        rules=descriptions.rules,
        failures={part: _without_cause(reason) for part, reason in findings.failures.items()},
    )


def _public_result(result: Result, remainder: Remainder) -> Result:
    """The labels and the centres stay, for the map."""
    fit = replace(result.fit, tree=None)
    if result.edits:
        # The map draws none of its centres.
        fit = replace(fit, assigner=result.edits.moved_to(np.zeros_like(result.edits.centres)), means=None)
    elif not remainder.is_described.all():
        # On the map, a small cluster's numbered centre would label its mark.
        assigner = fit.assigner
        centres = np.where(remainder.is_described[assigner.clusters, None], assigner.centres, np.nan)
        fit = replace(fit, assigner=NearestCentre(centres, assigner.clusters), means=None)
    public = replace(
        result,
        table=_without_rows(result.table),
        recipe=replace(remainder.recipe, stepping=Stepping()),
        prepared=Prepared(Transform(()), result.rows, NO_MATRIX, result.prepared.weights, _public_amounts(result)),
        fit=fit,
    )
    if not remainder.lacks_used_values:
        return public
    # The profiles tell what the other values add to a sum of squares, which would leave that of the withheld ones.
    sweep = _without_distances(result.sweep) if result.sweep else None
    return replace(public, fit=replace(fit, sse=math.nan, objective=None, free_sse=None), trace=(), sweep=sweep)


def _public_amounts(result: Result) -> Vector | None:
    """Those that sizes are measured by. A cluster in which only a few rows have any gets no total."""
    amounts = result.prepared.amounts
    if amounts is None:
        return None
    counts = np.bincount(result.fit.labels[amounts > 0], minlength=result.fit.k)
    return np.where(are_few(counts)[result.fit.labels], np.nan, amounts)


def _without_rows(table: Table) -> Table:
    """Nor with the file's labels, which may name a rare level."""
    empty = table.take(np.empty(0, np.intp))
    return replace(empty, columns=tuple(replace(column, meaning=Meaning()) for column in empty.columns))


def _without_distances(sweep: Sweep) -> Sweep:
    scores = []
    for of_k in sweep.scores:
        unknown = Scores(k=of_k.k, sse=math.nan, calinski=math.nan, davies=math.nan, crowding=math.nan)
        scores.append(replace(unknown, **{name: getattr(of_k, name) for name in SCORES_WITHOUT_DISTANCES}))
    return replace(sweep, scores=tuple(scores), assigners={}, total=math.nan)


def _in_public_words(notices: Sequence[Notice]) -> list[Notice]:
    return [Notice(notice.public, warning=notice.warning) for notice in notices if notice.public]


def _without_cause(reason: Text) -> Text:
    """A library's error may quote the value that it stumbled on."""
    if any(isinstance(value, Exception) for value in reason.values.values()):
        return Text("This could not be worked out for this table.")
    return reason


def _withheld_quotations(everything: Public) -> list[Text]:
    withheld = []
    result = everything.findings.result
    has_amounts = any(isinstance(feature, Amount) for feature in result.transform.features)
    if has_amounts and result.recipe.preparation.scale == "minmax":
        withheld.append(Text("The minimum and maximum that each column was scaled by are withheld."))
    if used_areas(everything.findings.profiles):
        withheld.append(Text("Each reach is rounded up, since it is the distance of one row."))
    if any(notice.public != notice.text for notice in [*everything.findings.cautions, *everything.notices]):
        withheld.append(Text("The cells and rows that notices quote are withheld."))
    return withheld
