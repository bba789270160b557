"""What may be told to somebody who is not to see the rows. This is the one way from the findings to a report.

Nothing is struck out of a finished figure, since it could be worked back from the others. Instead the small clusters,
and the values of which a cluster has too few, are taken out of the table, and the findings are worked out again from
what is left. The `Public` that results holds no cell, so whatever is made from it cannot forget to withhold one.

To report a new finding, work it out from `Remainder.result`, and name it in `_public_findings`.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.findings import Findings
from core.base.arrays import Mask
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.descriptions import Descriptions, descriptions_of
from core.export.remainder import Remainder, remainder_of
from core.export.treatments import public_treatment
from core.model.model import Model
from core.prepare.features import Amount
from core.prepare.inspection import Inspection
from core.prepare.transform import NO_MATRIX, Prepared, Transform
from core.run.result import Result
from core.run.sweep import Scores, Sweep
from core.table.meaning import Meaning
from core.table.table import Table

#: The scores of a K that are made of no sum of squared distances.
SCORES_WITHOUT_DISTANCES = ("silhouette", "stability")


@dataclass(frozen=True, eq=False, kw_only=True)
class Public:
    #: Unless small groups are included, their result has no cells, matrix or fitted preparation.
    findings: Findings
    names: Sequence[str]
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


def make_public(
    inspection: Inspection, findings: Findings, model: Model, *, include_small_groups: bool = False
) -> Task[Public]:
    """A finding that is still pending stays so."""
    everything = _everything(inspection, findings, model)
    if include_small_groups:
        return everything

    result = findings.result
    remainder = yield from remainder_of(findings)
    descriptions = yield from descriptions_of(findings, remainder)
    scale = result.recipe.preparation.scale
    treatments = {feature.name: public_treatment(feature, scale, remainder) for feature in result.transform.features}
    return Public(
        findings=_public_findings(findings, remainder, descriptions),
        names=descriptions.renamed(model, refitted=result.refitted).names,
        is_described=remainder.is_described,
        has_distances=not remainder.lacks_used_values,
        reason_for_k=everything.reason_for_k,
        notices=_in_public_words(everything.notices),
        treatments={**everything.treatments, **treatments},
        includes_small_groups=False,
        withheld=[*remainder.withheld, *descriptions.withheld, *_withheld_quotations(everything)],
    )


def _everything(inspection: Inspection, findings: Findings, model: Model) -> Public:
    result = findings.result
    recipe = result.recipe
    reasons = {name: inspection.reason(recipe, name) for name in recipe.columns}
    preparations = {feature.name: feature.describe() for feature in result.transform.features}
    about_reading = len(inspection.table.notices)
    return Public(
        findings=findings,
        names=model.names,
        is_described=np.ones(result.fit.k, bool),
        has_distances=True,
        reason_for_k=result.sweep.reason if result.sweep else None,
        notices=inspection.notices(recipe)[about_reading:],
        treatments=reasons | preparations,
        includes_small_groups=True,
        withheld=[],
    )


def _public_findings(findings: Findings, remainder: Remainder, descriptions: Descriptions) -> Findings:
    """Only what is named here is passed on, so a new finding stays behind until somebody has thought about it."""
    return Findings(
        result=_public_result(findings.result, remainder),
        profiles=descriptions.profiles,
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
    fit = result.fit
    if not remainder.is_described.all():
        # On the map, a small cluster's numbered centre would label its mark.
        assigner = fit.assigner
        centres = np.where(remainder.is_described[assigner.clusters, None], assigner.centres, np.nan)
        fit = replace(fit, assigner=NearestCentre(centres, assigner.clusters))
    public = replace(
        result,
        table=_without_rows(result.table),
        recipe=remainder.recipe,
        prepared=Prepared(Transform(()), result.rows, NO_MATRIX),
        fit=fit,
    )
    if not remainder.lacks_used_values:
        return public
    # The profiles tell what the other values add to a sum of squares, which would leave that of the withheld ones.
    sweep = _without_distances(result.sweep) if result.sweep else None
    return replace(public, fit=replace(fit, sse=math.nan, objective=None), trace=(), sweep=sweep)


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
    if any(notice.public != notice.text for notice in [*everything.findings.cautions, *everything.notices]):
        withheld.append(Text("The cells and rows that notices quote are withheld."))
    return withheld
