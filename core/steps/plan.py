"""What taking the steps on a table has settled, so that another table or a database gives the same columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.steps.steps import Stepping, Value

#: To a query, a number is a double, and a date is a double that counts whole days since 1970.
ValueType = Literal["number", "date", "text"]


@dataclass(frozen=True, kw_only=True)
class Field:
    """A column as a formula sees it."""

    name: str
    type: ValueType
    #: For numbers that stand for words, as a survey's codes and a scale's points do: the number of each word.
    words: Mapping[str, float] = field(default_factory=dict)
    #: Whether text that differs only in case is different, as in IDs such as "a1Xz" and "a1xZ".
    keeps_case: bool = False
    #: For text: what counts as blank beside an empty cell, in lower case.
    blanks: tuple[str, ...] = ()
    #: For dates: whether they go back so far that 1900-01-01 is one of them, rather than a stand-in for none.
    has_old_dates: bool = False


@dataclass(frozen=True, kw_only=True)
class MeasureColumn:
    name: str
    #: Its place among the roll-up's measures.
    measure: int
    #: For a measure that is spread: the value whose lines count, as it is compared. None for those that are blank.
    value: Value | None = None


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The columns of a roll-up. They follow its keys in this order."""

    carried: tuple[str, ...]
    measured: tuple[MeasureColumn, ...]


@dataclass(frozen=True, kw_only=True)
class Plan:
    stepping: Stepping
    #: The source's columns, by name, that a step names or a roll-up carries.
    inputs: Mapping[str, Field]
    #: By the place of each roll-up among the steps.
    layouts: Mapping[int, Layout]
    #: A table with a later day than this is next month's, for which `stepping.as_of` no longer holds: `days_since`
    #: then counts to that table's latest date. None if the date holds for any table.
    as_of_lapses_after: float | None = None
