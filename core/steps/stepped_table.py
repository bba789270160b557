"""A table that steps have made, which knows the lines that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.base.arrays import Labels
from core.steps.plan import Plan
from core.steps.steps import RollUp, Stepping
from core.table.table import Table

#: How a column came to be. A key and a carried column hold the cells of one of their lines.
Origin = Literal["key", "carried", "measure", "computed"]

#: In `row_of_line` for a line that went into no row, and in `leaving_step` for one that did.
NOWHERE = -1


class StepCount(NamedTuple):
    before: int
    after: int
    #: For a roll-up: the lines that it left out, since they have no key.
    without_key: int = 0


class CountedTo(NamedTuple):
    """The day that `days_since` counted to, for the dates of a column."""

    column: str
    day: float


@dataclass(frozen=True, eq=False, kw_only=True)
class SteppedTable(Table):
    """Its `source` is that of its lines. Its notices are theirs, as far as they still hold, and then the steps'."""

    #: The table as it was read.
    lines: Table
    plan: Plan
    #: The rows of each step.
    counts: tuple[StepCount, ...]
    #: The row that each line went into.
    row_of_line: Labels
    #: The place of the step that left each line out: a filter, or a roll-up for which it has no key.
    leaving_step: Labels
    counted_to: tuple[CountedTo, ...]
    #: By name. A column that is not listed is the source's own, for the lines that were kept.
    origins: Mapping[str, Origin]
    #: The names of the columns that a formula made, at whichever step. Their cells are our own.
    made: frozenset[str]


def lines_of(table: Table) -> Table:
    """The table as it was read, before any step."""
    return table.lines if isinstance(table, SteppedTable) else table


def stepping_of(table: Table) -> Stepping:
    return table.plan.stepping if isinstance(table, SteppedTable) else Stepping()


def row_keys_of(table: Table) -> tuple[str, ...]:
    """The columns that a table has one row for. Empty unless it is rolled up."""
    roll_ups = [step for step in stepping_of(table).steps if isinstance(step, RollUp)]
    return roll_ups[-1].keys if roll_ups else ()


def row_of_each_line(table: Table) -> Labels:
    """Without steps, each line is its own row."""
    return table.row_of_line if isinstance(table, SteppedTable) else np.arange(table.rows, dtype=np.int32)
