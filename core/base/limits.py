"""The sizes past which a table is refused."""

import psutil

from core.base.errors import UserError
from core.base.text import Text

MOST_ROWS = 20_000_000
MOST_COLUMNS = 5_000
MOST_BYTES = 4 * 2**30
#: For a workbook, which is a zip archive.
MOST_UNPACKED_BYTES = 2 * 2**30
MOST_SHEET_CELLS = 100_000_000


def gigabytes(size: float) -> str:
    return f"{size / 2**30:,.1f} GB"


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise UserError(Text("The table has more than {most:,} rows, which is the limit.", most=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise UserError(Text("The table has {n:,} columns, and the limit is {most:,}.", n=columns, most=MOST_COLUMNS))


def check_memory(needed: float) -> None:
    free = psutil.virtual_memory().available
    if needed > free:
        raise UserError(
            Text(
                "This needs about {needed} of memory and {free} is free: "
                "close other programs, or use fewer rows or columns.",
                needed=gigabytes(needed),
                free=gigabytes(free),
            )
        )
