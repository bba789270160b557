"""A table's columns, sorted by the part that they could play in a log or a long table."""

from collections.abc import Mapping
from functools import cached_property
from typing import Protocol

from core.prepare.facts import ColumnFacts
from core.prepare.offers.counted_times import Counting, counting_of
from core.prepare.roles.default import Default
from core.prepare.roles.evidence import Evidence, evidence_of
from core.prepare.roles.periods import kind_of_period
from core.table.meaning import Kind
from core.table.table import Table


class Inspected(Protocol):
    """What is needed of an `Inspection`, which itself holds an offer."""

    @property
    def table(self) -> Table: ...

    @property
    def facts(self) -> Mapping[str, ColumnFacts]: ...

    @property
    def kinds(self) -> Mapping[str, Kind]: ...

    @property
    def defaults(self) -> Mapping[str, Default]: ...


class Columns:
    """Each list is in the table's order."""

    def __init__(self, inspection: Inspected, as_dates: Mapping[str, Counting] | None = None) -> None:
        """`as_dates` are the columns of numbers that a step will have turned into dates."""
        self.as_dates = as_dates or {}
        self.inspection = inspection
        self.table = inspection.table
        self.named = {column.name: column for column in evidence_of(self.table, inspection.facts)}
        self.varying = [column for column in self.named.values() if _says_something(column)]

    def default(self, column: Evidence) -> Default:
        return self.inspection.defaults[column.name]

    def is_used_number(self, column: Evidence) -> bool:
        choice = self.default(column).choice
        return choice.role == "use" and (choice.kind or self.inspection.kinds[column.name]) == "number"

    @cached_property
    def dates(self) -> list[Evidence]:
        return [column for column in self.varying if column.column.kind == "date" or column.name in self.as_dates]

    @cached_property
    def periods(self) -> list[Evidence]:
        """Years, weeks and the like, and times that are counted in days or seconds."""
        others = [column for column in self.varying if column not in self.dates]
        return [column for column in others if counting_of(column) or self._is_period(column)]

    @cached_property
    def times(self) -> list[Evidence]:
        return self.dates + self.periods

    @cached_property
    def amounts(self) -> list[Evidence]:
        """The numbers that measure something."""
        periods = set(self.periods)
        return [column for column in self.varying if column not in periods and self._is_amount(column)]

    @cached_property
    def labels(self) -> list[Evidence]:
        """The columns that could name things: text, and whole numbers."""
        times = set(self.times)
        others = [column for column in self.varying if column not in times]
        return [column for column in others if column.is_whole or not column.is_number]

    def _is_period(self, column: Evidence) -> bool:
        return kind_of_period(column) is not None and not self.is_used_number(column)

    def _is_amount(self, column: Evidence) -> bool:
        """Fractions that are set aside for being mostly blank still are, as a column of refunds may be."""
        has_fractions = column.is_number and not column.is_whole
        return self.is_used_number(column) or (has_fractions and self.default(column).choice.role != "ignore")


def is_called(column: Evidence, kind: str) -> bool:
    """Whether its name or label has a word of this list, and is not a question or a sentence."""
    return any(name.mentions(kind) for name in column.short_names)


def _says_something(column: Evidence) -> bool:
    """The column that names each line's file has other values next month, or is not there."""
    is_out_of_sight = column.column.hidden or column.column.meaning.purpose == "source"
    is_constant = column.distinct == 1 and not column.facts.missing
    return bool(column.present) and not is_constant and not is_out_of_sight
