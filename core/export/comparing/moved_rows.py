"""The rows of some flows: the table's own columns, followed by the cluster on each side."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.base.arrays import Indices
from core.base.files import check_not_source
from core.base.names import find_name, unused_name
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.export.comparing.words import change_words, outside_titles
from core.export.labelled import EMPTY, Added, Labelled
from core.export.labelled_files import write_labelled
from core.model.comparing.flows import Flow
from core.model.comparing.side_by_side import Side, SideBySide
from core.steps.stacks.joining import join
from core.steps.stacks.pieces import Piece, Settled
from core.table.table import Column, Table

GATHERING = Progress(Text("Gathering the rows"), 0.0)

#: The names of our columns. They are never translated, because scripts look for them.
CLUSTER_BEFORE = "Cluster before"
NAME_BEFORE = "Cluster name before"
CLUSTER_AFTER = "Cluster after"
NAME_AFTER = "Cluster name after"
CHANGE = "Change"


@dataclass(frozen=True, eq=False, kw_only=True)
class MovedRows(Labelled):
    """`cluster` and `cluster_name` are those of the second side. A run of the history has no confidences to add."""

    cluster_before: Added
    name_before: Added
    change: Added

    @property
    def added(self) -> tuple[Added, ...]:
        return (self.cluster_before, self.name_before, self.cluster, self.cluster_name, self.change)

    def take(self, rows: Indices) -> "MovedRows":
        taken = super().take(rows)
        assert isinstance(taken, MovedRows)
        own = {name: getattr(self, name).take(rows) for name in ("cluster_before", "name_before", "change")}
        return replace(taken, **own)


def moved_rows(compared: SideBySide, flows: Collection[Flow]) -> Task[MovedRows]:
    """As the second table has them, and in its order. Those that only the first one has follow, with its cells."""
    yield GATHERING
    entries = compared.flows.entries_in(flows)
    is_in_after = compared.pairing.after[entries] >= 0
    later = entries[is_in_after]
    earlier = entries[~is_in_after]
    entries = np.concatenate([later, earlier])
    table = yield from _table_of(compared, compared.pairing.after[later], compared.pairing.before[earlier])

    taken = set(table.named)
    origins = compared.flows.origins[entries].astype(np.int32)
    destinations = compared.flows.destinations[entries].astype(np.int32)
    names_before = [*compared.before.names, *outside_titles(compared, is_after=False)]
    names_after = [*compared.after.names, *outside_titles(compared, is_after=True)]
    return MovedRows(
        table=table,
        cluster_before=_numbers(unused_name(CLUSTER_BEFORE, taken), origins, compared.before),
        name_before=Added(unused_name(NAME_BEFORE, taken), origins, names_before),
        cluster=_numbers(unused_name(CLUSTER_AFTER, taken), destinations, compared.after),
        cluster_name=Added(unused_name(NAME_AFTER, taken), destinations, names_after),
        change=_changes(unused_name(CHANGE, taken), compared, origins, destinations),
        confidence=Added("", np.full(len(entries), EMPTY, np.int32), []),
        memberships=(),
        reason=None,
        borderline=np.zeros(len(entries), bool),
        used=_used(compared),
    )


def write_moved_rows(compared: SideBySide, flows: Collection[Flow], path: Path) -> Task[list[Notice]]:
    for side in (compared.before, compared.after):
        check_not_source(path, side.table.source.paths)
    rows = yield from moved_rows(compared, flows)
    return (yield from write_labelled(rows, path))


def _numbers(name: str, bands: Indices, side: Side) -> Added:
    codes = np.where(bands < side.k, bands, EMPTY).astype(np.int32)
    numbers = range(1, side.k + 1)
    return Added(
        name, codes, [str(number) for number in numbers], values=np.array(numbers, float), palette=side.palette
    )


def _changes(name: str, compared: SideBySide, origins: Indices, destinations: Indices) -> Added:
    words = change_words(compared)
    code_of_change = {change: code for code, change in enumerate(words)}
    codes = np.full(compared.flows.amounts.shape, EMPTY, np.int32)
    for flow, change in compared.flows.changes.items():
        codes[flow] = code_of_change[change]
    return Added(name, codes[origins, destinations], list(words.values()))


def _used(compared: SideBySide) -> frozenset[str]:
    """These are written even if their workbook hides them."""
    names = {*compared.before.profiles.named, *compared.after.profiles.named, *compared.renamed}
    return frozenset(names | {compared.renamed.get(name, name) for name in names})


def _table_of(compared: SideBySide, later_rows: Indices, earlier_rows: Indices) -> Task[Table]:
    if not len(earlier_rows):
        return (yield from _rows_of(compared.after.table, later_rows))
    earlier = yield from _rows_of(compared.before.table, earlier_rows)
    if not len(later_rows):
        return earlier
    later = yield from _rows_of(compared.after.table, later_rows)
    return (yield from _one_under_other(later, earlier, compared.renamed))


def _rows_of(table: Table, rows: Indices) -> Task[Table]:
    """As `Table.take`, with a pause after each column."""
    columns = []
    for column in table.columns:
        columns.append(column.take(rows))
        yield GATHERING
    hidden_rows = np.flatnonzero(np.isin(rows, table.hidden_rows))
    return Table(tuple(columns), table.source, hidden_rows=tuple(hidden_rows.tolist()))


def _one_under_other(later: Table, earlier: Table, renamed: Mapping[str, str]) -> Task[Table]:
    """With the columns of both, each cell written as its own file wrote it."""
    parts: dict[str, dict[str, Column]] = {column.name: {"later": column} for column in later.columns}
    for column in earlier.columns:
        name = find_name(renamed.get(column.name, column.name), later.named)
        if name is None or "earlier" in parts[name]:
            name = unused_name(column.name, set(parts))
        parts.setdefault(name, {})["earlier"] = column
    rows = {"later": later.rows, "earlier": earlier.rows}
    from_1904 = any(column.sheet_cells and column.sheet_cells.from_1904 for column in later.columns)
    columns = []
    for name, of_parts in parts.items():
        pieces = [Piece(part=part, separator=None, column=column) for part, column in of_parts.items()]
        columns.append(join(name, Settled(kind=pieces[0].column.kind, pieces=pieces), rows, from_1904))
        yield GATHERING
    hidden_rows = (*later.hidden_rows, *(later.rows + row for row in earlier.hidden_rows))
    return Table(tuple(columns), later.source, hidden_rows=hidden_rows)
