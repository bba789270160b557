"""The Rows tab: the labelled table, sorted and filtered."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication

from core.base.arrays import Indices
from core.base.text import plural, tr
from core.export.captions import titled
from core.export.copying import tabbed_rows
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles
from core.steps.stepped_table import row_keys_of
from core.table.table import Column, Table
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.state.listing import Filter, Listing
from rimegui.state.messages import Message
from rimegui.state.selection import Selection
from rimegui.state.table_words import origin_text
from rimegui.views.base import View
from rimegui.widgets.controls import Choice, ElidedLabel, label, tip
from rimegui.widgets.layouts import STRETCH, column, row
from rimegui.widgets.made_numbers import made_number_columns
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

#: The label of the rows that were not clustered.
_LEFT_OUT = -1
_UNSORTED = -1


class RowsView(View):
    def __init__(self, state: AppState) -> None:
        super().__init__(
            state, state.result_changed, state.details_changed, state.selection_changed, state.recipe_changed
        )
        self._listing: Listing | None = None
        self._wanted_filter: Filter = "all"
        self._titled_by: Recipe | None = None
        self._hidden: list[int] = []
        self.model = RowModel()
        self.table = row_table(self.model)
        self.filter = Choice(tr("Show"), characters=24)
        self.count = ElidedLabel("muted")
        self._header = self.table.horizontalHeader()
        self._header.setSortIndicatorShown(True)
        self._header.setSortIndicatorClearable(True)
        self._clear_sorting()

        controls = row(label(tr("Show"), "muted"), self.filter, STRETCH, self.count, margin=(10, 6, 10, 0))
        self.setLayout(column(controls, (self.table, 1)))
        self._header.sortIndicatorChanged.connect(self.invalidate)
        self.filter.currentIndexChanged.connect(self._choose_filter)
        self.table.selectionModel().selectionChanged.connect(self._select)
        # Qt itself would copy one cell, cut short as it is drawn, however many rows are selected.
        copy = QShortcut(QKeySequence.StandardKey.Copy, self.table)
        copy.setContext(Qt.ShortcutContext.WidgetShortcut)
        copy.activated.connect(self._copy)

    def forget(self) -> None:
        self._listing = None
        self._wanted_filter = "all"
        self._titled_by = None
        self._hide_columns([])
        self.model.show([], np.empty(0, np.int64))
        self.table.horizontalScrollBar().setValue(0)
        self._clear_sorting()

    def show_selected(self) -> None:
        self._wanted_filter = "selected"
        self.invalidate()

    def listing(self) -> Listing:
        """What the tab shows of the open table, or would if it were in sight."""
        assert self._state.inspection
        table = self._state.inspection.table
        explanation = self._state.explanation
        titles = {value: title for title, value in self._filters(table)}
        in_force = self._wanted_filter if self._wanted_filter in titles else "all"
        listing = Listing(
            table=table,
            labelled=explanation.labelled if explanation else None,
            filter=in_force,
            title=titles[in_force],
            selection=self._selection_to_keep() if in_force == "selected" else None,
            sorted_by=self._header.sortIndicatorSection(),
            descending=self._header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        sorted_by = listing.columns()[listing.sorted_by] if listing.is_sorted else None
        if isinstance(sorted_by, Column):
            return listing._replace(sorted_as=Titles(self._recipe).values(sorted_by.name))
        return listing

    @property
    def _recipe(self) -> Recipe:
        """The one that the columns and their values are called by: the result's, as on the other tabs."""
        explanation = self._state.explanation
        return explanation.result.recipe if explanation else self._state.recipe

    def _refresh(self) -> None:
        if not self._state.inspection:
            return
        listing = self.listing()
        self._wanted_filter = listing.filter
        self.filter.fill(self._filters(listing.table), listing.filter)
        self._show_selection()
        self._show_titles()
        if listing != self._listing:
            self._listing = listing
            self._sort_and_show(listing)

    def _show_titles(self) -> None:
        recipe = self._recipe
        if recipe is self._titled_by:
            return
        is_reworded = not self._titled_by or recipe.description.wordings != self._titled_by.description.wordings
        self._titled_by = recipe
        self.model.retitle(Titles(recipe))
        if is_reworded:
            fit_columns(self.table, self.model)

    def _filters(self, table: Table) -> list[tuple[str, Filter]]:
        """Those that make sense now, each with its text."""
        filters: list[tuple[str, Filter]] = [(tr("All rows"), "all")]
        if self._state.selection:
            filters.append((tr("Selected rows"), "selected"))
        if explanation := self._state.explanation:
            filters.append((tr("Borderline rows"), "borderline"))
            filters += [(name, cluster) for cluster, name in enumerate(titled(explanation.model.names))]
            if len(explanation.result.rows) < table.rows:
                filters.append((tr("Clustered rows"), "clustered"))
                filters.append((tr("Rows left out"), _LEFT_OUT))
        return filters

    @property
    def _selection_was_made_here(self) -> bool:
        selection = self._state.selection
        return selection is not None and selection.origin is self

    def _show_selection(self) -> None:
        """Highlight the selected rows, unless there are no others to tell them from."""
        selection = self._state.selection
        self.model.lit = selection.rows if selection and self._wanted_filter != "selected" else None
        if not self._selection_was_made_here:
            self.table.selectionModel().clearSelection()
        self.table.viewport().update()

    def _selection_to_keep(self) -> Selection | None:
        if self._selection_was_made_here and self._listing and self._listing.selection:
            # Selecting among the selected rows must not take the others away.
            return self._listing.selection
        return self._state.selection

    def _sort_and_show(self, listing: Listing) -> None:
        if listing.is_sorted:
            self._state.jobs.start(Lane.SORT_ROWS, listing.rows_in_order(), partial(self._show_rows, listing))
        else:
            self._state.jobs.cancel(Lane.SORT_ROWS)
            self._show_rows(listing, listing.rows())

    def _show_rows(self, listing: Listing, order: Indices) -> None:
        earlier_names = [shown.name for shown in self.model.columns]
        self._hide_columns([])
        self.model.show(listing.columns(), order, made=made_number_columns(listing.table))
        self.count.setText(_count_text(len(order), listing.table))
        self.count.setToolTip(tip(self.count.text()))
        # While the columns stay the same, they keep the widths that the user gave them.
        if [shown.name for shown in self.model.columns] != earlier_names:
            fit_columns(self.table, self.model)
        self._hide_columns(_empty_columns(listing, order))
        self._put_keys_first(listing)

    def _put_keys_first(self, listing: Listing) -> None:
        """A cluster's long name would push them out of sight. They are moved on screen only."""
        keys = row_keys_of(listing.table)
        names = [shown.name for shown in self.model.columns]
        for shown_at, place in enumerate(sorted(range(len(names)), key=lambda place: names[place] not in keys)):
            self._header.moveSection(self._header.visualIndex(place), shown_at)

    def _hide_columns(self, places: list[int]) -> None:
        for place in {*self._hidden, *places}:
            self.table.setColumnHidden(place, place in places)
        self._hidden = places

    def _clear_sorting(self) -> None:
        with QSignalBlocker(self._header):
            self._header.setSortIndicator(_UNSORTED, Qt.SortOrder.AscendingOrder)

    def _choose_filter(self) -> None:
        self._wanted_filter = self.filter.value
        self.invalidate()

    def _select(self) -> None:
        spans = self.table.selectionModel().selection()
        if not self._state.inspection or not spans:
            return
        rows = np.zeros(self._state.inspection.table.rows, bool)
        for place in range(spans.count()):
            span = spans.at(place)
            rows[self.model.order[span.top() : span.bottom() + 1]] = True
        self._state.select(Selection(rows, origin=self))

    def _copy(self) -> None:
        """The selected ones among the rows that are listed, as they are listed."""
        selection = self._state.selection
        if not selection:
            return
        rows = self.model.order[selection.rows[self.model.order]]
        copied = plural("{n:,} row is on the clipboard.", "{n:,} rows are on the clipboard.", len(rows))

        def done(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._state.tell(Message(copied))

        if len(rows):
            self._state.jobs.start(Lane.COPY_ROWS, tabbed_rows(self.model.columns, rows), done)


def _count_text(shown: int, table: Table) -> str:
    origin = origin_text(table)
    if origin and shown == table.rows:
        count = str(plural("{n:,} row", "{n:,} rows", shown))
    else:
        count = tr("{shown:,} of {total:,} rows", shown=shown, total=table.rows)
    return f"{count} · {origin}" if origin else count


def _empty_columns(listing: Listing, order: Indices) -> list[int]:
    """Where none of the listed rows has a cluster, the places of all our columns but the reason."""
    labelled = listing.labelled
    if not labelled or not 0 < len(order) < listing.table.rows or (labelled.labels[order] >= 0).any():
        return []
    return [place for place, added in enumerate(labelled.added) if added is not labelled.reason]
