"""The series of a table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.base.text import Text
from core.prepare.recipe import ColumnChoice
from core.prepare.series.runs import FEWEST_PERIODS, Run, runs_among
from core.prepare.series.slots import Unit, unit_named_in
from core.prepare.values import kind_of
from core.steps.stepped_table import SteppedTable
from core.steps.steps import RollUp
from core.table.table import Column, Table

#: No rating scale goes beyond this.
_HIGHEST_RATING = 10
#: A column holds ratings if this share of its values could be such.
_RATINGS_SHARE = 0.85
#: So many rows show that.
_ROWS_LOOKED_AT = 1_000

_MONTHS = (
    Text("Jan"),
    Text("Feb"),
    Text("Mar"),
    Text("Apr"),
    Text("May"),
    Text("Jun"),
    Text("Jul"),
    Text("Aug"),
    Text("Sep"),
    Text("Oct"),
    Text("Nov"),
    Text("Dec"),
)


@dataclass(frozen=True, kw_only=True)
class Series:
    #: From the earliest to the latest.
    columns: tuple[str, ...]
    #: What each column's period is called: "W22", "Aug" or "2024-03".
    periods: tuple[str, ...]
    #: What the names have in common, such as "Sales". It may be empty.
    title: str = ""


def find_series(table: Table, choices: Mapping[str, ColumnChoice]) -> tuple[Series, ...]:
    """The series among the columns that have these choices, which are mostly the used ones. No two share a column."""
    if len(choices) < FEWEST_PERIODS:
        return ()
    found = []
    for run in runs_among(tuple(table.named), tuple(_units_of_spreads(table).items())):
        periods = {
            name: _worded(period, run.stated)
            for name, period in zip(run.columns, run.periods, strict=True)
            if name in choices and is_plain_number(table.named[name], choices[name])
        }
        if len(periods) >= FEWEST_PERIODS and not _are_questions(run, table):
            found.append(Series(columns=tuple(periods), periods=tuple(periods.values()), title=run.title))
    return tuple(found)


def is_plain_number(column: Column, choice: ColumnChoice) -> bool:
    """Whether it holds amounts, rather than dates, categories or the points of a scale."""
    return kind_of(column, choice) == "number" and not choice.points


def _units_of_spreads(table: Table) -> dict[str, Unit]:
    """A measure that is spread by `MONTH([Date])` has columns such as "Sales: 3", which name no unit."""
    if not isinstance(table, SteppedTable):
        return {}
    units = {}
    for place, step in enumerate(table.plan.stepping.steps):
        if isinstance(step, RollUp):
            by_measure = [unit_named_in(measure.spread_by or "") for measure in step.measures]
            for column in table.plan.layouts[place].measured:
                if unit := by_measure[column.measure]:
                    units[column.name] = unit
    return units


def _worded(period: str, unit: Unit | None) -> str:
    """A bare number with its unit."""
    if not unit or not period.isdecimal():
        return period
    number = int(period)
    if unit == "month" and 1 <= number <= len(_MONTHS):
        return str(_MONTHS[number - 1])
    wordings: dict[Unit, Text] = {
        "quarter": Text("Q{number}", number=number),
        "week": Text("W{number}", number=number),
        "day": Text("day {number}", number=number),
        "hour": Text("{number}:00", number=number),
    }
    return str(wordings.get(unit, period))


def _are_questions(run: Run, table: Table) -> bool:
    if not run.is_doubtful:
        return False
    return 2 * sum(_holds_answers(table.named[name]) for name in run.columns) >= len(run.columns)


def _holds_answers(column: Column) -> bool:
    """Whether it holds words, or mostly the small whole numbers of a rating. The others may be codes such as 99."""
    if column.values is None:
        return True
    values = column.values[:_ROWS_LOOKED_AT]
    values = values[np.isfinite(values)]
    is_rating = (values % 1 == 0) & (np.abs(values) <= _HIGHEST_RATING)
    return bool(np.count_nonzero(is_rating) >= _RATINGS_SHARE * len(values))
