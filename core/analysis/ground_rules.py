"""What a reader must know of how a result was shaped, beside its method."""

import math

from core.base.formatting import abridge, listing, percent, readable
from core.base.text import Text, plural
from core.base.weights import effective_count
from core.prepare.recipe import Recipe
from core.run.result import Result

#: The significant digits of an SSE.
_DIGITS = 5
_MOST_LISTED = 12


def ground_rules(result: Result) -> list[Text]:
    """They quote no row, and so may be passed on."""
    limits = _on_limits(result.recipe)
    if limits and result.edits:
        limits = Text("The size limits held only before the edits.")
    sentences = [*_on_edits(result), _on_weights(result), limits, _on_cost(result)]
    return [sentence for sentence in sentences if sentence]


def _on_edits(result: Result) -> list[Text]:
    edits = result.edits
    if not edits:
        return []
    sentences = [
        plural(
            "Edited by hand, from the {n:,} cluster that was found.",
            "Edited by hand, from the {n:,} clusters that were found.",
            edits.found.k,
        )
    ]
    if merged := edits.merged_clusters:
        sentences.append(Text("Made by merging: {numbers}.", numbers=_numbers(merged)))
    if split := edits.split_clusters:
        sentences.append(Text("Made by splitting: {numbers}.", numbers=_numbers(split)))
    return sentences


def _numbers(clusters: list[int]) -> Text:
    numbers = listing([cluster + 1 for cluster in clusters], _MOST_LISTED)
    return plural("cluster {numbers}", "clusters {numbers}", len(clusters), numbers=numbers)


def _on_weights(result: Result) -> Text | None:
    name = result.recipe.preparation.case_weight
    weights = result.prepared.weights
    if name is None or weights is None:
        return None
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
