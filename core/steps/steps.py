"""What the user asks for: a short list of steps, each of which turns a table into a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from core.base.errors import UserError
from core.base.text import Text
from core.table.meaning import MissingCode, Point

#: A value of a column as a formula sees it. A date is a number of days since 1970.
Value = float | str


@dataclass(frozen=True)
class FormulaFilter:
    """Keeps the rows for which a formula holds. One for which it is blank is left out."""

    formula: str


@dataclass(frozen=True, kw_only=True)
class ValueFilter:
    """Keeps the rows that have one of some values. None among them stands for a blank."""

    column: str
    values: tuple[Value | None, ...]
    #: Whether it keeps all the other rows instead, and so any value that is new in the next table.
    is_excluding: bool = False
    #: How each of the values is shown, if that is otherwise: a date, or the word for a code.
    labels: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, kw_only=True)
class RangeFilter:
    """Keeps the rows whose number or date lies between two ends, which belong to the range. One end may be open."""

    column: str
    low: float | date | None = None
    high: float | date | None = None


Filter = FormulaFilter | ValueFilter | RangeFilter


@dataclass(frozen=True)
class Compute:
    """Adds a column. It takes the place of one that has the same name."""

    name: str
    formula: str


@dataclass(frozen=True)
class Measure:
    """A column of a roll-up, or one column for each value that it is spread by."""

    name: str
    #: Such as `sum([Sales]) / countd([Order ID])`.
    formula: str
    #: A formula for each line, which is mostly just a column: `[Category]`, `MONTH([Order Date])`.
    spread_by: str | None = None


@dataclass(frozen=True, kw_only=True)
class RollUp:
    """One row for each value of the keys. Columns that are constant for each of them come along."""

    keys: tuple[str, ...]
    measures: tuple[Measure, ...]


Step = Filter | Compute | RollUp


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What one of the source's columns means to a formula, where that is more than its cells say."""

    #: Whether a column of text is taken for numbers.
    as_numbers: bool = False
    missing_codes: tuple[MissingCode, ...] = ()
    #: If there are any, the column's levels count as these numbers.
    points: tuple[Point, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Stepping:
    """The part of a recipe that turns the source into the table that is clustered."""

    steps: tuple[Step, ...] = ()
    #: What `days_since` counts to. With None, the latest date in its column.
    as_of: date | None = None
    #: By name, for those of the source's columns that need one.
    readings: Mapping[str, Reading] = field(default_factory=dict)


class NoRowKept(UserError):
    """A filter leaves out every row."""

    def __init__(self) -> None:
        super().__init__(Text("The filter keeps no row."))


class StepError(UserError):
    """A step that cannot be taken. Its cause is the error of that step alone, which may be a formula's `Mistake`."""

    def __init__(self, text: Text, place: int, step: Step | None = None) -> None:
        super().__init__(text)
        #: Among the steps, from 0.
        self.place = place
        #: As it was being taken, if that is what failed.
        self.step = step
