"""Everything that is worked out about a result. The quick parts come first, and the rest fill in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from logging import getLogger
from typing import TYPE_CHECKING, Any

import numpy as np

from core.analysis.cautions import cautions_for
from core.analysis.profiles import Profile, profiles_of
from core.analysis.rules import Rule, rules_of
from core.analysis.traits import Trait, suggest_names, traits_of
from core.analysis.truth import Agreement, agreement_of
from core.base.arrays import Indices, Labels, Vector, spaced
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.engine.assigners.assigner import Assignment
from core.run.result import Result
from core.run.scores import silhouettes

if TYPE_CHECKING:
    from core.analysis.stability import Stability
    from core.analysis.verdict import Verdict

ANALYSING = Text("Analysing the clusters")
SILHOUETTE_SAMPLE = 4_000
TYPICAL_ROWS = 5


@dataclass(frozen=True, eq=False)
class Silhouette:
    values: Vector
    labels: Labels
    sample: int | None

    @property
    def mean(self) -> float:
        return float(self.values.mean())


@dataclass(frozen=True, eq=False)
class Findings:
    result: Result
    profiles: list[Profile]
    traits: list[list[Trait]]
    suggested: list[str]
    assignment: Assignment
    cautions: list[Notice]
    # Each of these is None until it is known, or if it failed.
    agreement: Agreement | None = None
    verdict: "Verdict | None" = None
    silhouette: Silhouette | None = None
    typical: list[Indices] | None = None
    stability: "Stability | None" = None
    rules: list[Rule] | None = None
    #: Why a part could not be worked out.
    failures: Mapping[str, Text] = field(default_factory=dict)

    def is_pending(self, part: str) -> bool:
        wanted = part != "agreement" or self.result.recipe.truth is not None
        return wanted and getattr(self, part) is None and part not in self.failures


@dataclass(frozen=True, eq=False)
class FindingsUpdate(Progress):
    """One more part has been worked out."""

    findings: Findings


def first_findings(result: Result) -> Task[Findings]:
    """What the cards and a labelled table need."""

    waiting = Progress(ANALYSING, 0.0)
    profiles = yield from quietly(profiles_of(result), waiting)
    traits = traits_of(profiles, result.fit.k, result.recipe.truth)
    assignment = yield from quietly(result.fit.assignment(result.points), waiting)
    return Findings(result, profiles, traits, suggest_names(traits), assignment, cautions_for(result))


def _agreement(findings: Findings) -> Task[Agreement]:
    result = findings.result
    yield Progress(ANALYSING, 0.0)
    return agreement_of(result.table.named[result.recipe.truth or ""], result.rows, result.fit.labels, result.fit.k)


def _verdict(findings: Findings) -> Task["Verdict"]:
    from core.analysis.verdict import judge

    result = findings.result
    return judge(result.points, result.fit.labels, result.fit.k, result.transform, result.recipe.search.seed)


def _silhouette(findings: Findings) -> Task[Silhouette]:
    result = findings.result
    if not 1 < result.fit.k < len(result.rows):
        raise UserError(Text("A silhouette needs at least two clusters, and more rows than clusters."))
    taken = spaced(len(result.rows), SILHOUETTE_SAMPLE)
    labels = result.fit.labels[taken]
    (values,) = yield from silhouettes(result.points[taken], [labels], Progress(ANALYSING, 0.0))
    return Silhouette(values, labels, len(taken) if len(taken) < len(result.rows) else None)


def _typical(findings: Findings) -> Task[list[Indices]]:
    """The source rows nearest to each centre."""
    result, distance, typical = findings.result, findings.assignment.distance, []
    order = np.argsort(result.fit.labels.astype(np.int16), kind="stable")
    for members in np.split(order, np.cumsum(result.sizes)[:-1]):
        nearest = members[np.argpartition(distance[members], min(TYPICAL_ROWS, len(members) - 1))[:TYPICAL_ROWS]]
        typical.append(result.rows[nearest[np.argsort(distance[nearest], kind="stable")]])
        yield Progress(ANALYSING, 0.0)
    return typical


def _stability(findings: Findings) -> Task["Stability"]:
    from core.analysis.stability import stability_of

    return stability_of(findings.result)


PARTS: dict[str, Callable[[Findings], Task[Any]]] = {
    "verdict": _verdict,
    "silhouette": _silhouette,
    "agreement": _agreement,
    "typical": _typical,
    "stability": _stability,
    "rules": lambda findings: rules_of(findings.result, findings.profiles),
}


def more_findings(findings: Findings, parts: Iterable[str] = tuple(PARTS)) -> Task[Findings]:
    """Add these parts, showing each as it is done. One that fails is noted, and the others go on."""
    wanted = [part for part in parts if findings.is_pending(part)]
    for done, part in enumerate(wanted):
        try:
            found = yield from quietly(PARTS[part](findings), Progress(ANALYSING, done / len(wanted)))
            findings = replace(findings, **{part: found})
        except UserError as error:
            findings = replace(findings, failures={**findings.failures, part: error.text})
        except (ArithmeticError, ValueError, MemoryError) as error:
            getLogger(__name__).exception("Could not work out the %s", part)
            reason = Text("This could not be worked out for this table ({cause}).", cause=error)
            findings = replace(findings, failures={**findings.failures, part: reason})
        yield FindingsUpdate(ANALYSING, (done + 1) / len(wanted), findings)
    return findings
