"""All of a project's tables, each saved once however many runs share it. The document and a run give its number.

The document's source is number 0. A table that steps have made gives the number of its lines, which come before it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from core.base.tasks import Progress, Task
from core.project.archive import Json, Packer, Unpacker, require
from core.project.stepped_tables import pack_stepped_table, unpack_stepped_table
from core.project.tables import pack_table, unpack_table
from core.steps.stepped_table import SteppedTable, lines_of
from core.table.table import Table


def numbered_tables(tables: Iterable[Table]) -> dict[Table, int]:
    """Those tables and their lines. Tables are told apart by identity."""
    distinct = dict.fromkeys(each for table in tables for each in (lines_of(table), table))
    return {table: number for number, table in enumerate(distinct)}


def pack_tables(numbers: dict[Table, int], packer: Packer, waiting: Progress) -> Task[Json]:
    source, *others = numbers
    packed_source = yield from pack_table(source, packer, waiting)
    packed_others = []
    for table in others:
        entry = _entry(numbers[table])
        if isinstance(table, SteppedTable):
            packed = yield from pack_stepped_table(table, packer, waiting, entry=entry)
            packed["lines"] = numbers[table.lines]
        else:
            packed = yield from pack_table(table, packer, waiting, entry=entry)
        packed_others.append(packed)
    return {"table": packed_source, "other_tables": packed_others}


def unpack_tables(document: Json, unpacker: Unpacker, waiting: Progress) -> Task[list[Table]]:
    tables = [(yield from unpack_table(document["table"], unpacker, waiting))]
    for number, saved in enumerate(document.get("other_tables", ()), 1):
        if "lines" in saved:
            lines = table_numbered(saved["lines"], tables)
            require(not isinstance(lines, SteppedTable))
            unpacking = unpack_stepped_table(saved, lines, unpacker, waiting=waiting, entry=_entry(number))
            tables.append((yield from unpacking))
        else:
            tables.append((yield from unpack_table(saved, unpacker, waiting, entry=_entry(number))))
    return tables


def table_numbered(number: Any, tables: Sequence[Table]) -> Table:
    require(number in range(len(tables)))
    return tables[int(number)]


def _entry(number: int) -> str:
    return f"tables/{number}.parquet"
