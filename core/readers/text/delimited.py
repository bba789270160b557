"""CSV, TSV, TXT, DAT and pasted text."""

import codecs
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest

import numpy as np

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.limits import check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.readers.layout.grid import describe_head, trim
from core.readers.layout.header import HEAD_ROWS, NO_HEADER, find_layout
from core.readers.raw import RawColumn, RawTable, no_rows
from core.readers.several_tables import offering
from core.readers.text.borders import find_borders
from core.readers.text.escapes import double_quotes, has_escaped_quotes, join_escaped
from core.readers.text.fixed_width import FixedColumns, find_columns, is_padded
from core.readers.text.lines import cells_to_tabs, line_end, written_lines
from core.readers.text.odd_lines import report_odd_lines, skip_comments
from core.readers.text.records import Dialect, Position, Record, is_overhanging_total, read_body, records
from core.readers.text.row_names import has_row_names
from core.readers.text.separators import FIXED_WIDTH, SPACES, find_separator
from core.readers.text.spaces import ANY_GAP, WIDE_GAP, commonest, spaces_to_tabs
from core.readers.text.stacked_tables import StackedTable, find_tables, wanted_table
from core.table.table import ReadOptions

#: Excel's way to declare the separator, in a first line such as "sep=;".
_SEP_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)

#: The separator is found from about this many bytes. A wide table needs this many lines, up to a larger size.
_SAMPLE_BYTES = 20_000
_SAMPLE_LINES = 5
_MOST_SAMPLE_BYTES = 400_000
#: A second table is first looked for in this many bytes. Searching all of a large file would slow every one.
_SEARCHED_BYTES = 2**16
#: A file with more gaps than this only spaces out its rows.
_MOST_GAPS_PER_ROW = 0.5
#: A part of a file is judged to be a table by this many rows.
_JUDGED_ROWS = 20


