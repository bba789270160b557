"""The labelled table: the source's columns, untouched and in order, followed by ours."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Labels, Mask, Vector
from core.base.errors import UserError
from core.base.names import unused_name
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.engine.assigners.assigner import Assignment
from core.run.result import by_source_row
from core.table.dates import as_days
from core.table.table import Column, Table

EXPORTING = Text("Exporting")


@dataclass(frozen=True, eq=False)
class Added:
    """One of our columns. Each row has one of a few values, or with the code -1 none."""

    name: str
    codes: Labels
    texts: Sequence[str]
    values: Vector | None = None

    def cells(self, rows: slice | Indices, decimal: str = ".") -> pa.Array:
        texts = self.texts if self.values is None else [text.replace(".", decimal) for text in self.texts]
        return pa.array([*texts, ""], pa.string()).take(self.codes[rows] % (len(texts) + 1))

    def text(self, row: int) -> str:
        return self.texts[self.codes[row]] if self.codes[row] >= 0 else ""

    def column(self, rows: slice, decimal: str = ".") -> Column:
        cells = pa.chunked_array([self.cells(rows, decimal)])
        if self.values is None:
            return Column(self.name, "text", cells)
        return Column(self.name, "number", cells, np.append(self.values, np.nan)[self.codes[rows]], decimal=decimal)


@dataclass(frozen=True, eq=False)
class Labelled:
    table: Table
    added: tuple[Added, ...]
    borderline: Mask

    @property
    def labels(self) -> Labels:
        return self.added[0].codes

    @property
    def names(self) -> list[str]:
        return [*self.table.named, *(column.name for column in self.added)]

    def renamed(self, names: Sequence[str]) -> "Labelled":
        return replace(self, added=(self.added[0], replace(self.added[1], texts=list(names)), *self.added[2:]))

    def part(self, rows: slice, decimal: str = ".") -> list[Column]:
        """A run of rows of every column."""
        source = [
            Column(
                x.name, x.kind, x.cells[rows], None if x.values is None else x.values[rows], x.is_code,
                None if x.stored is None else x.stored[rows], x.decimal,
            )
            for x in self.table.columns
        ]  # fmt: skip
        return source + [column.column(rows, decimal) for column in self.added]


def label_table(
    table: Table, rows: Indices, assignment: Assignment, names: Sequence[str], excluded: Sequence[int] = ()
) -> Labelled:
    """Column names are never translated, because scripts look for them."""
    taken, k = set(table.named), len(names)
    thousandths = np.linspace(0, 1, 1001).round(3)
    texts = [f"{value:.3f}" for value in thousandths]

    def share_column(name: str, values: np.ndarray) -> Added:
        codes = np.rint(np.clip(np.nan_to_num(values), 0, 1) * 1000).astype(np.int16)
        return Added(unused_name(name, taken), by_source_row(codes, rows, table.rows, -1), texts, thousandths)

    labels = by_source_row(assignment.labels, rows, table.rows, -1)
    added = [
        Added(unused_name("Cluster", taken), labels, [str(j + 1) for j in range(k)], np.arange(1, k + 1).astype(float)),
        Added(unused_name("Cluster name", taken), labels, list(names)),
        share_column("Confidence", assignment.confidence),
    ]
    if assignment.memberships is not None:
        added += [share_column(f"Membership {j + 1}", assignment.memberships[:, j]) for j in range(k)]
    if len(rows) < table.rows:
        reasons = np.where(labels < 0, 0, -1).astype(np.int32)
        reasons[list(excluded)] = 1
        added.append(
            Added(unused_name("Not clustered because", taken), reasons, [tr("It has a blank"), tr("It is an outlier")])
        )
    return Labelled(table, tuple(added), by_source_row(assignment.borderline, rows, table.rows, False))


def sorted_rows(column: Column | Added, rows: Indices, descending: bool) -> Task[Indices]:
    """The rows in the order of a column's values, with the missing last."""
    yield Progress(Text("Sorting"), 0.5)
    if isinstance(column, Added):
        keys = pa.array(column.codes[rows], mask=column.codes[rows] < 0)
    else:
        keys = column.cells.take(rows) if column.values is None else pa.array(column.values[rows])
        if column.kind == "date":
            with suppress(UserError):
                keys = pa.array(as_days(column)[rows])
    return rows[pc.array_sort_indices(keys, "descending" if descending else "ascending").to_numpy()]
