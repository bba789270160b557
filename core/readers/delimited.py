"""CSV, TSV, TXT, DAT and pasted text."""

import codecs
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.formatting import listing
from core.base.limits import check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.readers.grid import describe_head, trim
from core.readers.header import HEAD_ROWS, NO_HEADER, find_layout
from core.readers.lines import line_end
from core.readers.raw import RawColumn, RawTable, no_rows
from core.readers.records import Dialect, Position, Record, read_body, records
from core.readers.separators import SPACES, find_separator, spaces_to_tabs
from core.table.table import ReadOptions

#: Excel's way to declare the separator, in a first line such as "sep=;".
_SEP_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)

#: The separator is found from about this many bytes. A wide table needs this many lines, up to a larger size.
_SAMPLE_BYTES = 20_000
_SAMPLE_LINES = 5
_MOST_SAMPLE_BYTES = 400_000


def read_delimited(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """`data` is UTF-8."""
    start, declared_separator = _skip_preamble(data)
    sample = _sample(data, start.offset)
    separator = options.separator or declared_separator or find_separator(sample)
    if len(separator) != 1 or separator in '"\r\n':
        raise UserError(Text("The separator must be one character, such as a comma, or the word tab or space."))
    if separator == SPACES:
        data = yield from spaces_to_tabs(data[start.offset :], sample)
        start = Position(offset=0, line=start.line)
        dialect = Dialect("\t")
    else:
        dialect = Dialect(separator, padded=f'{separator} "' in sample)
    return (yield from _read_cells(data, dialect, start=start, options=replace(options, separator=separator)))


def _skip_preamble(data: Bytes) -> tuple[Position, str | None]:
    """Where the text starts, after any byte order mark and "sep=" line, and the separator which that line declares."""
    offset = len(codecs.BOM_UTF8) if data[: len(codecs.BOM_UTF8)] == codecs.BOM_UTF8 else 0
    if declaration := _SEP_LINE.match(data, offset):
        return Position(declaration.end(), line=2), declaration[1].decode()
    return Position(offset, line=1), None


def _sample(data: Bytes, offset: int) -> str:
    end = line_end(data, offset + _SAMPLE_BYTES)
    for _ in range(_SAMPLE_LINES - 1):
        if data[offset:end].count(b"\n") > _SAMPLE_LINES:
            break
        end = line_end(data, end)
    return data[offset : min(end, offset + _MOST_SAMPLE_BYTES)].decode(errors="ignore")


def _read_cells(data: Bytes, dialect: Dialect, start: Position, options: ReadOptions) -> Task[RawTable]:
    """The table, once its separator is known and is in `options`."""
    head = list(islice(records(data, dialect, start), HEAD_ROWS + (options.header_row or 0)))
    head_cells = [record.cells for record in head]
    layout = find_layout(head_cells, _chosen_header(head, options.header_row))
    if layout.first_data >= len(head):
        raise no_rows()

    first_rows = [cells for cells in head_cells[layout.first_data :] if cells]
    usual_width = Counter(map(len, first_rows)).most_common(1)[0][0] if first_rows else 0
    names = list(layout.names)
    # R leaves out the name of its column of row names. The extra cell is then not just a closing separator.
    lacks_one_name = bool(names) and usual_width == len(names) + 1 and all(cells[-1] for cells in first_rows)
    if lacks_one_name and options.separator in (SPACES, "\t"):
        names = ["", *names]
    width = len(names) or usual_width
    check_shape(0, width)

    if layout.first_data:
        start = head[layout.first_data - 1].following
    body = yield from read_body(data, dialect, start=start, width=width, spare=max(0, usual_width - width))
    raw = RawTable(
        columns=[RawColumn(name, cells) for name, cells in zip_longest(names, body.columns, fillvalue="")],
        options=replace(options, header_row=0 if layout.header is None else head[layout.header].line),
        notices=describe_head(head_cells, layout),
        lines=body.lines,
    )
    yield from trim(raw)
    # If an unused column was dropped, that may be all that the short lines lack.
    if body.short_lines and len(raw.columns) == width:
        _report_short_lines(raw, body.short_lines)
    return raw


def _chosen_header(head: list[Record], header_row: int | None) -> int | None:
    """The user's choice of line as a position among the records, which differ where a cell holds a line break."""
    if header_row is None:
        return None
    if header_row == 0:
        return NO_HEADER
    for position, record in enumerate(head):
        if record.line == header_row:
            return position
    raise UserError(Text("No row starts on line {line:,}, so it cannot be the header.", line=header_row))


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
    places = listing([f"{line:,}" for line in lines])
    text = Text("Some lines end early, and their last cells count as blank: {lines}.", lines=places)
    raw.notices.append(Notice(text, warning=True, preview=True))