def read_delimited(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """`data` is UTF-8."""
    start, declared_separator = _skip_preamble(data)
    options = replace(options, separator=options.separator or declared_separator)
    separator = options.separator or find_separator(_sample(data, start.offset))
    if separator != FIXED_WIDTH and (len(separator) != 1 or separator in '"\r\n'):
        raise UserError(Text("The separator must be one character, such as a comma, or the word tab, space or fixed."))

    tables_in = partial(find_tables, start=start, split=partial(_first_rows, separator), options=options)
    head_end = line_end(data, _SEARCHED_BYTES)
    if (yield from tables_in(data[:head_end])) and (tables := (yield from tables_in(data))):
        return (yield from _read_one_of(tables, data, options))
    try:
        raw = yield from _read_table(data, start, options=options, separator=separator)
    except UserError:
        if tables := (yield from tables_in(data)):
            return (yield from _read_one_of(tables, data, options))
        raise
    if head_end < len(data) and _has_gaps(raw) and (tables := (yield from tables_in(data))):
        del raw
        return (yield from _read_one_of(tables, data, options))
    return raw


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


def _first_rows(separator: str, text: bytes) -> list[list[str]]:
    """The cells of the first rows of a part of the file. For aligned text they are rough, since each table differs."""
    if separator in (SPACES, FIXED_WIDTH):
        sample = text.decode()
        lines = written_lines(sample)[:_JUDGED_ROWS]
        if layout := find_borders(sample) or find_columns(sample):
            return [layout.cut(line) for line in lines]
        return [re.split(WIDE_GAP if "  " in line.strip() else ANY_GAP, line.strip()) for line in lines]
    rows = []
    # The text may end within a quoted cell.
    with suppress(UserError):
        for record in islice(records(text, Dialect(separator), Position(offset=0, line=1)), _JUDGED_ROWS):
            rows.append(record.cells)
    return rows


def _has_gaps(raw: RawTable) -> bool:
    """Whether lines were skipped between the rows, as those between two tables would be."""
    assert raw.lines is not None
    if raw.lines[-1] - raw.lines[0] < raw.rows:
        return False
    return bool(np.count_nonzero(np.diff(raw.lines) > 1) < raw.rows * _MOST_GAPS_PER_ROW)


def _read_one_of(tables: list[StackedTable], data: Bytes, options: ReadOptions) -> Task[RawTable]:
    table = wanted_table(tables, options)
    text = data[table.start.offset : table.end]
    separator = options.separator or find_separator(_sample(text, 0))
    reader = _read_table(text, Position(offset=0, line=table.start.line), options=options, separator=separator)
    return offering(reader, table.name, names=[each.name for each in tables], chosen=options.sheet)


def _read_table(data: Bytes, start: Position, *, options: ReadOptions, separator: str) -> Task[RawTable]:
    """The one table from a position on. `separator` is the user's choice in `options`, or else what was found."""
    try:
        return (yield from _read_with(data, start, replace(options, sheet=None, separator=separator)))
    except UserError:
        # The first blank cell, or the first with a space in it, may lie below the sample.
        if separator == SPACES and not options.separator and _may_be_aligned(_sample(data, start.offset)):
            with suppress(UserError):
                return (yield from _read_with(data, start, replace(options, sheet=None, separator=FIXED_WIDTH)))
        raise


def _may_be_aligned(sample: str) -> bool:
    """Without padding, a short line does not show which cell it lacks. Then only spaces within cells are settled."""
    columns = find_columns(sample)
    if columns is None:
        return False
    return is_padded(sample) or (not columns.has_blanks and columns.has_spaces_in_cells)


def _read_with(data: Bytes, start: Position, options: ReadOptions) -> Task[RawTable]:
    """Text that is laid out for the eye is first rewritten with tabs."""
    separator = options.separator
    assert separator is not None
    sample = _sample(data, start.offset)
    borders = find_borders(sample) if separator in (FIXED_WIDTH, "|") else None
    is_doubtful = False
    if separator == SPACES:
        data = yield from spaces_to_tabs(data[start.offset :], sample)
    elif borders or separator == FIXED_WIDTH:
        layout = borders or find_columns(sample)
        if layout is None:
            raise UserError(Text("The lines do not keep to columns of fixed width: choose another separator."))
        is_doubtful = isinstance(layout, FixedColumns) and layout.is_doubtful
        data = yield from cells_to_tabs(data[start.offset :], layout.cut)
    else:
        if has_escaped_quotes(sample, separator):
            data = yield from double_quotes(data[start.offset :], separator)
            start = Position(offset=0, line=start.line)
        dialect = Dialect(separator, padded=f'{separator} "' in sample)
        return (yield from _read_cells(data, dialect, start=start, options=options))
    dialect = Dialect("\t", written_as=SPACES)
    raw = yield from _read_cells(data, dialect, start=Position(offset=0, line=start.line), options=options)
    if is_doubtful:
        text = Text("Single spaces stand both between the columns and within them: check that they were split rightly.")
        raw.notices.append(Notice(text, warning=True, preview=True))
    return raw


def _read_cells(data: Bytes, dialect: Dialect, start: Position, options: ReadOptions) -> Task[RawTable]:
    """The table, once its separator is known and is in `options`."""
    head = _mended(list(islice(records(data, dialect, start), HEAD_ROWS + (options.header_row or 0))), dialect)
    head_cells = [record.cells for record in head]
    layout = find_layout(head_cells, _chosen_header(head, options.header_row))
    if layout.first_data >= len(head):
        raise no_rows()
    if layout.first_data:
        start = head[layout.first_data - 1].following

    first_rows = [record for record in head[layout.first_data :] if record.cells]
    usual_width = _usual_width(first_rows)
    names = list(layout.names)
    if _last_holds_only_a_total_s_label(names, first_rows):
        names.pop()
    notices = describe_head(head_cells, layout)
    is_quoted = data[start.offset : start.offset + 1] == b'"'
    if has_row_names(names, first_rows, separator=dialect.separator, is_quoted=is_quoted):
        names.insert(0, "")
        sentence = Text("The header has one name too few, so the first column was read as row names.")
        notices.append(Notice(sentence, preview=True))
    width = len(names) or usual_width
    check_shape(0, width)

    body = yield from read_body(data, dialect, start=start, width=width, spare=max(0, usual_width - width))
    raw = RawTable(
        columns=[RawColumn(name, cells) for name, cells in zip_longest(names, body.columns, fillvalue="")],
        options=replace(options, header_row=0 if layout.header is None else head[layout.header].line),
        notices=notices,
        lines=body.lines,
        is_text=True,
    )
    yield from trim(raw)
    skip_comments(raw, body.odd_lines)
    report_odd_lines(raw, body.odd_lines, width)
    return raw


def _last_holds_only_a_total_s_label(names: list[str], rows: list[Record]) -> bool:
    """Whether a spreadsheet has filled out every line to the length of a total that had a cell too many."""
    if len(rows) < 2 or not names or names[-1].strip():
        return False
    width = len(names) - 1
    others_are_blank = not any(cell.strip() for row in rows[1:] for cell in row.cells[width:])
    return others_are_blank and is_overhanging_total(rows[0].cells, width, is_first=False)


def _usual_width(rows: list[Record]) -> int:
    return commonest(len(row.cells) for row in rows)[0] if rows else 0


def _mended(head: list[Record], dialect: Dialect) -> list[Record]:
    """The first records without the extra cells of escaped separators and totals, which would hide the header."""
    joined = [join_escaped(record.cells, dialect.in_file) for record in head]
    plain_widths = {len(cells) for cells, record in zip(joined, head, strict=True) if cells == record.cells}
    width = _usual_width([record for record in head if len(record.cells) > 1])
    mended = []
    for cells, record in zip(joined, head, strict=True):
        if len(cells) in plain_widths and len(record.cells) not in plain_widths:
            mended.append(record._replace(cells=cells))
        elif not is_overhanging_total(record.cells, width, is_first=True):
            mended.append(record)
    return mended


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
