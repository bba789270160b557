"""The tables of figures that the window, the command line and the reports share."""

import textwrap
from collections.abc import Sequence

import numpy as np

from core.analysis.comparison import Comparison, is_ranked
from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.analysis.truth import Agreement
from core.base.arrays import Indices, Vector
from core.base.formatting import abridge, percent
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.export.captions import titled
from core.export.grids import NO_FIGURE, Cell, Figure, Grid, amount, count, share
from core.export.shown_cells import shown_cell
from core.model.apply import Applied
from core.prepare.recipe import Recipe
from core.run.curves import CURVES
from core.run.sweep import Sweep

#: Typical rows show this many of the table's columns. More would be slow to lay out, and too wide to read.
MOST_TYPICAL_COLUMNS = 60
#: The most characters of a column's title over its cells.
LONGEST_HEADING = 32
#: Those of a title in a terminal.
LONGEST_PRINTED_TITLE = 44
#: Those of a title in a cell that wraps, and so has room for a whole question.
LONGEST_WRAPPED_TITLE = 160
#: A terminal gives a mean and its word lines of this many characters.
NARROW_LINE = 20
#: Significant digits. The SSEs of good runs differ only far down, where the scores of two Ks differ early.
SSE_DIGITS = 7
SCORE_DIGITS = 4
TOTAL_DIGITS = 5
#: A deviation below this share of the mean SSE is rounding, and is shown as 0.
ROUNDING_NOISE = 1e-9


def clusters_grid(findings: Findings, names: Sequence[str]) -> Grid:
    stability = findings.stability
    result = findings.result
    header = [tr("Cluster"), tr("Name"), tr("Rows"), share_heading(is_weighted=result.cases is not None)]
    if result.size_totals is not None:
        header.append(_total_heading(result.recipe))
    if stability:
        header.append(tr("Stability"))
    header.append(tr("What sets it apart"))

    rows = _size_rows(names, result.sizes, result.shares)
    for cluster, row in enumerate(rows):
        if result.size_totals is not None:
            row.append(amount(result.size_totals[cluster], TOTAL_DIGITS))
        if stability:
            row.append(str(stability.word(cluster)))
        row.append("\n".join(str(trait.sentence) for trait in findings.traits[cluster]))
    return Grid(tr("Clusters"), header, rows)


def applied_grid(applied: Applied) -> Grid:
    counts = applied.counts
    header = [tr("Cluster"), tr("Name"), tr("Rows")]
    if counts.cases is None:
        header += [tr("Share now"), tr("Share then")]
    else:
        header += [tr("Weighted share now"), tr("Weighted share then")]
    rows = _size_rows(applied.model.names, counts.rows, counts.shares)
    for row, share_then in zip(rows, counts.shares_then, strict=True):
        row.append(share(share_then))
    if counts.totals is not None:
        header.append(_total_heading(applied.model.recipe))
        for row, total in zip(rows, counts.totals, strict=True):
            row.append(amount(total, TOTAL_DIGITS))
    return Grid(tr("Clusters"), header, rows)


def _total_heading(recipe: Recipe) -> str:
    return tr("Total of “{name}”", name=abridge(recipe.preparation.size_by or "", LONGEST_HEADING))


def share_heading(*, is_weighted: bool) -> str:
    return tr("Weighted share") if is_weighted else tr("Share")


def _size_rows(names: Sequence[str], sizes: Indices, cluster_shares: Vector) -> list[list[Cell]]:
    """Each cluster's number, name, rows and share."""
    return [
        [count(cluster + 1), name, count(sizes[cluster]), share(cluster_shares[cluster])]
        for cluster, name in enumerate(names)
    ]


def profiles_grid(profiles: Sequence[Profile], k: int, *, can_wrap: bool = False) -> Grid:
    """Unless whoever shows it `can_wrap` its cells, as a terminal cannot, titles are cut and a scale's words broken."""
    cluster_titles = [tr("Cluster {n}", n=cluster + 1) for cluster in range(k)]
    rows = []
    for profile in profiles:
        cells = [profile_cell(profile, cluster) for cluster in [*range(k), None]]
        title = profile.heading(LONGEST_WRAPPED_TITLE if can_wrap else LONGEST_PRINTED_TITLE)
        if not can_wrap and isinstance(profile, AmountProfile) and profile.is_on_a_scale:
            cells = [_in_narrow_lines(cell) for cell in cells]
        rows.append([title, share(profile.separation), *cells])
    return Grid(tr("Profiles"), [tr("Column"), tr("Separates"), *cluster_titles, tr("All rows")], rows)


def _in_narrow_lines(cell: Cell) -> Cell:
    return cell._replace(text=textwrap.fill(cell.text, NARROW_LINE)) if isinstance(cell, Figure) else cell


def profile_cell(profile: Profile, cluster: int | None) -> Cell:
    """A mean, or the commonest category with its share. The cluster None is all the rows."""
    if isinstance(profile, AmountProfile):
        return _mean_cell(profile, cluster)
    return _commonest_cell(profile, cluster)


