"""The names of months, quarters and weekdays in every language of the vocabulary, which is read when first needed."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from core.base import vocabulary

MONTHS = 12
#: Between the parts of a date, any of these counts as a space.
MARKS = (
    "-",
    "/",
    ".",
    ",",
    "'",
    "’",
    *sorted(vocabulary.words("dates.after_year") | vocabulary.words("dates.after_month")),
)

_MARKS = re.compile(vocabulary.any_of(MARKS))


def spaced_out(text: str) -> str:
    """A date in lower case, with one space between its parts."""
    return " ".join(_MARKS.sub(" ", text.lower()).split())


@cache
def months() -> dict[str, int]:
    """Each month's number, from 1, by its names in lower case."""
    return _first_months(vocabulary.words("calendar.months"), str.strip)


@cache
def periods() -> dict[str, int]:
    """The month in which a part of a year starts, by its name as `spaced_out` gives it: "q2", "m04" or "04"."""
    return _first_months(vocabulary.words("calendar.periods"), spaced_out)


@cache
def weekdays() -> frozenset[str]:
    """Without those that are months too, as "mar" is."""
    return vocabulary.words("calendar.weekday").difference(months())


def _first_months(years: Iterable[str], tidy: Callable[[str], str]) -> dict[str, int]:
    """Each of `years` names all the equal parts of a year in their order, with commas between them."""
    first_months = {}
    for year in sorted(years):
        names = year.split(",")
        for place, name in enumerate(names):
            first_months[tidy(name)] = 1 + place * MONTHS // len(names)
    return first_months
