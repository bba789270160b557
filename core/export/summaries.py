"""The tables of figures that the window, the command line and the reports share."""

import math
from collections.abc import Sequence

import numpy as np

from core.analysis.comparison import Comparison
from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.analysis.truth import Agreement
from core.base.formatting import percent, readable
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.export.grids import Cell, Figure, Grid
from core.model.apply import Applied
from core.model.history import HistoryEntry, moves_between
from core.model.model import shares
from core.run.result import Result
from core.run.sweep import CURVES, Sweep


def count(value: int) -> Figure:
    return Figure(int(value), f"{value:,}")


def share(value: float) -> Figure:
    return Figure(float(value), percent(value))


def amount(value: float | None, digits: int = 3) -> Cell:
    return "–" if value is None or not math.isfinite(value) else Figure(float(value), readable(value, digits))


def titled(names: Sequence[str]) -> list[str]:
    return [f"{j + 1} · {name}" for j, name in enumerate(names)]


def from_sample(rows: int | None) -> str:
    """Words to put after a figure that did not come from every row."""
    return tr(" (from a sample of {n:,} rows)", n=rows) if rows else ""


def clusters_grid(findings: Findings, names: Sequence[str]) -> Grid:
    sizes, stability = findings.result.sizes, findings.stability
    header = [
        tr("Cluster"),
        tr("Name"),
        tr("Rows"),
        tr("Share"),
        *([tr("Stability")] if stability else []),
        tr("What sets it apart"),
    ]
    rows: list[list[Cell]] = [
        [
            count(j + 1),
            name,
            count(sizes[j]),
            share(shares(sizes)[j]),
            *([str(stability.word(j))] if stability else []),
            "\n".join(str(trait.sentence) for trait in findings.traits[j]),
        ]
        for j, name in enumerate(names)
    ]
    return Grid(tr("Clusters"), header, rows)


def profile_cell(profile: Profile, cluster: int | None) -> Cell:
    """A mean, or the commonest category with its share. The cluster None is the whole table."""
    if isinstance(profile, AmountProfile):
        value = profile.mean if cluster is None else profile.means[cluster]
        return (
            profile.text(cluster)
            if profile.style == "date" or np.isnan(value)
            else Figure(float(value), profile.text(cluster))
        )
    own = profile.overall if cluster is None else profile.shares[cluster]
    return f"{profile.levels[int(own.argmax())]} {percent(own.max())}" if own.any() else "–"


def profiles_grid(profiles: Sequence[Profile], k: int) -> Grid:
    header = [tr("Column"), tr("Separates"), *(tr("Cluster {n}", n=j + 1) for j in range(k)), tr("All rows")]
    rows = [
        [each.name, share(each.separation), *(profile_cell(each, j) for j in [*range(k), None])] for each in profiles
    ]
    return Grid(tr("Profiles"), header, rows)


def rules_grid(findings: Findings, names: Sequence[str]) -> Grid:
    rows: list[list[Cell]] = [
        [title, str(rule), share(rule.right), share(rule.covers)]
        if rule.conditions
        else [title, tr("No short rule"), "", ""]
        for title, rule in zip(titled(names), findings.rules or [], strict=False)
    ]
    return Grid(tr("Rules"), [tr("Cluster"), tr("If"), tr("Right for"), tr("Covers")], rows)


def rules_sentence(findings: Findings) -> str:
    return tr(
        "“Right for” is the share of the rows meeting a rule that are in its cluster, "
        "and “Covers” the share of the cluster that meets it{sample}.",
        sample=from_sample(findings.rules[0].sample if findings.rules else None),
    )


def typical_grid(findings: Findings) -> Grid:
    result = findings.result
    columns = result.table.columns[:60]
    rows: list[list[Cell]] = [
        [count(j + 1), count(row + 1), *(column.cells[row].as_py() for column in columns)]
        for j, typical in enumerate(findings.typical or [])
        for row in typical.tolist()
    ]
    return Grid(tr("Typical rows"), [tr("Cluster"), tr("Row"), *(column.name for column in columns)], rows)


def run_title(place: int, result: Result) -> str:
    recipe = result.recipe
    values = {
        "method": METHODS[recipe.search.method].label,
        "columns": len(result.transform.features),
        "seed": recipe.search.seed,
    }
    return tr("Run {n} · K = {k} · {method}, {columns:,} columns, seed {seed}", n=place + 1, k=result.fit.k, **values)