def _mean_cell(profile: AmountProfile, cluster: int | None) -> Cell:
    mean = profile.mean if cluster is None else profile.means[cluster]
    text = profile.text(cluster)
    # A count of days or of seconds would mean nothing in a spreadsheet.
    if profile.style in ("date", "duration") or np.isnan(mean):
        return text
    return Figure(float(mean), text)


def _commonest_cell(profile: CategoryProfile, cluster: int | None) -> Cell:
    level_shares = profile.overall if cluster is None else profile.shares[cluster]
    if not level_shares.any():
        return NO_FIGURE
    commonest = profile.commonest(cluster)
    return f"{profile.levels[commonest]} {percent(level_shares[commonest])}"


def rules_grid(findings: Findings, names: Sequence[str]) -> Grid:
    """It has no rows until the rules are known."""
    rows: list[list[Cell]] = []
    for title, rule in zip(titled(names), findings.rules or [], strict=False):
        if rule.conditions:
            rows.append([title, str(rule), share(rule.right), share(rule.covers)])
        else:
            rows.append([title, tr("No short rule"), "", ""])
    return Grid(tr("Rules"), [tr("Cluster"), tr("If"), tr("Right for"), tr("Covers")], rows)


def typical_grid(findings: Findings) -> Grid:
    """The rows nearest to each centre, with labels in place of codes."""
    columns = findings.result.table.columns[:MOST_TYPICAL_COLUMNS]
    titles = findings.titles
    rows: list[list[Cell]] = []
    for cluster, source_rows in enumerate(findings.typical or []):
        for row in source_rows.tolist():
            cells = [shown_cell(column, row, titles.values(column.name)) for column in columns]
            rows.append([count(cluster + 1), count(row + 1), *cells])
    headings = [titles.short(column.name, LONGEST_HEADING) for column in columns]
    return Grid(tr("Typical rows"), [tr("Cluster"), tr("Row"), *headings], rows)


def sweep_grid(sweep: Sweep, curves: Sequence[str] | None = None) -> Grid:
    """With all the known scores, unless `curves` names some."""
    curves = curves or sweep.known_curves
    labels = [str(CURVES[name].label) for name in curves]
    rows = []
    for scores in sweep.scores:
        figures = [amount(getattr(scores, name), SCORE_DIGITS) for name in curves]
        rows.append([count(scores.k), *figures])
    return Grid(tr("Choice of K"), ["K", *labels], rows)


def confusion_grid(agreement: Agreement, names: Sequence[str]) -> Grid:
    rows: list[list[Cell]] = [
        [title, *map(count, counts)] for title, counts in zip(titled(names), agreement.confusion, strict=True)
    ]
    return Grid(tr("True labels"), [tr("Cluster"), *agreement.classes], rows)


def comparison_grid(comparison: Comparison, digits: int = SSE_DIGITS) -> Grid:
    """A row for each method, the ranked ones first. `digits` are those of the SSEs."""
    header = [tr("Method"), tr("Best SSE"), tr("Mean SSE"), tr("Deviation"), tr("Worst SSE"), tr("Reached best")]
    if comparison.recipe.truth is not None:
        header.append(tr("Accuracy"))
    header += [tr("Silhouette"), tr("Iterations"), tr("Seconds"), tr("Rank test")]

    conclusions = comparison.conclusions()
    rows = [
        [str(METHODS[method].label), *_method_figures(comparison, method, digits), str(conclusions[method])]
        for method in comparison.order
    ]
    return Grid(tr("Comparison"), header, rows)


def _method_figures(comparison: Comparison, method: str, digits: int) -> list[Cell]:
    trials = comparison.trials[method]
    sses = np.array([trial.sse for trial in trials])
    figures = [
        amount(sses.min(), digits),
        amount(sses.mean(), digits),
        amount(_deviation(sses)),
        amount(sses.max(), digits),
        _reached_best(comparison, method),
    ]
    if comparison.recipe.truth is not None:
        accuracy = float(np.mean([trial.accuracy or 0 for trial in trials]))
        figures.append(Figure(accuracy, f"{accuracy:.2%}"))
    return [
        *figures,
        _mean_figure([trial.silhouette for trial in trials if trial.silhouette is not None]),
        _mean_figure([trial.iterations for trial in trials]),
        _mean_figure([trial.seconds for trial in trials], digits=2),
    ]


def _deviation(sses: Vector) -> float | None:
    if len(sses) < 2:
        return None
    deviation = float(sses.std(ddof=1))
    return 0.0 if deviation < ROUNDING_NOISE * sses.mean() else deviation


def _reached_best(comparison: Comparison, method: str) -> Cell:
    if not is_ranked(method):
        return NO_FIGURE
    reached = comparison.reached_best(method)
    return Figure(reached, tr("{n} of {runs}", n=reached, runs=len(comparison.trials[method])))


def _mean_figure(values: Sequence[float], digits: int = 3) -> Cell:
    return amount(float(np.mean(values)), digits) if values else NO_FIGURE
