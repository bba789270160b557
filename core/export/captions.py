"""The titles and sentences around figures, which the window, the command line and the reports share."""

from collections.abc import Sequence

from core.analysis.findings import Findings
from core.analysis.truth import Agreement
from core.base.formatting import listing, percent
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.run.recommending import SMALLEST_SEGMENT, is_usable
from core.run.result import Result
from core.run.sweep import Sweep


def titled(names: Sequence[str]) -> list[str]:
    """Each cluster's number and name."""
    return [f"{number} · {name}" for number, name in enumerate(names, 1)]


def method_title(result: Result) -> str:
    """The method that found the clusters, and whether it was Auto that took it."""
    label = METHODS[result.method].label
    return tr("{method} (Auto)", method=label) if result.fit.choice else str(label)


def run_title(place: int, result: Result) -> str:
    """`place` is the run's place in the history, from 0."""
    search = result.recipe.search
    k = [str(result.fit.k)]
    if result.edits:
        k.append(tr("edited"))
    elif search.has_limits:
        k.append(tr("size limits"))
    if result.recipe.preparation.case_weight:
        k.append(tr("weighted"))
    return tr(
        "Run {n} · K = {k} · {method}, {columns:,} columns, seed {seed}",
        n=place + 1,
        k=listing(k),
        method=method_title(result),
        columns=len(result.transform.features),
        seed=search.seed,
    )


def from_sample(rows: int | None) -> str:
    """Words to put after a figure that did not come from every row."""
    return tr(" (from a sample of {n:,} rows)", n=rows) if rows else ""


def rules_sentence(findings: Findings) -> str:
    sample = findings.rules[0].sample if findings.rules else None
    return tr(
        "“Right for” is the share of the rows meeting a rule that are in its cluster, "
        "and “Covers” the share of the cluster that meets it{sample}.",
        sample=from_sample(sample),
    )


def hollow_dots_sentence(sweep: Sweep) -> str:
    """Empty if the chart of the sweep has none."""
    if not (sweep.complete and sweep.recommends_segments) or is_usable(sweep).all():
        return ""
    return tr(
        "A hollow dot marks a K with a segment that is not clearly stable, or under {share} of the rows.",
        share=percent(SMALLEST_SEGMENT),
    )


def sweep_sample_sentence(sweep: Sweep) -> str:
    """Empty if every score came from all the rows."""
    if sweep.sample:
        return tr(
            "Scores are from a sample of {n:,} rows; silhouette, gap and stability from {few:,}.",
            n=sweep.sample,
            few=sweep.silhouette_sample,
        )
    if sweep.silhouette_sample:
        return tr("Silhouette, gap and stability are from a sample of {few:,} rows.", few=sweep.silhouette_sample)
    return ""


def round_scores_sentence() -> str:
    """To go with those figures, where the clusters follow shapes."""
    return tr("The SSE and the silhouette suppose round clusters, so they say little about these.")


def agreement_sentence(agreement: Agreement) -> str:
    return tr(
        "Accuracy {accuracy:.2%} after matching clusters to labels · adjusted Rand {rand:.3f} · NMI {nmi:.3f}",
        accuracy=agreement.accuracy,
        rand=agreement.adjusted_rand,
        nmi=agreement.nmi,
    )
