"""Adding to lists of missing codes, and taking from them."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.base.errors import UserError
from core.readers.values.amounts import amounts
from core.table.codes import are_coded_levels, code_text, codes_text, typed_codes
from core.table.meaning import CodeRange, MissingCode
from core.table.table import Column, level_key


def typed_for_each(columns: Sequence[Column], typed: str) -> dict[str, tuple[MissingCode, ...]]:
    """A typed list by column. Among numbers and words, a word is a code for the columns of words only."""
    most_lenient = max(columns, key=lambda column: (column.kind != "date", column.values is None))
    codes = typed_codes(most_lenient, typed)
    return {column.name: codes if _reads_alike(column, most_lenient) else _held(column, codes) for column in columns}


def code_key(code: MissingCode) -> str:
    """What the number 99 and the level "99" share."""
    return level_key(code_text(code))


def distinct(codes: Iterable[MissingCode]) -> tuple[MissingCode, ...]:
    found: dict[str, MissingCode] = {}
    for code in dict.fromkeys(codes):
        found.setdefault(code_key(code), code)
    return tuple(found.values())


def without(codes: Sequence[MissingCode], unwanted: Sequence[MissingCode]) -> tuple[MissingCode, ...]:
    keys = set(map(code_key, unwanted))
    return tuple(code for code in codes if code_key(code) not in keys)


def _reads_alike(column: Column, other: Column) -> bool:
    return (column.values is None, column.kind == "date") == (other.values is None, other.kind == "date")


def _held(column: Column, codes: Sequence[MissingCode]) -> tuple[MissingCode, ...]:
    """Those of another column's codes that this one could hold."""
    held: list[MissingCode] = []
    for code in codes:
        try:
            held += typed_codes(column, codes_text([code]))
        except UserError:
            continue
    return tuple(held)


def apart_from(column: Column, code: MissingCode, level: str) -> list[MissingCode]:
    """What is left of a code without the level. Of 97..99 without 98, that is 97 and 99, unless a cell holds 98.5."""
    if not are_coded_levels([level], [code])[0]:
        return [code]
    if not isinstance(code, CodeRange):
        return []
    value = float(level)
    values = amounts(column)
    below = float(np.max(values, where=values < value, initial=value - 1))
    above = float(np.min(values, where=values > value, initial=value + 1))
    parts = [CodeRange(code.low, below), CodeRange(above, code.high)]
    return [part.low if part.low == part.high else part for part in parts if part.low <= part.high]
