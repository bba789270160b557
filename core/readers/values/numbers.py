"""Numbers as people write them: with either decimal mark, grouping, a currency, a percent sign or brackets."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Mask, Vector
from core.table.cells import bytes_of, matches

#: From here on, a float may not keep every digit of a whole number.
SIXTEEN_DIGITS = 1e15

_SPACES = " \t\u00a0\u202f\u2009\u3000"
#: What stands between groups of three digits, besides the point or comma that is not the decimal mark.
GROUP_MARKS = " \u00a0\u202f\u2009'’"
CURRENCIES = vocabulary.words("numbers.currency")
#: Such as "kr.", whose point is no decimal mark.
_DOTTED_CURRENCIES = sorted(currency for currency in CURRENCIES if "." in currency)
CURRENCY_LETTERS = "".join(sorted(set("".join(CURRENCIES)) - {"."}))
#: Every character that may stand before or after a number's digits.
_AROUND_DIGITS = f"{_SPACES}'()+-−–%{CURRENCY_LETTERS}"
DASHES = "-–—"
#: Zero, as an accounting format shows it with a currency: $- or - €.
ZERO_DASH = (
    f"^[{_SPACES}]*(?:{vocabulary.any_of(CURRENCIES)}[{_SPACES}]*[{DASHES}]"
    f"|[{DASHES}][{_SPACES}]*{vocabulary.any_of(CURRENCIES)})[{_SPACES}]*$"
)
#: A minus or an opening bracket before the digits, or a minus after them.
_NEGATIVE = "^[^0-9]*[-−–(]|[0-9]-"
#: UTF-8 starts every full-width character with this byte.
_FULL_WIDTH_BYTE = 0xEF
#: Arrow takes as long to fail on one chunk as to convert many, so this many cells are tried first.
_TRIAL_CELLS = 32


def other_mark(decimal: str) -> str:
    """Of the point and the comma, the one that is not this."""
    return "," if decimal == "." else "."


@cache
def number_pattern(decimal: str) -> str:
    """Matches a cell that is a number with this decimal mark.

    A group never follows a lone 0, so that 0,125 and 0.125 are never 125.
    """
    mark = re.escape(decimal)
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{other_mark(decimal)}{GROUP_MARKS}][0-9]{{3}})+"
    if decimal == ".":
        grouped += "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # Lakhs and crores.
    exponent = "(?:[eE][-+]?[0-9]{1,3})?"
    digits = rf"(?:(?:{grouped}|[0-9]+)(?:{mark}[0-9]*)?|{mark}[0-9]+){exponent}"

    gap = f"[{_SPACES}]*"
    sign = "[-+−–]"
    currency = vocabulary.any_of(CURRENCIES)
    prefix = f"(?:{currency}{gap})?"
    suffix = f"(?:{gap}(?:{currency}|%))?"
    signed = f"(?:{sign}{gap}{prefix}|{prefix}(?:{sign}{gap})?){digits}{suffix}"
    # Accountants write minus five as (5) or 5-.
    accounting = rf"{prefix}(?:\({gap}{prefix}{digits}{suffix}{gap}\)|{digits}-){suffix}"
    # A spreadsheet marks a number that it keeps as text with an apostrophe.
    return f"^{gap}'?(?:{signed}|{accounting}){gap}$"


#: Matches a number with either decimal mark, or in full-width digits.
ANY_NUMBER = f"{number_pattern('.')}|{number_pattern(',')}|^[０-９][０-９．，.,]*$"


def are_plain(cells: pa.ChunkedArray, decimal: str) -> bool:
    """Whether every cell is empty or a bare number. Compiling the patterns costs more than finding that out."""
    return all(_parse_plain(chunk, decimal) is not None for chunk in cells.chunks)


def parse_numbers(cells: pa.ChunkedArray, decimal: str) -> Vector:
    """Each cell's value, or NaN. Chunks of plain numbers, which is most of them, skip the patterns."""
    values = np.empty(len(cells))
    first_row = 0
    for chunk in cells.chunks:
        parsed = _parse_plain(chunk, decimal)
        if parsed is None:
            parsed = _parse_formatted(chunk, decimal)
        values[first_row : first_row + len(chunk)] = parsed
        first_row += len(chunk)
    np.copyto(values, np.nan, where=np.isinf(values))
    return values


