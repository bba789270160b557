"""What a cell holds, judged by its text alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Mask
from core.readers.values.account_sides import is_marked_amount
from core.readers.values.date_pattern import is_date
from core.readers.values.ending_styles import ending_in, family_of, is_flag
from core.readers.values.endings import ending_key
from core.readers.values.numbers import ANY_NUMBER, CURRENCIES, DASHES, ZERO_DASH
from core.table.cells import flags, has_text, holds_any_of, is_one_of, matches
from core.table.table import BLANKS

#: A "blank" cell is empty or spaces. A "missing" one says that there is no value, as "n/a" does.
CellKind = Literal["blank", "missing", "number", "date", "text"]

#: What "no value" looks like in a column of numbers, in lower case.
MISSING = BLANKS | vocabulary.words("cells.missing_number")
_WITHHELD = vocabulary.words("cells.withheld")
#: Eurostat's colon, with the flags that say why there is no figure.
_FLAGGED_COLON = r"^\s*: ?@?[a-zA-Z]{1,3}\s*$"

#: These two settle nearly every cell, so that the long patterns are seldom compiled.
_BARE_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_DIGIT = re.compile(r"\d")
_CURRENCIES = tuple(CURRENCIES)
#: Years name columns, and have flags too: 2020 p.
_YEAR = r"(?:19|20)\d\d ?(?:[a-zA-Z]|\(\w+\)|\[.*|\W+|年)$"
#: Without its column, a whole number shows a flag only if a space or a bracket sets it off, and 65+ may be a name.
_PLAINLY_FLAGGED = r"[-−]?[0-9][0-9,. ]*(?:[.,][0-9]+ ?[^+0-9]|[ (][^+0-9]|[\[*†‡])"


def cell_kind(text: str) -> CellKind:
    """For 40 kg or a colon it takes `kinds_of_rows`, since 100 m may as well be a name, and a colon start a legend."""
    text = text.strip()
    if not text:
        return "blank"
    if text.lower() in MISSING:
        return "missing"
    may_be_a_number = _starts_like_a_number(text)
    if may_be_a_number and (_BARE_NUMBER.fullmatch(text) or _any_number().match(text)):
        return "number"
    if is_date(text):
        return "date"
    return "number" if may_be_a_number and (_is_flagged(text) or _is_zero_dash(text)) else "text"


def kinds_of_rows(rows: Sequence[Sequence[str]]) -> list[list[CellKind]]:
    """Each cell's kind. A number with a unit, a magnitude or a bound is a number where its column has more of them."""
    kinds = [[cell_kind(cell) for cell in cells] for cells in rows]
    for column in range(max(map(len, rows), default=0)):
        places = [row for row, own in enumerate(kinds) if column < len(own) and own[column] == "text"]
        texts = {row: rows[row][column].strip() for row in places}
        for row, kind in _kinds_in_a_column(texts).items():
            kinds[row][column] = kind
    return kinds


def _kinds_in_a_column(texts: Mapping[int, str]) -> dict[int, CellKind]:
    """By row, for those of a column's texts that are not text after all."""
    figures = {row: text for row, text in texts.items() if _starts_like_a_number(text) and _DIGIT.search(text)}
    families = {row: _family_of(text) for row, text in figures.items()}
    counts = Counter(families.values())
    kinds: dict[int, CellKind] = {
        row: "number" for row, family in families.items() if family is not None and counts[family] > 1
    }
    for row, text in texts.items():
        if text in _WITHHELD or (text[0] == ":" and re.match(_FLAGGED_COLON, text)):
            kinds[row] = "missing"
    return kinds


def is_missing(cells: pa.ChunkedArray) -> Mask:
    """Which cells are blank, or say that a number is missing."""
    if not has_text(cells):
        return np.ones(len(cells), bool)
    return is_one_of(cells, MISSING) | is_withheld(cells)


def is_withheld(cells: pa.ChunkedArray) -> Mask:
    """Which cells are a statistical office's mark for a figure that it does not give."""
    if not has_text(cells):
        return np.zeros(len(cells), bool)
    is_mark = flags(pc.is_in(pc.utf8_trim_whitespace(cells), _withheld_marks()))
    return is_mark | matches(cells, _FLAGGED_COLON) if holds_any_of(cells, b":") else is_mark


@cache
def _withheld_marks() -> pa.Array:
    return pa.array(sorted(_WITHHELD), pa.string())


def _starts_like_a_number(text: str) -> bool:
    return not text[0].isalpha() or text.startswith(_CURRENCIES)


@cache
def _any_number() -> re.Pattern[str]:
    return re.compile(ANY_NUMBER)


def _is_flagged(text: str) -> bool:
    if text[-1].isdecimal() or not re.match(_PLAINLY_FLAGGED, text) or re.match(_YEAR, text):
        return False
    return is_flag(ending_in(text) or "?")


def _is_zero_dash(text: str) -> bool:
    return (text[0] in DASHES or text[-1] in DASHES) and bool(re.match(ZERO_DASH, text))


def _family_of(text: str) -> str | None:
    ending = ending_in(text)
    if ending is None or re.match(_YEAR, text):
        return None
    family = family_of(ending)
    if family is not None:
        return family
    if is_marked_amount(text, ending_key(ending)):
        return ""
    # The first word of 1h 30m shows what it is.
    first_word = re.split("[0-9]", ending)[0]
    return family_of(first_word) or None
