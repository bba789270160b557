"""What a stacked column holds. One file alone may have too few rows to show that, or none of the telling ones."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from core.base.formatting import shorten
from core.base.notices import Notice
from core.base.text import Text
from core.steps.stacks.dates import as_dates
from core.steps.stacks.numbers import are_numbers, as_numbers, scale_notices, unit_notices
from core.steps.stacks.pieces import Piece, Settled, joined_cells, parts_of
from core.table.number_style import PLAIN


def settle(name: str, pieces: Sequence[Piece]) -> Settled:
    if any(piece.column.kind == "date" for piece in pieces) and (dates := as_dates(name, pieces)):
        return dates
    valued = [piece for piece in pieces if piece.column.values is not None]
    if not valued:
        is_code = any(piece.column.is_code for piece in pieces)
        return _as_text(pieces, is_code=is_code, notices=_lost_date_notices(name, pieces))

    numbers = as_numbers(pieces)
    if are_numbers(pieces, numbers):
        # A statistical file stores a category as codes.
        has_codes = any(piece.column.kind == "category" for piece in valued)
        notices = [*unit_notices(name, numbers), *scale_notices(name, pieces), *_label_notices(name, pieces)]
        return Settled(kind="category" if has_codes else "number", pieces=numbers, notices=notices)

    others = [(own, read) for own, read in zip(pieces, numbers, strict=True) if own not in valued and len(own.filled)]
    if all(own.column.is_code or not np.isnan(read.values).any() for own, read in others):
        return _as_text(pieces, is_code=True, notices=_zero_notices(name, valued, [own for own, _ in others]))
    worded = [own for own, _ in others]
    text = Text(
        "“{name}” is read as text: it holds numbers in {parts}, but cells such as “{example}” in {other_parts}.",
        name=name,
        parts=parts_of(valued),
        example=shorten(_first_unread([read for _, read in others])),
        other_parts=parts_of(worded),
    )
    return _as_text(pieces, is_code=False, notices=[Notice(text, warning=True)])


def _as_text(pieces: Sequence[Piece], is_code: bool, notices: Sequence[Notice] = ()) -> Settled:
    as_text = [piece.changed(kind="text", values=None, number_style=PLAIN) for piece in pieces]
    return Settled(kind="text", pieces=as_text, is_code=is_code, notices=notices)


def _lost_date_notices(name: str, pieces: Sequence[Piece]) -> list[Notice]:
    dated = [piece for piece in pieces if piece.column.kind == "date"]
    if not dated:
        return []
    text = Text(
        "“{name}” is read as text: it holds dates in {parts}, but not in {other_parts}.",
        name=name,
        parts=parts_of(dated),
        other_parts=parts_of(piece for piece in pieces if piece not in dated and len(piece.filled)),
    )
    return [Notice(text, warning=True)]


def _first_unread(pieces: Sequence[Piece]) -> str:
    strays = [piece.column.cells.take(rows[:1]) for piece in pieces if len(rows := piece.strays())]
    return str(joined_cells([*strays, pieces[0].filled])[0].as_py())


def _zero_notices(name: str, numbers: Sequence[Piece], codes: Sequence[Piece]) -> list[Notice]:
    """A spreadsheet drops leading zeros, and one customer is then two."""
    padded = pc.unique(joined_cells(piece.column.cells for piece in codes))
    padded = padded.filter(pc.starts_with(padded, "0"))
    bare = pc.utf8_ltrim(padded, "0")
    is_twin = pc.is_in(bare, pc.unique(joined_cells(piece.column.cells for piece in numbers)))
    twins = padded.filter(pc.and_(is_twin, pc.not_equal(bare, "")))
    if not len(twins):
        return []
    example = twins[0].as_py()
    text = Text(
        "“{name}” may have lost its leading zeros in {parts}: “{bare}” and “{padded}” count as different values.",
        name=name,
        parts=parts_of(numbers),
        bare=example.lstrip("0"),
        padded=example,
    )
    return [Notice(text, warning=True)]


def _label_notices(name: str, pieces: Sequence[Piece]) -> list[Notice]:
    """Two waves of a survey may number their answers differently."""
    first_with: dict[str, Piece] = {}
    for piece in pieces:
        for code, label in piece.column.meaning.wording.value_labels.items():
            first = first_with.setdefault(code, piece)
            first_label = first.column.meaning.wording.value_labels[code]
            if first_label.casefold() != label.casefold():
                text = Text(
                    "In “{name}”, {code} stands for “{label}” in “{part}” but for “{other}” in “{other_part}”.",
                    name=name,
                    code=code,
                    label=shorten(first_label),
                    part=first.part,
                    other=shorten(label),
                    other_part=piece.part,
                )
                return [Notice(text, warning=True)]
    return []
