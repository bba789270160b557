"""What reading each of the stacked files had to say, as far as it still holds."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from core.base.formatting import quoted_listing
from core.base.notices import MOST_SHOWN_ROWS, Notice
from core.base.text import Text
from core.readers.values.value_notices import ValueNotice, stray_notice, style_notices
from core.steps.stacks.pieces import Piece
from core.table.table import Table


def file_notices(tables: Mapping[str, Table], pieces_in: Mapping[str, Mapping[str, Piece]]) -> list[Notice]:
    """Each names its files, and points to the stack's rows. `pieces_in` is by part, and by the part's own names."""
    found: dict[Hashable, tuple[Notice, list[str], list[int]]] = {}
    first_row = 0
    for part, table in tables.items():
        for notice in _still_holding(table, pieces_in[part]):
            # Twelve months that each skipped a title are one notice.
            _, parts, rows = found.setdefault((str(notice), notice.warning), (notice, [], []))
            parts.append(part)
            rows += [first_row + row for row in notice.rows]
        first_row += table.rows
    return [
        replace(
            notice,
            text=Text("{parts}: {notice}", parts=quoted_listing(parts), notice=notice.text),
            rows=tuple(rows[:MOST_SHOWN_ROWS]),
        )
        for notice, parts, rows in found.values()
    ]


def _still_holding(table: Table, pieces: Mapping[str, Piece]) -> list[Notice]:
    reread = {name for name, piece in pieces.items() if piece.column.values is not table.named[name].values}
    kept = [notice for notice in table.notices if not _is_outdated(notice, reread)]
    about_strays = [
        stray_notice(piece.column, strays, _place)
        for name, piece in pieces.items()
        if name in reread and piece.column.values is not None and len(strays := piece.strays())
    ]
    return [*kept, *style_notices([piece.column for piece in pieces.values()]), *about_strays]


def _is_outdated(notice: Notice, reread: set[str]) -> bool:
    return isinstance(notice, ValueNotice) and (notice.column is None or notice.column in reread)


def _place(row: int) -> Text:
    return Text("row {n:,}", n=row + 1)
