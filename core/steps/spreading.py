"""The values that a measure is spread by, each of which gets a column."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Labels
from core.base.errors import UserError
from core.base.formatting import quoted_listing, shorten
from core.base.notices import Notice
from core.base.text import Text, plural, tr
from core.steps.groups import Groups
from core.steps.operands import Operand
from core.steps.steps import Value
from core.steps.telling_apart import shown_values

#: Each is a column. A daily series of three years still fits, and a column of IDs is refused without a wait.
MOST_VALUES = 1_200


@dataclass(frozen=True, eq=False, kw_only=True)
class Spread:
    #: As they are compared. None stands for the blanks.
    values: Sequence[Value | None]
    #: For a spread that this table has settled: each value as it is shown.
    titles: Sequence[str] = ()
    #: Each line's place among the values, or -1 if its value is not among them.
    places: Labels
    notices: Sequence[Notice] = ()


def spread_of(by: Operand, title: str, groups: Groups) -> Spread:
    """By all the values that lines with a key have, in ascending order."""
    encoded = by.encoded
    present = _present_codes(by, groups)
    if len(present) > MOST_VALUES:
        raise UserError(
            Text(
                "“{column}” has {n:,} different values, and the limit for a spread is {most:,}: "
                "filter it first, or spread by a broader column, such as the month of a date.",
                column=title,
                n=len(present),
                most=MOST_VALUES,
            )
        )
    keys = [*encoded.keys.to_pylist(), None]
    titles = [*shown_values(by, encoded), tr("(blank)")]
    place_of_code = np.full(len(keys), -1, np.int32)
    place_of_code[present] = np.arange(len(present))
    return Spread(
        values=[keys[code] for code in present],
        titles=[titles[code] for code in present],
        places=place_of_code[encoded.codes],
    )


def spread_like(values: Sequence[Value | None], by: Operand, title: str, groups: Groups) -> Spread:
    """By the values that an earlier table had."""
    encoded = by.encoded
    place_of_value = {value: place for place, value in enumerate(values)}
    place_of_code = np.array([place_of_value.get(key, -1) for key in [*encoded.keys.to_pylist(), None]], np.int32)
    places = place_of_code[encoded.codes]
    unplaced = int(np.count_nonzero((places < 0) & (groups.of_line >= 0)))
    if not unplaced:
        return Spread(values=values, places=places)

    titles = [*shown_values(by, encoded), tr("(blank)")]
    new_titles = [shorten(titles[code]) for code in _present_codes(by, groups) if place_of_code[code] < 0]
    text = plural(
        "{n:,} line counts in none of the columns for “{column}”, since the first table did not have {values}.",
        "{n:,} lines count in none of the columns for “{column}”, since the first table did not have {values}.",
        unplaced,
        column=title,
        values=quoted_listing(new_titles),
    )
    return Spread(values=values, places=places, notices=[Notice(text, warning=True)])


def _present_codes(by: Operand, groups: Groups) -> list[int]:
    """Of the lines that have a key. That of the blanks is the last."""
    is_present = np.zeros(len(by.encoded) + 1, bool)
    is_present[by.encoded.codes[groups.of_line >= 0]] = True
    return np.flatnonzero(is_present).tolist()
