"""Weka's ARFF, dense or sparse.

liac-arff rejects date attributes, truncates 1.7 in an integer attribute and keeps no cell text, so this is our own.
"""

import codecs
import re
from itertools import islice

import numpy as np
import pyarrow as pa

from core.base.errors import UserError
from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import RawColumn, RawTable, no_rows, reading
from core.table.table import Kind

START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\b", re.IGNORECASE)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}}'"]|[^\s,{{}}'"%][^\s,{{}}]*""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def _unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _tokens(text: str, line: int) -> list[str]:
    tokens = [token for token in _TOKEN.findall(text) if token[0] != "%"]
    if "'" in tokens or '"' in tokens:
        raise UserError(Text("A quotation mark on line {line:,} is never closed: close it or remove it.", line=line))
    return tokens


def read_arff(data: bytes) -> Task[RawTable]:
    lines = (
        (number, text.decode().strip())
        for number, text in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1)
    )
    lines = ((number, text) for number, text in lines if text and text[0] != "%")
    names: list[str] = []
    kinds: list[Kind | None] = []
    absent: list[str] = []  # What a sparse row means by leaving an attribute out.
    for number, text in lines:
        if text.lower().startswith("@data"):
            break
        if text.lower().startswith("@relation"):
            continue
        attribute = _ATTRIBUTE.match(text)
        declared = attribute[2].lower().split()[0] if attribute else ""
        if not attribute or not declared.startswith(("{", "numeric", "real", "integer", "string", "date")):
            raise UserError(
                Text("Line {line:,} does not declare a number, category, date or text column.", line=number)
            )
        names.append(_unquote(attribute[1]))
        kinds.append("category" if declared[0] == "{" else "date" if declared == "date" else None)
        first_level = _tokens(attribute[2], number)[1:2] if declared[0] == "{" else []
        absent.append(_unquote(first_level[0]) if first_level else "" if declared in ("string", "date") else "0")
    if not names:
        raise UserError(Text("The file declares no columns."))

    chunks: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    expected = data.count(b"\n")
    check_shape(0, len(names))
    check_memory(14 * expected * len(names))
    while batch := list(islice(lines, 1 + 100_000 // len(names))):
        rows = [_cells(_tokens(text, number), absent, number) for number, text in batch]
        for chunk, cells in zip(chunks, zip(*rows, strict=True), strict=True):
            chunk.append(pa.array(cells, pa.string()))
        numbers += [number for number, _ in batch]
        check_shape(len(numbers), len(names))
        yield reading(len(numbers) / (expected + 1))
    if not numbers:
        raise no_rows()
    columns = [
        RawColumn(name, pa.chunked_array(chunk), kind=kind)
        for name, chunk, kind in zip(names, chunks, kinds, strict=True)
    ]
    return RawTable(columns, lines=np.array(numbers))


def _cells(tokens: list[str], absent: list[str], line: int) -> list[str]:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        del tokens[-3:]  # The row's weight.
    if tokens[:1] == ["{"] and tokens[-1] == "}" and len(tokens) % 2 == 0:
        cells = list(absent)
        for index, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            if not (index.isdecimal() and len(index) < 9 and int(index) < len(cells)):
                raise UserError(Text("Line {line:,} names a column that is not declared.", line=line))
            cells[int(index)] = _unquote(value)
        return cells
    if len(tokens) != len(absent):
        raise UserError(
            Text(
                "Line {line:,} has {found:,} values for {width:,} columns.",
                line=line,
                found=len(tokens),
                width=len(absent),
            )
        )
    return [_unquote(token) for token in tokens]
