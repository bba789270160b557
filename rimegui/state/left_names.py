"""Says so where the names that the user typed have not come along to another table."""

from collections.abc import Sequence

from core.base.formatting import quoted_listing, shorten
from core.base.text import Text, plural
from core.model.history import HistoryEntry


def names_left_behind(runs: Sequence[HistoryEntry]) -> Text | None:
    """Of the last run but one. On one table the user saw them go, since the cards stayed on screen."""
    if len(runs) < 2:
        return None
    earlier, latest = runs[-2:]
    names = [name for name in earlier.model.typed.values() if name not in latest.model.typed.values()]
    if not names or earlier.result.table is latest.result.table:
        return None
    return plural(
        "No new cluster has mostly the same rows as {names}, so that name stays with run {run}.",
        "No new cluster has mostly the same rows as {names}, so those names stay with run {run}.",
        len(names),
        names=quoted_listing(map(shorten, names)),
        run=len(runs) - 1,
    )
