"""Splits delimited text into cells. Arrow takes each stretch of regular lines, and `csv` whatever Arrow cannot."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.base import vocabulary
from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.files import Bytes
from core.base.limits import check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import reading, unclosed_quote
from core.readers.text.escapes import join_escaped
from core.readers.text.lines import RULED_OUT, line_end
from core.readers.values.cell_kinds import cell_kind

#: Bytes parsed between two reports of progress, by Arrow and by `csv`.
STRETCH = 2**24
SLOW_STRETCH = 2**19
#: Arrow parses the blocks of a stretch side by side.
_BLOCK = 2**22
#: Notes and totals gather at the end, so this many last bytes are a stretch of their own.
_TAIL = 4096

_TOTAL_WORDS = vocabulary.words("rows.total")
_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    separator: str
    #: Whether spaces stand between a separator and an opening quote.
    padded: bool = False
    #: What the file had in the separator's place, if it was rewritten.
    written_as: str | None = None

    @property
    def in_file(self) -> str:
        return self.written_as or self.separator


class Position(NamedTuple):
    """A place in the text: its byte, from 0, and its line, from 1."""

    offset: int
    line: int


class Record(NamedTuple):
    """The cells of one row, which takes several lines if a cell holds a line break."""

    cells: list[str]
    line: int
    next_offset: int
    next_line: int

    @property
    def following(self) -> Position:
        """Where the next record starts."""
        return Position(self.next_offset, self.next_line)


@dataclass(frozen=True)
class OddLines:
    """The lines that did not have one cell for each column."""

    #: Those that had too few, and were filled out with empty ones.
    short: list[int] = field(default_factory=list)
    #: Those in which a separator after a backslash was a part of its cell.
    escaped: list[int] = field(default_factory=list)
    #: Totals that had their label in a cell too many, and were left out.
    totals: list[int] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Body:
    columns: list[pa.ChunkedArray]
    #: The line on which each row starts.
    lines: Indices
    odd_lines: OddLines


@dataclass(frozen=True, eq=False)
class _Stretch:
    """A part of a `Body`. Each column is a list of chunks."""

    columns: list[list[pa.Array]]
    lines: Indices
    following: Position


@dataclass(frozen=True)
class _Fitter:
    """Gives each record one cell for each column, and notes the lines that it had to change."""

    dialect: Dialect
    width: int
    spare: int
    first_line: int
    odd_lines: OddLines = field(default_factory=OddLines)

    def fit(self, record: Record) -> list[str] | None:
        """None for a record that is no row."""
        cells = record.cells
        width = self.width
        if len(cells) == width:
            return cells
        if len(cells) < width:
            self.odd_lines.short.append(record.line)
            return cells + [""] * (width - len(cells))
        if is_overhanging_total(cells, width, is_first=record.line == self.first_line):
            self.odd_lines.totals.append(record.line)
            return None
        joined = join_escaped(cells, self.dialect.in_file)
        if len(cells) > len(joined) == width + self.spare and _are_blank(joined[width:]):
            self.odd_lines.escaped.append(record.line)
            return joined[:width]
        if _are_blank(cells[width:]):
            return cells[:width]
        raise UserError(
            Text(
                "Line {line:,} has {found:,} cells, more than the {width:,} of the header: "
                "put quotes around any cell that holds the separator.",
                line=record.line,
                found=len(cells),
                width=width,
            )
        )


def records(data: Bytes, dialect: Dialect, start: Position) -> Iterator[Record]:
    """The records from a position on. A quote that is never closed is an error, not a very long cell."""
    offset, line = start
    record_lines: list[str] = []
    reader = partial(csv.reader, delimiter=dialect.separator, skipinitialspace=dialect.padded)

    def lines() -> Iterator[str]:
        """Feeds the reader, noting what it has taken for the record in hand."""
        nonlocal offset
        for match in _LINE.finditer(data, start.offset):
            offset = match.end()
            record_lines.append(match[0].decode())
            yield record_lines[-1]

    for cells in reader(lines()):
        # An open quote swallows the lines after it, if there are any. Only then is the reader strict about quotes.
        if len(record_lines) > 1 or (offset == len(data) and record_lines[0].count('"') % 2):
            try:
                list(reader(record_lines, strict=True))
            except csv.Error:
                raise unclosed_quote(line) from None
        next_line = line + len(record_lines)
        if cells != [RULED_OUT]:
            yield Record(cells, line, offset, next_line)
        line = next_line
        record_lines.clear()


def is_overhanging_total(cells: list[str], width: int, *, is_first: bool) -> bool:
    """Whether a row is figures with no name, and then a label past the last column, as Google Analytics writes totals.

    In the first row, the label may be in a language whose word for a total is not known.
    """
    if len(cells) <= width or cell_kind(cells[width]) != "text" or not _are_blank(cells[width + 1 :]):
        return False
    kinds = set(map(cell_kind, cells[:width]))
    if not {"blank", "number"} <= kinds:
        return False
    is_called_total = any(word in cells[width].lower() for word in _TOTAL_WORDS)
    if "text" in kinds:
        # A column that was added later may say the same in every line. A row's own name would come first.
        return is_called_total and not cells[0].strip()
    return is_first or is_called_total


def read_body(data: Bytes, dialect: Dialect, start: Position, width: int, spare: int) -> Task[Body]:
    """Everything from a position on, in `width` columns. Lines usually end in `spare` more cells, all empty."""
    stretches: list[_Stretch] = []
    fitter = _Fitter(dialect, width=width, spare=spare, first_line=start.line)
    rows = 0
    size = STRETCH
    while start.offset < len(data):
        end = _end_of_stretch(data, start.offset, size)
        stretch = _parse_with_arrow(data, dialect, start=start, end=end, width=width, spare=spare)
        if stretch is not None:
            size = min(2 * size, STRETCH)
        elif size > SLOW_STRETCH:
            # Close in on the irregular lines, so that `csv` gets as little as can be.
            size = SLOW_STRETCH
        else:
            end = min(end, start.offset + SLOW_STRETCH)
            stretch = _parse_with_csv(data, fitter, start=start, end=end)
        if stretch is not None:
            stretches.append(stretch)
            rows += len(stretch.lines)
            start = stretch.following
        check_shape(rows, width)
        yield reading(start.offset / len(data))
    return _joined(stretches, width, fitter.odd_lines)


def _end_of_stretch(data: Bytes, offset: int, size: int) -> int:
    """The offset just after the line break that follows about `size` bytes."""
    limit = len(data) - _TAIL if len(data) - offset > 2 * _TAIL else len(data)
    return line_end(data, min(offset + size, limit))


def _joined(stretches: list[_Stretch], width: int, odd_lines: OddLines) -> Body:
    columns = [
        pa.chunked_array([chunk for stretch in stretches for chunk in stretch.columns[place]], pa.string())
        for place in range(width)
    ]
    lines = np.concatenate([np.empty(0, np.int64), *(stretch.lines for stretch in stretches)])
    return Body(columns, lines, odd_lines)


def _parse_with_arrow(
    data: Bytes, dialect: Dialect, start: Position, end: int, width: int, spare: int
) -> _Stretch | None:
    """The stretch up to the offset `end`, or None unless each of its lines is exactly one row."""
    if dialect.padded or not dialect.separator.isascii():
        return None
    if width + spare == 1 and data.find(RULED_OUT.encode(), start.offset, end) >= 0:
        return None  # With more columns, Arrow finds by itself that a rule is no row.
    # Arrow would accept a quote that is still open at the end.
    last_line = max(start.offset, data.rfind(b"\n", start.offset, end - 1))
    if data[last_line:end].count(b'"') % 2:
        return None
    names = [str(place) for place in range(width + spare)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data)[start.offset : end],
            read_options=pyarrow.csv.ReadOptions(column_names=names, block_size=_BLOCK),
            parse_options=pyarrow.csv.ParseOptions(delimiter=dialect.separator, ignore_empty_lines=False),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None

    without_last_break = np.frombuffer(data, np.uint8, count=end - start.offset - 1, offset=start.offset)
    if table.num_rows != 1 + np.count_nonzero(without_last_break == ord("\n")):
        return None
    columns = table.columns
    if any(pc.max(pc.binary_length(column)).as_py() for column in columns[width:]):
        return None  # A spare cell is not empty.
    next_line = start.line + table.num_rows
    return _Stretch(
        columns=[column.chunks for column in columns[:width]],
        lines=np.arange(start.line, next_line),
        following=Position(end, next_line),
    )


def _parse_with_csv(data: Bytes, fitter: _Fitter, start: Position, end: int) -> _Stretch:
    """The records up to the first that reaches the offset `end`."""
    rows = []
    lines = []
    # If the records run out, only rules are left.
    following = Position(len(data), start.line)
    for record in records(data, fitter.dialect, start):
        if cells := fitter.fit(record):
            rows.append(cells)
            lines.append(record.line)
        if record.next_offset >= end:
            following = record.following
            break
    columns = list(zip(*rows, strict=True)) or [()] * fitter.width
    return _Stretch(
        columns=[[pa.array(cells, pa.string())] for cells in columns],
        lines=np.array(lines, np.int64),
        following=following,
    )


def _are_blank(cells: list[str]) -> bool:
    return not any(cell.strip() for cell in cells)
