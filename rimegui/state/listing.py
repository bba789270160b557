"""Which rows the Rows tab lists, and in what order. The tab shows them, and an export may be of just those."""

from typing import Literal, NamedTuple

import numpy as np

from core.base.arrays import Indices
from core.base.tasks import Task
from core.export.labelled import Added, Labelled
from core.export.shown_cells import for_sorting
from core.export.sorting import sorted_rows
from core.prepare.value_titles import ValueTitles
from core.table.table import Column, Table
from rimegui.state.selection import Selection

#: A number keeps the rows that have this label.
Filter = Literal["all", "selected", "borderline", "clustered"] | int


class Listing(NamedTuple):
    """All that decides which cells the table shows, and in what order."""

    table: Table
    labelled: Labelled | None
    filter: Filter
    #: What the user knows the filter as.
    title: str
    #: Under the filter "selected", the rows to keep.
    selection: Selection | None
    #: A place in `columns`. Any other number leaves the rows in the source's order.
    sorted_by: int
    descending: bool
    #: How the values of that column are called and ordered, if it is one of the table's.
    sorted_as: ValueTitles | None = None

    @property
    def is_sorted(self) -> bool:
        return 0 <= self.sorted_by < len(self.columns())

    def columns(self) -> list[Column | Added]:
        """Ours come first, so that a row's cluster is in sight."""
        added = self.labelled.added if self.labelled else ()
        return [*added, *self.table.columns]

    def rows(self) -> Indices:
        """Those that pass the filter, in the source's order."""
        if self.selection:
            return np.flatnonzero(self.selection.rows)
        if self.labelled and self.filter == "borderline":
            return np.flatnonzero(self.labelled.borderline)
        if self.labelled and self.filter == "clustered":
            return np.flatnonzero(self.labelled.labels >= 0)
        if self.labelled and isinstance(self.filter, int):
            return np.flatnonzero(self.labelled.labels == self.filter)
        return np.arange(self.table.rows)

    def unfiltered(self) -> "Listing":
        """Every row, in the source's order."""
        return self._replace(filter="all", selection=None, sorted_by=-1)

    def labelled_rows(self) -> Task[Labelled]:
        """The labelled table as it is listed."""
        assert self.labelled
        rows = yield from self.rows_in_order()
        is_the_whole_table = len(rows) == self.table.rows and not self.is_sorted
        return self.labelled if is_the_whole_table else self.labelled.take(rows)

    def rows_in_order(self) -> Task[Indices]:
        """Sorting millions of rows is slow, so it is a task."""
        if not self.is_sorted:
            return self.rows()
        column = self.columns()[self.sorted_by]
        if self.sorted_as and isinstance(column, Column):
            column = for_sorting(column, self.sorted_as)
        return (yield from sorted_rows(column, self.rows(), self.descending))
