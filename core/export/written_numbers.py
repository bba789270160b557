"""Which numbers of a text file may become numbers in a workbook, and the format that shows each as it was written."""

import re
import sys
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

import pyarrow as pa

from core.readers.values import lookalikes
from core.table.sheet_cells import GENERAL

#: The General format shows a whole number of more digits than this with an exponent.
MOST_GENERAL_DIGITS = 11
#: A spreadsheet shows this many digits of a number, and zeros for the rest.
_SHOWN_DIGITS = 15
#: Digits beyond those are the noise of a calculation if they come after this many decimals. Earlier, they are cents.
_TELLING_DECIMALS = 4
#: Excel's limit in a number format.
_MOST_DECIMALS = 30

#: A number that starts with a zero that is not its only digit before the mark, or that is minus zero.
_ODD_ZERO = re.compile(r"[^0-9]*0[0-9]|\s*-0\s*$")
#: In a shape: a plus, an apostrophe before the digits, an exponent, or a digit of another script.
_ODD_MARK = re.compile(r"\+|^\s*'|[0.,][eE][-+0]|(?!0)\d")
_PHONE = re.compile(lookalikes.PHONE)
_BARE_EXPONENT = re.compile(lookalikes.BARE_EXPONENT)
_OTHER_SCRIPT_DIGIT = re.compile(r"(?![0-9])\d")
#: A number's digits with the marks among them, and its exponent.
_MANTISSA = re.compile(r"(?P<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?)[.,]?(?P<exponent>[eE][-+]?[0-9]+)?")
_DIGIT = re.compile(r"\d")
_NO_DIGIT = re.compile("[^0-9]")
#: The end of a unit such as "kr.", whose point is no decimal mark.
_DOTTED_UNIT = re.compile(r"[^\W\d]\.")

_DIGITS_TO_ZEROS = str.maketrans("123456789", "000000000")
#: Digits with their grouping and decimal marks, between any signs, brackets and units.
_SHAPE = re.compile(r"(?P<before>[^0.,]*)(?P<digits>[0.,'’\s]*?0?)(?P<after>[^0.,]*)")
#: What stands beside the digits and is no part of a unit.
_NOT_A_UNIT = re.compile(r"""[-+−–()%'"]""")


class _Digits(NamedTuple):
    """A number as it is written, without its sign, unit and grouping."""

    integer: str
    fraction: str
    exponent: str

    @property
    def is_padded(self) -> bool:
        return len(self.integer) > 1 and self.integer.startswith("0")


class WrittenNumbers:
    """The numbers of one column. Some ways to write one are judged by all its `cells`, if any is met."""

    def __init__(self, cells: pa.ChunkedArray, decimal: str) -> None:
        self._cells = cells
        self._decimal = decimal

    def format_of(self, text: str, value: float) -> str | None:
        """The format for a cell that was read as this value, or None if it must stay text."""
        shape = text.translate(_DIGITS_TO_ZEROS)
        if not value and not _DIGIT.search(text):
            # The third part of a format is for zero, which accountants show as a dash.
            return f'General;-General;"{text.strip()}"'
        code = _plain_format(shape, self._decimal)
        if code and not _ODD_ZERO.match(text):
            return code
        if _is_printed_float(text, value):
            return _format_of_shape(shape, self._decimal, is_padded=False)
        digits = _digits_of(text, self._decimal)
        if self._is_no_amount(text, digits) or _loses_digits(digits):
            return None
        return _format_of_shape(shape, self._decimal, is_padded=digits.is_padded)

    def _is_no_amount(self, text: str, digits: _Digits) -> bool:
        """Whether the way in which a number is written says something that its value would not."""
        # An apostrophe is how a spreadsheet marks a number that it keeps as text.
        if text.lstrip().startswith("'") or _OTHER_SCRIPT_DIGIT.search(text):
            return True
        if _PHONE.match(text):
            return not self._has_signed_amounts
        if _BARE_EXPONENT.match(text) and not self._has_exponents:
            return True
        # A measurement that was rounded to zero has decimals.
        return text.strip() == "-0" or (digits.is_padded and not digits.fraction)

    @cached_property
    def _has_signed_amounts(self) -> bool:
        return lookalikes.has_signed_amounts(self._cells)

    @cached_property
    def _has_exponents(self) -> bool:
        return lookalikes.has_exponents(self._cells)


@lru_cache(1_000)
def _plain_format(shape: str, decimal: str) -> str | None:
    """The format for a short and ordinary shape, as most are. None for one whose numbers need a closer look."""
    if shape.count("0") > _SHOWN_DIGITS or _ODD_MARK.search(shape):
        return None
    return _format_of_shape(shape, decimal, is_padded=False)


def _is_printed_float(text: str, value: float) -> bool:
    """Whether this is how programs print the result of a calculation. It spares such columns the closer look."""
    return abs(value) < 10 ** (_SHOWN_DIGITS - _TELLING_DECIMALS) and "e" not in text and text == repr(value)


def _digits_of(text: str, decimal: str) -> _Digits:
    mantissa = _MANTISSA.search(_DOTTED_UNIT.sub("", text))
    if not mantissa:
        return _Digits("", "", "")
    integer, _, fraction = mantissa["digits"].partition(decimal)
    return _Digits(_NO_DIGIT.sub("", integer), _NO_DIGIT.sub("", fraction), exponent=mantissa["exponent"] or "")


def _loses_digits(digits: _Digits) -> bool:
    """Whether a spreadsheet would hold or show this number as another one."""
    count = len((digits.integer + digits.fraction.rstrip("0")).lstrip("0"))
    written = Decimal(f"0{digits.integer}.{digits.fraction}{digits.exponent}")
    held = float(written)
    if held < sys.float_info.min:
        return count > 0
    if count <= _SHOWN_DIGITS:
        return False
    if len(digits.integer) + _TELLING_DECIMALS > _SHOWN_DIGITS:
        return True
    # Some programs print more digits of a float than tell it from the next one.
    return written not in (Decimal(repr(held)), Decimal(f"{held:.{count - 1}e}"))


@lru_cache(1_000)
def _format_of_shape(shape: str, decimal: str, is_padded: bool) -> str:
    """`shape` is a number's text with every digit a zero, as in "$0,000.00". A column has few, so they are cached."""
    parts = _SHAPE.fullmatch(shape.strip())
    if not parts:
        return GENERAL
    integer, _, fraction = parts["digits"].partition(decimal)
    is_grouped = bool(integer.strip("0"))
    code = "#,##0" if is_grouped else "0"
    if is_padded and not is_grouped:
        code = integer
    if fraction:
        code += "." + fraction[:_MOST_DECIMALS]
    if "%" in shape:
        code += "%"
    code = _quoted_unit(parts["before"]) + code + _quoted_unit(parts["after"])
    # The part after a semicolon is for negative numbers, which accountants put in brackets.
    if "(" in shape:
        return f"{code};({code})"
    if "+" in shape:
        return f"+{code};-{code}"
    if code == "0" and len(integer) <= MOST_GENERAL_DIGITS:
        return GENERAL
    return code


def _quoted_unit(beside_digits: str) -> str:
    unit = _NOT_A_UNIT.sub("", beside_digits)
    return f'"{unit}"' if unit.strip() else ""
