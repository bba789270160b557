"""Puts the rows of a labelled table in the order of one of its columns, for showing."""

from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.export.labelled import EMPTY, Added
from core.table.dates import as_days
from core.table.table import Column


def sorted_rows(column: Column | Added, rows: Indices, descending: bool) -> Task[Indices]:
    """The rows in the order of a column's values, with missing numbers and dates last."""
    yield Progress(Text("Sorting"), 0.5)
    order = pc.array_sort_indices(_sort_keys(column, rows), "descending" if descending else "ascending")
    return rows[order.to_numpy()]


def _sort_keys(column: Column | Added, rows: Indices) -> pa.Array | pa.ChunkedArray:
    if isinstance(column, Added):
        codes = column.codes[rows]
        return pa.array(codes, mask=codes == EMPTY)
    if column.kind == "date":
        # Dates that do not show which number is the day are sorted as text.
        with suppress(UserError):
            return pa.array(as_days(column)[rows])
    if column.values is None:
        return column.cells.take(rows)
    return pa.array(column.values[rows])
