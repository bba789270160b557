"""Some rows of a table, as text to paste into a spreadsheet."""

import io
from collections.abc import Sequence

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.export.delimited import write_rows
from core.export.labelled import Added
from core.table.table import Column

#: The system takes the clipboard's text on the window's thread, and in one piece.
MOST_CELLS = 1_000_000
#: Few enough to be cancelled between.
CELLS_AT_A_TIME = 20_000

_COPYING = Text("Copying")


def tabbed_rows(columns: Sequence[Column | Added], rows: Indices) -> Task[str]:
    """These source rows in this order, under the columns' names."""
    if len(rows) * len(columns) > MOST_CELLS:
        raise UserError(Text("{n:,} rows are too many for the clipboard: export them instead.", n=len(rows)))
    parts = [_tabbed([[column.name for column in columns]])]
    chunk_rows = max(1, CELLS_AT_A_TIME // len(columns))
    for first in range(0, len(rows), chunk_rows):
        yield Progress(_COPYING, first / len(rows))
        chunk = rows[first : first + chunk_rows]
        by_column = [_texts(column, chunk) for column in columns]
        parts.append(_tabbed(list(zip(*by_column, strict=True))))
    return "".join(parts)


def _texts(column: Column | Added, rows: Indices) -> list[str]:
    if isinstance(column, Added):
        return [column.text(row) for row in rows]
    # Taking them all at once would first join the chunks of the whole column.
    return [column.cells[row].as_py() for row in rows]


def _tabbed(rows: Sequence[Sequence[str]]) -> str:
    file = io.BytesIO()
    write_rows(rows, file, "\t")
    return file.getvalue().decode("utf-8-sig")
