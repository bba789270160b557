"""The value and the number format that each of a column's cells gets in a workbook."""

import datetime
import math
import re
from contextlib import suppress
from functools import lru_cache

from core.table.table import Column

Value = str | bool | float | datetime.datetime | datetime.time
#: A value and the code of its number format. It is a plain tuple because one is made for every cell.
TypedCell = tuple[Value, str]

GENERAL = "General"
#: A number that is written with more digits than this stays text, since a spreadsheet would lose the last ones.
MOST_DIGITS = 17
#: The General format shows a whole number of more digits than this with an exponent.
MOST_GENERAL_DIGITS = 11
#: Spreadsheets have no dates before 1900, and disagree on the days of that year.
FIRST_SAFE_YEAR = 1901

_DIGITS_TO_ZEROS = str.maketrans("123456789", "000000000")
#: Digits with their grouping and decimal marks, between any signs, brackets and units.
_SHAPE = re.compile(r"(?P<before>[^0.,]*)(?P<digits>[0.,'’\s]*?0?)(?P<after>[^0.,]*)")
#: What stands beside the digits and is no part of a unit.
_NOT_A_UNIT = re.compile(r"""[-+−–()%'"]""")


def typed_cells(column: Column) -> list[TypedCell]:
    """What a sheet held as text stays text, even if it reads as a number."""
    texts = column.cells.to_pylist()
    if column.stored is not None:
        return [
            _stored_cell(text) if stored else (text, GENERAL) for text, stored in zip(texts, column.stored, strict=True)
        ]
    if column.values is None:
        return [(text, GENERAL) for text in texts]
    cells: list[TypedCell] = []
    for text, value in zip(texts, column.values.tolist(), strict=True):
        code = None if math.isnan(value) else number_format(text.translate(_DIGITS_TO_ZEROS), column.decimal)
        cells.append((value, code) if code else (text, GENERAL))
    return cells


@lru_cache(1_000)
def number_format(shape: str, decimal: str) -> str | None:
    """The format that shows a number as it was written, or None if it has too many digits to be a number.

    `shape` is that text with every digit a zero, as in "$0,000.00". A column has few shapes, so they are cached.
    """
    if shape.count("0") > MOST_DIGITS:
        return None
    parts = _SHAPE.fullmatch(shape.strip())
    if not parts:
        return GENERAL
    integer, _, fraction = parts["digits"].partition(decimal)
    is_grouped = bool(integer.strip("0"))
    code = "#,##0" if is_grouped else "0"
    if fraction:
        code += "." + fraction
    if "%" in shape:
        code += "%"
    code = _quoted_unit(parts["before"]) + code + _quoted_unit(parts["after"])
    if "(" in shape:
        # The part after the semicolon is for negative numbers, which accountants put in brackets.
        return f"{code};({code})"
    if code == "0" and len(integer) <= MOST_GENERAL_DIGITS:
        return GENERAL
    return code


def _quoted_unit(beside_digits: str) -> str:
    unit = _NOT_A_UNIT.sub("", beside_digits)
    return f'"{unit}"' if unit.strip() else ""


def _stored_cell(text: str) -> TypedCell:
    """The truth value, number, time or date that a reader wrote as this text."""
    if text in ("TRUE", "FALSE"):
        return text == "TRUE", GENERAL
    with suppress(ValueError):
        is_long_integer = len(text) > MOST_GENERAL_DIGITS and text.isdigit()
        return float(text), "0" if is_long_integer else GENERAL
    with suppress(ValueError):
        if text[2:3] == ":":
            return datetime.time.fromisoformat(text), "hh:mm:ss"
        moment = datetime.datetime.fromisoformat(text)
        if moment.year >= FIRST_SAFE_YEAR and not moment.tzinfo:
            is_only_a_day = len(text) == len("yyyy-mm-dd")
            return moment, "yyyy-mm-dd" if is_only_a_day else "yyyy-mm-dd hh:mm:ss"
    return text, GENERAL
