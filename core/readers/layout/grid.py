"""Cuts the table out of a grid of text, for text files and sheets alike. Whatever is left out is said."""

import re

import numpy as np

from core.base.arrays import Indices, Mask
from core.base.formatting import listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.readers.layout.closing_notes import find_closing_notes
from core.readers.layout.figures import figures_less_text
from core.readers.layout.flag_columns import name_flag_columns
from core.readers.layout.head import ONLY_SEPARATORS
from core.readers.layout.header import Layout
from core.readers.layout.subtotals import find_subtotals
from core.readers.layout.totals import find_totals
from core.readers.raw import RawColumn, RawTable, no_rows, reading
from core.table.cells import is_blank, matches, rows_holding, take

#: A notice quotes this many of the skipped lines, and counts the rest.
_QUOTED_LINES = 3
#: A look at this many of a column's first cells mostly shows that it is not empty.
_FIRST_CELLS = 99
#: Lines of separators are looked for above at most this many empty ones.
_LAST_ROWS = 5
#: Notes and totals are told by the number columns. These are found among so many columns.
_SAMPLE_COLUMNS = 100


def describe_head(head: list[list[str]], layout: Layout) -> list[Notice]:
    """Notices about what stood above the data."""
    top = layout.first_data if layout.header is None else layout.header
    sentences = []
    if titles := _quoted(head[:top]):
        sentences.append(
            plural(
                "Skipped {n:,} line above the table: {text}.",
                "Skipped {n:,} lines above the table: {text}.",
                len(titles),
                text=listing(titles, _QUOTED_LINES),
            )
        )
    if layout.more_names:
        rows = _quoted([head[row] for row in (top, *layout.more_names)])
        sentences.append(Text("Made the column names from several rows: {text}.", text=listing(rows, _QUOTED_LINES)))
    if units := _quoted([head[row] for row in range(top + 1, layout.first_data) if row not in layout.more_names]):
        sentences.append(
            Text("Skipped units or descriptions under the column names: {text}.", text=listing(units, _QUOTED_LINES))
        )
    if layout.is_doubtful:
        (text,) = _quoted([head[layout.first_data]])
        sentences.append(Text("Kept the first row as data, although it has no numbers: {text}.", text=text))
    if layout.header is None:
        sentences.append(Text("The table has no column names, so its first row was read as data."))
    return [Notice(sentence, preview=True) for sentence in sentences]


def _quoted(rows: list[list[str]]) -> list[str]:
    """Each row that is not empty, as a short quotation."""
    lines = (" ".join(row).strip() for row in rows)
    return [f"“{shorten(line)}”" for line in lines if line]


def trim(raw: RawTable) -> Task[None]:
    """Drop empty rows, repeated names, totals and closing notes, and columns with neither name nor cells."""
    _cut_off_separators(raw)
    all_columns = raw.columns
    raw.header = tuple(None if _is_unused(column) else column.name for column in raw.columns)
    raw.columns = [column for column, name in zip(raw.columns, raw.header, strict=True) if name is not None]
    if not raw.rows:
        raise no_rows()
    keep = np.ones(raw.rows, bool)

    empty_rows = _rows_like(raw, [""] * len(raw.columns))
    yield reading(0.0)
    keep[empty_rows] = False
    if not keep.any():
        raise no_rows()

    _skip_repeated_names(raw, keep)
    number_columns = _number_columns(raw)
    _skip_closing_notes(raw, keep, number_columns)
    yield reading(0.0)
    yield from _skip_totals(raw, keep, number_columns)
    if not keep.any():
        raise no_rows()

    # Nobody misses the empty rows below a table.
    last_row = np.flatnonzero(keep)[-1]
    gaps = int((empty_rows < last_row).sum())
    if raw.lines is not None and raw.options.sheet is not None:
        # The rows of a long gap in a sheet were never loaded.
        gaps += int(raw.lines[last_row] - raw.lines[0] - last_row)
    if gaps:
        raw.notices.append(Notice(plural("Skipped {n:,} empty row.", "Skipped {n:,} empty rows.", gaps)))
    if not keep.all():
        yield from _keep_rows(raw, keep)
    name_flag_columns(all_columns)


