"""Works the column editor as a user does."""

from PySide6.QtCore import QPoint, Qt

from rimegui.dialogs.column_editor.dialog import ColumnEditor
from support.driver import LEFT


class Editing:
    """The open editor."""

    def __init__(self, user):
        self.user = user
        self.dialog = user.dialog(ColumnEditor)
        self.form = self.dialog.form
        self.values = self.dialog.values
        self.table = self.values.table

    @staticmethod
    def open(user, first, last=None):
        """For the columns from one place in the list to another."""
        panel = user.space.columns
        user.click_item(panel.list, first)
        if last is not None:
            user.click_item(panel.list, last, stateKey=Qt.KeyboardModifier.ShiftModifier)
        user.click(panel.edit_button)
        return Editing(user)

    @property
    def kinds(self):
        """The note under each kind that is offered."""
        radios = self.form.kinds.items()
        return {radio.text(): self.form.kind_notes[kind].text() for kind, radio in radios if radio.isVisible()}

    @property
    def kind(self):
        return next((radio.text() for radio in self.form.kinds.values() if radio.isChecked()), None)

    def listed(self, heading):
        """The texts under a heading of the list."""
        return [self._index(row, heading).data() for row in range(self.values.model.rowCount())]

    def ticks(self):
        rows = range(self.values.model.rowCount())
        return [self._index(row, "Missing").data(Qt.ItemDataRole.CheckStateRole) for row in rows]

    def middle_of(self, value, heading="Value"):
        return self.table.visualRect(self._index(self.listed("Value").index(value), heading)).center()

    def choose_kind(self, kind):
        radio = self.form.kinds[kind]
        self.user.click(radio, pos=QPoint(8, radio.height() // 2))

    def click(self, value, heading="Value", wait=True):
        self.user.click(self.table.viewport(), pos=self.middle_of(value, heading), wait=wait)

    def type(self, field, text):
        self.user.type_in(field, text)
        if not text:
            self.user.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.user.wait()

    def open_cell(self, value, heading):
        """Returns the field that opens."""
        self.click(value, heading, wait=False)
        self.user.qtbot.mouseDClick(self.table.viewport(), LEFT, pos=self.middle_of(value, heading))
        self.user.qtbot.mouseRelease(self.table.viewport(), LEFT, pos=self.middle_of(value, heading))
        return self.table.indexWidget(self.table.currentIndex())

    def type_in_cell(self, value, heading, text):
        field = self.open_cell(value, heading)
        self.user.type_in(field, text)
        self.user.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.user.until(lambda: self.table.indexWidget(self.table.currentIndex()) is None)
        self.user.wait()

    def drag(self, value, onto):
        qtbot = self.user.qtbot
        target = self.middle_of(onto)
        qtbot.mousePress(self.table.viewport(), LEFT, pos=self.middle_of(value))
        qtbot.mouseMove(self.table.viewport(), target)
        qtbot.mouseRelease(self.table.viewport(), LEFT, pos=target)
        self.user.wait()

    def ok(self):
        self.user.click(self.dialog.ok_button)
        self.user.focus()

    def _index(self, row, heading):
        model = self.values.model
        headings = [model.headerData(place, Qt.Orientation.Horizontal) for place in range(model.columnCount())]
        return model.index(row, headings.index(heading))
