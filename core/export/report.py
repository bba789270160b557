"""What a report says, whatever its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.analysis.rules import Rule
from core.base.formatting import readable
from core.base.params import Setting
from core.base.text import tr
from core.base.version import VERSION
from core.engine.methods.catalogue import METHODS
from core.export import summaries
from core.export.grids import Cell, Grid
from core.export.summaries import from_sample
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.recipe import ROLES, Recipe

#: The means of a smaller cluster would give its rows away.
FEWEST_SHOWN = 3


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    grid: Grid | None = None
    #: The names of the charts to draw here.
    figures: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    #: The findings and names that the charts must be drawn from.
    findings: Findings
    names: Sequence[str]
    #: The first is the manager's page.
    sections: Sequence[Section]


def _without_individuals(findings: Findings, model: Model) -> tuple[Findings, list[str]]:
    tiny = findings.result.sizes < FEWEST_SHOWN

    def masked(profile: Profile) -> Profile:
        if isinstance(profile, AmountProfile):
            return replace(profile, means=np.where(tiny, np.nan, profile.means))
        return replace(profile, shares=np.where(tiny[:, None], 0, profile.shares))

    names = [model.typed.get(j, tr("Too small to describe")) if tiny[j] else x for j, x in enumerate(model.names)]
    rules = findings.rules and [Rule((), 0, 0, None) if tiny[j] else rule for j, rule in enumerate(findings.rules)]
    traits = [[] if tiny[j] else own for j, own in enumerate(findings.traits)]
    return replace(findings, profiles=[masked(x) for x in findings.profiles], traits=traits, rules=rules), names


def build_report(inspection: Inspection, findings: Findings, model: Model) -> Report:
    findings, names = _without_individuals(findings, model)
    result, verdict = findings.result, findings.verdict
    opening = [
        tr(
            "{rows:,} rows of “{file}” were divided into {k:,} clusters, using {columns:,} of its columns.",
            rows=len(result.rows),
            file=result.table.source.name,
            k=result.fit.k,
            columns=len(result.transform.features),
        ),
        *([str(verdict)] if verdict else []),
        *(str(notice) for notice in findings.cautions),
    ]
    sections = [
        Section(tr("The groups"), opening, summaries.clusters_grid(findings, names)),
        Section(tr("Map"), [tr("Each mark is a row. Rows that lie close together are alike.")], figures=["map"]),
        Section(
            tr("Profiles"),
            [tr("Means and commonest categories, from the column that separates the clusters most.")],
            summaries.profiles_grid(findings.profiles, result.fit.k),
            ["profiles"],
        ),
    ]
    if findings.rules:
        how = summaries.rules_sentence(findings)
        sections.append(Section(tr("Rules"), [how], summaries.rules_grid(findings, names)))
    if findings.agreement:
        sentence = summaries.agreement_sentence(findings.agreement)
        sections.append(Section(tr("True labels"), [sentence], summaries.confusion_grid(findings.agreement, names)))
    if result.sweep and result.sweep.scores:
        reason = f"{result.sweep.reason} {summaries.sweep_sample_sentence(result.sweep)}"
        sections.append(Section(tr("Choice of K"), [reason], summaries.sweep_grid(result.sweep), ["choose-k"]))
    figures = ["convergence"] * bool(result.trace) + ["silhouette"] * bool(findings.silhouette)
    sections.append(Section(tr("Quality"), _quality(findings), figures=figures))
    sections.append(Section(tr("Method"), _method(inspection, findings), _columns_grid(inspection, findings)))
    return Report(tr("Clusters in {file}", file=result.table.source.name), findings, names, sections)


def _quality(findings: Findings) -> list[str]:
    lines = [tr("SSE {sse}, in the prepared columns.", sse=readable(findings.result.fit.sse, 7))]
    if silhouette := findings.silhouette:
        lines.append(
            tr("Mean silhouette {value:.3f}{sample}.", value=silhouette.mean, sample=from_sample(silhouette.sample))
        )
    if stability := findings.stability:
        values = ", ".join(f"{value:.2f}" for value in stability.jaccard)
        lines.append(
            tr(
                "Stability of each cluster under resampling (Jaccard): {values}{sample}.",
                values=values,
                sample=from_sample(stability.sample),
            )
        )
    return lines + [str(reason) for reason in findings.failures.values()]


def describe_settings(settings: Mapping[str, Setting], value_of: Callable[[str], Any]) -> str:
    parts = []
    for name, setting in settings.items():
        value = value_of(name)
        shown = setting.auto if value is None else setting.choices[value] if setting.choices else value
        parts.append(tr("{label}: {value}", label=setting.label, value=shown))
    return tr("; ").join(parts)


def _method(inspection: Inspection, findings: Findings) -> list[str]:
    result = findings.result
    recipe = result.recipe
    lines = [
        tr(
            "Made with RimeCluster {version}, by {method}. {summary} Settings: {general}; {own}.",
            version=VERSION,
            method=METHODS[recipe.search.method].label,
            summary=METHODS[recipe.search.method].summary,
            general=describe_settings(Recipe.settings(), recipe.setting),
            own=describe_settings(recipe.search.params.settings(), recipe.search.params.setting),
        )
    ]
    if result.refitted:
        lines.append(
            tr("There was no search: the centres and the preparation of another table were refined on this one.")
        )
    # Notices about reading quote cells, which a report must not.
    return lines + [str(notice) for notice in inspection.notices(recipe)[len(result.table.notices) :]]


def _columns_grid(inspection: Inspection, findings: Findings) -> Grid:
    recipe, features = findings.result.recipe, findings.result.transform.named
    rows: list[list[Cell]] = []
    for name, choice in recipe.columns.items():
        notes = [str(features[name].describe() if name in features else inspection.reason(recipe, name))]
        if choice.missing_code is not None:
            notes.append(tr("{code:.15g} counts as blank", code=choice.missing_code))
        if name in features and choice.weight != 1:
            notes.append(tr("weight {weight:g}", weight=choice.weight))
        rows.append([name, str(ROLES[recipe.role(name)]), tr("; ").join(notes)])
    return Grid(tr("Columns"), [tr("Column"), tr("Role"), tr("Treatment")], rows)
