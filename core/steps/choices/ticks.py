"""The filter that some ticked values stand for."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Mask
from core.base.errors import UserError
from core.base.text import Text
from core.steps.choices.values import ValueList
from core.steps.steps import ValueFilter

#: Whoever ticks more than this has ticked all and cleared a few, and the step then names those few instead. Below it,
#: the step stays as it was asked for, since the two differ in what they do with a value that is new next month.
MOST_TICKS_AS_GIVEN = 1_000
#: Each value is written into the project and into every query, and a database takes seconds to read a longer list.
MOST_VALUES = 10_000


def ticked_filter(values: ValueList, is_ticked: Mask, *, is_excluding: bool) -> ValueFilter:
    ticks = int(np.count_nonzero(is_ticked))
    if ticks > MOST_TICKS_AS_GIVEN and len(is_ticked) - ticks < ticks:
        is_ticked = ~is_ticked
        is_excluding = not is_excluding
    places = np.flatnonzero(is_ticked)
    if not len(places):
        raise UserError(Text("Every value is ticked: clear some of them."))
    if len(places) > MOST_VALUES:
        text = Text("A filter can name {most:,} values at most: use a range or a formula instead.", most=MOST_VALUES)
        raise UserError(text)
    return filter_of(values, places.tolist(), is_excluding=is_excluding)


def filter_of(values: ValueList, places: Sequence[int], *, is_excluding: bool = False) -> ValueFilter:
    is_shown_otherwise = values.field.type == "date" or any(place in values.labels for place in places)
    return ValueFilter(
        column=values.column,
        values=tuple(map(values.value, places)),
        is_excluding=is_excluding,
        labels=tuple(map(values.label, places)) if is_shown_otherwise else (),
    )
