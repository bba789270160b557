"""Writes CSV that opens in the Excel that the source came from, and in which text stays text."""

import codecs
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import plural
from core.base.workers import Workers
from core.export.hidden import without_hidden_columns
from core.export.labelled import EXPORTING, Labelled
from core.readers.text.separators import FIXED_WIDTH, SPACES
from core.readers.values.numbers import ANY_NUMBER
from core.table.cells import bytes_of
from core.table.durations import DURATION
from core.table.table import Column, Source

#: A thread formats about this many cells at a time. Larger chunks hold more memory, and smaller ones make more
#: calls into Arrow, which is also why the chunks of a wide table keep a least number of rows.
CHUNK_CELLS = 500_000
FEWEST_CHUNK_ROWS = 500
#: Roughly the cycles that a chunk takes, for `Workers`.
CHUNK_COST = 1e7
#: Each thread formats this many chunks before they are written, so that the file is never all in memory.
CHUNKS_PER_THREAD = 2

_LINE_END = "\r\n"
#: A cell that a spreadsheet would run as a formula, unless it is also `_HARMLESS`: a number, a duration or only signs.
_FORMULA = r"^[ \t\r\n]*[=+\-@＝＋－＠]|^[\t\r]"
_HARMLESS = rf"{ANY_NUMBER}|{DURATION}|^\s*[-+]*\s*$"
#: For each byte, whether `_FORMULA` can match a cell that starts with it. The full-width signs start with EF.
_MAY_START_A_FORMULA = np.isin(np.arange(256), list(b"=+-@ \t\r\n\xef"))
#: Semicolons and tabs are quoted too: an Excel that splits on them would otherwise find a formula after one.
_ALWAYS_QUOTED = frozenset('"\r\n;\t')


class Punctuation(NamedTuple):
    separator: str
    decimal: str


class _Fields(NamedTuple):
    """Cells as they stand in the file."""

    texts: pa.Array
    #: How many of them got an apostrophe, so as not to be run as formulas.
    apostrophes: int


class _Lines(NamedTuple):
    content: memoryview
    apostrophes: int


def write_delimited(labelled: Labelled, file: BinaryIO, tabs: bool = False) -> Task[list[Notice]]:
    labelled, notices = without_hidden_columns(labelled)
    separator, decimal = punctuation_for(labelled.table.source, tabs)
    apostrophes = write_rows([labelled.header], file, separator)
    row_count = labelled.table.rows
    chunk_rows = max(FEWEST_CHUNK_ROWS, CHUNK_CELLS // len(labelled.header))

    def format_chunk(first: int) -> _Lines:
        columns = labelled.columns(slice(first, first + chunk_rows), decimal)
        fields = [_as_fields(column.cells.combine_chunks(), separator, _harmless_values(column)) for column in columns]
        return _as_lines(fields, separator)

    with Workers() as workers:
        batch_rows = chunk_rows * CHUNKS_PER_THREAD * workers.threads
        for start in range(0, row_count, batch_rows):
            progress = Progress(EXPORTING, start / row_count)
            first_rows = range(start, min(row_count, start + batch_rows), chunk_rows)
            for lines in (yield from workers.map(CHUNK_COST, format_chunk, first_rows, progress)):
                file.write(lines.content)
                apostrophes += lines.apostrophes
            yield progress
    return [*notices, _apostrophe_notice(apostrophes)] if apostrophes else notices


def write_rows(rows: Sequence[Sequence[str]], file: BinaryIO, separator: str = ",") -> int:
    """A few rows of text, at the start of a file. Returns how many cells got an apostrophe."""
    file.write(codecs.BOM_UTF8)
    apostrophes = 0
    for row in rows:
        fields = _as_fields(pa.array(row, pa.string()), separator)
        file.write((separator.join(fields.texts.to_pylist()) + _LINE_END).encode())
        apostrophes += fields.apostrophes
    return apostrophes


def punctuation_for(source: Source, tabs: bool) -> Punctuation:
    """That of the source, as far as a spreadsheet would open it."""
    separator = source.options.separator
    decimal = "."
    if separator and source.options.decimal:
        decimal = source.options.decimal
    if tabs:
        return Punctuation("\t", decimal)
    # A workbook has no separator, and neither aligning spaces nor the tabs of pasted cells would make a CSV file.
    if not separator or separator in (SPACES, FIXED_WIDTH) or source.path is None:
        separator = ";" if decimal == "," else ","
    return Punctuation(separator, decimal)


def _harmless_values(column: Column) -> Vector | None:
    """A number with more after it, such as -3.5 p, is a formula to a spreadsheet."""
    return column.values if column.number_style.is_ordinary else None


def _as_fields(cells: pa.Array, separator: str, values: Vector | None = None) -> _Fields:
    """`values` are those of a number column. A scan of the bytes spares most chunks the slow patterns."""
    content, starts = bytes_of(cells)
    if not len(content):
        return _Fields(cells, apostrophes=0)

    apostrophes = 0
    if values is not None:
        # A cell that was read as a number is no formula, even with a sign.
        starts = starts[np.isnan(values)]
    if _MAY_START_A_FORMULA[content.take(starts, mode="clip")].any():
        cells, apostrophes = _with_apostrophes(cells)

    marks = _ALWAYS_QUOTED | {separator}
    searchable = content.tobytes()
    if any(mark.encode() in searchable for mark in marks):
        cells = _with_quotes(cells, marks)
    return _Fields(cells, apostrophes)


def _with_apostrophes(cells: pa.Array) -> _Fields:
    is_formula = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _HARMLESS))
    as_text = pc.binary_join_element_wise("'", cells, "")
    return _Fields(pc.if_else(is_formula, as_text, cells), apostrophes=pc.sum(is_formula).as_py())


def _with_quotes(cells: pa.Array, marks: frozenset[str]) -> pa.Array:
    """Quotes around each cell that holds one of the marks."""
    # Written as code points, the marks mean nothing special in a pattern.
    any_mark = "|".join(rf"\x{{{ord(mark):x}}}" for mark in marks)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(cells, any_mark), quoted, cells)


def _as_lines(columns: Sequence[_Fields], separator: str) -> _Lines:
    """Arrow lays strings end to end, so the buffer of the joined rows is already the file's content."""
    *others, last = (fields.texts for fields in columns)
    ended = pc.binary_join_element_wise(last, _LINE_END, "")
    content, _ = bytes_of(pc.binary_join_element_wise(*others, ended, separator))
    return _Lines(content.data, apostrophes=sum(fields.apostrophes for fields in columns))


def _apostrophe_notice(count: int) -> Notice:
    return Notice(
        plural(
            "{n:,} cell that a spreadsheet would run as a formula got a leading apostrophe. XLSX keeps it as it is.",
            "{n:,} cells that a spreadsheet would run as formulas got a leading apostrophe. "
            "XLSX keeps them as they are.",
            count,
        )
    )
