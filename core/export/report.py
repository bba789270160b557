"""What a report says, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.analysis.findings import Findings
from core.analysis.truth import Agreement
from core.base.formatting import readable
from core.base.params import Params, Setting
from core.base.text import tr
from core.base.version import VERSION
from core.engine.methods.catalogue import METHODS
from core.export import captions, summaries
from core.export.grids import Grid
from core.export.small_clusters import withhold_findings, withhold_names
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.recipe import ROLES, Recipe
from core.run.result import Result
from core.run.sweep import Sweep


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    grid: Grid | None = None
    #: The names of the charts to draw here.
    figures: Sequence[str] = ()
    #: Whether it starts a page in print.
    new_page: bool = False


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    #: The findings and names that the charts must be drawn from: they withhold what the text does.
    findings: Findings
    names: Sequence[str]
    #: The first is a page that can be handed on alone.
    sections: Sequence[Section]


def build_report(inspection: Inspection, findings: Findings, model: Model) -> Report:
    findings = withhold_findings(findings)
    names = withhold_names(model)
    result = findings.result

    sections = [_groups_section(findings, names), _map_section(), _profiles_section(findings)]
    if findings.rules:
        sections.append(_rules_section(findings, names))
    if findings.agreement:
        sections.append(_truth_section(findings.agreement, names))
    if result.sweep and result.sweep.scores:
        sections.append(_choice_of_k_section(result.sweep))
    sections += [_quality_section(findings), _method_section(inspection, result)]

    title = tr("Clusters in {file}", file=result.table.source.name)
    return Report(title=title, findings=findings, names=names, sections=sections)


def _groups_section(findings: Findings, names: Sequence[str]) -> Section:
    result = findings.result
    paragraphs = [
        tr(
            "{rows:,} rows of “{file}” were divided into {k:,} clusters, using {columns:,} of its columns.",
            rows=len(result.rows),
            file=result.table.source.name,
            k=result.fit.k,
            columns=len(result.transform.features),
        )
    ]
    if findings.verdict:
        paragraphs.append(str(findings.verdict))
    paragraphs += [str(notice) for notice in findings.cautions]
    return Section(tr("The groups"), paragraphs, grid=summaries.clusters_grid(findings, names))


def _map_section() -> Section:
    caption = tr("Each mark is a row. Rows that lie close together are alike.")
    return Section(tr("Map"), [caption], figures=["map"], new_page=True)


def _profiles_section(findings: Findings) -> Section:
    caption = tr("Means and commonest categories, from the column that separates the clusters most.")
    grid = summaries.profiles_grid(findings.profiles, findings.result.fit.k)
    return Section(tr("Profiles"), [caption], grid=grid, figures=["profiles"], new_page=True)


def _rules_section(findings: Findings, names: Sequence[str]) -> Section:
    return Section(tr("Rules"), [captions.rules_sentence(findings)], grid=summaries.rules_grid(findings, names))


def _truth_section(agreement: Agreement, names: Sequence[str]) -> Section:
    caption = captions.agreement_sentence(agreement)
    return Section(tr("True labels"), [caption], grid=summaries.confusion_grid(agreement, names))


def _choice_of_k_section(sweep: Sweep) -> Section:
    caption = f"{sweep.reason} {captions.sweep_sample_sentence(sweep)}"
    return Section(tr("Choice of K"), [caption], grid=summaries.sweep_grid(sweep), figures=["choose-k"])


def _quality_section(findings: Findings) -> Section:
    result = findings.result
    paragraphs = [tr("SSE {sse}, in the prepared columns.", sse=readable(result.fit.sse, summaries.SSE_DIGITS))]
    figures = []
    if result.trace:
        figures.append("convergence")
    if silhouette := findings.silhouette:
        sample = captions.from_sample(silhouette.sample)
        paragraphs.append(tr("Mean silhouette {value:.3f}{sample}.", value=silhouette.mean, sample=sample))
        figures.append("silhouette")
    if stability := findings.stability:
        paragraphs.append(
            tr(
                "Stability of each cluster under resampling (Jaccard): {values}{sample}.",
                values=", ".join(f"{overlap:.2f}" for overlap in stability.jaccard),
                sample=captions.from_sample(stability.sample),
            )
        )
    paragraphs += [str(reason) for reason in findings.failures.values()]
    return Section(tr("Quality"), paragraphs, figures=figures)


def _method_section(inspection: Inspection, result: Result) -> Section:
    """All that it takes to repeat the run."""
    recipe = result.recipe
    method = METHODS[recipe.search.method]
    paragraphs = [
        tr(
            "Made with RimeCluster {version}, by {method}. {summary} Settings: {general}; {own}.",
            version=VERSION,
            method=method.label,
            summary=method.summary,
            general=_describe_settings(recipe),
            own=_describe_settings(recipe.search.params),
        )
    ]
    if result.refitted:
        paragraphs.append(
            tr("There was no search: the centres and the preparation of another table were refined on this one.")
        )
    # The notices about reading come first. They quote cells, which a report must not.
    about_reading = len(result.table.notices)
    paragraphs += [str(notice) for notice in inspection.notices(recipe)[about_reading:]]

    rows = [[name, str(ROLES[recipe.role(name)]), _treatment(inspection, result, name)] for name in recipe.columns]
    grid = Grid(tr("Columns"), [tr("Column"), tr("Role"), tr("Treatment")], rows)
    return Section(tr("Method"), paragraphs, grid=grid)


def _describe_settings(owner: Recipe | Params) -> str:
    return tr("; ").join(
        tr("{label}: {value}", label=setting.label, value=_setting_as_shown(setting, owner.setting(name)))
        for name, setting in owner.settings().items()
    )


def _setting_as_shown(setting: Setting, value: object) -> object:
    if value is None:
        return setting.auto
    if setting.choices:
        return setting.choices[str(value)]
    return value


def _treatment(inspection: Inspection, result: Result, name: str) -> str:
    """How a column was prepared, or why it was not used."""
    choice = result.recipe.columns[name]
    feature = result.transform.named.get(name)
    notes = [str(feature.describe() if feature else inspection.reason(result.recipe, name))]
    if choice.missing_code is not None:
        notes.append(tr("{code:.15g} counts as blank", code=choice.missing_code))
    if feature and choice.weight != 1:
        notes.append(tr("weight {weight:g}", weight=choice.weight))
    return tr("; ").join(notes)