def sweep_sample_sentence(sweep: Sweep) -> str:
    if sweep.sample:
        return tr(
            "Scores are from a sample of {n:,} rows; silhouette, gap and stability from {few:,}.",
            n=sweep.sample,
            few=sweep.silhouette_sample,
        )
    if sweep.silhouette_sample:
        return tr("Silhouette, gap and stability are from a sample of {few:,} rows.", few=sweep.silhouette_sample)
    return ""


def sweep_grid(sweep: Sweep) -> Grid:
    shown = sweep.known_curves
    rows = [[count(scores.k), *(amount(getattr(scores, name), 4) for name in shown)] for scores in sweep.scores]
    return Grid(tr("Choice of K"), ["K", *(str(CURVES[name][0]) for name in shown)], rows)


def confusion_grid(agreement: Agreement, names: Sequence[str]) -> Grid:
    rows: list[list[Cell]] = [
        [title, *map(count, row)] for title, row in zip(titled(names), agreement.confusion, strict=True)
    ]
    return Grid(tr("True labels"), [tr("Cluster"), *agreement.classes], rows)


def agreement_sentence(agreement: Agreement) -> str:
    return tr(
        "Accuracy {accuracy:.2%} after matching clusters to labels · adjusted Rand {rand:.3f} · NMI {nmi:.3f}",
        accuracy=agreement.accuracy,
        rand=agreement.adjusted_rand,
        nmi=agreement.nmi,
    )


def applied_grid(applied: Applied) -> Grid:
    then, now = shares(applied.model.sizes), shares(applied.sizes)
    rows: list[list[Cell]] = [
        [count(j + 1), name, count(applied.sizes[j]), share(now[j]), share(then[j])]
        for j, name in enumerate(applied.model.names)
    ]
    return Grid(tr("Clusters"), [tr("Cluster"), tr("Name"), tr("Rows"), tr("Share now"), tr("Share then")], rows)


def moves_grid(before: HistoryEntry, after: HistoryEntry) -> Grid:
    moved = moves_between(before.result, after.result)
    sources, targets = ([*titled(run.model.names), tr("Left out")] for run in (before, after))
    kept = np.flatnonzero(moved.any(axis=0))
    rows: list[list[Cell]] = [[sources[j], *map(count, moved[j, kept])] for j in np.flatnonzero(moved.any(axis=1))]
    return Grid(tr("Moves"), [tr("From"), *(targets[j] for j in kept)], rows)


def comparison_grid(comparison: Comparison, digits: int = 7) -> Grid:
    """Ranked methods first."""
    with_truth, conclusions = comparison.recipe.truth is not None, comparison.conclusions()
    header = [tr("Method"), tr("Best SSE"), tr("Mean SSE"), tr("Deviation"), tr("Worst SSE"), tr("Reached best")]
    header += [tr("Accuracy")] * with_truth + [tr("Silhouette"), tr("Iterations"), tr("Seconds"), tr("Rank test")]
    rows = []
    for name in comparison.order:
        trials = comparison.trials[name]
        sse = np.array([trial.sse for trial in trials])
        deviation = sse.std(ddof=1) if len(sse) > 1 else np.nan
        scored = [trial.silhouette for trial in trials if trial.silhouette is not None]
        hits = comparison.reached_best(name)
        reached = (
            "–" if not METHODS[name].minimises_sse else Figure(hits, tr("{n} of {runs}", n=hits, runs=len(trials)))
        )
        accuracy = float(np.mean([trial.accuracy or 0 for trial in trials]))
        rows.append(
            [
                str(METHODS[name].label),
                amount(sse.min(), digits),
                amount(sse.mean(), digits),
                amount(0.0 if deviation < 1e-9 * sse.mean() else deviation),
                amount(sse.max(), digits),
                reached,
                *[Figure(accuracy, f"{accuracy:.2%}")] * with_truth,
                amount(float(np.mean(scored)) if scored else None),
                amount(float(np.mean([trial.iterations for trial in trials]))),
                amount(float(np.mean([trial.seconds for trial in trials])), 2),
                str(conclusions[name]),
            ]
        )
    return Grid(tr("Comparison"), header, rows)
