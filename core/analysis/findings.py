"""Everything that is worked out about a result. The quick parts come first, and the rest fill in.

To add a slow part, give it a field in `Findings`, its name in `Part`, and a function in `PARTS`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from logging import getLogger
from typing import Literal

from core.analysis.cautions import cautions_for
from core.analysis.doubt import known_shares_of, with_doubt
from core.analysis.profiles import Profile
from core.analysis.profiling import profiles_of
from core.analysis.rules import Rule, rules_of
from core.analysis.series.lines import SeriesProfile, series_profiles_of
from core.analysis.stability import Stability, stability_of
from core.analysis.traits import Trait, suggest_names, traits_of
from core.analysis.truth import Agreement, agreement_under
from core.analysis.typical import typical_rows
from core.analysis.verdict import Verdict, verdict_of
from core.base.arrays import Indices, Labels, Singles, Vector
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.weights import fair_sample
from core.engine.assigners.assigner import Assignment
from core.engine.assigners.edited import Members
from core.engine.assigners.nearest_centre import NearestCentre
from core.prepare.titles import Titles
from core.run.result import Result
from core.run.samples import size_if_sampled
from core.run.scores import silhouettes

ANALYSING = Text("Analysing the clusters")
_WAITING = Progress(ANALYSING, 0.0)

#: The time that a silhouette takes grows with the square of its rows.
SILHOUETTE_SAMPLE = 4_000

#: The slow parts, by their fields in `Findings`.
Part = Literal["verdict", "silhouette", "agreement", "typical", "stability", "rules"]


@dataclass(frozen=True, eq=False)
class Silhouette:
    #: Each row's silhouette, and its cluster.
    values: Vector
    labels: Labels
    #: How many rows those are, if fewer than were clustered.
    sample: int | None

    @property
    def mean(self) -> float:
        return float(self.values.mean())


@dataclass(frozen=True, eq=False, kw_only=True)
class Findings:
    result: Result
    #: From the column that separates the clusters most.
    profiles: list[Profile]
    #: One for each series that was clustered on.
    series: Sequence[SeriesProfile] = ()
    #: For each cluster, its traits and a name that is made from them.
    traits: list[list[Trait]]
    suggested: list[str]
    assignment: Assignment
    #: Where blanks were estimated, the share of each row that is known.
    known: Singles | None = None
    #: Where the clusters are made of pieces, the place of each row's piece among the assigner's centres.
    pieces: Labels | None = None
    #: Where they were edited, the rows of each centre that took part in labelling them.
    members: Members | None = None
    cautions: list[Notice]

    # The slow parts. Each is None until it is known, or if it failed.
    verdict: Verdict | None = None
    silhouette: Silhouette | None = None
    #: Only where there are true labels.
    agreement: Agreement | None = None
    #: For each cluster, the source rows that stand best for it, from the best.
    typical: list[Indices] | None = None
    stability: Stability | None = None
    rules: list[Rule] | None = None
    #: Why a part could not be worked out.
    failures: Mapping[Part, Text] = field(default_factory=dict)

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.result.recipe)

    def is_pending(self, part: Part) -> bool:
        """Whether `more_findings` has yet to try it."""
        if part == "agreement" and self.result.recipe.truth is None:
            return False
        return getattr(self, part) is None and part not in self.failures


@dataclass(frozen=True, eq=False)
class FindingsUpdate(Progress):
    """One more part has been worked out."""

    findings: Findings


def first_findings(result: Result) -> Task[Findings]:
    """What the cards and a labelled table need."""
    profiles = yield from quietly(profiles_of(result), _WAITING)
    series = yield from quietly(series_profiles_of(result, profiles), _WAITING)
    traits = traits_of(profiles, result.fit.k, result.recipe.truth, series)
    assignment = yield from quietly(result.fit.assignment(result.points), _WAITING)
    known = yield from quietly(known_shares_of(result), _WAITING)
    if known is not None:
        assignment = with_doubt(assignment, known)
    pieces = None
    if result.fit.assigner.has_pieces and not result.edits:
        pieces = yield from quietly(NearestCentre(result.fit.assigner.centres).label(result.points), _WAITING)
    return Findings(
        result=result,
        profiles=profiles,
        series=series,
        traits=traits,
        suggested=suggest_names(traits),
        assignment=assignment,
        known=known,
        pieces=pieces,
        members=(yield from quietly(result.edits.members(result.points), _WAITING)) if result.edits else None,
        cautions=cautions_for(result),
    )


def _with_verdict(findings: Findings) -> Task[Findings]:
    verdict = yield from verdict_of(findings.result)
    return replace(findings, verdict=verdict)


def _with_silhouette(findings: Findings) -> Task[Findings]:
    result = findings.result
    count = len(result.rows)
    if not 1 < result.fit.k < count:
        raise UserError(Text("A silhouette needs at least two clusters, and more rows than clusters."))
    taken = fair_sample(count, SILHOUETTE_SAMPLE, result.weights)
    labels = result.fit.labels[taken]
    (values,) = yield from silhouettes(result.points[taken], [labels], _WAITING)
    return replace(findings, silhouette=Silhouette(values, labels, sample=size_if_sampled(len(taken), count)))


def _with_agreement(findings: Findings) -> Task[Findings]:
    result = findings.result
    yield _WAITING
    agreement = agreement_under(result.recipe, result.table, rows=result.rows, fit=result.fit)
    return replace(findings, agreement=agreement)


def _with_typical_rows(findings: Findings) -> Task[Findings]:
    typical = yield from typical_rows(findings.result, findings.assignment.distance, findings.known, _WAITING)
    return replace(findings, typical=typical)


def _with_stability(findings: Findings) -> Task[Findings]:
    stability = yield from stability_of(findings.result)
    return replace(findings, stability=stability)


def _with_rules(findings: Findings) -> Task[Findings]:
    rules = yield from rules_of(findings.result, findings.profiles, series=findings.series)
    return replace(findings, rules=rules)


#: What adds each slow part, in the order in which they fill in.
PARTS: dict[Part, Callable[[Findings], Task[Findings]]] = {
    "verdict": _with_verdict,
    "silhouette": _with_silhouette,
    "agreement": _with_agreement,
    "typical": _with_typical_rows,
    "stability": _with_stability,
    "rules": _with_rules,
}


def more_findings(findings: Findings, parts: Iterable[Part] = tuple(PARTS)) -> Task[Findings]:
    """Add these parts, showing each as it is done. One that fails is noted, and the others go on."""
    pending = [part for part in parts if findings.is_pending(part)]
    for done, part in enumerate(pending):
        findings = yield from quietly(_with_part_or_failure(findings, part), Progress(ANALYSING, done / len(pending)))
        yield FindingsUpdate(ANALYSING, (done + 1) / len(pending), findings)
    return findings


def _with_part_or_failure(findings: Findings, part: Part) -> Task[Findings]:
    try:
        return (yield from PARTS[part](findings))
    except UserError as error:
        reason = error.text
    except (ArithmeticError, ValueError, MemoryError) as error:
        getLogger(__name__).exception("Could not work out the %s", part)
        reason = Text("This could not be worked out for this table ({cause}).", cause=error)
    return replace(findings, failures={**findings.failures, part: reason})
