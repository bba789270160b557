"""Splits delimited text into cells. Arrow takes each stretch of regular lines, and `csv` whatever Arrow cannot."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.files import Bytes
from core.base.limits import check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import reading

#: Bytes parsed between two steps, by Arrow and by `csv`.
STRETCH = 1 << 24
SLOW_STRETCH = 1 << 19

_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    separator: str
    #: Whether spaces stand between a separator and an opening quote.
    padded: bool = False


class Record(NamedTuple):
    cells: list[str]
    line: int
    #: Where the next record starts: its offset, and its line.
    end: int
    next_line: int


def records(data: Bytes, dialect: Dialect, offset: int = 0, line: int = 1) -> Iterator[Record]:
    """The records from an offset on. A quote that is never closed is an error, not a very long cell."""
    held: list[str] = []
    style: dict[str, Any] = {"delimiter": dialect.separator, "skipinitialspace": dialect.padded}

    def lines() -> Iterator[str]:
        nonlocal offset
        for match in _LINE.finditer(data, offset):
            offset = match.end()
            held.append(match[0].decode())
            yield held[-1]

    for cells in csv.reader(lines(), **style):
        if len(held) > 1 or (offset == len(data) and held[0].count('"') % 2):
            try:
                list(csv.reader(held, strict=True, **style))
            except csv.Error:
                raise UserError(
                    Text("A quotation mark on line {line:,} is never closed: close it or remove it.", line=line)
                ) from None
        yield Record(cells, line, offset, line + len(held))
        line += len(held)
        held.clear()


@dataclass
class Body:
    columns: list[pa.ChunkedArray]
    lines: Indices
    #: The lines that had too few cells, and were filled out with empty ones.
    short: list[int]


def read_body(data: Bytes, dialect: Dialect, offset: int, line: int, width: int, spare: int) -> Task[Body]:
    """Everything from an offset on, in `width` columns. Lines usually end in `spare` more cells, all empty."""
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    lines: list[Indices] = [np.empty(0, np.int64)]
    short: list[int] = []
    stretch = STRETCH
    while offset < len(data):
        # Notes and totals gather at the end, so the last few lines are a stretch of their own.
        stop = len(data) - 4096 if len(data) - offset > 8192 else len(data)
        end = data.find(b"\n", min(offset + stretch, stop)) + 1 or len(data)
        regular = None if dialect.padded else _regular_lines(data, offset, end, dialect, width, spare)
        if regular is not None:
            for chunk, column in zip(chunks, regular.columns, strict=False):
                chunk += column.chunks
            lines.append(np.arange(line, line + regular.num_rows))
            offset, line, stretch = end, line + regular.num_rows, min(2 * stretch, STRETCH)
        elif stretch > SLOW_STRETCH:
            stretch = SLOW_STRETCH
        else:
            found, stop = [], min(end, offset + SLOW_STRETCH)
            for record in records(data, dialect, offset, line):
                found.append(_fitted(record, width, short))
                if record.end >= stop:
                    break
            for chunk, cells in zip(chunks, zip(*(record.cells for record in found), strict=True), strict=True):
                chunk.append(pa.array(cells, pa.string()))
            lines.append(np.array([record.line for record in found]))
            offset, line = found[-1].end, found[-1].next_line
        check_shape(sum(map(len, lines)), width)
        yield reading(offset / len(data))
    return Body([pa.chunked_array(chunk, pa.string()) for chunk in chunks], np.concatenate(lines), short)


def _regular_lines(data: Bytes, start: int, end: int, dialect: Dialect, width: int, spare: int) -> pa.Table | None:
    """The stretch as a table, if each of its lines is one whole row."""
    last_line = max(start, data.rfind(b"\n", start, end - 1))
    if data[last_line:end].count(b'"') % 2 or not dialect.separator.isascii():
        return None
    names = [str(c) for c in range(width + spare)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data)[start:end],
            pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 22),
            pyarrow.csv.ParseOptions(delimiter=dialect.separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    breaks = np.count_nonzero(np.frombuffer(data, np.uint8, end - start - 1, start) == ord("\n"))
    if table.num_rows != breaks + 1 or any(pc.max(pc.binary_length(x)).as_py() for x in table.columns[width:]):
        return None
    return table


def _fitted(record: Record, width: int, short: list[int]) -> Record:
    cells = record.cells
    if len(cells) > width:
        if any(cell.strip() for cell in cells[width:]):
            raise UserError(
                Text(
                    "Line {line:,} has {found:,} cells, more than the {width:,} of the header: "
                    "put quotes around any cell that holds the separator.",
                    line=record.line,
                    found=len(cells),
                    width=width,
                )
            )
        del cells[width:]
    elif len(cells) < width:
        short.append(record.line)
        cells += [""] * (width - len(cells))
    return record
