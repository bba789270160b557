"""The saved form of a table that steps have made.

It opens without taking the steps again, so the runs' rows fit it however a later release reads a date or a formula.
"""

from typing import get_args

import numpy as np

from core.base.arrays import Indices, Labels
from core.base.tasks import Progress, Task
from core.project.archive import Json, Packer, Unpacker, as_finite, as_text, require
from core.project.plans import pack_plan, unpack_plan
from core.project.tables import pack_notices, pack_table, unpack_notices, unpack_table
from core.steps.finishing import source_lines
from core.steps.plan import Plan
from core.steps.stepped_table import NOWHERE, CountedTo, Origin, StepCount, SteppedTable
from core.table.table import Column, Table


def pack_stepped_table(table: SteppedTable, packer: Packer, waiting: Progress, *, entry: str) -> Task[Json]:
    """Without its lines, and without the columns that are theirs but for the lines that a filter left out."""
    new_columns = tuple(column for column in table.columns if not _is_of_the_lines(column, table))
    cells = None
    if new_columns:
        cells = yield from pack_table(Table(new_columns, table.source), packer, waiting, entry=entry)
    is_kept = table.row_of_line != NOWHERE
    rows = packer.small_numbers(table.row_of_line[is_kept]) if table.plan.layouts else None
    yield waiting
    return {
        "plan": pack_plan(table.plan),
        "names": list(table.named),
        "new_columns": cells,
        "origins": table.origins,
        "made": sorted(table.made),
        "counts": table.counts,
        "counted_to": table.counted_to,
        "leaving_steps": packer.small_numbers(table.leaving_step),
        "rows": rows,
        "hidden_rows": packer.small_numbers(np.array(table.hidden_rows, int)),
        "notices": pack_notices(table.notices),
    }


def unpack_stepped_table(
    saved: Json, lines: Table, unpacker: Unpacker, *, waiting: Progress, entry: str
) -> Task[SteppedTable]:
    plan = unpack_plan(saved["plan"])
    require(plan.inputs.keys() <= lines.named.keys())
    counts = tuple(StepCount(*map(int, count)) for count in saved["counts"])
    require(len(counts) == len(plan.stepping.steps))
    rows = counts[-1].after

    leaving_step = _places(saved["leaving_steps"], unpacker, count=lines.rows, first=NOWHERE, below=len(counts))
    kept = np.flatnonzero(leaving_step == NOWHERE)
    row_of_line = np.full(lines.rows, NOWHERE, np.int32)
    row_of_line[kept] = _rows_of(kept, saved, unpacker, plan=plan, rows=rows)

    origins = dict(saved["origins"])
    require(set(origins.values()) <= set(get_args(Origin)))
    new_columns: dict[str, Column] = {}
    if saved["new_columns"]:
        new_columns = (yield from unpack_table(saved["new_columns"], unpacker, waiting, entry=entry)).named
    columns = []
    for name in saved["names"]:
        columns.append(new_columns[name] if name in new_columns else _of_kept_lines(lines.named[name], kept))
        yield waiting
    require(rows and columns and all(len(column.cells) == rows for column in columns))
    require(len(set(saved["names"])) == len(columns))

    return SteppedTable(
        columns=tuple(columns),
        source=lines.source,
        notices=unpack_notices(saved["notices"]),
        hidden_rows=tuple(_places(saved["hidden_rows"], unpacker, count=None, first=0, below=rows).tolist()),
        lines=lines,
        plan=plan,
        counts=counts,
        row_of_line=row_of_line,
        leaving_step=leaving_step,
        counted_to=tuple(CountedTo(as_text(column), as_finite(day)) for column, day in saved["counted_to"]),
        origins=origins,
        made=frozenset(map(as_text, saved["made"])),
    )


def _is_of_the_lines(column: Column, table: SteppedTable) -> bool:
    """Applying a model may have read such a column in another way than the lines have it."""
    if column.name in table.origins:
        return False
    own = table.lines.named[column.name]
    if (column.kind, column.decimal, column.number_style) != (own.kind, own.decimal, own.number_style):
        return False
    return (column.values is None) == (own.values is None)


def _rows_of(kept: Indices, saved: Json, unpacker: Unpacker, *, plan: Plan, rows: int) -> Indices:
    """Without a roll-up, the lines that were kept are the rows, in their order."""
    if plan.layouts:
        return _places(saved["rows"], unpacker, count=len(kept), first=0, below=rows)
    require(len(kept) == rows)
    return np.arange(rows)


def _places(name: str, unpacker: Unpacker, *, count: int | None, first: int, below: int) -> Labels:
    values = unpacker.array(name, np.int64, (count,))
    require(((values >= first) & (values < below)).all())
    return values.astype(np.int32)


def _of_kept_lines(column: Column, kept: Indices) -> Column:
    return column if len(kept) == len(column.cells) else source_lines(column, kept)
