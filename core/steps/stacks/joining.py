"""Makes one column of its pieces. Their cells are shared, not copied."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.readers.values.kinds import category_or_text
from core.steps.stacks.numbers import usual_style
from core.steps.stacks.pieces import Piece, Settled, joined_cells
from core.table.meaning import Meaning
from core.table.number_style import PLAIN, DecimalBasis
from core.table.sheet_cells import NumberFormat, SheetCells
from core.table.table import Column
from core.table.writings import Writing, Writings

#: A text that fills many rows is held once for this many. Fewer would mean more calls into Arrow.
_REPEATED_ROWS = 2**16
#: From the most doubtful.
_BASES: tuple[DecimalBasis, ...] = ("guessed", "shown", "sizes", "assumed")


def repeated(text: str, rows: int) -> pa.ChunkedArray:
    chunk = pa.repeat(pa.scalar(text, pa.string()), min(rows, _REPEATED_ROWS))
    return pa.chunked_array([chunk[: rows - first] for first in range(0, rows, _REPEATED_ROWS)], pa.string())


def join(name: str, settled: Settled, rows_of: Mapping[str, int], from_1904: bool) -> Column:
    """`rows_of` has every part of the stack. The column is blank in those that have no piece of it."""
    pieces = settled.pieces
    own = {piece.part: piece.column for piece in pieces}
    columns = [own.get(part) or Column(name, "text", repeated("", rows)) for part, rows in rows_of.items()]
    has_values = pieces[0].column.values is not None
    usual = _usual_writing(pieces, has_values)
    column = Column(
        name=name,
        kind=settled.kind,
        cells=joined_cells(column.cells for column in columns),
        values=_joined([column.values for column in columns], rows_of, absent=np.nan),
        is_code=settled.is_code,
        stored=_joined([column.stored for column in columns], rows_of, absent=False),
        decimal=usual.decimal,
        decimal_basis=min((each.decimal_basis for each in own.values()), key=_BASES.index),
        number_style=usual.number_style,
        day_first=usual.day_first,
        hidden=all(column.hidden for column in own.values()),
        sheet_cells=_joined_sheet_cells(columns, rows_of, from_1904),
        writings=_writings(pieces, rows_of, usual),
        meaning=_meaning(pieces, usual, has_values),
    )
    if settled.kind != "text":
        return column
    if column.meaning.wording.order or column.meaning.measure in ("nominal", "ordinal"):
        return replace(column, kind="category")
    return category_or_text(column, joined_cells(piece.filled for piece in pieces))


def _joined(arrays: Sequence[np.ndarray | None], rows_of: Mapping[str, int], absent: float) -> np.ndarray | None:
    """None if no part has such an array."""
    if all(array is None for array in arrays):
        return None
    filled = [
        np.full(rows, absent) if array is None else array for array, rows in zip(arrays, rows_of.values(), strict=True)
    ]
    return np.concatenate(filled)


def _marks(pieces: Sequence[Piece]) -> set[str]:
    """Those of the files. One whose cells have no mark, or only ours, reads the same with either."""
    marks = {piece.column.decimal for piece in pieces}
    if len(marks) == 1:
        return marks
    return {piece.column.decimal for piece in pieces if piece.has_marks}


def _usual_writing(pieces: Sequence[Piece], has_values: bool) -> Writing:
    orders = {piece.column.day_first for piece in pieces} - {None}
    return Writing(
        decimal="," if _marks(pieces) == {","} else ".",
        number_style=usual_style(pieces) if has_values else PLAIN,
        day_first=orders.pop() if len(orders) == 1 else None,
        has_types=any(piece.column.stored is not None for piece in pieces),
    )


def _writings(pieces: Sequence[Piece], rows_of: Mapping[str, int], usual: Writing) -> Writings | None:
    """None if the column's own fields hold for every cell."""
    is_mixed = len(_marks(pieces)) > 1
    way_of_part = dict.fromkeys(rows_of, usual)
    for piece in pieces:
        column = piece.column
        way_of_part[piece.part] = Writing(
            decimal=column.decimal if is_mixed else usual.decimal,
            number_style=column.number_style,
            day_first=usual.day_first if column.day_first is None else column.day_first,
            has_types=column.stored is not None,
            counts_days=piece.counts_days,
        )
    ways = tuple(dict.fromkeys(way_of_part.values()))
    if ways == (usual,):
        return None
    places = np.array([ways.index(way) for way in way_of_part.values()], np.min_scalar_type(len(ways)))
    return Writings(ways=ways, way_of_row=np.repeat(places, list(rows_of.values())))


def _joined_sheet_cells(columns: Sequence[Column], rows_of: Mapping[str, int], from_1904: bool) -> SheetCells | None:
    sheets = [column.sheet_cells for column in columns]
    present = list(filter(None, sheets))
    if not present:
        return None
    unknown: tuple[NumberFormat | None, ...] = (None,)
    formats = tuple(dict.fromkeys(each for sheet in sheets for each in (sheet.formats if sheet else unknown)))
    place_type = np.min_scalar_type(len(formats))
    places = []
    for sheet, rows in zip(sheets, rows_of.values(), strict=True):
        own_places = np.array([formats.index(each) for each in (sheet.formats if sheet else unknown)], place_type)
        places.append(own_places[sheet.format_of_row] if sheet else own_places.repeat(rows))
    # Days that are counted from another year are let go. Those cells are then exported by their text.
    serials = [sheet.serials if sheet and sheet.from_1904 == from_1904 else None for sheet in sheets]
    return SheetCells(
        formats=formats,
        format_of_row=np.concatenate(places),
        serials=_joined(serials, rows_of, absent=np.nan),
        from_1904=from_1904,
        errors=_joined([sheet.errors if sheet else None for sheet in sheets], rows_of, absent=False),
        heading=present[0].heading if present[0].from_1904 == from_1904 else None,
    )


def _meaning(pieces: Sequence[Piece], usual: Writing, has_values: bool) -> Meaning:
    """All that any of the files says. Where they disagree, the order in which they were given does not decide."""
    columns = [piece.column for piece in sorted(pieces, key=lambda piece: piece.part)]
    meanings = [column.meaning for column in columns]
    wordings = [meaning.wording for meaning in meanings]
    units = [column.meaning.wording.unit for column in columns if column.number_style.unit == usual.number_style.unit]
    wording = replace(
        wordings[0],
        label=next((wording.label for wording in wordings if wording.label), ""),
        value_labels={code: label for each in reversed(wordings) for code, label in each.value_labels.items()},
        order=tuple(dict.fromkeys(level for wording in wordings for level in wording.order)),
        unit=next(filter(None, units), "") if has_values else "",
    )
    return Meaning(
        wording=wording,
        missing_codes=tuple(dict.fromkeys(code for meaning in meanings for code in meaning.missing_codes)),
        measure=next((meaning.measure for meaning in meanings if meaning.measure), None),
        purpose=next((meaning.purpose for meaning in meanings if meaning.purpose), None),
    )
