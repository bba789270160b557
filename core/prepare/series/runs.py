"""The runs of periods among column names, judged by the names alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from core.prepare.series.counters import Counter, counters_of
from core.prepare.series.slots import Slot, Unit, gaps_of, slots_of

#: Two columns are a before and an after, and have no shape.
FEWEST_PERIODS = 3
#: Numbered columns with no unit go with a series that has the same numbers, if there are at least this many.
_FEWEST_TO_GO_ALONG = 12
#: No survey has as many questions as this under a letter that stands for a unit of time.
_TOO_MANY_FOR_QUESTIONS = 48
#: A date with a time has six numbers. The orders of more than the first four are not tried.
_MOST_ORDERED_PARTS = 4
#: The tables whose names are remembered: the one in hand, and a few that Undo may bring back.
_REMEMBERED_TABLES = 8
#: What is left around a title when the period is taken out.
_LOOSE_MARKS = " _-–/.,:;()[]"


class _Name(NamedTuple):
    text: str
    slots: list[Slot]


@dataclass(frozen=True, kw_only=True)
class Run:
    #: From the earliest to the latest.
    columns: tuple[str, ...]
    #: The part of each name that says the period.
    periods: tuple[str, ...]
    #: What the names have in common. It may be empty.
    title: str
    #: The unit of periods that are bare numbers.
    stated: Unit | None = None
    #: Whether they could as well be a survey's questions, as "Q1" to "Q4" could.
    is_doubtful: bool = False


class _Group(NamedTuple):
    """Names that differ only in their slots."""

    names: list[_Name]
    counters: list[Counter]


@lru_cache(_REMEMBERED_TABLES)
def runs_among(names: tuple[str, ...], stated: tuple[tuple[str, Unit], ...] = ()) -> Sequence[Run]:
    """In the order of their first columns. `stated` has each name that is known to end in a period, with its unit."""
    units = dict(stated)
    groups = [part for alike in _alike(names) for part in _parted(alike, units.get(alike[0].text))]
    timed = [group for group in groups if any(counter.unit and counter.varies for counter in group.counters)]
    numberings = {counter.values for group in timed for counter in group.counters if counter.unit}
    runs = [_run(group, [counter.unit is not None for counter in group.counters]) for group in timed]
    for group in groups:
        goes_along = [counter.values in numberings and not counter.unit for counter in group.counters]
        if group not in timed and any(goes_along) and len(group.names) >= _FEWEST_TO_GO_ALONG:
            runs.append(_run(group, goes_along, is_doubtful=True))
    places = {name: place for place, name in enumerate(names)}
    return sorted(filter(None, runs), key=lambda run: min(map(places.__getitem__, run.columns)))


def _alike(names: Sequence[str]) -> list[list[_Name]]:
    alike = defaultdict(list)
    for name in names:
        if slots := slots_of(name):
            # "Sept." and "May" differ by a point.
            gaps = tuple(gap.lower().lstrip(".") if gap != "." else "" for gap in gaps_of(name, slots))
            alike[gaps].append(_Name(name, slots))
    return [group for group in alike.values() if len(group) >= FEWEST_PERIODS]


def _parted(names: list[_Name], stated: Unit | None) -> Iterator[_Group]:
    """A slot that says no time tells one series from another, as in "PM10 2019" and "PM25 2019"."""
    counters = _counters(names, stated)
    telling_apart = [counter for counter in counters if counter.varies and not counter.unit]
    if not telling_apart or not any(counter.unit for counter in counters):
        yield _Group(names, counters)
        return
    parts = defaultdict(list)
    for place, name in enumerate(names):
        parts[tuple(counter.values[place] for counter in telling_apart)].append(name)
    for part in parts.values():
        if len(part) >= FEWEST_PERIODS:
            yield _Group(part, _counters(part, stated))


def _counters(names: Sequence[_Name], stated: Unit | None) -> list[Counter]:
    texts = [[slot.text for slot in slots] for slots in zip(*(name.slots for name in names), strict=True)]
    return counters_of(texts, gaps_of(*names[0]), stated)


def _run(group: _Group, says_time: Sequence[bool], is_doubtful: bool = False) -> Run | None:
    places = [place for place, is_time in enumerate(says_time) if is_time]
    said = _around_those_that_vary(places, group)
    shown = _worth_showing(said, group)
    counters = [group.counters[place] for place in shown]
    order = _order_in_time([counter for counter in counters if counter.varies])
    if order is None:
        return None
    names = [group.names[place] for place in order]
    first = names[0]
    start, end = _span(first, said, group.counters)
    title = " ".join(part.strip(_LOOSE_MARKS) for part in (first.text[:start], first.text[end:]))
    is_doubtful = is_doubtful or all(counter.is_doubtful for counter in counters if counter.varies)
    return Run(
        columns=tuple(name.text for name in names),
        periods=tuple(_period_in(name, shown, group.counters) for name in names),
        title=title.strip(),
        stated=counters[-1].unit if counters[-1].is_stated else None,
        is_doubtful=is_doubtful and len(names) < _TOO_MANY_FOR_QUESTIONS,
    )


def _around_those_that_vary(places: Sequence[int], group: _Group) -> list[int]:
    """The slots that vary, and those next to them that belong to the same date, as the year of "2024-03" does."""
    varying = [place for place in places if group.counters[place].varies]
    name = group.names[0]

    def are_joined(left: int, right: int) -> bool:
        between = name.text[_span(name, [left], group.counters)[1] : _span(name, [right], group.counters)[0]]
        return left in places and right in places and not any(map(str.isalpha, between))

    first = varying[0]
    last = varying[-1]
    while first > 0 and are_joined(first - 1, first):
        first -= 1
    while last + 1 < len(name.slots) and are_joined(last, last + 1):
        last += 1
    return list(range(first, last + 1))


def _worth_showing(places: Sequence[int], group: _Group) -> list[int]:
    """Without a year that is said again, as in "1960 [YR1960]", and without the midnight of a date."""
    values = [group.counters[place].values for place in places]
    gaps = gaps_of(*group.names[0])
    for count in range(1, len(places)):
        is_repeat = all(later in values[:count] and len(set(later)) > 1 for later in values[count:])
        is_midnight = gaps[places[count]] != ":" and not any(map(any, values[count:]))
        if is_repeat or is_midnight:
            return list(places[:count])
    return list(places)


def _period_in(name: _Name, places: Sequence[int], counters: Sequence[Counter]) -> str:
    """With the bracket that closes "Week 1 (Jan 1)"."""
    start, end = _span(name, places, counters)
    if "(" in name.text[start:end] and name.text[end:].startswith(")"):
        end += 1
    return name.text[start:end]


def _span(name: _Name, places: Sequence[int], counters: Sequence[Counter]) -> tuple[int, int]:
    """Where the name has the slots from the first of these to the last, with their units."""
    first = places[0]
    last = places[-1]
    return name.slots[first].start - counters[first].before, name.slots[last].end + counters[last].after


def _order_in_time(counters: Sequence[Counter]) -> list[int] | None:
    """The names' places from the earliest to the latest. None if two of them say the same time."""
    # Years count most, and then what has fewer values, unless the table's own order says otherwise.
    likeliest = sorted(counters, key=lambda counter: (counter.unit != "year", len(set(counter.values))))
    times = _times(likeliest)
    places = list(range(len(times)))
    if len(set(times)) < len(times):
        return None
    has_year = likeliest[0].unit == "year"
    for leading in permutations(likeliest[:_MOST_ORDERED_PARTS]):
        if has_year and leading[0].unit != "year":
            break
        written = _times([*leading, *likeliest[_MOST_ORDERED_PARTS:]])
        if _go_up(written, leading):
            return places
        if _go_up(written[::-1], leading):
            return places[::-1]
    return sorted(places, key=times.__getitem__)


def _times(counters: Sequence[Counter]) -> list[tuple[int, ...]]:
    return list(zip(*(counter.values for counter in counters), strict=True))


def _go_up(times: Sequence[tuple[int, ...]], counters: Sequence[Counter]) -> bool:
    """They may start again once, as the months of a financial year do, or the weeks of a winter."""
    falls = sum(later < earlier for earlier, later in pairwise(times))
    may_go_round = counters[0].unit in ("month", "week", "day", "quarter", "hour")
    rises = len(times) - 1 - falls
    return not falls or (may_go_round and falls == 1 and rises > 1 and times[-1] < times[0])
