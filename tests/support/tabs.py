"""One tab on a real state, without the rest of the window."""

from queue import Empty, SimpleQueue

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QToolButton

from core.base.tasks import Progress
from core.base.text import Text
from rimegui.state import app_state
from rimegui.state.app_state import AppState
from rimegui.state.document import Document
from rimegui.state.unsaved import Baseline
from support.members import members
from support.own_widgets import shown

WAITING = Progress(Text("Starting"), 0.0)


class Tabs:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.state = AppState()

    def open(self, inspection, recipe):
        document = Document(inspection=inspection, recipe=recipe)
        self.state.replace_document(document, Baseline(document))

    def open_members(self):
        self.open(*members())

    def close(self):
        self.state.jobs.shut_down()

    def run(self, **settings):
        self.state.run(self.state.recipe.with_settings(**settings))
        self.wait()

    def start_scripted_run(self, monkeypatch):
        """A run that never ends, and yields whatever is put in the queue that this returns."""
        events = SimpleQueue()

        def run(*arguments, **options):
            while True:
                try:
                    yield events.get(timeout=0.005)
                except Empty:
                    yield WAITING

        monkeypatch.setattr(app_state, "find_clusters", run)
        self.state.run()
        return events

    def show(self, view):
        shown(self.qtbot, view, width=800, height=640)
        self.wait()
        return view

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.state.jobs.busy_lanes, timeout=120_000)

    def click(self, button):
        assert button.isVisible()
        button.click()
        self.wait()

    def pick(self, choice, text):
        assert text in entries_of(choice)
        choice.setCurrentText(text)
        self.wait()


def figure_button(chart):
    return QToolButton()


def entries_of(choice):
    return [choice.itemText(place) for place in range(choice.count())]


def visible_texts(view):
    """Those of its labels and buttons."""
    widgets = [*view.findChildren(QLabel), *view.findChildren(QAbstractButton)]
    return [widget.text() for widget in widgets if widget.isVisible() and widget.text()]


def columns_of(table):
    """Each heading with the texts under it, from left to right."""
    model = table.model()
    columns = {}
    for place in range(model.columnCount()):
        column = table.horizontalHeader().logicalIndex(place)
        heading = model.headerData(column, Qt.Orientation.Horizontal)
        columns[heading] = [model.index(row, column).data() for row in range(model.rowCount())]
    return columns


def marks_of(table):
    """The colour of the mark before each row, or None."""
    model = table.model()
    colours = []
    for row in range(model.rowCount()):
        mark = model.index(row, 0).data(Qt.ItemDataRole.DecorationRole)
        colours.append(mark.toImage().pixelColor(mark.rect().center()).name() if mark else None)
    return colours
