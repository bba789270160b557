"""JSON and JSON lines.

Arrow's reader takes only lines, refuses a column of mixed types and rounds long numbers, so Python's parses the text.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from core.base.arrays import Mask
from core.base.errors import UserError
from core.base.files import Bytes
from core.base.limits import check_memory, check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.readers.formats.json_shapes import Rows, find_tables
from core.readers.formats.json_values import GAP, Parser, as_cell, as_cells, is_nested
from core.readers.layout.header import HEAD_ROWS, find_layout
from core.readers.raw import RawColumn, RawTable, reading
from core.readers.several_tables import choose_table, offering
from core.table.meaning import Kind
from core.table.table import ReadOptions

_STRING = rb'"(?:[^"\\\n]|\\.)*+"'
_SCALAR = rb"(?:%b|-?\d[\d.eE+-]*+|true|false|null|NaN)" % _STRING
#: How JSON starts, and a name such as "[Order Date]", "{x}" or "[0,10]" in a text file does not.
START = re.compile(
    rb"""(?x) (?:\xef\xbb\xbf)? %(gap)b (?:
        # An object's first key, perhaps in a list and after empty items.
        (?: \[ \s*+ (?: (?:null|\{\}) \s*+ , \s*+ )*+ )*+ \{ \s*+ %(string)b \s*+ :
        # The first cell of a list of rows.
      | \[ \s*+ (?: \[ \s*+ )++ %(scalar)b \s*+ [],]
        # A whole list, alone or as the first of several lines.
      | \[ \s*+ %(scalar)b (?: \s*+ , \s*+ %(scalar)b )*+ \s*+ \] \s*+ (?: \[ | \Z )
        # Only brackets.
      | [\[{] [][{}\s]*+ \Z
    )"""
    % {b"gap": GAP.encode(), b"string": _STRING, b"scalar": _SCALAR}
)
_LIST_OF_ROWS = re.compile(GAP + r"\[\s*(?:[\[{]|null\s*,\s*\{)")

#: Rows that are Python objects at one time.
BATCH_ROWS = 2_000
#: A document that is parsed whole takes about this many times its size in memory.
_MEMORY_PER_BYTE = 12
#: The memory that a cell takes, roughly, even one that its record lacks.
_BYTES_PER_CELL = 14


@dataclass
class _Column:
    """A column while its batches arrive."""

    chunks: list[pa.Array] = field(default_factory=list)
    stored: list[Mask] = field(default_factory=list)
    filled: int = 0
    nested: int = 0

    def add(self, values: list[Any]) -> None:
        cells, stored = as_cells(values)
        self.chunks.append(cells)
        self.stored.append(stored)
        self.filled += len(values) - values.count(None)
        if not {list, dict}.isdisjoint(map(type, values)):
            self.nested += sum(map(is_nested, values))

    def finished(self, name: str) -> RawColumn:
        """A few nested values among plain ones are only stray cells."""
        kind: Kind | None = "text" if self.nested > self.filled / 2 else None
        return RawColumn(name, pa.chunked_array(self.chunks), stored=np.concatenate(self.stored), kind=kind)


def read_json(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """`data` is UTF-8."""
    text = str(data, "utf-8-sig")
    del data
    parser = Parser(text)
    try:
        tables = _tables_in(text, parser)
        if not tables:
            raise _no_table()
        name = choose_table({name: table.size for name, table in tables.items()}, options.sheet)
        reader = _read_rows(tables[name], parser, options.header_row)
        return (yield from offering(reader, name, names=list(tables), chosen=options.sheet))
    except json.JSONDecodeError as error:
        raise UserError(
            Text(
                "The JSON is broken or cut short at line {line:,}, character {place:,}: mend it, or export it again.",
                line=error.lineno,
                place=error.colno,
            )
        ) from None
    except RecursionError:
        raise _no_table() from None


def _no_table() -> UserError:
    return UserError(Text("The JSON holds no table: it needs a list of records, or one record on each line."))


def _tables_in(text: str, parser: Parser) -> dict[str, Rows]:
    """A list of rows, and lines, are parsed only as their rows are asked for."""
    is_list = bool(_LIST_OF_ROWS.match(text))
    values = parser.items() if is_list else parser.values()
    if not is_list and not _is_one_on_each_line(text):
        check_memory(_MEMORY_PER_BYTE * len(text))
    first = list(islice(values, 2))
    if is_list and list(map(type, first)) == [dict, list]:
        return find_tables([*first, *values])
    if is_list or len(first) > 1:
        return {"": Rows(chain(first, values))}
    return find_tables(first[0])


def _is_one_on_each_line(text: str) -> bool:
    """Whether the second line starts like the first, as it does not inside a document."""
    second_line = text.find("\n") + 1
    return second_line > 0 and text.startswith(text[0], second_line)


def _read_rows(table: Rows, parser: Parser, header_row: int | None) -> Task[RawTable]:
    raw = RawTable([], notices=[table.notice] if table.notice else [])
    rows = _checked(table, raw.notices)
    names = table.names
    head = list(islice(rows, HEAD_ROWS))
    if names is None and head and isinstance(head[0], list):
        has_header = _starts_with_names(head, header_row)
        raw.options = ReadOptions(header_row=int(has_header))
        names = list(map(as_cell, head.pop(0))) if has_header else []
        if not has_header:
            text = Text("The table has no column names, so its first row was read as data.")
            raw.notices.append(Notice(text, preview=True))

    columns = yield from _collect(chain(head, rows), parser)
    if not columns:
        raise _no_table()
    name_at = dict(enumerate(names or []))
    for key, column in columns.items():
        name = name_at.get(key, "") if isinstance(key, int) else as_cell(key)
        raw.columns.append(column.finished(name))
    return raw


def _starts_with_names(head: list[list[Any]], header_row: int | None) -> bool:
    if header_row is None:
        is_text = all(isinstance(value, str) for value in head[0])
        return is_text and find_layout([list(map(as_cell, row)) for row in head], None).header == 0
    if header_row > 1:
        raise UserError(Text("In JSON, only the first row can hold the column names."))
    return header_row == 1


def _checked(table: Rows, notices: list[Notice]) -> Iterator[Any]:
    """The rows, which must be all objects, or all lists of one length. Empty ones are skipped, with a notice."""
    first = None
    empty_rows = 0
    for number, row in enumerate(table.rows, 1):
        if row in (None, {}, []):
            empty_rows += 1
            continue
        first = first or row
        if not is_nested(row) or type(row) is not type(first) or (isinstance(row, list) and len(row) != len(first)):
            raise UserError(
                Text("Item {n:,} of the JSON is not a row like the others: mend it or remove it.", n=number)
            )
        yield row
    if empty_rows:
        notices.append(Notice(plural("Skipped {n:,} empty row.", "Skipped {n:,} empty rows.", empty_rows)))


def _collect(rows: Iterator[Any], parser: Parser) -> Task[dict[str | int, _Column]]:
    """The columns by their keys, or by their places in rows that are lists, in the order in which they first appear."""
    columns: dict[str | int, _Column] = {}
    count = 0
    while batch := list(islice(rows, BATCH_ROWS)):
        records: list[dict[Any, Any]] = batch if isinstance(batch[0], dict) else [dict(enumerate(row)) for row in batch]
        new_keys = [key for key in dict.fromkeys(chain.from_iterable(records)) if key not in columns]
        check_shape(count + len(records), len(columns) + len(new_keys))
        if new_keys:
            check_memory(_BYTES_PER_CELL * (count + len(records)) / parser.fraction * len(new_keys))
        for key in new_keys:
            columns[key] = _Column()
            columns[key].add([None] * count)
        for key, column in columns.items():
            column.add([record.get(key) for record in records])
        count += len(records)
        yield reading(parser.fraction)
    return columns
