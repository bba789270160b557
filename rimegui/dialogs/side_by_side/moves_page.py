"""Who moved where: the flow chart, the list of its flows, and the rows of those that are selected."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QHeaderView, QSplitter, QTableView, QWidget

from core.base.text import plural, tr
from core.export.comparing.grids import flows_grid
from core.export.comparing.moved_rows import GATHERING, MovedRows, moved_rows
from core.export.comparing.words import change_words
from core.export.labelled import EMPTY
from core.model.comparing.flows import Flow
from core.model.comparing.side_by_side import Side, SideBySide
from rimegui.charts.flows import FlowChart
from rimegui.dialogs.figure_button import figure_button
from rimegui.files.exporting import Exporter
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import ElidedLabel, button, label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, one_above_other, row, scrolling
from rimegui.widgets.made_numbers import made_number_columns
from rimegui.widgets.placeholder import Placeholder
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

#: Of the chart and of the lists, in pixels.
_FIRST_WIDTHS = [640, 580]
_CELL_MARGINS = 14
_MARGIN = (8, 4, 8, 4)


class MovesPage(QSplitter):
    """The list holds the selection, so the keyboard can do all that a click on the chart does."""

    def __init__(self, jobs: Jobs, exporter: Exporter) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._jobs = jobs
        self._exporter = exporter
        self._compared: SideBySide | None = None
        self.chart = FlowChart()
        self.figure_button = figure_button(self.chart, exporter)
        self.addWidget(self._build_chart_side())
        self.addWidget(one_above_other(self._build_list(), self._build_rows(), shares=(1, 1)))
        self.setSizes(_FIRST_WIDTHS)
        self.chart.chosen.connect(self._select)
        self.flow_list.selectionModel().selectionChanged.connect(self._show_selection)

    def _build_chart_side(self) -> QWidget:
        hint = ElidedLabel("muted")
        hint.setText(tr("Click a flow or a cluster to see its rows. Ctrl+click adds another."))
        return frame(column(row((hint, 1), self.figure_button, margin=(8, 2, 4, 0)), (scrolling(self.chart), 1), gap=0))

    def _build_list(self) -> QWidget:
        self.flow_list = GridView(tr("Flows"))
        self.flow_list.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        # A header that watches the selection asks about every row of a column each time that it paints.
        headings = self.flow_list.horizontalHeader()
        headings.setSelectionModel(QItemSelectionModel(self.flow_list.model(), headings))
        self.moved_button = button(tr("Those who moved"), self._select_moved, "link")
        self.changed_button = button(tr("Every change"), self._select_changed, "link")
        self.all_button = button(tr("All"), self.flow_list.selectAll, "link")
        links = (self.moved_button, self.changed_button, self.all_button)
        heading = row(label(tr("Flows"), "heading"), STRETCH, label(tr("Select:"), "muted"), *links, margin=_MARGIN)
        return frame(column(heading, (self.flow_list, 1), gap=0))

    def _build_rows(self) -> QWidget:
        self.model = RowModel(marked_columns=2)
        self.rows = row_table(self.model)
        # The rows may come from two tables, so their places here are no numbers to go by.
        self.rows.verticalHeader().hide()
        self.rows_heading = label(role="heading")
        self.export_button = button(tr("Export these rows…"), self._export, "primary")
        self._rows_body = Placeholder(self.rows)
        return frame(
            column(row(self.rows_heading, STRETCH, self.export_button, margin=_MARGIN), (self._rows_body, 1), gap=0)
        )

    @property
    def selected(self) -> list[Flow]:
        assert self._compared
        listed = self._compared.flows.listed
        selection = self.flow_list.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [listed[place] for place in sorted(places)]

    def show_comparison(self, compared: SideBySide) -> None:
        """At first, those who moved are selected."""
        self._compared = compared
        listed = compared.flows.listed
        self.chart.show_data(compared)
        self.model.show([], np.arange(0))
        self.flow_list.show_grid(
            flows_grid(compared),
            marks=_marks([flow.origin for flow in listed], compared.before),
            second_marks=_marks([flow.destination for flow in listed], compared.after),
        )
        for names in (0, 1):
            self.flow_list.horizontalHeader().setSectionResizeMode(names, QHeaderView.ResizeMode.Stretch)
        self._fit_change_column(compared)
        self.moved_button.setEnabled(bool(compared.flows.moved))
        self.changed_button.setEnabled(bool(compared.flows.changed))
        self._select_moved()
        self._show_selection()

    def _fit_change_column(self, compared: SideBySide) -> None:
        """The list measures only its first rows, which mostly stayed."""
        words = change_words(compared)
        metrics = self.flow_list.fontMetrics()
        widest = max(metrics.horizontalAdvance(words[change]) for change in set(compared.flows.changes.values()))
        last = len(self.flow_list.grid.header) - 1
        self.flow_list.setColumnWidth(last, max(self.flow_list.columnWidth(last), widest + _CELL_MARGINS))

    def _select_moved(self) -> None:
        assert self._compared
        self._select(self._compared.flows.moved)

    def _select_changed(self) -> None:
        assert self._compared
        self._select(self._compared.flows.changed)

    def _select(self, flows: Collection[Flow]) -> None:
        assert self._compared
        wanted = set(flows)
        is_wanted = np.array([flow in wanted for flow in self._compared.flows.listed])
        model = self.flow_list.model()
        selection = QItemSelection()
        # Qt is slow with many ranges, so neighbours share one.
        edges = np.flatnonzero(np.diff(is_wanted, prepend=False, append=False)).tolist()
        for first, end in zip(edges[::2], edges[1::2], strict=True):
            selection.select(model.index(first, 0), model.index(end - 1, model.columnCount() - 1))
        selecting = self.flow_list.selectionModel()
        selecting.select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if edges:
            selecting.setCurrentIndex(model.index(edges[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate)

    def _show_selection(self) -> None:
        assert self._compared
        flows = self.selected
        self.chart.show_selected(flows)
        self.export_button.setEnabled(bool(flows))
        if flows:
            self.rows_heading.setText(str(GATHERING.phase))
            self._jobs.start(Lane.MOVED_ROWS, moved_rows(self._compared, flows), self._show_rows)
        else:
            self._jobs.cancel(Lane.MOVED_ROWS)
            self.rows_heading.clear()
            self._rows_body.say(tr("Select a flow to see its rows."))

    def _show_rows(self, rows: MovedRows) -> None:
        assert self._compared
        count = rows.table.rows
        made = {*made_number_columns(self._compared.before.table), *made_number_columns(self._compared.after.table)}
        self.model.retitle(self._compared.after.titles)
        # As text, each number stands beside its own mark.
        clusters = [replace(each, values=None) for each in (rows.cluster_before, rows.cluster)]
        lacks_a_cluster = any((each.codes == EMPTY).any() for each in clusters)
        self.model.show(
            [*clusters, *([rows.change] if lacks_a_cluster else []), *rows.table.columns],
            np.arange(count),
            made=[column.name for column in rows.table.columns if column.name in made and column.values is not None],
        )
        fit_columns(self.rows, self.model)
        if self._compared.unit == "lines":
            self.rows_heading.setText(str(plural("{n:,} line selected", "{n:,} lines selected", count)))
        else:
            self.rows_heading.setText(str(plural("{n:,} row selected", "{n:,} rows selected", count)))
        self._rows_body.show_content()

    def _export(self) -> None:
        assert self._compared
        self._exporter.export_moved_rows(self._compared, self.selected, self)


def _marks(bands: Sequence[int], side: Side) -> list[int | None]:
    return [side.palette[band] if band < side.k else None for band in bands]
