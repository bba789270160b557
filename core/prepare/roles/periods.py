"""The year, month or wave of a panel or a log. It says when a row was recorded, and nothing of what the row is like."""

from collections.abc import Sequence

import numpy as np

from core.base.text import Text
from core.prepare.roles.default import Default, describe, ignore
from core.prepare.roles.evidence import Evidence, Pairing
from core.prepare.roles.identifiers import code_default, is_numbering

_EARLIEST_YEAR = 1500
_LATEST_YEAR = 2200
#: Years of the last century are also written with two digits.
_EARLIEST_SHORT_YEAR = 50
_LATEST_SHORT_YEAR = 99
#: The highest number of each kind of period. They are numbered from 0 or 1.
_LAST_NUMBER = {"periods.quarter": 4, "periods.weekday": 7, "periods.month": 12, "periods.week": 53}
_CALENDAR = ("periods.year", "periods.wave", *_LAST_NUMBER)

#: Years of birth or of building spread over more different years than this.
_FEW_YEARS = 10
#: In a panel or a log, at least this share of rows has the period of the row before, or the next one.
_IN_STEP_SHARE = 0.8
#: With fewer different values, any column's rows are in step.
_FEWEST_STEPS = 4
#: Each unit of a panel has this many rows or more, and the rows fill this share of the grid of units and periods.
_ROWS_PER_UNIT = 2
_FILLED_SHARE = 0.6
#: Or, in a panel with more gaps, chance would have given a unit the same period twice this often.
_TELLING_REPEATS = 10
#: The units of a panel are among this many first columns.
_LEADING_COLUMNS = 8
#: So many rows show whether a year is that of a date beside it.
_DATES_COMPARED = 20
#: Up to this many periods describe the clusters one by one, and more do so as a number.
_MOST_LEVELS = 30


def find_periods(columns: Sequence[Evidence]) -> dict[str, Default]:
    """The defaults of the periods, and of the column that numbers a panel's units under whatever name."""
    named = {column: kind for column in columns if (kind := kind_of_period(column))}
    periods = [column for column, kind in named.items() if _is_period(column, kind, columns)]
    if not periods:
        return {}
    # A day or an hour may be a length of time, but not beside a month. Nor is a year beside a month a year of building.
    if any(named[column] in _CALENDAR for column in periods):
        periods += [
            column for column, kind in named.items() if column not in periods and _is_part_of_date(column, kind)
        ]

    defaults = {}
    for period in periods:
        as_category = period.is_whole and period.distinct <= min(_MOST_LEVELS, period.present / 2)
        defaults[period.name] = describe(Text("When the row was recorded"), as_category)
    for indicator in _indicators(periods, columns):
        defaults[indicator.name] = ignore(Text("When the row was recorded"))
    for unit in _numbered_units(periods, columns):
        defaults[unit.name] = code_default(unit)
    return defaults


def kind_of_period(column: Evidence) -> str | None:
    """The list that has the column's name, once words such as "fiscal" and "number" are taken off."""
    could_be_period = column.is_whole or column.is_category or _holds_years(column)
    if not could_be_period or column.distinct < 2 or column.is_zero_or_one:
        return None
    for name in column.short_names:
        for form in (name, name.without("periods.qualifier")):
            for kind in (*_CALENDAR, "periods.part", "periods.step"):
                if form.is_one_of(kind):
                    return kind
    return None


def _is_period(column: Evidence, kind: str, columns: Sequence[Evidence]) -> bool:
    if column.is_category:
        # A student's "Year" is "First" or "Second".
        return kind in _CALENDAR and (kind != "periods.year" or _is_of_panel(column, columns))
    if kind == "periods.year" and (_holds_years(column) or _holds_short_years(column)):
        return _is_year_of_record(column, columns)
    if kind in ("periods.step", "periods.part") and _holds_years(column):
        return True
    if not column.is_whole:
        return False
    if kind == "periods.wave":
        return True
    if kind in _LAST_NUMBER and _is_part_of_date(column, kind) and (column.facts.low <= 1 or kind != "periods.week"):
        return True
    return _goes_round(column) or _is_of_panel(column, columns) or (kind in _LAST_NUMBER and _is_in_step(column))


def _is_part_of_date(column: Evidence, kind: str) -> bool:
    if kind == "periods.year":
        return _holds_years(column)
    if kind in _LAST_NUMBER:
        return column.is_whole and column.facts.low >= 0 and column.facts.high <= _LAST_NUMBER[kind]
    return kind == "periods.part" and (column.is_whole or column.is_category)


