"""Finds the tables of a text file that has several, one below the other, as web analytics tools export them.

Empty lines and comments part the file into blocks. A block starts a table if it has column names of its own.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from core.base.files import Bytes
from core.base.formatting import shorten
from core.base.names import find_name, name_key, unused_name
from core.base.tasks import Task
from core.readers.raw import reading
from core.readers.several_tables import choose_table
from core.readers.text.lines import COMMENT, line_end
from core.readers.text.records import Position
from core.readers.text.spaces import commonest
from core.readers.values.cell_kinds import CellKind, cell_kind
from core.table.table import ReadOptions

#: Gives the cells of the first few rows of some text.
Split = Callable[[bytes], list[list[str]]]

#: Lines that are comments or empty. A spreadsheet writes an empty row as separators.
_GAP_LINES = rf'(?:(?:[ \t,;]*|"?{COMMENT}[^\r\n]*)\r?\n)+'
_GAP = re.compile(rf"\n{_GAP_LINES}".encode())
_FIRST_GAP = re.compile(_GAP_LINES.encode())
_YEAR = re.compile(r"(?:19|20)\d\d")

#: A block is judged by about this many bytes, and this many of its columns.
_SAMPLE_BYTES = 2_000
_SAMPLE_COLUMNS = 50
#: Blocks that are judged between two reports of progress.
_BATCH = 100
#: After this many blocks, a single line is no longer taken for the first table's names.
_MOST_TITLES = 20
#: In a column of values, this share of the filled cells are numbers or dates. Lines such as "Year, 2024" have fewer.
_VALUE_SHARE = 0.8
#: Text alone is a table with this many rows and columns. Less may be notes.
_FEWEST_TEXT_ROWS = 3
_FEWEST_TEXT_COLUMNS = 3
#: A table is called after this many of its columns, each cut to this length.
_NAMING_COLUMNS = 3
_LONGEST_NAME = 30


@dataclass(frozen=True)
class StackedTable:
    """A table's part of the file, with its titles and notes."""

    #: Made of its column names, so that next month's file has the same, in any language of the window.
    name: str
    start: Position
    end: int
    last_line: int
    width: int
    cells: int


@dataclass(frozen=True)
class _Heading:
    """What the first rows of a block show, if they look like a table's."""

    names: list[str]
    #: Which columns hold numbers or dates, and which of the two.
    value_columns: dict[int, CellKind]
    rows: list[list[str]]
    follows_comment: bool


def find_tables(data: Bytes, start: Position, split: Split, options: ReadOptions) -> Task[list[StackedTable]]:
    """The tables that have rows, if the file has several tables. Otherwise none."""
    starts: list[tuple[int, _Heading]] = []
    lone_names: list[list[str]] = []
    for count, (gap_start, block_start, block_end) in enumerate(_blocks(data, start.offset), 1):
        if not count % _BATCH:
            yield reading(0.0)
        follows_comment = b"#" in data[gap_start:block_start]
        is_whole_file = count == 1 and block_end == len(data)
        is_spaced_out_row = count > _MOST_TITLES and not follows_comment and line_end(data, block_start) == block_end
        if is_whole_file or is_spaced_out_row:
            continue
        # The second line is needed whole, however wide the table is.
        sample_end = min(block_end, line_end(data, line_end(data, block_start) + _SAMPLE_BYTES))
        rows = _wide_rows(split(data[block_start:sample_end]))
        if lone_names and rows and len(rows[0]) == len(lone_names[0]):
            # The first table's names are set apart from its rows.
            rows = lone_names + rows
        heading = _heading(rows, follows_comment)
        lone_names = rows if len(rows) == 1 and not starts and not heading and _could_be_names(rows[0], []) else []
        if heading and (_differs(heading, starts[-1][1]) if starts else _is_more_than_a_title(heading)):
            starts.append((gap_start if starts else start.offset, heading))
    tables = _measured(data, start, starts) if len(starts) > 1 else []
    return [] if _lie_under_chosen_header(tables, options) else tables


def _lie_under_chosen_header(tables: list[StackedTable], options: ReadOptions) -> bool:
    """Whether the user chose a header and no table, and further tables fit under it. That undoes a wrong split."""
    if options.header_row is None or options.sheet is not None:
        return False
    widths = [table.width for table in tables if table.last_line >= options.header_row]
    return len(widths) > 1 and max(widths) == widths[0]


def wanted_table(tables: list[StackedTable], options: ReadOptions) -> StackedTable:
    """The one that is asked for by its name, its number or the line of its header, or else the largest."""
    named = {table.name: table for table in tables}
    numbered = {str(number): table.name for number, table in enumerate(tables, 1)}
    if options.sheet is None:
        header_row = options.header_row or 0
        chosen = next((table.name for table in tables if table.start.line <= header_row <= table.last_line), None)
    else:
        chosen = find_name(options.sheet, named) or numbered.get(options.sheet, options.sheet)
    return named[choose_table({table.name: table.cells for table in tables}, chosen)]


