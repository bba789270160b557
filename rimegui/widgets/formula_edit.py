"""Where a formula is written: its box, a menu of what can go into it, and its mistake."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core.base.formatting import abridge
from core.base.text import tr
from core.steps.formulas.catalogue import GROUPS, ROW_GROUPS, Function
from core.steps.formulas.completing import for_column, for_function
from core.steps.formulas.mistakes import Mistake
from core.steps.plan import Field
from rimegui.widgets.controls import label, literal, tool
from rimegui.widgets.formula_box import FormulaBox
from rimegui.widgets.layouts import column, row

#: A menu of more columns would not fit a small screen. They are then picked from the box's list, which scrolls.
_MOST_COLUMNS_IN_A_MENU = 24


class FormulaEdit(QWidget):
    #: The user has edited the formula.
    changed = Signal()

    def __init__(self, purpose: str = "", *, is_measure: bool = False, lines: int = 1) -> None:
        """`purpose` is what a screen reader says. The box has at least so many `lines`."""
        super().__init__()
        self._groups = GROUPS if is_measure else ROW_GROUPS
        self._last_known = ""
        self.box = FormulaBox([function for group in self._groups for function in group.functions], lines)
        self.box.setAccessibleName(purpose or tr("Formula"))
        self.inserting = tool("formula", tr("Insert a column or a function"))
        self.inserting.setMenu(QMenu(self.inserting))
        self.inserting.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.problem = label(role="problem", wrap=True)
        self.problem.hide()

        line = row((self.box, 1), self.inserting, gap=2)
        line.setAlignment(self.inserting, Qt.AlignmentFlag.AlignTop)
        layout = column(line, self.problem, gap=3)
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._edited)
        self.inserting.menu().aboutToShow.connect(self._fill_menu)

    def set_fields(self, fields: Mapping[str, Field]) -> None:
        self.box.names = list(fields)

    def set_formula(self, text: str) -> None:
        """Without a signal. The same text leaves the cursor where it is."""
        if text == self.formula():
            return
        self.show_mistake(None)
        self.box.textChanged.disconnect(self._edited)
        self.box.setPlainText(text)
        self.box.moveCursor(QTextCursor.MoveOperation.End)
        self._last_known = self.formula()
        self.box.textChanged.connect(self._edited)

    def formula(self) -> str:
        return self.box.formula

    def show_mistake(self, mistake: Mistake | None) -> None:
        sentence = "" if mistake is None else str(mistake.text)
        self.problem.setText(sentence)
        self.problem.setVisible(mistake is not None)
        self.box.setAccessibleDescription(sentence)
        self.box.underline(None if mistake is None else self._span_of(mistake))

    def _span_of(self, mistake: Mistake) -> tuple[int, int] | None:
        """The formula may have been checked without its outer spaces, or have been edited since."""
        offset = self.formula().find(mistake.formula)
        return None if offset < 0 else (offset + mistake.start, offset + mistake.end)

    def _edited(self) -> None:
        # Qt also signals while an input method is composing, when the text is still the same.
        if self.formula() == self._last_known:
            return
        self._last_known = self.formula()
        # The sentence stays until the next check, so that the dialog does not jump with each key.
        self.box.underline(None)
        self.changed.emit()

    def _fill_menu(self) -> None:
        menu = self.inserting.menu()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        if len(self.box.names) > _MOST_COLUMNS_IN_A_MENU:
            menu.addAction(tr("Column…"), self._list_columns)
        else:
            columns = menu.addMenu(tr("Columns"))
            for name in self.box.names:
                columns.addAction(literal(abridge(name)), partial(self._insert_column, name))
        menu.addSeparator()
        for group in self._groups:
            functions = menu.addMenu(literal(group.title))
            for function in group.functions:
                text = literal(f"{function.written}  –  {function.sentence}")
                functions.addAction(text, partial(self._insert_function, function))

    def _list_columns(self) -> None:
        self.box.setFocus()
        self.box.insertPlainText("[")
        self.box.offer_completions()

    def _insert_column(self, name: str) -> None:
        self.box.put_in(for_column(name, *self.box.selection))

    def _insert_function(self, function: Function) -> None:
        """What is selected becomes its first value."""
        start, end = self.box.selection
        selected = self.formula()[start:end]
        self.box.put_in(for_function(function, start, end, inside=selected))
