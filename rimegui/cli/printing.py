"""What each command prints for a reader, as opposed to its JSON."""

from dataclasses import replace

from core.analysis.findings import Part
from core.analysis.ground_rules import ground_rules
from core.analysis.series.lines import SeriesProfile, outside_of
from core.analysis.summary import summary_of
from core.base.arrays import spaced
from core.base.formatting import readable
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.export import captions, summaries
from core.export.area_summaries import areas_grid
from core.export.series import series_grid, series_heading
from core.jobs.explaining import Explanation
from core.model.apply import Applied
from rimegui.cli.sources import show_steps
from rimegui.cli.terminal import say, show_grid

#: The slower findings that `show_explanation` prints.
PRINTED_FINDINGS: tuple[Part, ...] = ("verdict", "silhouette", "agreement")
#: A wide table's profiles would scroll the clusters off the screen.
MOST_PROFILES = 40
#: A longer series is printed at even steps. A year of weeks is whole.
MOST_PERIODS = 60


def show_explanation(explanation: Explanation) -> None:
    findings = explanation.findings
    result = explanation.result
    heading = tr(
        "{rows:,} rows · K = {k} · {method} · SSE {sse} · seed {seed}",
        rows=len(result.rows),
        k=result.fit.k,
        method=METHODS[result.method].label,
        sse=readable(result.fit.sse, digits=7),
        seed=result.recipe.search.seed,
    )
    say(heading)
    if result.fit.choice:
        say(result.fit.choice.sentence)
    for sentence in ground_rules(result):
        say(sentence)
    if result.reason_for_k:
        say(result.reason_for_k)
    if findings.verdict:
        say(summary_of(findings))
    if findings.silhouette:
        sample = captions.from_sample(findings.silhouette.sample)
        say(tr("Mean silhouette {value:.3f}{sample}.", value=findings.silhouette.mean, sample=sample))
    if result.follows_shapes:
        say(captions.round_scores_sentence())
    if findings.agreement:
        say(captions.agreement_sentence(findings.agreement))
    show_steps(result.table)
    show_grid(summaries.clusters_grid(findings, explanation.model.names))
    if areas := areas_grid(findings.profiles, explanation.model.names):
        show_grid(areas)
    for place, series in enumerate(findings.series):
        _show_series(series, place)
    if used := [profile for profile in outside_of(findings.series, findings.profiles) if profile.used]:
        show_grid(summaries.profiles_grid(used[:MOST_PROFILES], result.fit.k))


def _show_series(series: SeriesProfile, place: int) -> None:
    grid = series_grid(series, place)
    header = [series_heading(series), *grid.header[1:]]
    show_grid(replace(grid, header=header, rows=[grid.rows[row] for row in spaced(len(grid.rows), MOST_PERIODS)]))


def show_applied(applied: Applied) -> None:
    say(tr("Labelled {n:,} of {rows:,} rows.", n=len(applied.rows), rows=applied.table.rows))
    show_steps(applied.table)
    show_grid(summaries.applied_grid(applied))
