"""Giving a finished run other labels, units and orders. They change no row's cluster, so nothing is fitted again."""

from dataclasses import replace

from core.base.tasks import Task
from core.jobs.explaining import Explanation, explain, with_projection
from core.model.history import HistoryEntry
from core.prepare.recipe import Recipe
from core.table.meaning import Wording


def new_wordings(run: HistoryEntry, recipe: Recipe) -> dict[str, Wording]:
    """Those of the recipe that the run lacks. One waits for the next run if its column's kind or points do."""
    ran = run.result.recipe
    wordings = {}
    for name, choice in recipe.columns.items():
        counts_alike = (choice.kind, choice.points) == (ran.columns[name].kind, ran.columns[name].points)
        if counts_alike and recipe.wording(name) != ran.wording(name):
            wordings[name] = recipe.wording(name)
    return wordings


def reword(run: HistoryEntry, wordings: dict[str, Wording], known: Explanation | None = None) -> Task[Explanation]:
    """The typed names stay, and the others are suggested anew. `known` is the run's explanation, if it is at hand."""
    result = yield from (known or run).result.with_matrix()
    explanation = yield from explain(replace(result, recipe=result.recipe.with_wordings(wordings)), typed={})
    model = replace(run.model, recipe=run.model.recipe.with_wordings(wordings), suggested=explanation.model.suggested)
    explanation = explanation.with_names_of(model)
    if known:
        # These are slow, and speak of no column.
        findings = replace(
            explanation.findings,
            verdict=known.findings.verdict,
            silhouette=known.findings.silhouette,
            stability=known.findings.stability,
        )
        explanation = replace(explanation, findings=findings)
    return (yield from with_projection(explanation, known.projection if known else None))
