"""A column that was renamed between the files of a stack is two columns there. A mapping makes them one again."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from core.base.formatting import quoted_listing
from core.base.names import find_name
from core.base.notices import Notice
from core.base.text import Text
from core.readers.values.value_notices import ValueNotice
from core.steps.stacks.column_names import MismatchNotice, mismatch_notices
from core.steps.stacks.joining import join
from core.steps.stacks.pieces import Piece
from core.steps.stacks.settling import settle
from core.table.cells import is_blank
from core.table.table import Column, Table


def with_renamed_joined(table: Table, mapping: Mapping[str, str]) -> Table:
    """A file that lacks a column of the new name keeps its cells of the old name, under the new one."""
    for old, new in mapping.items():
        old_name = find_name(old, table.named)
        new_name = find_name(new, table.named)
        if old_name and new_name and old_name != new_name and new_name in _mismatched(table):
            table = _joined(table, table.named[old_name], table.named[new_name])
    return table


def maybe_renamed(table: Table, names: Collection[str]) -> list[str]:
    """Those of these columns that some files lack, which have another column in its place."""
    parts_with = {name: _pieces(table, table.named[name]).keys() for name in _mismatched(table)}
    return [
        name
        for name in names
        if parts_with.get(name) and any(parts and parts.isdisjoint(parts_with[name]) for parts in parts_with.values())
    ]


def _mismatched(table: Table) -> list[str]:
    """The columns that not every file has."""
    notices = [notice for notice in table.notices if isinstance(notice, MismatchNotice)]
    return list(dict.fromkeys(name for notice in notices for name in notice.columns if name in table.named))


def _joined(table: Table, old: Column, new: Column) -> Table:
    old_pieces = _pieces(table, old)
    new_pieces = _pieces(table, new)
    with_old_name = [part for part in old_pieces if part not in new_pieces]
    if not with_old_name or not new_pieces:
        return table
    rows_of = _rows_of_parts(table)
    pieces = old_pieces | new_pieces
    settled = settle(new.name, [pieces[part] for part in rows_of if part in pieces])
    from_1904 = all(column.sheet_cells and column.sheet_cells.from_1904 for column in (old, new))
    joined = join(new.name, settled, rows_of, from_1904=from_1904)
    if len(with_old_name) == len(old_pieces):
        columns = tuple(joined if column is old else column for column in table.columns if column is not new)
    else:
        # A file has both, and its cells of the old name must not be lost to the export.
        columns = tuple(joined if column is new else column for column in table.columns)
    text = Text(
        "“{old}” in {parts} and “{new}” in {other_parts} are taken as one column.",
        old=old.name,
        parts=quoted_listing(with_old_name),
        new=new.name,
        other_parts=quoted_listing(new_pieces),
    )
    table = replace(table, columns=columns)
    return replace(table, notices=(Notice(text), *settled.notices, *_notices_after(table, old=old.name, new=new.name)))


def _notices_after(table: Table, *, old: str, new: str) -> list[Notice]:
    """Those of before, as far as they hold for the joined columns."""
    matching = {name: dict.fromkeys(_pieces(table, table.named[name]), name) for name in _mismatched(table)}
    notices = mismatch_notices(matching, list(_rows_of_parts(table)))
    for notice in table.notices:
        if isinstance(notice, ValueNotice) and notice.column == old and old not in table.named:
            notices.append(replace(notice, column=new))
        elif not isinstance(notice, MismatchNotice):
            notices.append(notice)
    return notices


def _rows_of_parts(table: Table) -> dict[str, int]:
    return {part.name: part.rows for part in table.source.parts if part.rows}


def _pieces(table: Table, column: Column) -> dict[str, Piece]:
    """By part, for those in which it is not all blank. Each is read as its own file writes it."""
    pieces = {}
    first_row = 0
    for part in table.source.parts:
        own = column.take(slice(first_row, first_row + part.rows))
        first_row += part.rows
        if is_blank(own.cells).all():
            continue
        counts_days = False
        if own.writings:
            way = own.writings.ways[own.writings.way_of_row[0]]
            own = own.written_as(way)
            counts_days = way.counts_days
        separator = part.source.options.separator
        pieces[part.name] = Piece(part=part.name, separator=separator, column=own, counts_days=counts_days)
    return pieces
