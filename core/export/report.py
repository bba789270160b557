"""What a report says, whatever its format. It is made from a `Public` alone, and so sees nothing that is withheld."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from core.analysis.dendrogram import Dendrogram
from core.analysis.findings import Findings
from core.analysis.ground_rules import ground_rules
from core.analysis.summary import summary_of
from core.analysis.truth import Agreement
from core.base.formatting import paragraph, readable
from core.base.params import Params, Setting
from core.base.text import tr
from core.base.version import VERSION
from core.engine.methods.catalogue import METHODS
from core.export import captions, summaries
from core.export.area_summaries import areas_grid
from core.export.column_notes import columns_grid
from core.export.grids import Grid
from core.export.merges import heights_sentence, merges_grid
from core.export.public import SCORES_WITHOUT_DISTANCES, Public, PublicSteps
from core.export.series import SERIES_FIGURE, series_grid, series_heading, series_sentence
from core.export.step_summaries import grid_of_steps
from core.model.small_groups import MANY
from core.prepare.recipe import Recipe
from core.run.sweep import Sweep
from core.table.dates import as_date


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
    #: What the charts must be drawn from.
    public: Public
    #: The first two are a page that can be handed on alone.
    sections: Sequence[Section]


def build_report(public: Public) -> Report:
    findings = public.findings
    result = findings.result

    sections = [_groups_section(public), _small_groups_section(public), _map_section(public)]
    if areas := areas_grid(findings.profiles, public.names):
        caption = tr("A cluster's reach is the distance from its centre to its farthest place.")
        sections.append(Section(tr("Areas"), [caption], grid=areas))
    sections += [_series_section(public, place) for place in range(len(findings.series))]
    if findings.profiles:
        sections.append(_profiles_section(findings))
    if findings.rules:
        sections.append(_rules_section(public))
    if findings.agreement:
        sections.append(_truth_section(public, findings.agreement))
    if public.dendrogram and public.dendrogram.merges:
        sections.append(_dendrogram_section(public.dendrogram))
    if result.sweep and result.sweep.scores:
        sections.append(_choice_of_k_section(public, result.sweep))
    sections.append(_quality_section(public))
    if public.steps:
        sections.append(_steps_section(public.steps))
    sections.append(_method_section(public))

    title = tr("Clusters in {file}", file=result.table.source.name)
    return Report(title=title, public=public, sections=sections)


def _groups_section(public: Public) -> Section:
    findings = public.findings
    result = findings.result
    figures = {
        "rows": len(result.rows),
        "file": result.table.source.name,
        "k": result.fit.k,
        "columns": len(result.recipe.names("use")),
    }
    if public.steps:
        opening = tr(
            "{rows:,} rows, which steps made from the {lines:,} of “{file}”, were divided into {k:,} clusters, "
            "using {columns:,} of their columns.",
            lines=public.steps.counts[0].before,
            **figures,
        )
    else:
        opening = tr(
            "{rows:,} rows of “{file}” were divided into {k:,} clusters, using {columns:,} of its columns.", **figures
        )
    paragraphs = [opening, *map(str, ground_rules(result))]
    if findings.verdict:
        paragraphs.append(str(summary_of(findings)))
    paragraphs += [str(notice) for notice in findings.cautions]
    return Section(tr("The groups"), paragraphs, grid=summaries.clusters_grid(findings, public.names))


def _small_groups_section(public: Public) -> Section:
    """What the report promises, and what it withheld to keep that promise."""
    if public.includes_small_groups:
        promise = tr("Small groups are included, so a figure or a category here may be that of a single row.")
    else:
        promise = tr(
            "So that no single row is given away, every mean here rests on at least three values, "
            "no minimum or maximum is given, and a category that fewer than three rows have is not named."
        )
    return Section(tr("Small groups"), [promise, *map(str, public.withheld)])


def _map_section(public: Public) -> Section:
    if public.marks is None:
        caption = tr("Each mark is a row. Rows that lie close together are alike.")
    elif public.includes_small_groups:
        caption = tr("Each mark is a row, at its place.")
    else:
        caption = tr("Each mark is the middle of three to five neighbouring rows, so that none shows where one row is.")
    return Section(tr("Map"), [caption], figures=["map"], new_page=True)


def _series_section(public: Public, place: int) -> Section:
    profile = public.findings.series[place]
    paragraphs = [series_sentence(profile)]
    if not public.includes_small_groups and (profile.counts[public.is_described] < MANY).any():
        paragraphs.append(tr("A band of fewer than {n} values is withheld.", n=MANY))
    grid = series_grid(profile, place)
    return Section(series_heading(profile), paragraphs, grid=grid, figures=[f"{SERIES_FIGURE}{place}"], new_page=True)


def _profiles_section(findings: Findings) -> Section:
    caption = tr("Means and commonest categories, from the column that separates the clusters most.")
    grid = summaries.profiles_grid(findings.profiles, findings.result.fit.k, can_wrap=True)
    return Section(tr("Profiles"), [caption], grid=grid, figures=["profiles"], new_page=True)


def _rules_section(public: Public) -> Section:
    grid = _of_described_clusters(summaries.rules_grid(public.findings, public.names), public)
    return Section(tr("Rules"), [captions.rules_sentence(public.findings)], grid=grid)


def _truth_section(public: Public, agreement: Agreement) -> Section:
    grid = _of_described_clusters(summaries.confusion_grid(agreement, public.names), public)
    return Section(tr("True labels"), [captions.agreement_sentence(agreement)], grid=grid)


def _of_described_clusters(grid: Grid, public: Public) -> Grid:
    """The grid has a row for each cluster. That of one which is not described would read as if it had found nothing."""
    return replace(grid, rows=list(compress(grid.rows, public.is_described)))


def _dendrogram_section(dendrogram: Dendrogram) -> Section:
    paragraphs = [
        heights_sentence(),
        tr("The line cuts the tree into the clusters. The table counts the branches from the top of the chart."),
    ]
    return Section(tr("Dendrogram"), paragraphs, grid=merges_grid(dendrogram), figures=["dendrogram"], new_page=True)


def _choice_of_k_section(public: Public, sweep: Sweep) -> Section:
    caption = paragraph(public.reason_for_k, captions.sweep_sample_sentence(sweep))
    if not public.has_distances:
        return Section(tr("Choice of K"), [caption], grid=summaries.sweep_grid(sweep, SCORES_WITHOUT_DISTANCES))
    if hollow_dots := captions.hollow_dots_sentence(sweep):
        caption = paragraph(caption, hollow_dots)
    return Section(tr("Choice of K"), [caption], grid=summaries.sweep_grid(sweep), figures=["choose-k"])


def _quality_section(public: Public) -> Section:
    findings = public.findings
    result = findings.result
    paragraphs = []
    if public.has_distances:
        sse = readable(result.fit.sse, summaries.SSE_DIGITS)
        paragraphs.append(tr("SSE {sse}, in the prepared columns.", sse=sse))
    figures = []
    if result.trace:
        figures.append("convergence")
    if silhouette := findings.silhouette:
        sample = captions.from_sample(silhouette.sample)
        paragraphs.append(tr("Mean silhouette {value:.3f}{sample}.", value=silhouette.mean, sample=sample))
        figures.append("silhouette")
    if result.follows_shapes:
        paragraphs.append(captions.round_scores_sentence())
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


def _steps_section(steps: PublicSteps) -> Section:
    """The first part of the method."""
    paragraphs = [tr("These steps turned the source into the table that was clustered.")]
    for column, day in steps.counted_to:
        paragraphs.append(tr("Days since “{column}” are counted to {date}.", column=column, date=as_date(day)))
    paragraphs += [str(notice) for notice in steps.warnings]
    return Section(tr("Steps"), paragraphs, grid=grid_of_steps(steps.lines, steps.counts))


def _method_section(public: Public) -> Section:
    """All that it takes to repeat the run."""
    result = public.findings.result
    recipe = result.recipe
    method = METHODS[result.method]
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
    if result.fit.choice:
        paragraphs.append(str(result.fit.choice.sentence))
    if result.refitted:
        paragraphs.append(
            tr("There was no search: the centres and the preparation of another table were refined on this one.")
        )
    paragraphs += [str(notice) for notice in public.notices]
    return Section(tr("Method"), paragraphs, grid=columns_grid(public))


def _describe_settings(owner: Recipe | Params) -> str:
    return tr("; ").join(
        tr("{label}: {value}", label=setting.label, value=_setting_as_shown(setting, owner.setting(name)))
        for name, setting in owner.settings().items()
        # Where a table has such rows, a notice says what became of them.
        if name not in ("hidden_rows", "dropouts") and _is_in_force(setting, owner.setting(name))
    )


def _is_in_force(setting: Setting, value: object) -> bool:
    """A choice or a number always is. Any other setting is off unless it was given."""
    return bool(setting.choices or setting.low is not None or value)


def _setting_as_shown(setting: Setting, value: object) -> object:
    if value is None:
        return setting.auto
    if setting.choices:
        return setting.choices[str(value)]
    return tr("Yes") if value is True else value
