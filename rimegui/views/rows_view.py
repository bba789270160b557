"""The Rows tab: the labelled table, sorted and filtered."""

import numpy as np
from PySide6.QtCore import Qt

from core.base.arrays import Indices, Mask
from core.base.text import tr
from core.export.captions import titled
from core.export.labelled import Added
from core.export.sorting import sorted_rows
from core.table.table import Column
from rimegui.state.app_state import AppState, Selection
from rimegui.views.base import View
from rimegui.widgets.controls import Choice, label
from rimegui.widgets.layouts import STRETCH, column, row
from rimegui.widgets.row_table import RowModel, fit_columns, row_table


class RowsView(View):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, state.result_changed, state.details_changed, state.selection_changed)
        self.model = RowModel()
        self.table, self.filter, self.count = row_table(self.model), Choice(tr("Show"), 28), label(role="muted")
        self._header = self.table.horizontalHeader()
        self._header.setSortIndicatorShown(True)
        self._header.setSortIndicatorClearable(True)
        self.setLayout(
            column(
                row(label(tr("Show"), "muted"), self.filter, STRETCH, self.count, margin=(10, 6, 10, 0)),
                (self.table, 1),
            )
        )
        self.forget()
        self._header.sortIndicatorChanged.connect(self.invalidate)
        self.filter.currentIndexChanged.connect(self._choose_filter)
        self.table.selectionModel().selectionChanged.connect(self._select)

    def forget(self) -> None:
        self._shown: tuple[object, ...] = ()
        self._wanted: int | str = "all"
        self.model.show([], np.empty(0, np.int64))
        self._header.blockSignals(True)
        self._header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._header.blockSignals(False)

    def show_selected(self) -> None:
        self._wanted = "selected"
        self.invalidate()

    def _choose_filter(self) -> None:
        self._wanted = self.filter.value
        self.invalidate()

    def _select(self) -> None:
        if self._state.inspection and (spans := self.table.selectionModel().selection()):
            rows = np.zeros(self._state.inspection.table.rows, bool)
            for span in map(spans.at, range(spans.count())):
                rows[self.model.order[span.top() : span.bottom() + 1]] = True
            self._state.select(Selection(rows, origin=self))

    def _refresh(self) -> None:
        inspection, explanation, selection = self._state.inspection, self._state.explanation, self._state.selection
        if not inspection:
            return
        entries: list[tuple[str, int | str]] = [(tr("All rows"), "all")]
        entries += [(tr("Selected rows"), "selected")] * bool(selection)
        if explanation:
            entries += [
                (tr("Borderline rows"), "borderline"),
                *((name, j) for j, name in enumerate(titled(explanation.model.names))),
            ]
            entries += [(tr("Rows left out"), -1)] * (len(explanation.result.rows) < inspection.table.rows)
        self.filter.fill(entries, self._wanted)
        self._wanted = wanted = self.filter.value
        self.model.lit = selection.rows if selection and wanted != "selected" else None
        own = selection is not None and selection.origin is self
        if not own:
            self.table.selectionModel().clearSelection()
        self.table.viewport().update()

        labelled = explanation and explanation.labelled
        sorting = self._header.sortIndicatorSection(), self._header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        # Selecting among the selected rows must not take the others away.
        filtering = (self._shown[-1] if own and self._shown else selection) if wanted == "selected" else None
        if (shown := (inspection, labelled, wanted, sorting, filtering)) == self._shown:
            return
        self._shown = shown
        columns: list[Column | Added] = [*(labelled.added if labelled else ()), *inspection.table.columns]
        if isinstance(filtering, Selection):
            kept: Mask | None = filtering.rows
        else:
            kept = (
                None
                if not labelled or wanted in ("all", "selected")
                else labelled.borderline
                if wanted == "borderline"
                else labelled.labels == wanted
            )
        rows = np.arange(inspection.table.rows) if kept is None else np.flatnonzero(kept)

        def show(order: Indices) -> None:
            resize = [each.name for each in columns] != [each.name for each in self.model.columns]
            self.model.show(columns, order)
            self.count.setText(tr("{shown:,} of {total:,} rows", shown=len(order), total=inspection.table.rows))
            if resize:
                fit_columns(self.table, self.model)

        if 0 <= sorting[0] < len(columns):
            self._state.jobs.start("rows", sorted_rows(columns[sorting[0]], rows, sorting[1]), show)
        else:
            self._state.jobs.cancel("rows")
            show(rows)
