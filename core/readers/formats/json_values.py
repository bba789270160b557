"""JSON text to values, and values to cells. A number is kept as the bytes that were written, so no digit is lost."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask
from core.readers.formats.typed_columns import FLOAT_DIGITS, have_at_most
from core.table.cells import flags, matches

#: What may stand before, between and after the values: spaces, comments, and Markdown's fences around pasted code.
GAP = r"(?:[ \t\r\n]|(?://|\#|```)[^\r\n]*+)*+"
_GAP = re.compile(GAP)
_COMMA_OR_END = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*|(\]))")
#: A float that is written out in full has this many digits at most.
_MOST_FLOAT_DIGITS = 17
_LONG_INTEGER = rf"^-?\d{{{FLOAT_DIGITS + 1},}}$"
_PLAIN_TYPES = frozenset([str, bytes, type(None)])

_quoted = json.JSONEncoder(ensure_ascii=False).encode


def _constant(text: str) -> bytes | None:
    """Python writes NaN and Infinity, though JSON has neither."""
    return None if text == "NaN" else text.encode()


def _same(value: dict[str, Any]) -> dict[str, Any]:
    """A call into Python for each object lets the window's thread run while a large document is parsed."""
    return value


class Parser:
    """Takes one value at a time from a text. Raises `json.JSONDecodeError` where that is not JSON."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._decoder = json.JSONDecoder(
            parse_float=str.encode, parse_int=str.encode, parse_constant=_constant, object_hook=_same
        )

    @property
    def fraction(self) -> float:
        """How much of the text has been taken."""
        return self._offset / len(self._text)

    def values(self) -> Iterator[Any]:
        """The values that follow one another, as in JSON lines."""
        while self._next_character():
            yield self._value()

    def items(self) -> Iterator[Any]:
        """The items of an array, or of several that follow one another, without holding them all at once."""
        while character := self._next_character():
            if character != "[":
                raise self._error()
            self._offset += 1
            if self._next_character() == "]":
                self._offset += 1
            else:
                yield from self._rest_of_array()

    def _rest_of_array(self) -> Iterator[Any]:
        while True:
            yield self._value()
            following = _COMMA_OR_END.match(self._text, self._offset)
            if not following:
                self._next_character()
                raise self._error()
            self._offset = following.end()
            if following[1]:
                return

    def _value(self) -> Any:
        value, self._offset = self._decoder.raw_decode(self._text, self._offset)
        return value

    def _next_character(self) -> str:
        """Moves on to the next that is not part of a gap. Empty at the end."""
        gap = _GAP.match(self._text, self._offset)
        assert gap
        self._offset = gap.end()
        return self._text[self._offset : self._offset + 1]

    def _error(self) -> json.JSONDecodeError:
        return json.JSONDecodeError("Unexpected character", self._text, self._offset)


def is_nested(value: Any) -> bool:
    return isinstance(value, list | dict)


def as_cell(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else _as_json(value)
    # JSON can hold half of a surrogate pair, as where a text was cut in the middle of an emoji.
    return text.encode(errors="replace").decode()


def as_cells(values: list[Any]) -> tuple[pa.Array, Mask]:
    """The cells, and which of them a spreadsheet can hold as the number or truth value that they are."""
    types = set(map(type, values))
    try:
        cells = pa.array(values if types <= _PLAIN_TYPES else list(map(as_cell, values)), pa.string())
    except UnicodeEncodeError:
        cells = pa.array(list(map(as_cell, values)), pa.string())
    cells = pc.fill_null(cells, "")
    if types.isdisjoint((bytes, bool)):
        return cells, np.zeros(len(values), bool)
    stored = np.ones(len(values), bool)
    if not types <= {bytes, bool}:
        stored = np.array([isinstance(value, bytes | bool) for value in values])
    if flags(pc.greater(pc.binary_length(cells), FLOAT_DIGITS)).any():
        stored &= have_at_most(_MOST_FLOAT_DIGITS, cells) & ~matches(cells, _LONG_INTEGER)
    return cells, stored


def _as_json(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_json, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_quoted(key)}: {_as_json(item)}" for key, item in value.items()) + "}"
    return _quoted(value)