def _parse_plain(cells: pa.StringArray, decimal: str) -> Vector | None:
    """The values by Arrow's own conversion, or None if it refuses a cell."""
    text, starts = bytes_of(cells)
    offsets = np.append(starts, np.int32(len(text)))
    # Arrow refuses an empty cell, but passes over a null.
    is_filled = offsets[1:] != offsets[:-1]
    validity = None if is_filled.all() else pa.py_buffer(np.packbits(is_filled, bitorder="little"))
    if decimal == ",":
        text = _swap_commas_and_points(text)
    numbers = pa.Array.from_buffers(pa.string(), len(cells), [validity, pa.py_buffer(offsets), pa.py_buffer(text)])
    try:
        numbers.slice(0, _TRIAL_CELLS).cast(pa.float64())
        return numbers.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def _swap_commas_and_points(text: np.ndarray) -> np.ndarray:
    """The bytes of the two differ in one bit, which is flipped wherever either stands."""
    bit = np.uint8(ord(",") ^ ord("."))
    is_either = (text | bit) == ord(".")
    return text ^ (is_either.view(np.uint8) * bit)


def _parse_formatted(cells: pa.StringArray, decimal: str) -> Vector:
    if has_full_width_digits(cells):
        cells = pc.if_else(pc.match_substring_regex(cells, "[０-９]"), pc.utf8_normalize(cells, "NFKC"), cells)
    if not _may_hold_numbers(cells):
        return np.where(_are_zero_dashes(cells), 0.0, np.nan)
    numbers = pc.if_else(pc.match_substring_regex(cells, number_pattern(decimal)), cells, None)
    values = _bare_digits(numbers, decimal).cast(pa.float64()).to_numpy(zero_copy_only=False)
    values = np.where(matches(numbers, _NEGATIVE), -values, values)
    if b"%" in bytes_of(cells)[0].tobytes():
        values = np.where(matches(numbers, "%"), values / 100, values)
    if numbers.null_count:
        unread = np.flatnonzero(np.isnan(values))
        values[unread[_are_zero_dashes(cells.take(unread))]] = 0
    return values


def _may_hold_numbers(cells: pa.StringArray) -> bool:
    """Whether digits come first in any cell, past its signs and units. This spares most text the long pattern."""
    first_characters = pc.utf8_slice_codeunits(pc.utf8_ltrim(cells, f"{_AROUND_DIGITS}.,"), 0, 1)
    return bool(pc.any(pc.ascii_is_decimal(first_characters)).as_py())


def has_full_width_digits(cells: pa.StringArray) -> bool:
    # A look at the bytes rules out nearly every column, in a fiftieth of the time that a pattern takes.
    return bool(bytes_of(cells)[0].max(initial=0) >= _FULL_WIDTH_BYTE and matches(cells, "[０-９]").any())


def _are_zero_dashes(cells: pa.StringArray) -> Mask:
    has_only_a_dash = matches(cells, f"^[^0-9]*[{DASHES}][^0-9]*$")
    return matches(cells, ZERO_DASH) if has_only_a_dash.any() else has_only_a_dash


def _bare_digits(numbers: pa.StringArray, decimal: str) -> pa.StringArray:
    """Formatted numbers as Arrow can convert them: without sign, unit or grouping, and with a decimal point."""
    digits = _without(numbers, vocabulary.any_of(_DOTTED_CURRENCIES))
    digits = pc.utf8_trim(digits, _AROUND_DIGITS)
    digits = pc.replace_substring(digits, other_mark(decimal), "")
    digits = _without(digits, f"[{GROUP_MARKS}]")
    return pc.replace_substring(digits, ",", ".")


def _without(cells: pa.StringArray, pattern: str) -> pa.StringArray:
    """The cells with every match removed. Looking is cheaper than replacing, and mostly finds none."""
    if pc.any(pc.match_substring_regex(cells, pattern)).as_py():
        return pc.replace_substring_regex(cells, pattern, "")
    return cells
