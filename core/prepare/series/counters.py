"""Which slots say the time, among names that differ only in their slots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.prepare.series.slots import Unit, UnitWord, calendar_numbers, ordinal_length, unit_after, unit_before

_YEARS = range(1700, 2101)
#: The highest number of each part of a year or of a day. Alone, a unit may count on, as in "Month 36".
_LAST_NUMBER: dict[Unit, int] = {"quarter": 4, "month": 12, "week": 53, "hour": 24, "step": 13, "day": 366}
#: A letter alone is taken for its unit if it has one of these numbers of values. "Q1" to "Q20" are questions.
_TELLING_COUNTS: dict[Unit, Sequence[int]] = {
    "quarter": (4,),
    "month": (12, 18, 24, 36, 48, 60),
    "week": range(6, 1_000),
    "day": (28, 30, 31, *range(90, 10_000)),
    "hour": (24, 48, 168),
    "step": (12, 13, 52, 53),
}
#: Names that are nothing but these numbers are months, weeks or hours.
_BARE_RUNS: dict[range, Unit] = {
    range(1, 13): "month",
    range(1, 53): "week",
    range(1, 54): "week",
    range(24): "hour",
    range(1, 25): "hour",
}
#: What stands between the parts of a date or a time.
_DATE_MARKS = " _-/.,:'’–T"
#: No part of a date or a time is longer, but for the year.
_LARGEST_PART = 99


@dataclass(frozen=True, kw_only=True)
class Counter:
    """One slot of all the names."""

    values: tuple[int, ...]
    #: None if it says no time.
    unit: Unit | None = None
    #: Whether only a letter, or the number of its values, speaks for its unit.
    is_doubtful: bool = False
    #: Whether it is a bare number, whose unit is known from the step that made the columns.
    is_stated: bool = False
    #: The characters before and after it that belong to it, as "Week " does.
    before: int = 0
    after: int = 0

    @property
    def varies(self) -> bool:
        return len(set(self.values)) > 1


def counters_of(texts: Sequence[Sequence[str]], gaps: Sequence[str], stated: Unit | None) -> list[Counter]:
    """`texts` has each slot's text in every name. `stated` is the unit of the last slot, if that is known."""
    counters = [_by_itself(slot, gaps[place], gaps[place + 1]) for place, slot in enumerate(texts)]
    if stated and not counters[-1].unit and gaps[-2].strip()[-1:] in ("", ":"):
        return [*counters[:-1], replace(counters[-1], unit=stated, is_stated=True)]
    if _is_date_or_clock(texts, gaps):
        return [replace(counter, unit=counter.unit or "step") for counter in counters]
    counters = _with_parts_of_dates(counters, gaps)
    return [_unless_unlikely(counter, counters, gaps) for counter in counters]


def _by_itself(texts: Sequence[str], before: str, after: str) -> Counter:
    if not all(text.isdecimal() for text in texts):
        if calendar := calendar_numbers(texts):
            return Counter(values=tuple(calendar[1]), unit=calendar[0])
        return Counter(values=tuple(sorted(set(texts)).index(text) for text in texts))

    counter = Counter(values=tuple(map(int, texts)))
    word = _likelier(unit_before(before), unit_after(after))
    if all(value in _YEARS for value in counter.values):
        return _with_word(counter, word, before) if word and word.unit == "year" else replace(counter, unit="year")
    if all(map(_is_packed_date, texts)):
        return replace(counter, unit="step")
    return _with_word(counter, word, before) if word else counter


def _likelier(*words: UnitWord | None) -> UnitWord | None:
    return min(filter(None, words), key=lambda word: word.is_letter, default=None)


def _with_word(counter: Counter, word: UnitWord, before: str) -> Counter:
    return replace(
        counter,
        unit=word.unit,
        is_doubtful=word.is_letter,
        before=max(-word.reach, ordinal_length(before)),
        after=max(word.reach, 0),
    )


def _is_packed_date(text: str) -> bool:
    """As 202403 and 20240331 are. The two digits after the year may be a week."""
    return len(text) in (6, 8) and int(text[:4]) in _YEARS and 1 <= int(text[4:6]) <= _LAST_NUMBER["week"]


def _is_date_or_clock(texts: Sequence[Sequence[str]], gaps: Sequence[str]) -> bool:
    """As "1/22/20" and "13:30" are, in which no part shows by itself what it is."""
    marks = list(gaps[1:-1])
    is_short = all(text.isdecimal() and len(text) <= 2 for slot in texts for text in slot)
    ends_with_two_digits = all(len(text) == 2 for text in texts[-1])
    return is_short and ends_with_two_digits and marks in (["/", "/"], ["-", "-"], [".", "."], [":"], [":", ":"])


def _with_parts_of_dates(counters: Sequence[Counter], gaps: Sequence[str]) -> list[Counter]:
    """A bare number that is joined to a year or a month is a part of the same date, as in "2024-03" and "Jan 24"."""
    counters = list(counters)
    forwards = [(place, place - 1) for place in range(1, len(counters))]
    backwards = [(place, place + 1) for place in reversed(range(len(counters) - 1))]
    for place, neighbour in forwards + backwards:
        counter = counters[place]
        is_joined = not gaps[max(place, neighbour)].strip(_DATE_MARKS)
        # "PM10 2019" is no date.
        ends_a_word = neighbour > place and gaps[place][-1:].isalpha()
        is_in_date = counters[neighbour].unit and not counters[neighbour].is_doubtful and is_joined and not ends_a_word
        if is_in_date and not counter.unit and max(counter.values) <= _LARGEST_PART:
            counters[place] = replace(counter, unit="step")
    return counters


def _unless_unlikely(counter: Counter, counters: Sequence[Counter], gaps: Sequence[str]) -> Counter:
    """Settles what a letter stands for, and what bare numbers do."""
    if not counter.unit:
        is_whole_name = len(counters) == 1 and not "".join(gaps).strip()
        runs = (unit for run, unit in _BARE_RUNS.items() if sorted(counter.values) == list(run))
        return replace(counter, unit=next(runs, None), is_doubtful=True) if is_whole_name else counter
    if not counter.is_doubtful:
        is_counted_alone = (counter.before or counter.after) and sum(other.varies for other in counters) == 1
        return Counter(values=counter.values) if is_counted_alone and _are_lengths(counter.values) else counter
    if any(other.unit == "year" for other in counters):
        is_part_of_year = max(counter.values) <= _LAST_NUMBER[counter.unit]
        return replace(counter, is_doubtful=False) if is_part_of_year else Counter(values=counter.values)
    is_telling = len(set(counter.values)) in _TELLING_COUNTS.get(counter.unit, ())
    fits_a_year = counter.unit != "quarter" or max(counter.values) <= _LAST_NUMBER["quarter"]
    return counter if is_telling and fits_a_year else Counter(values=counter.values)


def _are_lengths(values: Sequence[int]) -> bool:
    """As those of "7 day", "14 day" and "30 day" averages are. Among periods, some step comes twice."""
    steps = [later - earlier for earlier, later in pairwise(sorted(set(values)))]
    return len(steps) > 1 and len(set(steps)) == len(steps)