def _cut_off_separators(raw: RawTable) -> None:
    """Drop the last lines if they hold only separators, as ";;,,," does once a file was saved with another one."""
    last_rows = (raw.row(row) for row in range(raw.rows - 1, -1, -1)[:_LAST_ROWS])
    last_text = next(filter(None, map("".join, last_rows)), "")
    if not last_text or not re.match(ONLY_SEPARATORS, last_text):
        return
    has_content = np.any([~matches(column.cells, ONLY_SEPARATORS) for column in raw.columns], axis=0)
    count = int(np.flatnonzero(has_content).max(initial=-1)) + 1
    text = plural(
        "Skipped {n:,} last line that holds only separators.",
        "Skipped {n:,} last lines that hold only separators.",
        raw.rows - count,
    )
    raw.notices.append(Notice(text))
    raw.keep(slice(count))


def _is_unused(column: RawColumn) -> bool:
    if not re.match(ONLY_SEPARATORS, column.name):
        return False
    return bool(is_blank(column.cells.slice(0, _FIRST_CELLS)).all() and is_blank(column.cells).all())


def _rows_like(raw: RawTable, wanted: list[str]) -> Indices:
    """The rows whose cells are these, case and outer spaces aside. Each column narrows them down."""
    rows = rows_holding(raw.columns[0].cells, [wanted[0].lower()])
    for column, text in zip(raw.columns[1:], wanted[1:], strict=True):
        if not len(rows):
            break
        rows = rows[rows_holding(take(column.cells, rows), [text.lower()])]
    return rows


def _number_columns(raw: RawTable) -> list[int]:
    """The places of the columns that hold more numbers than text and dates, in a sample."""
    return [place for place, column in enumerate(raw.columns[:_SAMPLE_COLUMNS]) if figures_less_text(column.cells) > 0]


def _skip_repeated_names(raw: RawTable, keep: Mask) -> None:
    # In a single column, the name may well be a value too.
    if len(raw.columns) == 1 or not any(column.name for column in raw.columns):
        return
    rows = _rows_like(raw, [column.name.strip() for column in raw.columns])
    if len(rows):
        keep[rows] = False
        text = Text("Skipped the column names where they are repeated, in {places}.", places=_places(raw, rows))
        raw.notices.append(Notice(text))


def _skip_closing_notes(raw: RawTable, keep: Mask, number_columns: list[int]) -> None:
    notes = find_closing_notes(raw, keep, number_columns)
    if len(notes.doubtful_rows):
        text = Text(
            "Kept as data what may be a note below the table: {text}.", text=_quoted_rows(raw, notes.doubtful_rows)
        )
        raw.notices.append(Notice(text))
    if len(notes.rows):
        keep[notes.rows] = False
        raw.notices.append(Notice(Text("Skipped notes below the table: {text}.", text=_quoted_rows(raw, notes.rows))))


def _quoted_rows(raw: RawTable, rows: Indices) -> str:
    return listing(_quoted([raw.row(row) for row in rows]), _QUOTED_LINES)


def _skip_totals(raw: RawTable, keep: Mask, number_columns: list[int]) -> Task[None]:
    subtotals = yield from find_subtotals(raw, keep, number_columns)
    keep[subtotals.rows] = False
    totals = yield from find_totals(raw, keep, number_columns)
    doubtful_rows = np.setdiff1d(subtotals.doubtful_rows, totals.rows)
    if totals.doubtful_row is not None:
        doubtful_rows = np.union1d(doubtful_rows, [totals.doubtful_row])
    if len(doubtful_rows):
        raw.notices.append(Notice(_about_doubtful_totals(raw, doubtful_rows), warning=True))
    if totals.suspicious_row is not None:
        place = raw.place(totals.suspicious_row)
        text = Text("Kept {place}, although it may be the total or the average of the other rows.", place=place)
        raw.notices.append(Notice(text, warning=True))
    rows = np.union1d(subtotals.rows, totals.rows)
    if len(rows):
        keep[rows] = False
        raw.notices.append(Notice(Text("Skipped totals in {places}.", places=_places(raw, rows))))


def _about_doubtful_totals(raw: RawTable, rows: Indices) -> Text:
    places = _places(raw, rows)
    if len(rows) == 1:
        return Text("Kept {place}: it is labelled as a total but does not add up the rows.", place=places)
    return Text("Kept {places}: they are labelled as totals but do not add up the rows.", places=places)


def _places(raw: RawTable, rows: Indices) -> str:
    return listing([raw.place(row) for row in rows])


def _keep_rows(raw: RawTable, keep: Mask) -> Task[None]:
    count = int(keep.sum())
    # Mostly only the last rows go, and then nothing needs copying.
    rows = slice(count) if keep[:count].all() else keep
    for column in raw.columns:
        column.keep(rows)
        yield reading(0.0)
    if raw.lines is not None:
        raw.lines = raw.lines[keep]
