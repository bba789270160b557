"""Which rows of two tables are the same customer, shop or line, where the tables came from other steps."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices
from core.steps.stepped_table import NOWHERE, SteppedTable, lines_of, row_keys_of, row_of_each_line
from core.table.table import Column, Table

#: No cell has this between the parts of a key.
_UNIT_SEPARATOR = "\x1f"


def have_same_keys(one: Table, other: Table) -> bool:
    """Whether a row is the same kind of thing in both: a line, or a customer, say."""
    return set(row_keys_of(one)) == set(row_keys_of(other))


def have_like_rows(one: Table, other: Table) -> bool:
    """Whether a row of one can be recognised in the other: by its keys, or as the same line of one source."""
    if not have_same_keys(one, other):
        return False
    if row_keys_of(one):
        return True
    lines = lines_of(one)
    return lines is lines_of(other) or lines.reads_as(lines_of(other))


def counterparts(table: Table, within: Table) -> Indices:
    """For each of a table's rows, the same row `within` another table, or `NOWHERE`."""
    if table is within:
        return np.arange(table.rows)
    if not have_like_rows(table, within):
        return np.full(table.rows, NOWHERE)
    if not row_keys_of(table):
        return _by_line(table, within)
    found = pc.index_in(_key_texts(table), value_set=_key_texts(within))
    return found.fill_null(NOWHERE).to_numpy().astype(np.int64)


def _by_line(table: Table, within: Table) -> Indices:
    """Without a roll-up, a table's rows are the lines that were kept."""
    row_of_line = row_of_each_line(table)
    is_kept = row_of_line != NOWHERE
    found = np.full(table.rows, NOWHERE)
    found[row_of_line[is_kept]] = row_of_each_line(within)[is_kept]
    return found


def _key_texts(table: Table) -> pa.Array:
    assert isinstance(table, SteppedTable)
    parts = [_as_grouped(table.named[name], table) for name in sorted(row_keys_of(table))]
    return pc.binary_join_element_wise(*parts, _UNIT_SEPARATOR)


def _as_grouped(key: Column, table: SteppedTable) -> pa.Array:
    """A key holds the cell of any one of its lines, so two tables may spell it differently."""
    if key.values is not None and not key.is_code:
        return pa.array(key.values).cast(pa.string())
    trimmed = pc.utf8_trim_whitespace(key.cells.combine_chunks().cast(pa.string()))
    field = table.plan.inputs.get(key.name)
    return trimmed if field and field.keeps_case else pc.utf8_lower(trimmed)
