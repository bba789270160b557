"""What each command prints for a reader, as opposed to its JSON."""

from core.analysis.findings import Part
from core.base.formatting import readable
from core.base.text import tr
from core.export import captions, summaries
from core.export.grids import Cell, Grid, amount, count
from core.jobs.explaining import Explanation
from core.model.apply import Applied
from core.prepare.inspection import Inspection
from core.prepare.recipe import ROLES
from core.table.table import KINDS, Column
from rimegui.cli.terminal import say, show_grid

#: The slower findings that `show_explanation` prints.
PRINTED_FINDINGS: tuple[Part, ...] = ("verdict", "silhouette", "agreement")
#: A wide table's profiles would scroll the clusters off the screen.
MOST_PROFILES = 40


def show_inspection(inspection: Inspection) -> None:
    table = inspection.table
    heading = tr(
        "{name}: {rows:,} rows, {columns:,} columns",
        name=table.source.name,
        rows=table.rows,
        columns=len(table.columns),
    )
    say(heading)
    header = [tr("Column"), tr("Kind"), tr("Blanks"), tr("Mean"), tr("Role"), tr("Why")]
    show_grid(Grid("", header, [_column_line(inspection, column) for column in table.columns]))


def _column_line(inspection: Inspection, column: Column) -> list[Cell]:
    facts = inspection.facts[column.name]
    return [
        column.name,
        str(KINDS[column.kind]),
        count(facts.missing),
        amount(facts.mean, digits=4),
        str(ROLES[inspection.recipe.role(column.name)]),
        str(inspection.reason(inspection.recipe, column.name)),
    ]


def show_explanation(explanation: Explanation) -> None:
    findings = explanation.findings
    result = explanation.result
    heading = tr(
        "{rows:,} rows · K = {k} · SSE {sse} · seed {seed}",
        rows=len(result.rows),
        k=result.fit.k,
        sse=readable(result.fit.sse, digits=7),
        seed=result.recipe.search.seed,
    )
    say(heading)
    if result.sweep:
        say(result.sweep.reason)
    if findings.verdict:
        say(findings.verdict)
    if findings.silhouette:
        sample = captions.from_sample(findings.silhouette.sample)
        say(tr("Mean silhouette {value:.3f}{sample}.", value=findings.silhouette.mean, sample=sample))
    if findings.agreement:
        say(captions.agreement_sentence(findings.agreement))
    show_grid(summaries.clusters_grid(findings, explanation.model.names))
    used = [profile for profile in findings.profiles if profile.used]
    show_grid(summaries.profiles_grid(used[:MOST_PROFILES], result.fit.k))


def show_applied(applied: Applied) -> None:
    say(tr("Labelled {n:,} of {rows:,} rows.", n=len(applied.rows), rows=applied.table.rows))
    show_grid(summaries.applied_grid(applied))
