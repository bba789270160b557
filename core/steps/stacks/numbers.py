"""The numbers of a stacked column. Each file keeps what it shows itself, and the others settle what it does not."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector, spaced
from core.base.formatting import listing, shorten
from core.base.notices import Notice
from core.base.text import Text
from core.readers.raw import RawColumn
from core.readers.values.decimal_marks import THREE_DIGITS_AFTER_MARK, Mark, choose_marks, evidence_in
from core.readers.values.kinds import holds_codes
from core.readers.values.number_columns import FEW_SPELLINGS, SAMPLE, Numbers, holds_numbers
from core.readers.values.numbers import other_mark
from core.readers.values.styled import parse_in_style, strays_in
from core.readers.values.units import is_same_unit
from core.steps.stacks.pieces import Piece, joined_cells, parts_of
from core.table.cells import holds_any_of, matches, take
from core.table.number_style import PLAIN, NumberStyle

#: The forms whose values are converted to the unit of their style.
_CONVERTING_FORMS = ("units", "height")


def as_numbers(pieces: Sequence[Piece]) -> list[Piece]:
    """Each with values, whatever it was taken for alone. At least one must have them already."""
    style = usual_style(pieces)
    marked = [_with_settled_mark(piece, pieces, style) for piece in pieces]
    return [_in_style(piece, style) for piece in marked]


def usual_style(pieces: Sequence[Piece]) -> NumberStyle:
    """That of the most rows, among those that say more than plain digits do."""
    rows: Counter[NumberStyle] = Counter()
    for piece in pieces:
        if piece.column.values is not None:
            rows[piece.column.number_style] += piece.rows
    # The last key keeps the order of the files from deciding a tie.
    return max(rows, key=lambda style: (style.form != "plain", style != PLAIN, rows[style], repr(style)))


def are_numbers(alone: Sequence[Piece], together: Sequence[Piece]) -> bool:
    """Whether the column is one of numbers. `together` is what `as_numbers` made of the pieces."""
    doubted = [piece for own, piece in zip(alone, together, strict=True) if own.column.values is None]
    if not any(len(piece.filled) for piece in doubted):
        return True
    if any(map(_has_values_of_its_own, doubted)):
        return False
    cells = joined_cells(piece.column.cells for piece in together)
    values = np.concatenate([piece.values for piece in together])
    numbers = Numbers(values=values, decimal=".", style=usual_style(together), strays=strays_in(cells, values))
    filled = joined_cells(piece.filled for piece in together)
    return holds_numbers(cells, numbers) and not holds_codes(RawColumn("", cells), values, filled)


def unit_notices(name: str, pieces: Sequence[Piece]) -> list[Notice]:
    in_unit: dict[str, list[Piece]] = {}
    for piece in pieces:
        if unit := piece.column.number_style.unit:
            same = next((known for known in in_unit if known == unit or is_same_unit(known, unit)), unit)
            in_unit.setdefault(same, []).append(piece)
    if len(in_unit) < 2:
        return []
    units = [Text("{unit} in {parts}", unit=unit, parts=parts_of(having)) for unit, having in in_unit.items()]
    text = Text("“{name}” has different units, which were not converted: {units}.", name=name, units=listing(units))
    return [Notice(text, warning=True)]


def scale_notices(name: str, pieces: Sequence[Piece]) -> list[Notice]:
    """12% is 0.12 and 1h is 3,600, whereas another file's 12 and 1 stay as they are. The pieces are as read alone."""
    numbers = [piece for piece in pieces if piece.column.values is not None and len(piece.filled)]
    scaled = [piece for piece in numbers if _is_scaled(piece)]
    if not scaled:
        return []
    plain = [piece for piece in numbers if piece not in scaled and piece.column.number_style == PLAIN]
    bare = [piece for piece in plain if (np.abs(piece.values) > 1).any()]
    if not bare:
        return []
    text = Text(
        "“{name}” has cells such as “{example}” in {parts}, but bare numbers in {other_parts}, "
        "which may be on another scale.",
        name=name,
        example=shorten(scaled[0].filled[0].as_py()),
        parts=parts_of(scaled),
        other_parts=parts_of(bare),
    )
    return [Notice(text, warning=True)]


def _is_scaled(piece: Piece) -> bool:
    return piece.column.number_style.form == "duration" or holds_any_of(piece.filled, b"%")


