"""Weka's ARFF, dense or sparse.

liac-arff rejects date attributes, truncates 1.7 in an integer attribute and keeps no cell text, so this is our own.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa

from core.base.errors import UserError
from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import RawColumn, RawTable, no_rows, reading, rows_per_batch, unclosed_quote
from core.table.meaning import Kind

#: How an ARFF file starts: with "@relation", after any byte order mark, spaces and comments.
START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\b", re.IGNORECASE)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
#: The groups are the attribute's name and its type.
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
#: A quoted value, a comment, a brace or unclosed quote, or a bare value.
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}}'"]|[^\s,{{}}'"%][^\s,{{}}]*""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_TYPES = ("{", "numeric", "real", "integer", "string", "date")

#: The memory that a cell takes, roughly.
_BYTES_PER_CELL = 14
#: No table is so wide that a column's number has more digits, and `int` refuses very long ones.
_MOST_INDEX_DIGITS = 8


@dataclass(frozen=True)
class _Attribute:
    name: str
    #: None leaves it to the cells to show.
    kind: Kind | None
    #: What a sparse row means by leaving the attribute out.
    default: str


def read_arff(data: bytes) -> Task[RawTable]:
    lines = _numbered_lines(data)
    attributes = _read_attributes(lines)
    width = len(attributes)
    most_rows = data.count(b"\n")
    check_shape(0, width)
    check_memory(_BYTES_PER_CELL * most_rows * width)

    defaults = [attribute.default for attribute in attributes]
    column_chunks: list[list[pa.Array]] = [[] for _ in attributes]
    line_numbers: list[int] = []
    while batch := list(islice(lines, rows_per_batch(width))):
        rows = [_cells(text, defaults, line) for line, text in batch]
        for chunks, cells in zip(column_chunks, zip(*rows, strict=True), strict=True):
            chunks.append(pa.array(cells, pa.string()))
        line_numbers += [line for line, _ in batch]
        check_shape(len(line_numbers), width)
        yield reading(len(line_numbers) / (most_rows + 1))
    if not line_numbers:
        raise no_rows()
    columns = [
        RawColumn(attribute.name, pa.chunked_array(chunks), kind=attribute.kind)
        for attribute, chunks in zip(attributes, column_chunks, strict=True)
    ]
    return RawTable(columns, lines=np.array(line_numbers), is_text=True)


def _numbered_lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Each line that is neither empty nor a comment, after its number."""
    for line, encoded in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        text = encoded.decode().strip()
        if text and text[0] != "%":
            yield line, text


def _read_attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Take the lines up to and including "@data"."""
    attributes = []
    for line, text in lines:
        if text.lower().startswith("@data"):
            break
        if not text.lower().startswith("@relation"):
            attributes.append(_attribute(text, line))
    if not attributes:
        raise UserError(Text("The file declares no columns."))
    return attributes


def _attribute(text: str, line: int) -> _Attribute:
    declaration = _ATTRIBUTE.match(text)
    declared_type = declaration[2].lower().split()[0] if declaration else ""
    if not declaration or not declared_type.startswith(_TYPES):
        raise UserError(Text("Line {line:,} does not declare a number, category, date or text column.", line=line))
    name = _unquote(declaration[1])
    if declared_type.startswith("{"):
        after_brace = _tokens(declaration[2], line)[1:]
        return _Attribute(name, kind="category", default=_unquote(after_brace[0]) if after_brace else "0")
    if declared_type == "date":
        return _Attribute(name, kind="date", default="")
    return _Attribute(name, kind=None, default="" if declared_type == "string" else "0")


def _cells(text: str, defaults: list[str], line: int) -> list[str]:
    tokens = _tokens(text, line)
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        del tokens[-3:]  # The row's weight, such as {2}.
    if tokens[:1] == ["{"] and tokens[-1] == "}" and len(tokens) % 2 == 0:
        return _sparse_cells(tokens[1:-1], defaults, line)
    if len(tokens) != len(defaults):
        raise UserError(
            Text(
                "Line {line:,} has {found:,} values for {width:,} columns.",
                line=line,
                found=len(tokens),
                width=len(defaults),
            )
        )
    return [_unquote(token) for token in tokens]


def _sparse_cells(tokens: list[str], defaults: list[str], line: int) -> list[str]:
    """The tokens are a column's number, from 0, and its value, by turns."""
    cells = list(defaults)
    for index, value in zip(tokens[::2], tokens[1::2], strict=True):
        if not (index.isdecimal() and len(index) <= _MOST_INDEX_DIGITS and int(index) < len(cells)):
            raise UserError(Text("Line {line:,} names a column that is not declared.", line=line))
        cells[int(index)] = _unquote(value)
    return cells


def _tokens(text: str, line: int) -> list[str]:
    tokens = [token for token in _TOKEN.findall(text) if token[0] != "%"]
    if "'" in tokens or '"' in tokens:
        raise unclosed_quote(line)
    return tokens


def _unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
