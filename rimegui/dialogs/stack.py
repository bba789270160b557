"""Adds files to those that the table is stacked from, or takes some away."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from core.base.errors import UserError
from core.base.text import tr
from core.jobs.wanted import Wanted, wanted_again
from core.table.table import Part, Table
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.files import asking
from rimegui.files.opening import local_files
from rimegui.files.reading import Reading
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import button, label, set_role, tip
from rimegui.widgets.layouts import STRETCH, row

#: The place of that column in the list.
_ROWS = 2


@dataclass(frozen=True, kw_only=True)
class _Entry:
    wanted: Wanted
    name: str
    #: None for a file that has not been read yet.
    rows: int | None


class StackEditor(Dialog):
    #: With the new `Table`, and the `Reading` that gave it.
    chosen = Signal(object, object)

    def __init__(self, jobs: Jobs, lines: Table, reading: Reading, parent: QWidget) -> None:
        super().__init__(tr("Stack files"), parent, width=640, height=400)
        self._jobs = jobs
        self._reading = reading
        source = lines.source
        parts = source.parts or [Part(source.name, source, lines.rows)]
        self._first_entries = [
            _Entry(wanted=wanted, name=part.name, rows=part.rows)
            for part in parts
            for wanted in wanted_again(part.source)
        ]
        self._entries = self._first_entries
        self._lay_out()
        self.setAcceptDrops(True)
        self.list.itemSelectionChanged.connect(self._enable_buttons)
        self.finished.connect(self._stop)
        self._show_entries(self._entries)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._add(local_files(event.mimeData()))

    def _lay_out(self) -> None:
        explanation = label(tr("The rows of these files go below one another, by column name."), "muted", wrap=True)
        self.list = _entry_list()
        self.message = label(wrap=True)
        self.add_button = button(tr("Add files…"), self._choose_files)
        self.remove_button = button(tr("Remove"), self._remove)
        self.ok_button = button(tr("OK"), self._read, "primary")
        buttons = row(self.add_button, self.remove_button, STRETCH, button(tr("Cancel"), self.reject), self.ok_button)
        self.setLayout(dialog_layout(explanation, (self.list, 1), self.message, buttons))

    def _show_entries(self, entries: list[_Entry]) -> None:
        self._stop()
        self._entries = entries
        self.list.clearContents()
        self.list.setRowCount(len(entries))
        for place, entry in enumerate(entries):
            for column, item in enumerate(_items_of(entry)):
                self.list.setItem(place, column, item)
        self._say("")

    def _say(self, text: object, role: str = "muted") -> None:
        self.message.setText(str(text))
        self.message.setVisible(bool(text))
        set_role(self.message, role)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        self.remove_button.setEnabled(bool(self.list.selectedItems()))
        self.ok_button.setEnabled(bool(self._entries) and not self._jobs.is_busy(Lane.IMPORT_PREVIEW))

    def _choose_files(self) -> None:
        self._add(asking.files_to_open(self, tr("Add files…"), projects=False))

    def _add(self, paths: Sequence[Path]) -> None:
        added = [_Entry(wanted=file, name=file.path.name, rows=None) for file in Reading.of_files(paths).files]
        self._show_entries([*self._entries, *added])

    def _remove(self) -> None:
        places = {index.row() for index in self.list.selectedIndexes()}
        self._show_entries([entry for place, entry in enumerate(self._entries) if place not in places])

    def _read(self) -> None:
        if self._entries == self._first_entries:
            self.accept()
            return
        self._reading = self._reading.with_files([entry.wanted for entry in self._entries])
        self._jobs.start(Lane.IMPORT_PREVIEW, self._reading.read(), self._use, failed=self._refuse)
        self._say(tr("Reading…"))

    def _use(self, table: Table) -> None:
        self.accept()
        self.chosen.emit(table, self._reading)

    def _refuse(self, error: UserError) -> None:
        self._say(error.text, "problem")

    def _stop(self) -> None:
        self._jobs.cancel(Lane.IMPORT_PREVIEW)


def _entry_list() -> QTableWidget:
    headings = [tr("File or sheet"), tr("Where"), tr("Rows")]
    table = QTableWidget(0, len(headings))
    table.setHorizontalHeaderLabels(headings)
    table.setAccessibleName(tr("Stack files"))
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    header.setSectionResizeMode(_ROWS, QHeaderView.ResizeMode.ResizeToContents)
    return table


def _items_of(entry: _Entry) -> list[QTableWidgetItem]:
    path = entry.wanted.path
    where = QTableWidgetItem(str(path.parent if entry.name == path.name else path))
    where.setToolTip(tip(path))
    rows = QTableWidgetItem(tr("new") if entry.rows is None else f"{entry.rows:,}")
    rows.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return [QTableWidgetItem(entry.name), where, rows]
