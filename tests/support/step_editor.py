"""Works the editors of steps as a user does, on a small log whose figures the tests work out for themselves."""

import datetime
import random
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from rimegui.dialogs.steps.opening import edit_step
from support.tables import write_csv


class Line(NamedTuple):
    order: str
    day: datetime.date
    customer: str
    region: str
    category: str
    sales: float
    quantity: int


HEADER = ["Order ID", "Order Date", "Customer ID", "Region", "Category", "Sales", "Quantity"]


def _lines():
    """Two lines for each of 150 orders of 30 customers, and then two that have no customer."""
    rng = random.Random(1)
    lines = []
    for order in range(151):
        customer = order % 30
        day = datetime.date(2023, 1, 1) + datetime.timedelta(rng.randrange(500))
        for _ in range(2):
            line = Line(
                order=f"O-{1000 + order}",
                day=day,
                customer=f"C-{100 + customer}" if order < 150 else "",
                region=("North", "South", "<b>East</b>")[customer % 3],
                category=rng.choice(["Books", "Games", "Toys"]),
                sales=rng.randrange(4, 800) / 4,
                quantity=rng.randrange(5),
            )
            lines.append(line)
    return lines


LINES = _lines()
CUSTOMERS = sorted({line.customer for line in LINES} - {""})


def open_log(user):
    user.drop(write_csv(user.folder / "orders.csv", [HEADER, *LINES]))
    return user


def for_each_customer(measure, lines=LINES):
    return [measure([line for line in lines if line.customer == customer]) for customer in CUSTOMERS]


def column_of(user, name):
    """Of the table that the window has now."""
    column = user.state.inspection.table.named[name]
    return column.cells.to_pylist() if column.values is None else column.values.tolist()


def steps_of(user):
    return user.state.recipe.stepping.steps


class Editing:
    """The open editor. Each method waits for the preview to follow."""

    def __init__(self, user, kind=None, place=None, wait=True):
        self.user = user
        self.is_open = True
        place = len(steps_of(user)) if place is None else place
        self.dialog = edit_step(user.state, user.window, place=place, kind=kind)
        self.dialog.finished.connect(self._note_closed)
        self.dialog.activateWindow()
        user.until(self.dialog.isActiveWindow)
        if wait:
            self.wait()

    @property
    def form(self):
        return self.dialog.form

    @property
    def preview(self):
        return self.dialog.preview

    @property
    def summary(self):
        return self.preview.summary.text()

    @property
    def message(self):
        return self.preview.message.text() if self.preview.message.isVisible() else ""

    @property
    def notes(self):
        return self.preview.notes.text() if self.preview.notes.isVisible() else ""

    @property
    def headings(self):
        return self.preview.model.headings

    def shown(self, heading):
        model = self.preview.model
        return [model.index(row, self.headings.index(heading)).data() for row in range(model.rowCount())]

    def wait(self):
        self.user.until(lambda: not self.is_open or self.dialog.draft.is_settled)
        self.user.wait()

    def click(self, widget, **where):
        self.user.click(widget, wait=False, **where)
        self.wait()

    def pick(self, choice, text):
        assert choice.isVisible()
        assert choice.isEnabled()
        self.user.pick(choice, text)
        self.wait()

    def type_in(self, box, text):
        box = box.focusProxy() or box
        assert box.isVisible()
        box.setFocus()
        box.selectAll()
        self.user.qtbot.keyClick(box, Qt.Key.Key_Delete)
        self.user.qtbot.keyClicks(box, text)
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.wait()

    def key(self, key):
        self.user.qtbot.keyClick(self.dialog.focusWidget(), key)
        self.wait()

    def ok(self):
        self.click(self.dialog.ok_button)

    # A filter

    def tab(self, title):
        tabs = self.form.tabs
        place = [tabs.tabText(place) for place in range(tabs.count())].index(title)
        self.click(tabs, pos=tabs.tabRect(place).center())

    @property
    def values(self):
        """The title, the count and the tick of each that is listed."""
        model = self.form.values.model
        cells = [model.index(row, 0) for row in range(model.rowCount())]
        role = Qt.ItemDataRole.CheckStateRole
        return [
            (cell.data(), model.count_at(cell.row()), model.data(cell, role) == Qt.CheckState.Checked) for cell in cells
        ]

    def tick(self, title):
        view = self.form.values.view
        index = view.model().index([value[0] for value in self.values].index(title), 0)
        view.scrollTo(index)
        self.click(view.viewport(), pos=view.visualRect(index).topLeft() + QPoint(60, 8))

    # A roll-up

    @property
    def measures(self):
        return [line.parts.name.text() for line in self.form.list.lines]

    @property
    def suggestions(self):
        """The entries of their menu, by their texts."""
        return {action.text(): action for action in self.form.list.suggested_menu.actions()}

    def measure(self, name):
        return self.form.list.lines[self.measures.index(name)]

    def add_measure(self, what, column=None, spread=None, name=None):
        self.click(self.form.list.add_button)
        parts = self.form.list.lines[-1].parts
        for choice, text in ((parts.what, what), (parts.column, column), (parts.spread, spread)):
            if text:
                self.pick(choice, text)
        if name:
            self.type_in(parts.name, name)
        return parts

    def _note_closed(self):
        self.is_open = False
