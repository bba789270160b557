"""Says what became of the lines of a text file that did not have one cell for each column."""

import re
from collections.abc import Sequence

import numpy as np

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.notices import Notice
from core.base.text import Text
from core.readers.raw import RawTable, no_rows
from core.readers.text.lines import COMMENT
from core.readers.text.records import OddLines
from core.readers.text.separators import FIXED_WIDTH, SPACES
from core.table.cells import take


def skip_comments(raw: RawTable, odd_lines: OddLines) -> None:
    """Drop the comments between the rows. Only a short line can be one: a row may start with "#" too."""
    if not odd_lines.short:
        return
    assert raw.lines is not None
    rows = np.flatnonzero(np.isin(raw.lines, odd_lines.short))
    first_cells = take(raw.columns[0].cells, rows).to_pylist()
    comments = [row for row, cell in zip(rows, first_cells, strict=True) if re.match(COMMENT, cell)]
    if len(comments) == raw.rows:
        raise no_rows()
    if comments:
        places = listing([raw.place(row) for row in comments])
        raw.notices.append(Notice(Text("Skipped comments in {places}.", places=places)))
        raw.keep(~np.isin(np.arange(raw.rows), comments))


def report_odd_lines(raw: RawTable, odd_lines: OddLines, width: int) -> None:
    """`width` is the number of columns before the unused ones were dropped."""
    if odd_lines.totals:
        places = listing([Text("line {n:,}", n=line) for line in odd_lines.totals])
        raw.notices.append(Notice(Text("Skipped totals in {places}.", places=places)))
    if odd_lines.escaped:
        text = Text(
            "In some lines, a separator after a backslash was read as part of its cell: {lines}.",
            lines=_listed(odd_lines.escaped),
        )
        raw.notices.append(Notice(text))
    # If an unused column was dropped, that may be all that the short lines lack.
    if odd_lines.short and len(raw.columns) == width:
        _report_short_lines(raw, odd_lines.short)


def _report_short_lines(raw: RawTable, short_lines: list[int]) -> None:
    """Warn of the short lines that were kept as data, or refuse them if their cells may have shifted."""
    assert raw.lines is not None
    lines = np.intersect1d(short_lines, raw.lines).tolist()
    if not lines:
        return
    if raw.options.separator == SPACES:
        raise UserError(
            Text("Line {line:,} has too few cells, and spaces do not show which is missing: fill it in.", line=lines[0])
        )
    if raw.options.separator == FIXED_WIDTH:
        raise UserError(
            Text("Line {line:,} does not keep to the columns: align it, or choose another separator.", line=lines[0])
        )
    text = Text("Some lines end early, and their last cells count as blank: {lines}.", lines=_listed(lines))
    raw.notices.append(Notice(text, warning=True, preview=True))


def _listed(lines: Sequence[int]) -> str:
    return listing([f"{line:,}" for line in lines])
