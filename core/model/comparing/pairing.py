"""Which row of one table is which row of another, where no ID column is needed to tell."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices
from core.base.notices import Notice
from core.model.common_rows import counterparts
from core.steps.stepped_table import NOWHERE, lines_of, row_keys_of, row_of_each_line
from core.table.table import Table

#: In place of a row that may be in the table, but cannot be told by its ID. `NOWHERE` is for one that is not there.
UNMATCHED = -2


@dataclass(frozen=True, eq=False)
class Pairing:
    """An entry for each customer, shop or line of either table: its row in each, or `NOWHERE`, or `UNMATCHED`."""

    before: Indices
    after: Indices
    notices: tuple[Notice, ...] = ()


def have_same_lines(one: Table, other: Table) -> bool:
    """Whether they were made from the same cells, wherever the file lay."""
    lines = lines_of(one)
    others = lines_of(other)
    return lines is others or lines.has_cells_of(others)


def pair_rows(before: Table, after: Table) -> Pairing:
    """For tables that have the same lines and the same keys."""
    if row_keys_of(before):
        origins = counterparts(after, within=before)
        return with_remaining(origins, instead=np.full(before.rows, NOWHERE))
    return _without_strangers(row_of_each_line(before), row_of_each_line(after))


def pair_lines(before: Table, after: Table) -> Pairing:
    """For tables that have the same lines. Its rows are those of the lines, as far as each table took them in."""
    lines = np.arange(lines_of(before).rows)
    return _without_strangers(
        np.where(row_of_each_line(before) == NOWHERE, NOWHERE, lines),
        np.where(row_of_each_line(after) == NOWHERE, NOWHERE, lines),
    )


def with_remaining(origins: Indices, instead: Indices, notices: tuple[Notice, ...] = ()) -> Pairing:
    """The second table's rows with their `origins` in the first, and then the rows of the first that remain.

    `instead` says, for each row of the first, what stands for its partner if it has none.
    """
    remains = np.ones(len(instead), bool)
    remains[origins[origins >= 0]] = False
    return Pairing(
        before=np.concatenate([origins, np.flatnonzero(remains)]),
        after=np.concatenate([np.arange(len(origins)), instead[remains]]),
        notices=notices,
    )


def _without_strangers(before: Indices, after: Indices) -> Pairing:
    is_in_either = (before != NOWHERE) | (after != NOWHERE)
    return Pairing(before[is_in_either], after[is_in_either])
