"""Writes CSV that opens in the Excel that the source came from, and in which text stays text."""

import codecs
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import plural
from core.base.workers import Workers
from core.export.labelled import EXPORTING, Labelled
from core.readers.numbers import ANY_NUMBER
from core.table.cells import bytes_of
from core.table.table import Source

_FORMULA = r"^[ \t\r\n]*[=+\-@＝＋－＠]|^[\t\r]"
_HARMLESS = rf"{ANY_NUMBER}|^\s*[-+]*\s*$"
#: The first bytes of the cells that `_FORMULA` can match.
_SUSPECT = np.isin(np.arange(256), list(b"=+-@ \t\r\n\xef"))


def style_of(source: Source, tabs: bool) -> tuple[str, str]:
    """The separator and the decimal mark."""
    separator = source.options.separator
    decimal = (source.options.decimal or ".") if separator else "."
    if tabs:
        return "\t", decimal
    if not separator or separator == " " or source.path is None:
        return ";" if decimal == "," else ",", decimal
    return separator, decimal


def _escaped(cells: pa.Array, separator: str, numbers: np.ndarray | None = None) -> tuple[pa.Array, int]:
    """The cells as CSV fields, and how many got an apostrophe. Byte scans spare most chunks the patterns."""
    text, starts = bytes_of(cells)
    if not len(text):
        return cells, 0
    guarded = 0
    if _SUSPECT[text.take(starts if numbers is None else starts[np.isnan(numbers)], mode="clip")].any():
        risky = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _HARMLESS))
        guarded = pc.sum(risky).as_py()
        cells = pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)
    # Semicolons and tabs are quoted too: an Excel that splits on them would otherwise find a formula after one.
    special, flat = {separator, '"', "\r", "\n", ";", "\t"}, text.tobytes()
    if any(mark.encode() in flat for mark in special):
        needs_quotes = pc.match_substring_regex(cells, "|".join(f"\\x{{{ord(mark):x}}}" for mark in special))
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(needs_quotes, quoted, cells)
    return cells, guarded


def _lines(fields: Sequence[pa.Array], separator: str) -> np.ndarray:
    last = pc.binary_join_element_wise(fields[-1], "\r\n", "")
    return bytes_of(pc.binary_join_element_wise(*fields[:-1], last, separator))[0]


def write_rows(rows: Sequence[Sequence[str]], file: BinaryIO, separator: str = ",") -> int:
    """A few rows of text, at the start of a file. Returns how many cells got an apostrophe."""
    file.write(codecs.BOM_UTF8)
    guarded = 0
    for row in rows:
        fields, count = _escaped(pa.array(row, pa.string()), separator)
        file.write((separator.join(fields.to_pylist()) + "\r\n").encode())
        guarded += count
    return guarded


def write_delimited(labelled: Labelled, file: BinaryIO, tabs: bool = False) -> Task[list[Notice]]:
    separator, decimal = style_of(labelled.table.source, tabs)
    guarded = write_rows([labelled.names], file, separator)
    count, chunk = labelled.table.rows, max(500, 500_000 // len(labelled.names))

    def format_part(first: int) -> tuple[np.ndarray, int]:
        columns = labelled.part(slice(first, first + chunk), decimal)
        fields = [_escaped(column.cells.combine_chunks(), separator, column.values) for column in columns]
        return _lines([cells for cells, _ in fields], separator), sum(found for _, found in fields)

    with Workers() as workers:
        wave = chunk * 2 * workers.threads
        for start in range(0, count, wave):
            step = Progress(EXPORTING, start / count)
            for lines, found in (
                yield from workers.map(1e7, format_part, range(start, min(count, start + wave), chunk), step)
            ):
                file.write(lines.data)
                guarded += found
            yield step
    return (
        [
            Notice(
                plural(
                    "{n:,} cell that a spreadsheet would run as a formula got a leading apostrophe. "
                    "XLSX keeps it as it is.",
                    "{n:,} cells that a spreadsheet would run as formulas got a leading apostrophe. "
                    "XLSX keeps them as they are.",
                    guarded,
                )
            )
        ]
        if guarded
        else []
    )
