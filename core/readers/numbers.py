"""Numbers and dates as people write them."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask, Vector
from core.table.cells import bytes_of, flags, matches
from core.table.table import BLANKS

#: What "no value" looks like in a column of numbers, in lower case.
MISSING = BLANKS | {
    *("na", "n.a.", "n.a", "n/d", "nd", "n.d.", "k.a.", "none", "nil", "missing", "<na>", "(blank)", "nat", r"\n"),
    *("-", "--", "---", "–", "—", "——", ".", "..", "...", "…", "/", "#null!", "#spill!", "#calc!", "#nv", "#wert!"),
    *("inf", "-inf", "+inf", "infinity", "-infinity", "∞", "-∞", "无", "空", "缺失", "暂无"),
}

SPACES = " \t\u00a0\u202f\u2009\u3000"
_GROUPERS = " \u00a0\u202f\u2009'’"
_CURRENCY = (
    r"(?:(?:US|CA|AU|NZ|HK|NT|MX|[ACRS])?\$|[€£¥￥₹₩₽₺₪฿₫元円]|zł|Kč|Ft|kr\.?|Fr\.|"
    r"USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL)"
)
_NOT_DIGITS = SPACES + "'()+-−–%" + "".join(set(re.sub(r"[\\.?|:()\[\]]", "", _CURRENCY)))

_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp][Mm])?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\.?"
DATE = (
    r"^\s*(?:(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{4}年\d\d?月(?:\d\d?日)?"
    rf"|(?:\d\d?[-. ]+)?{_MONTH}[- ]+(?:\d\d?,? )?(?:\d{{4}}|\d\d)|(?:19|20)\d\d[-/](?:0[1-9]|1[0-2]))"
    rf"(?:,?[T ]{_TIME} ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)?)?|{_TIME})\s*$"
)


@cache
def number_pattern(decimal: str) -> str:
    """Matches a number with this decimal mark, and its grouping, sign, currency, percent sign or brackets.

    A group never follows a lone 0, so that 0,125 and 0.125 are never 125.
    """
    mark, other = re.escape(decimal), "," if decimal == "." else "."
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{other}{_GROUPERS}][0-9]{{3}})+"
    if decimal == ".":
        grouped += "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # Lakhs and crores.
    digits = rf"(?:(?:{grouped}|[0-9]+)(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    gap, sign = f"[{SPACES}]*", "[-+−–]"
    before, after = f"(?:{_CURRENCY}{gap})?", f"(?:{gap}(?:{_CURRENCY}|%))?"
    signed = f"(?:{sign}{gap}{before}|{before}(?:{sign}{gap})?){digits}{after}"
    negative = rf"{before}(?:\({gap}{before}{digits}{after}{gap}\)|{digits}-){after}"
    return f"^{gap}'?(?:{signed}|{negative}){gap}$"


ANY_NUMBER = f"{number_pattern('.')}|{number_pattern(',')}|^[０-９][０-９．，.,]*$"
_ANY_NUMBER = re.compile(ANY_NUMBER)
_DATE = re.compile(DATE)


def cell_kind(text: str) -> str:
    """One of "blank", "missing", "number", "date" and "text"."""
    text = text.strip()
    if not text:
        return "blank"
    if text.lower() in MISSING:
        return "missing"
    return "number" if _ANY_NUMBER.match(text) else "date" if _DATE.match(text) else "text"


def is_missing(cells: pa.ChunkedArray) -> Mask:
    return flags(pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(cells)), pa.array(list(MISSING))))


def are_plain(cells: pa.ChunkedArray, decimal: str) -> bool:
    """Whether every cell is empty or a bare number. Compiling the patterns costs more than finding that out."""
    return all(_plain(chunk, decimal) is not None for chunk in cells.chunks)


def evidence(cells: pa.ChunkedArray) -> tuple[int, int, int]:
    """How many cells are numbers only with a decimal point, only with a comma, and different numbers with each."""
    for place, mark in enumerate(".,"):
        if are_plain(cells, mark):
            marked = int(flags(pc.match_substring(cells, mark)).sum())
            both = int(matches(cells, r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$").sum()) if marked else 0
            return (0, marked - both, both) if place else (marked - both, 0, both)
    point, comma = matches(cells, number_pattern(".")), matches(cells, number_pattern(","))
    either = point & comma & matches(cells, "[0-9][.,][0-9]")
    return int((point & ~comma).sum()), int((comma & ~point).sum()), int(either.sum())


def parse_numbers(cells: pa.ChunkedArray, decimal: str) -> Vector:
    """Each cell's value, or NaN. Chunks of plain numbers, which is most of them, skip the patterns."""
    values, done = np.empty(len(cells)), 0
    for chunk in cells.chunks:
        plain = _plain(chunk, decimal)
        values[done : done + len(chunk)] = _formatted(chunk, decimal) if plain is None else plain
        done += len(chunk)
    np.copyto(values, np.nan, where=np.isinf(values))
    return values


def _plain(cells: pa.StringArray, decimal: str) -> Vector | None:
    text, starts = bytes_of(cells)
    offsets = np.append(starts, np.int32(len(text)))
    filled = offsets[1:] != offsets[:-1]
    validity = None if filled.all() else pa.py_buffer(np.packbits(filled, bitorder="little"))
    if decimal == ",":
        # The bytes of the comma and the point differ in one bit, and this swaps the two.
        text = text ^ ((text | 2) == ord(".")).view(np.uint8) * np.uint8(2)
    numbers = pa.Array.from_buffers(pa.string(), len(cells), [validity, pa.py_buffer(offsets), pa.py_buffer(text)])
    try:
        # Arrow takes as long to fail on a whole chunk as to convert many, so try a little first.
        numbers.slice(0, 32).cast(pa.float64())
        return numbers.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def _formatted(cells: pa.StringArray, decimal: str) -> Vector:
    wide = pc.match_substring_regex(cells, "[０-９]")
    if pc.any(wide).as_py():
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    cells = pc.if_else(pc.match_substring_regex(cells, number_pattern(decimal)), cells, None)
    digits = cells
    if pc.any(pc.match_substring_regex(cells, r"r\.")).as_py():
        digits = pc.replace_substring(digits, "r.", "")
    digits = pc.utf8_trim(digits, _NOT_DIGITS)
    other = "," if decimal == "." else "."
    digits = pc.replace_substring(digits, other, "")
    if pc.any(pc.match_substring_regex(digits, f"[{_GROUPERS}]")).as_py():
        digits = pc.replace_substring_regex(digits, f"[{_GROUPERS}]", "")
    values = pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy(zero_copy_only=False)
    values = np.where(matches(cells, "^[^0-9]*[-−–(]|[0-9]-"), -values, values)
    return np.where(matches(cells, "%"), values / 100, values)