def _has_values_of_its_own(piece: Piece) -> bool:
    """Whether it holds IDs or names, which would be lost as blanks, rather than a few words such as "tbc"."""
    strays = take(piece.column.cells, piece.strays())
    spellings = pc.unique(strays)
    return len(spellings) > FEW_SPELLINGS or any(re.search(r"\d", text) for text in spellings.to_pylist())


def _with_settled_mark(piece: Piece, pieces: Sequence[Piece], style: NumberStyle) -> Piece:
    column = piece.column
    if not _is_mark_open(piece):
        return piece
    if column.values is not None:
        style = column.number_style
    mark = _mark_among(piece, pieces, style)
    marked = piece.changed(decimal=mark.decimal, decimal_basis=mark.basis)
    if mark.decimal == column.decimal or column.values is None:
        return marked
    values = parse_in_style(column.cells, column.stored, decimal=mark.decimal, style=style)
    return piece if np.isnan(values).sum() > column.missing else marked.changed(values=values)


def _mark_among(piece: Piece, pieces: Sequence[Piece], style: NumberStyle) -> Mark:
    """For a piece that does not show its own. Files that are written alike get one mark, even if it is a guess."""
    alike = [other for other in pieces if other.separator == piece.separator]
    shown = {other.column.decimal for other in alike if _shows_mark(other)}
    decimal = shown.pop() if len(shown) == 1 else _mark_by_size(piece, pieces, style)
    if decimal:
        return Mark(decimal, "shown")
    doubtful = list(filter(_is_mark_open, alike))
    if len({other.column.decimal for other in doubtful}) == 1:
        return Mark(piece.column.decimal, piece.column.decimal_basis)
    cells = joined_cells(other.filled for other in sorted(doubtful, key=lambda other: other.part))
    _, [mark] = choose_marks([cells], [evidence_in(cells)], piece.separator)
    return mark


def _shows_mark(piece: Piece) -> bool:
    return piece.column.decimal_basis in ("shown", "sizes")


def _is_mark_open(piece: Piece) -> bool:
    return not _shows_mark(piece) and piece.has_marks


def _mark_by_size(piece: Piece, pieces: Sequence[Piece], style: NumberStyle) -> str | None:
    """The mark that makes numbers such as 1.250 the more like those that are sure. The two differ a thousandfold."""
    sure = [other for other in pieces if other.column.values is not None and not _is_mark_open(other)]
    sizes = _log_sizes(np.concatenate([[], *(other.values[spaced(other.rows, SAMPLE)] for other in sure)]))
    open_cells = piece.filled.filter(matches(piece.filled, THREE_DIGITS_AFTER_MARK))
    own = piece.column.decimal
    distances = {mark: _distance(open_cells, mark, style=style, sizes=sizes) for mark in (own, other_mark(own))}
    if np.isnan(list(distances.values())).any():
        return None
    return min(distances, key=distances.__getitem__)


def _distance(cells: pa.ChunkedArray, mark: str, *, style: NumberStyle, sizes: Vector) -> float:
    """How many powers of ten the typical cell lies outside the span of these sizes, and then from their middle."""
    own = _log_sizes(parse_in_style(cells, None, decimal=mark, style=style))
    if not len(own) or not len(sizes):
        return np.nan
    typical = np.median(own)
    outside = abs(typical - np.clip(typical, sizes.min(), sizes.max()))
    return float(outside + abs(typical - np.median(sizes)))


def _log_sizes(values: Vector) -> Vector:
    sizes = np.abs(values)
    return np.log10(sizes[sizes > 0])


def _in_style(piece: Piece, style: NumberStyle) -> Piece:
    """A file in grams joins one in kilograms, and one with only dashes has the zeros that they are elsewhere."""
    column = piece.column
    own = column.number_style
    if column.values is not None:
        converts = own.form in _CONVERTING_FORMS and style.form in _CONVERTING_FORMS and own.unit != style.unit
        if not converts and (own == style or not column.missing):
            return piece
    values = parse_in_style(column.cells, column.stored, decimal=column.decimal, style=style)
    if column.values is None:
        return piece.changed(kind="number", values=values, is_code=False, number_style=style)
    is_read = ~np.isnan(values)
    was_read = ~np.isnan(column.values)
    if (was_read & ~is_read).any():
        return piece
    if converts:
        unitless = replace(column.meaning, wording=replace(column.meaning.wording, unit=""))
        return piece.changed(values=values, number_style=style, meaning=unitless)
    if is_read.sum() == was_read.sum():
        return piece
    gained_style = replace(style, unit=own.unit or style.unit)
    return piece.changed(values=np.where(was_read, column.values, values), number_style=gained_style)
