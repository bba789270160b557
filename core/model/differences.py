"""Notices about how a table differs from the one that a model was made from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Indices, Mask, Vector
from core.base.formatting import listing, quoted_listing, shorten
from core.base.notices import MOST_SHOWN_ROWS, Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.engine.assigners.assigner import LABELLING
from core.model.drift import drift_notices
from core.model.matching import Match
from core.model.model import Model
from core.prepare.features import CAP, Amount
from core.prepare.titles import Titles
from core.prepare.typing_errors import rows_past, typing_error_text
from core.prepare.value_titles import ValueTitles
from core.readers.values.amounts import amounts
from core.table.levels import UNKNOWN_LEVEL, places_among
from core.table.table import Column

#: Filling more than this share of a column is a warning: by then guesses decide too many labels.
MOST_FILLED = 0.2
#: A value this many deviations from the mean is wild. Nearer to the cap, ordinary long tails would count too.
WILD_DEVIATIONS = 3 * CAP


def blank_notices(model: Model, matches: Sequence[Match], dropouts: Indices) -> list[Notice]:
    """The blanks of the `dropouts` are not counted, since those rows get no cluster anyway."""
    counts = {match: int(match.blank.sum() - match.blank[dropouts].sum()) for match in matches}
    with_blanks = [match for match in matches if counts[match]]
    if not with_blanks:
        return []
    titles = Titles(model.recipe)
    where = listing([f"“{_title(match, titles)}” ({counts[match]:,})" for match in with_blanks])
    if not model.fills_blanks:
        return [Notice(Text("Rows with a blank are left out: {where}.", where=where))]
    if model.recipe.preparation.blanks == "estimate":
        text = Text("Blanks are estimated from the rest of their rows: {where}.", where=where)
    else:
        text = Text("Blanks are treated as in the original table, with its medians: {where}.", where=where)
    rows = len(matches[0].values) - len(dropouts)
    return [Notice(text, warning=max(counts.values()) > MOST_FILLED * rows)]


def column_notices(model: Model, matches: Sequence[Match]) -> Task[list[Notice]]:
    """Amounts that have drifted, and categories and answers that are new."""
    titles = Titles(model.recipe)
    notices = []
    for match in matches:
        title = _title(match, titles)
        if isinstance(match.feature, Amount):
            notices += _off_scale_notices(match.feature, match.column, title)
            notices += _amount_notices(match, match.feature, title, value_titles=titles.values(match.feature.name))
        else:
            notices += _new_level_notices(match, title)
        yield LABELLING
    return notices


def _title(match: Match, titles: Titles) -> str:
    """Without a label, a column goes by the name that it has in the table in hand."""
    name = match.feature.name
    is_renamed = match.column.name != name and titles.full(name) == name
    return match.column.name if is_renamed else titles.short(name)


def _amount_notices(match: Match, feature: Amount, title: str, value_titles: ValueTitles) -> list[Notice]:
    column = match.column
    rows = () if feature.limit is None else rows_past(column, feature.limit, feature.missing_codes)
    if not rows:
        return drift_notices(feature, title, match.values, value_titles)
    # Where a column is in other units, the values past the limit are those that show it.
    drift = drift_notices(feature, title, amounts(column, feature.missing_codes), value_titles)
    return [
        *drift,
        Notice(typing_error_text(column, rows, title), warning=True, rows=rows[:MOST_SHOWN_ROWS]),
    ]


def _off_scale_notices(feature: Amount, column: Column, title: str) -> list[Notice]:
    if not feature.points:
        return []
    levels = [point.level for point in feature.points]
    unknown = places_among(levels, column, feature.missing_codes, feature.value_labels) == UNKNOWN_LEVEL
    if not unknown.any():
        return []
    text = plural(
        "“{name}” has an answer that is not on its scale in {n:,} row, where it counts as blank: {levels}.",
        "“{name}” has answers that are not on its scale in {n:,} rows, where they count as blank: {levels}.",
        int(unknown.sum()),
        name=title,
        levels=_levels_in(column, unknown),
    )
    return [Notice(text, warning=True, rows=tuple(np.flatnonzero(unknown)[:MOST_SHOWN_ROWS].tolist()))]


def _levels_in(column: Column, rows: Mask) -> str:
    """Those that these rows have, under the labels of the column's own file."""
    categories = column.categories
    levels = [categories.levels[code] for code in np.unique(categories.codes[rows])]
    return quoted_listing(map(shorten, ValueTitles(column.meaning.wording).levels(levels)))


def _new_level_notices(match: Match, title: str) -> list[Notice]:
    unknown = match.values == UNKNOWN_LEVEL
    if not unknown.any():
        return []
    text = plural(
        "“{name}” has a category that the clusters do not know in {n:,} row: {levels}.",
        "“{name}” has categories that the clusters do not know in {n:,} rows: {levels}.",
        int(unknown.sum()),
        name=title,
        levels=_levels_in(match.column, unknown),
    )
    return [Notice(text, warning=True)]


def far_row_notices(model: Model, matches: Sequence[Match], *, rows: Indices, distance: Vector) -> Task[list[Notice]]:
    """`rows` are the source rows that were labelled, and `distance` is from each to its nearest centre."""
    far = distance > model.reach
    for match in matches:
        # A cap makes a wild value look like a merely large one, so the distance does not show it.
        if isinstance(match.feature, Amount) and match.feature.cap:
            far |= _is_wild(match.feature, match.values)[rows]
            yield LABELLING
    if not far.any():
        return []
    text = plural(
        "{n:,} row is far from every cluster, and its label is a guess.",
        "{n:,} rows are far from every cluster, and their labels are guesses.",
        int(far.sum()),
    )
    return [Notice(text, warning=True, rows=tuple(rows[far][:MOST_SHOWN_ROWS].tolist()))]


def _is_wild(feature: Amount, values: Vector) -> Mask:
    unweighted = replace(feature, factor=1.0)
    low, high = unweighted.original(np.array([-WILD_DEVIATIONS, WILD_DEVIATIONS]))
    return (values < low) | (values > high)
