"""Amounts that are marked as a debit or a credit: 123.45 Dr, 257.30 CR, 1.234,56 H.

In India Cr is also a crore, which is ten million. So it is one only where its column shows that.
"""

import re
from collections.abc import Sequence

import numpy as np

from core.base import vocabulary
from core.base.arrays import Vector
from core.readers.values.endings import EndedNumber
from core.readers.values.units import is_currency, is_same_unit, magnitudes, side_marks, unit_named_by, unit_of
from core.table.number_style import NumberStyle, Side

_LAKH = 1e5
#: Prices that turn to crores where they get long have fewer of them than this.
_MOST_CRORES = 1_000
#: Two decimals show an amount of money before a mark that could also be something else.
_CENTS = r"[.,][0-9]{2}(?![0-9])"


def side_of(key: str) -> Side | None:
    """That which an ending marks, perhaps after a currency."""
    return side_marks().get(_mark_in(key))


def is_marked_amount(text: str, key: str) -> bool:
    """Whether a cell with this ending looks like a debit or a credit, even without its column."""
    return side_of(key) is not None and (_is_telling(key) or bool(re.search(_CENTS, text)))


def has_crores(cells: Sequence[EndedNumber], bare: Vector) -> bool:
    """Whether Cr is a crore among these numbers with endings, and the values of those without."""
    if any(side_of(cell.key) == "debit" for cell in cells):
        return False
    if any(cell.key.lower() in vocabulary.words("units.beside_crore") for cell in cells):
        return True
    doubtful = [cell for cell in cells if _may_be_crores(cell.key.removesuffix(unit_named_by(cell.key)))]
    if not doubtful or not all(_is_in_rupees(cell) for cell in doubtful):
        return False
    if not len(bare):
        return True
    # As in ₹85,00,000 beside ₹1.2 Cr.
    return bool(np.abs(bare).min() >= _LAKH) and all(1 <= cell.value < _MOST_CRORES for cell in doubtful)


def style_of_sides(cells: Sequence[EndedNumber], bare: Vector) -> NumberStyle | None:
    """None unless some of the cells are plainly debits or credits."""
    marked = [cell for cell in cells if side_of(cell.key)]
    sides = {side_marks()[_mark_in(cell.key)] for cell in marked}
    if not any(_is_telling(cell.key) for cell in marked):
        # 21.50 C may be a temperature, 7.25 H a high reading, and 36 D a size.
        are_amounts = sum(bool(re.search(_CENTS, cell.digits)) for cell in marked) > len(marked) / 2
        if len(sides) < 2 or not are_amounts:
            return None
    currencies = (cell.currency or cell.key.removesuffix(_mark_in(cell.key)) for cell in marked)
    has_signs = any(cell.value < 0 for cell in marked)
    return NumberStyle(
        form="sides",
        unit=next(filter(None, currencies), ""),
        negative_side=None if has_signs else _negative_side(sides, has_bare=bool(bare.any())),
    )


def _negative_side(sides: set[Side], has_bare: bool) -> Side:
    """A ledger counts credits as negative. A statement marks only the exceptions, or else has no negative amount."""
    if len(sides) > 1:
        return "credit"
    (marked,) = sides
    if has_bare:
        return marked
    return "debit" if marked == "credit" else "credit"


def _mark_in(key: str) -> str:
    marks = (mark for mark in side_marks() if key.endswith(mark))
    return next((mark for mark in marks if mark == key or is_currency(key.removesuffix(mark))), "")


def _is_telling(key: str) -> bool:
    """Whether an ending's mark is neither a single letter nor a unit, as DB is."""
    mark = _mark_in(key)
    return not (len(mark) == 1 and mark.isascii()) and not unit_of(mark)


def _may_be_crores(key: str) -> bool:
    return key in magnitudes() and key in side_marks()


def _is_in_rupees(cell: EndedNumber) -> bool:
    return is_same_unit(cell.currency or unit_named_by(cell.key), "₹")
