"""What each command prints for a reader, as opposed to its JSON."""

from core.analysis.findings import Part
from core.analysis.summary import summary_of
from core.base.formatting import readable
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.export import captions, summaries
from core.export.area_summaries import areas_grid
from core.jobs.explaining import Explanation
from core.model.apply import Applied
from rimegui.cli.sources import show_steps
from rimegui.cli.terminal import say, show_grid

#: The slower findings that `show_explanation` prints.
PRINTED_FINDINGS: tuple[Part, ...] = ("verdict", "silhouette", "agreement")
#: A wide table's profiles would scroll the clusters off the screen.
MOST_PROFILES = 40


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
    if result.sweep:
        say(result.sweep.reason)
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
    used = [profile for profile in findings.profiles if profile.used]
    show_grid(summaries.profiles_grid(used[:MOST_PROFILES], result.fit.k))


def show_applied(applied: Applied) -> None:
    say(tr("Labelled {n:,} of {rows:,} rows.", n=len(applied.rows), rows=applied.table.rows))
    show_steps(applied.table)
    show_grid(summaries.applied_grid(applied))