def _blocks(data: Bytes, offset: int) -> Iterator[tuple[int, int, int]]:
    """For each block: where the gap before it starts, and where it starts and ends itself."""
    gap_start = offset
    first_gap = _FIRST_GAP.match(data, offset)
    block_start = first_gap.end() if first_gap else offset
    quotes = 0
    counted = block_start
    for gap in _GAP.finditer(data, block_start):
        quotes += data[counted : gap.start()].count(b'"')
        counted = gap.start()
        if quotes % 2:
            continue  # These lines are in a cell.
        yield gap_start, block_start, gap.start() + 1
        gap_start = gap.start() + 1
        block_start = counted = gap.end()
    if block_start < len(data):
        yield gap_start, block_start, len(data)


def _wide_rows(rows: list[list[str]]) -> list[list[str]]:
    """The rows of more than one cell, without the blanks at their ends."""
    return [cells for cells in map(_without_closing_blanks, rows) if len(cells) > 1]


def _heading(rows: list[list[str]], follows_comment: bool) -> _Heading | None:
    if not rows:
        return None
    usual_width, _ = commonest(map(len, rows[1:] or rows))
    # A title may hold a comma, but is narrower than the names below it.
    while len(rows) > 1 and len(rows[0]) < min(usual_width, len(rows[1])) and _could_be_names(rows[1], rows[2:]):
        rows = rows[1:]
    names, *below = rows
    if not _could_be_names(names, below):
        return None
    heading = _Heading(names, _value_columns(below), below, follows_comment)
    if follows_comment or heading.value_columns:
        return heading
    is_text_table = len(below) >= _FEWEST_TEXT_ROWS and len(names) == usual_width >= _FEWEST_TEXT_COLUMNS
    return heading if is_text_table else None


def _without_closing_blanks(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _could_be_names(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row is different words, or years over other figures. A caption such as "Year:" is not a name."""
    filled = [cell for cell in cells[:_SAMPLE_COLUMNS] if cell]
    if len(set(filled)) < len(filled) or cells[0].endswith((":", "：")) or not all(cells[1:]):
        return False
    others = [cell for cell in filled if cell_kind(cell) != "text"]
    if not others:
        return True
    has_years_below = any(_YEAR.fullmatch(cell) for row in below[:1] for cell in row)
    return len(others) > 1 and all(map(_YEAR.fullmatch, others)) and not has_years_below


def _value_columns(rows: list[list[str]]) -> dict[int, CellKind]:
    columns = {}
    for column in range(min(_SAMPLE_COLUMNS, max(map(len, rows), default=0))):
        kinds = [cell_kind(cells[column]) for cells in rows if column < len(cells)]
        kind: CellKind = "number" if kinds.count("number") >= kinds.count("date") else "date"
        filled = len(kinds) - kinds.count("blank") - kinds.count("missing")
        if filled and kinds.count(kind) >= _VALUE_SHARE * filled:
            columns[column] = kind
    return columns


def _is_more_than_a_title(heading: _Heading) -> bool:
    """Whether a file's first block is a table, unlike "Report, Sales" and "Year, 2024"."""
    return heading.follows_comment or len(heading.rows) > 1 or len(heading.value_columns) == len(heading.names)


def _differs(heading: _Heading, earlier: _Heading) -> bool:
    """Whether a block is another table. It may also repeat the names, or start with a row such as "Bob, absent"."""
    names = list(map(name_key, heading.names))
    earlier_names = list(map(name_key, earlier.names))
    if names == earlier_names:
        return False
    if len(names) != len(earlier_names):
        # Names that stand alone above a gap have their rows below it, and a row may leave out its last cells.
        is_short_row = len(names) < len(earlier_names) and any(len(cells) > len(names) + 1 for cells in heading.rows)
        return not is_short_row and (heading.follows_comment or _lie_under(heading.rows, names))
    if not heading.rows or not heading.value_columns:
        # A row of text alone, under a comment: names only if the table so far has figures there.
        return heading.follows_comment and bool(earlier.value_columns)
    words = {names[column] for column in heading.value_columns if column < len(names)}
    if words & {name_key(cell) for cells in earlier.rows + heading.rows for cell in cells}:
        return False
    shares_a_name = bool(set(names) & set(earlier_names))
    has_other_values = heading.value_columns != earlier.value_columns
    return heading.follows_comment or shares_a_name or has_other_values or len(words) > 1


def _lie_under(rows: list[list[str]], names: list[str]) -> bool:
    return sum(len(cells) <= len(names) for cells in rows) > len(rows) / 2


def _measured(data: Bytes, start: Position, starts: list[tuple[int, _Heading]]) -> list[StackedTable]:
    ends = [offset for offset, _ in starts[1:]] + [len(data)]
    tables = []
    taken: set[str] = set()
    line = start.line
    for (offset, heading), end in zip(starts, ends, strict=True):
        text = data[offset:end].removesuffix(b"\n") + b"\n"
        lines = text.count(b"\n")
        row_count = _GAP.sub(b"\n", b"\n" + text).count(b"\n") - 2
        table = StackedTable(
            name=" / ".join(shorten(name, _LONGEST_NAME) for name in heading.names[:_NAMING_COLUMNS] if name),
            start=Position(offset, line),
            end=end,
            last_line=line + lines - 1,
            width=len(heading.names),
            cells=row_count * len(heading.names),
        )
        if row_count:
            tables.append(replace(table, name=unused_name(table.name, taken)))
        line += lines
    return tables
