"""Which lines of a long table to keep, so that each key has one figure for each indicator."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask
from core.prepare.offers import groups
from core.prepare.offers.columns import Columns, is_called
from core.prepare.offers.sampling import Sample, sample_by
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.names import Name
from core.steps.steps import Value, ValueFilter
from core.table.cells import matches
from core.table.table import number_as_level

#: A breakdown may be there for a few indicators only, so it takes more lines to find than a log's traits do.
_LINES = 50_000
#: A total or a year is well filled if it has this share of the cells of the fullest one.
_WELL_FILLED_SHARE = 0.8
#: A value that would keep less than this share of the cells is no breakdown, but the day or the ID of a reading.
_LEAST_KEPT_SHARE = 0.4
#: Dates so many days apart stand for months or longer, of which the latest is wanted. Closer ones are averaged.
_SHORTEST_MONTH = 28
#: Numbers from one to the other are years, under whatever name of a period.
_EARLIEST_YEAR = 1500
_LATEST_YEAR = 2200
#: Capitals, digits and marks only, or words joined by points or low lines.
_LIKE_A_CODE = r"^[^\p{Ll}\p{Lo}]*$|^\S*[._]\S*$"


@dataclass(frozen=True, kw_only=True)
class Narrowing:
    kept: tuple[ValueFilter, ...]
    #: Whether a cell still has several figures, which no column's value picks from.
    is_averaged: bool
    #: Of those lines of the sample that are kept: how many different ones have a figure.
    keys: int
    indicators: int
    cells: int


def narrowing_of(columns: Columns, keys: Sequence[Evidence], *, indicator: Evidence, value: Evidence) -> Narrowing:
    sample = sample_by(columns, keys, then_by=[indicator, *columns.times], lines=_LINES)
    grid = _Grid(sample, keys, indicator=indicator, value=value)
    spread = (*keys, indicator, value)
    times = [column for column in columns.times if column not in spread]
    breakdowns = [
        column
        for column in columns.labels
        if column not in spread and column not in columns.amounts and not is_called(column, "long_tables.remark")
    ]
    # Breakdowns first, so that the year is one for which their totals are known.
    while breakdown := grid.telling_apart(breakdowns, beside=times):
        breakdowns = [column for column in breakdowns if column is not breakdown]
        grid.keep(breakdown, grid.whole_of(breakdown))
    if time := grid.telling_apart([column for column in times if is_coarse(column, sample)], beside=[]):
        grid.keep(time, grid.latest_of(time))
    return grid.narrowing()


def is_coarse(time: Evidence, sample: Sample) -> bool:
    """Whether it holds years, waves, quarters or months with their year."""
    days = sample.days(time)
    if days is not None:
        gaps = np.diff(np.unique(days[~np.isnan(days)]))
        return bool(gaps.min(initial=_SHORTEST_MONTH) >= _SHORTEST_MONTH)
    if is_called(time, "periods.year") or is_called(time, "periods.wave"):
        return True
    return time.is_number and time.facts.low >= _EARLIEST_YEAR and time.facts.high <= _LATEST_YEAR


def is_total(level: str) -> bool:
    """SDMX may write a code before the label, as in "_T: Total"."""
    return Name.of(level.rpartition(":")[2]).is_one_of("long_tables.all")


def most_readable(twins: Sequence[Evidence], sample: Sample) -> Evidence:
    """Of a code and its label, the label."""

    def readability(column: Evidence) -> tuple[bool, bool, float]:
        cells = pc.unique(sample.column(column).cells)
        is_worded = bool(column.column.meaning.wording.value_labels) or matches(cells, _LIKE_A_CODE).mean() < 1 / 2
        return is_worded, not column.own_name.ends_with("logs.mark"), pc.mean(pc.utf8_length(cells)).as_py()

    return max(twins, key=readability)


class _Grid:
    """The cells of keys and indicators, and the lines with a figure that are still kept in them."""

    def __init__(self, sample: Sample, keys: Sequence[Evidence], *, indicator: Evidence, value: Evidence) -> None:
        self._sample = sample
        self._keys = groups.crossed(*map(sample.day_codes, keys))
        self._indicators = sample.day_codes(indicator)
        self._figures = groups.codes_of(sample.numbers(value))
        #: -1 for a line that is not kept.
        self._cells = np.where(self._figures >= 0, groups.crossed(self._keys, self._indicators), -1)
        self._kept: list[ValueFilter] = []

    def telling_apart(self, candidates: Sequence[Evidence], beside: Sequence[Evidence]) -> Evidence | None:
        """The column that best parts the lines which share a cell and the columns `beside`, if their figures differ."""
        cells = groups.crossed(self._cells, *map(self._levels, beside))
        if groups.follows(self._figures, cells):
            return None
        parts = {column: groups.count(groups.crossed(cells, self._levels(column))) for column in candidates}
        most = max(parts.values(), default=0)
        if most <= groups.count(cells):
            return None
        return most_readable([column for column, count in parts.items() if count == most], self._sample)

    def whole_of(self, breakdown: Evidence) -> list[int]:
        """Its total, or else its fullest level. Indicators that lack that level get one of their own."""
        levels = self._levels(breakdown)
        filled = self._filled(levels)
        values = {level: self._value(breakdown, level) for level in filled}

        def preference(level: int) -> tuple[bool, bool, int, str]:
            is_whole = is_total(self._label(breakdown, values[level]))
            is_well_filled = filled[level] >= _LEAST_KEPT_SHARE * max(filled.values())
            return not (is_whole and is_well_filled), values[level] is not None, -filled[level], str(values[level])

        chosen = []
        is_covered = np.zeros(self._indicators.max() + 1, bool)
        for level in sorted(filled, key=preference):
            indicators = self._indicators[(levels == level) & (self._cells >= 0)]
            if not is_covered[indicators].any():
                chosen.append(level)
                is_covered[indicators] = True
        return chosen

    def latest_of(self, time: Evidence) -> list[int]:
        filled = self._filled(self._levels(time))
        well_filled = [level for level, cells in filled.items() if cells >= _WELL_FILLED_SHARE * max(filled.values())]
        return [max(well_filled, key=lambda level: (level > 0, self._value(time, level)))]

    def keep(self, column: Evidence, levels: Sequence[int]) -> None:
        """Unless that would empty most of the cells."""
        is_kept: Mask = np.isin(self._levels(column), levels)
        cells = np.where(is_kept, self._cells, -1)
        if groups.count(cells) >= _LEAST_KEPT_SHARE * groups.count(self._cells):
            values = tuple(self._value(column, level) for level in levels)
            self._kept.append(ValueFilter(column=column.name, values=values))
            self._cells = cells

    def narrowing(self) -> Narrowing:
        is_kept = self._cells >= 0
        return Narrowing(
            kept=tuple(self._kept),
            is_averaged=not groups.follows(self._figures, self._cells),
            keys=groups.count(self._keys[is_kept]),
            indicators=groups.count(self._indicators[is_kept]),
            cells=groups.count(self._cells),
        )

    def _levels(self, column: Evidence) -> Indices:
        """Blanks have the level 0."""
        return self._sample.day_codes(column) + 1

    def _filled(self, levels: Indices) -> dict[int, int]:
        """How many cells each level has."""
        cells = groups.variety(levels, self._cells).tolist()
        return {level: count for level, count in enumerate(cells) if count}

    def _value(self, column: Evidence, level: int) -> Value | None:
        """As a formula sees it. Of several spellings, the first in the alphabet."""
        if level == 0:
            return None
        rows = np.flatnonzero(self._levels(column) == level)
        taken = self._sample.column(column)
        numbers = self._sample.days(column) if taken.values is None else taken.values
        if numbers is not None:
            return float(numbers[rows[0]])
        return str(pc.min(pc.utf8_trim_whitespace(taken.cells.take(rows))).as_py())

    def _label(self, column: Evidence, value: Value | None) -> str:
        level = number_as_level(value) if isinstance(value, float) else value or ""
        return column.column.meaning.wording.value_labels.get(level, level)
