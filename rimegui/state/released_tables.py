"""Lets go of the large tables that only Undo or Redo would bring back. Their steps give them again exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from weakref import ReferenceType, ref

from core.base.tasks import Task
from core.prepare.inspection import Inspection, inspect_table
from core.steps.running import take_steps
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Stepping
from core.table.table import Table

#: Such tables are kept up to this size in all. More makes Undo instant for more edits to a log of millions of lines,
#: where a roll-up costs 8 bytes a line and a filter a copy of the lines that it keeps.
MOST_BYTES = 256 * 2**20


@dataclass(frozen=True, eq=False, kw_only=True)
class ReleasedTable:
    lines: Table
    stepping: Stepping
    #: It lives on for as long as something else needs it, as the document that was saved last does.
    inspection: ReferenceType[Inspection]

    @staticmethod
    def of(inspection: Inspection) -> "ReleasedTable":
        table = inspection.table
        assert isinstance(table, SteppedTable)
        return ReleasedTable(lines=table.lines, stepping=table.plan.stepping, inspection=ref(inspection))

    def make_again(self) -> Task[Inspection]:
        if inspection := self.inspection():
            return inspection
        table = yield from take_steps(self.lines, self.stepping)
        return (yield from inspect_table(table))


def beyond_the_budget(nearest_first: Iterable[Inspection]) -> list[Inspection]:
    """Those to let go of."""
    total = 0
    beyond = []
    for inspection in nearest_first:
        if isinstance(inspection.table, SteppedTable):
            total += _own_bytes(inspection.table)
            if total > MOST_BYTES:
                beyond.append(inspection)
    return beyond


def _own_bytes(table: SteppedTable) -> int:
    """Without what it shares with its lines."""
    total = table.row_of_line.nbytes + table.leaving_step.nbytes
    for column in table.columns:
        source = table.lines.named.get(column.name)
        if source is None or source.cells is not column.cells:
            total += column.cells.nbytes
            total += 0 if column.values is None else column.values.nbytes
    return total
