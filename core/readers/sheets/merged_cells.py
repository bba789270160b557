"""A merged cell keeps its value in its first cell alone. One that is merged downwards holds for each of its rows."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices
from core.base.formatting import listing
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.readers.layout.stacked_names import Spans
from core.readers.raw import RawColumn, RawTable, reading
from core.readers.sheets.addresses import column_letters
from core.readers.sheets.scan import Merges
from core.table.cells import is_blank


@dataclass(frozen=True, eq=False, kw_only=True)
class MergedColumn:
    """A column with cells that are merged downwards."""

    column: RawColumn
    letters: str
    #: The column as it was before rows were skipped, one of which may be where a merged cell starts.
    untrimmed: RawColumn
    untrimmed_lines: Indices
    #: For each merged cell, from the top down: its row in that, and the first and last row of the sheet, from 1.
    rows: Indices
    first_lines: Indices
    last_lines: Indices


def spans_in(merges: Merges, lines: Indices, columns: Indices) -> Spans:
    """The merged cells that start in these rows, by their places among these rows and columns of the sheet."""
    is_wanted = np.isin(merges.first_rows + 1, lines) & np.isin(merges.first_columns, columns)
    rows = np.searchsorted(lines, merges.first_rows[is_wanted] + 1).tolist()
    firsts = np.searchsorted(columns, merges.first_columns[is_wanted]).tolist()
    lasts = (np.searchsorted(columns, merges.last_columns[is_wanted], "right") - 1).tolist()
    return {(row, first): last for row, first, last in zip(rows, firsts, lasts, strict=True)}


def merged_columns(raw: RawTable, merges: Merges, columns: Indices) -> list[MergedColumn]:
    """`columns` are the places of the table's columns in the sheet."""
    assert raw.lines is not None
    downwards = np.flatnonzero(merges.last_rows > merges.first_rows)
    if not len(downwards):
        return []
    downwards = downwards[np.isin(merges.first_rows[downwards] + 1, raw.lines)]
    downwards = downwards[np.argsort(merges.first_rows[downwards])]
    merged = []
    for column, place in zip(raw.columns, columns.tolist(), strict=True):
        own = downwards[merges.first_columns[downwards] == place]
        if len(own):
            first_lines = merges.first_rows[own] + 1
            merged.append(
                MergedColumn(
                    column=column,
                    letters=column_letters(place),
                    untrimmed=replace(column),
                    untrimmed_lines=raw.lines,
                    rows=np.searchsorted(raw.lines, first_lines),
                    first_lines=first_lines,
                    last_lines=merges.last_rows[own] + 1,
                )
            )
    return merged


def fill_downwards(raw: RawTable, merged: list[MergedColumn]) -> Task[None]:
    """Give each row the merged cells that reach into it.

    This comes after trimming, so that an empty row stays empty and a total counts a merged amount once.
    """
    assert raw.lines is not None
    filled = []
    for each in merged:
        if any(column is each.column for column in raw.columns) and _fill(each, raw.lines):
            filled.append(each.column.name.strip() or each.letters)
        yield reading(0.0)
    if filled:
        text = Text("Cells that are merged downwards count in each of their rows: {columns}.", columns=listing(filled))
        raw.notices.append(Notice(text))


def _fill(merged: MergedColumn, lines: Indices) -> bool:
    """Returns whether any cell got a value."""
    untrimmed = merged.untrimmed
    is_empty = is_blank(untrimmed.cells)
    sources = np.searchsorted(merged.untrimmed_lines, lines)
    owners = (np.searchsorted(merged.first_lines, lines, "right") - 1).clip(min=0)
    is_covered = (lines > merged.first_lines[owners]) & (lines <= merged.last_lines[owners])
    # A covered cell may have kept a value of its own, which formulas still see.
    is_filled = is_covered & is_empty[sources] & ~is_empty[merged.rows[owners]]
    if not is_filled.any():
        return False
    sources[is_filled] = merged.rows[owners[is_filled]]
    assert untrimmed.stored is not None and untrimmed.sheet_cells is not None
    merged.column.cells = untrimmed.cells.take(sources)
    merged.column.stored = untrimmed.stored[sources]
    merged.column.sheet_cells = untrimmed.sheet_cells.take(sources)
    return True