def _holds_years(column: Evidence) -> bool:
    return column.facts.low >= _EARLIEST_YEAR and column.facts.high <= _LATEST_YEAR


def _holds_short_years(column: Evidence) -> bool:
    return column.is_whole and column.facts.low >= _EARLIEST_SHORT_YEAR and column.facts.high <= _LATEST_SHORT_YEAR


def _is_year_of_record(column: Evidence, columns: Sequence[Evidence]) -> bool:
    """A bare "Year" may also be when a car was made or a film came out."""
    is_qualified = not column.is_named("periods.year")
    if is_qualified or _is_of_panel(column, columns):
        return True
    if any(name.mentions("periods.ageing") for other in columns for name in other.short_names):
        return False
    if any(_is_year_of(column, other) for other in columns if other.column.kind == "date"):
        return True
    return column.distinct <= _FEW_YEARS or _is_in_step(column) or _is_balanced(column)


def _is_year_of(column: Evidence, dates: Evidence) -> bool:
    years = column.column.cells[:_DATES_COMPARED].to_pylist()
    texts = dates.column.cells[:_DATES_COMPARED].to_pylist()
    return all(year.strip() in text for year, text in zip(years, texts, strict=True))


def _steps(column: Evidence) -> np.ndarray:
    """How many places each sampled row's value is from that of the row before, among the different values."""
    return np.diff(np.unique(column.sampled_values, return_inverse=True)[1])


def _is_in_step(column: Evidence) -> bool:
    return column.distinct >= _FEWEST_STEPS and bool(np.mean(np.abs(_steps(column)) <= 1) >= _IN_STEP_SHARE)


def _goes_round(column: Evidence) -> bool:
    """Whether it counts up row by row and starts again, as it does for each unit of a panel."""
    if column.distinct < _FEWEST_STEPS or column.rows_per_value < _ROWS_PER_UNIT:
        return False
    return bool(np.mean(_steps(column) == 1) >= _IN_STEP_SHARE * (1 - 1 / column.distinct))


def _is_balanced(column: Evidence) -> bool:
    """Whether every value has the same number of rows, in whatever order they come."""
    if column.rows_per_value < _ROWS_PER_UNIT or column.present % column.distinct:
        return False
    codes = column.column.categories.codes
    return bool(np.ptp(np.bincount(codes[codes >= 0])) == 0)


def _is_of_panel(period: Evidence, columns: Sequence[Evidence]) -> bool:
    return any(_are_units(other, period) for other in columns[:_LEADING_COLUMNS] if other is not period)


def _are_units(column: Evidence, period: Evidence) -> bool:
    """Whether each of a column's values comes in several periods, and never twice in one."""
    could_name_units = column.is_whole or column.column.kind in ("category", "text")
    if not could_name_units or period.rows_per_value < _ROWS_PER_UNIT:
        return False
    pairing = Pairing(column, period)
    if not pairing.never_repeats or pairing.rows < _ROWS_PER_UNIT * pairing.firsts:
        return False
    rows_per_unit = pairing.rows / pairing.firsts
    expected_repeats = pairing.rows * (rows_per_unit - 1) / 2 / period.distinct
    return rows_per_unit >= _FILLED_SHARE * period.distinct or expected_repeats > _TELLING_REPEATS


def _numbered_units(periods: Sequence[Evidence], columns: Sequence[Evidence]) -> list[Evidence]:
    """A country's area is as steady as its number. So the units' column must come first, or be a numbering."""
    others = [column for column in columns[:_LEADING_COLUMNS] if column not in periods]
    return [
        column
        for column in others
        if column.is_whole and not column.mentions("names.amount") and (column is others[0] or is_numbering(column))
        if any(_are_units(column, period) for period in periods)
    ]


def _indicators(periods: Sequence[Evidence], columns: Sequence[Evidence]) -> list[Evidence]:
    """Numbered columns of 0 and 1 that follow from the period, as "d82" and "year_2019" do."""
    numbered = [column for column in columns if column.is_zero_or_one and column.own_name.joined[-1:].isdigit()]
    few = [period for period in periods if period.distinct <= _MOST_LEVELS]
    return [column for column in numbered if any(Pairing(period, column).second_follows for period in few)]
