"""What a reader must know of how a result was shaped, beside its method."""

import math

from core.base.formatting import abridge, listing, percent, readable
from core.base.text import Text, plural
from core.base.weights import effective_count
from core.engine.assigners.edited import Regrouping
from core.prepare.recipe import Recipe
from core.run.result import Result

#: The significant digits of an SSE.
_DIGITS = 5
_MOST_LISTED = 12
#: Weights whose mean is within this of 1 only balance the sample, and their sum counts nothing.
_NEARLY_ONE = 0.02


def ground_rules(result: Result) -> list[Text]:
    """They quote no row, and so may be passed on."""
    limits = None if result.breaks_limits else _on_limits(result.recipe)
    sentences = [_on_refit(result), *_on_edits(result), _on_weights(result), limits, _on_cost(result)]
    return [sentence for sentence in sentences if sentence]


def _on_refit(result: Result) -> Text | None:
    return Text("Refitted from the clusters of another table.") if result.refitted else None


def _on_edits(result: Result) -> list[Text]:
    edits = result.edits
    if not edits:
        return []
    opening = plural(
        "Edited by hand, from the {n:,} cluster that was found.",
        "Edited by hand, from the {n:,} clusters that were found.",
        edits.found.k,
    )
    return [opening, *map(_on_regrouping, edits.regroupings[:_MOST_LISTED])]


def _on_regrouping(group: Regrouping) -> Text:
    numbers = listing([cluster + 1 for cluster in group.final], _MOST_LISTED)
    if len(group.final) == 1:
        return Text("Cluster {number} was merged from {count:,} clusters.", number=numbers, count=len(group.found))
    if len(group.found) == 1:
        return Text("Clusters {numbers} were split from one.", numbers=numbers)
    return Text(
        "Clusters {numbers} were merged and split from {count:,} clusters.", numbers=numbers, count=len(group.found)
    )


def _on_weights(result: Result) -> Text | None:
    name = result.recipe.preparation.case_weight
    weights = result.prepared.weights
    if name is None or weights is None:
        return None
    if math.isclose(weights.mean(), 1, rel_tol=_NEARLY_ONE):
        return Text(
            "Shares and means are weighted by “{name}”: {rows:,} rows are as precise as {effective:,.0f} unweighted.",
            name=abridge(name),
            rows=len(weights),
            effective=effective_count(weights),
        )
    return Text(
        "Shares and means are weighted by “{name}”: {rows:,} rows stand for {cases} cases, "
        "and are as precise as {effective:,.0f} unweighted rows.",
        name=abridge(name),
        rows=len(weights),
        cases=readable(float(weights.sum())),
        effective=effective_count(weights),
    )


def _on_limits(recipe: Recipe) -> Text | None:
    search = recipe.search
    if not search.has_limits:
        return None
    parts = []
    if search.equal_sizes:
        parts.append(Text("all equal"))
    if search.min_size:
        parts.append(Text("at least {size}", size=search.min_size))
    if search.max_size:
        parts.append(Text("at most {size}", size=search.max_size))
    if name := recipe.preparation.size_by:
        return Text("Totals of “{name}”: {limits}, to within one row.", name=abridge(name), limits=listing(parts))
    if recipe.preparation.case_weight:
        return Text("Sizes in weighted rows: {limits}, to within one row.", limits=listing(parts))
    return Text("Sizes in rows: {limits}.", limits=listing(parts))


def _on_cost(result: Result) -> Text | None:
    sse = result.fit.sse
    free = result.fit.free_sse
    if free is None or math.isnan(sse):
        return None
    if sse <= free:
        return Text("The limits cost nothing: the best clusters meet them anyway.")
    figures = {"free": readable(free, _DIGITS), "sse": readable(sse, _DIGITS)}
    if not free:
        return Text("The limits raise the SSE from {free} to {sse}.", **figures)
    if sse < 2 * free:
        share = percent(sse / free - 1)
        return Text(
            "The limits make the clusters {share} looser: the SSE rises from {free} to {sse}.", share=share, **figures
        )
    return Text(
        "The limits make the clusters {times:,.1f} times as loose: the SSE rises from {free} to {sse}.",
        times=sse / free,
        **figures,
    )
