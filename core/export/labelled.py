"""The labelled table: the source's columns, untouched and in order, followed by ours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from core.base.arrays import Indices, Labels, Mask, Singles, Vector, by_source_row
from core.base.names import unused_name
from core.base.palette import BY_NUMBER, Palette
from core.base.text import Text
from core.engine.assigners.assigner import Assignment
from core.prepare.leaving_out import HAS_A_BLANK
from core.table.table import Column, Table

EXPORTING = Text("Exporting")

#: The names of our columns. They are never translated, because scripts look for them.
CLUSTER = "Cluster"
CLUSTER_NAME = "Cluster name"
CONFIDENCE = "Confidence"
MEMBERSHIP = "Membership {number}"
REASON = "Not clustered because"

#: The code of an empty cell. As an index it picks the last item of a list.
EMPTY = -1
#: Confidences and memberships are written to three decimals, so each is one of these.
_THOUSANDTHS = np.linspace(0, 1, 1001).round(3)
_THOUSANDTHS_AS_TEXT = [f"{value:.3f}" for value in _THOUSANDTHS]


@dataclass(frozen=True, eq=False)
class Added:
    """One of our columns. It has few different cells, so each is formatted once and the rows hold codes."""

    name: str
    #: For each source row, its place among the texts and values, or `EMPTY`.
    codes: Labels
    texts: Sequence[str]
    #: The number that each text stands for. None in a column of words.
    values: Vector | None = None
    #: In a column of clusters, their marks.
    palette: Palette = BY_NUMBER

    def text(self, row: int) -> str:
        code = self.codes[row]
        return "" if code == EMPTY else self.texts[code]

    def take(self, rows: Indices) -> "Added":
        return replace(self, codes=self.codes[rows])

    def cells(self, rows: slice | Indices, decimal: str = ".") -> pa.Array:
        texts = [*self.texts, ""]
        if self.values is not None:
            texts = [text.replace(".", decimal) for text in texts]
        # Arrow takes no negative index, so the remainder turns `EMPTY` into the last place.
        return pa.array(texts, pa.string()).take(self.codes[rows] % len(texts))

    def column(self, rows: slice, decimal: str = ".") -> Column:
        """These rows in the form of a source's column, so that a writer treats both alike."""
        cells = pa.chunked_array([self.cells(rows, decimal)])
        if self.values is None:
            return Column(self.name, "text", cells)
        values = np.append(self.values, np.nan)[self.codes[rows]]
        return Column(self.name, "number", cells, values=values, decimal=decimal)


@dataclass(frozen=True, eq=False, kw_only=True)
class Labelled:
    """A table and the columns that are added to it, all in the order of the source's rows."""

    table: Table
    cluster: Added
    cluster_name: Added
    confidence: Added
    #: From a soft method, one for each cluster.
    memberships: tuple[Added, ...]
    #: Why a row has no cluster. None if every row has one.
    reason: Added | None
    borderline: Mask
    #: The source's columns that the clusters were made from or described by.
    used: frozenset[str]

    @property
    def added(self) -> tuple[Added, ...]:
        """Our columns, in the order in which they are written."""
        columns = (self.cluster, self.cluster_name, self.confidence, *self.memberships)
        return (*columns, self.reason) if self.reason else columns

    @property
    def labels(self) -> Labels:
        """Each source row's cluster, counted from 0, or -1 if it was left out."""
        return self.cluster.codes

    @property
    def header(self) -> list[str]:
        return [*self.table.named, *(column.name for column in self.added)]

    def renamed(self, names: Sequence[str], palette: Palette = BY_NUMBER) -> "Labelled":
        """The same table with other names and marks for the clusters."""
        return replace(
            self,
            cluster=replace(self.cluster, palette=palette),
            cluster_name=replace(self.cluster_name, texts=list(names)),
        )

    def take(self, rows: Indices) -> "Labelled":
        """These source rows, in this order, under the same header."""
        return replace(
            self,
            table=self.table.take(rows),
            cluster=self.cluster.take(rows),
            cluster_name=self.cluster_name.take(rows),
            confidence=self.confidence.take(rows),
            memberships=tuple(membership.take(rows) for membership in self.memberships),
            reason=self.reason.take(rows) if self.reason else None,
            borderline=self.borderline[rows],
        )

    def without(self, names: Collection[str]) -> "Labelled":
        """The same table without these of the source's columns."""
        columns = tuple(column for column in self.table.columns if column.name not in names)
        return replace(self, table=replace(self.table, columns=columns))

    def columns(self, rows: slice, decimal: str = ".") -> list[Column]:
        """A run of rows of every column. `decimal` is the mark for our numbers."""
        source = [column.take(rows) for column in self.table.columns]
        return source + [column.column(rows, decimal) for column in self.added]


def label_table(
    *,
    table: Table,
    rows: Indices,
    assignment: Assignment,
    names: Sequence[str],
    used: Collection[str],
    left_out: Mapping[Text, Sequence[int] | Indices] | None = None,
) -> Labelled:
    """`assignment` follows the source `rows`. Any other has a blank, unless `left_out` gives it another reason."""
    taken = set(table.named)
    labels = by_source_row(assignment.labels, rows, table.rows, absent=EMPTY)
    numbers = range(1, len(names) + 1)

    def share_column(name: str, shares: Singles) -> Added:
        codes = by_source_row(_in_thousandths(shares), rows, table.rows, absent=EMPTY)
        return Added(unused_name(name, taken), codes, texts=_THOUSANDTHS_AS_TEXT, values=_THOUSANDTHS)

    cluster = Added(
        unused_name(CLUSTER, taken),
        labels,
        texts=[str(number) for number in numbers],
        values=np.array(numbers, float),
    )
    cluster_name = Added(unused_name(CLUSTER_NAME, taken), labels, texts=list(names))
    confidence = share_column(CONFIDENCE, assignment.confidence)
    memberships = []
    if assignment.memberships is not None:
        for number, shares in zip(numbers, assignment.memberships.T, strict=True):
            memberships.append(share_column(MEMBERSHIP.format(number=number), shares))
    reason = None
    if len(rows) < table.rows:
        reason = _reason_column(unused_name(REASON, taken), labels, left_out or {})
    return Labelled(
        table=table,
        cluster=cluster,
        cluster_name=cluster_name,
        confidence=confidence,
        memberships=tuple(memberships),
        reason=reason,
        borderline=by_source_row(assignment.borderline, rows, table.rows, absent=False),
        used=frozenset(used),
    )


def _in_thousandths(shares: Singles) -> Indices:
    return np.rint(np.clip(np.nan_to_num(shares), 0, 1) * 1000).astype(np.int16)


def _reason_column(name: str, labels: Labels, left_out: Mapping[Text, Sequence[int] | Indices]) -> Added:
    # A later reason replaces an earlier one.
    rows_of_reason = {HAS_A_BLANK: np.flatnonzero(labels == EMPTY), **left_out}
    codes = np.full(len(labels), EMPTY, np.int32)
    for code, rows in enumerate(rows_of_reason.values()):
        codes[np.asarray(rows, int)] = code
    return Added(name, codes, texts=list(map(str, rows_of_reason)))
