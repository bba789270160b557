import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPushButton

from core.steps.formulas.checking import check_value
from core.steps.formulas.mistakes import Mistake
from core.steps.plan import Field
from rimegui.widgets.formula_edit import FormulaEdit
from rimegui.widgets.layouts import column

NAMES = ["Sales", "Order Date", "Ship Date", "Net sales", "R&D <b>[x]</b>", "销售额", "😀 mood", "No\u00a0break"]
FIELDS = {name: Field(name=name, type="number") for name in NAMES}


class Typist:
    """At a dialog with a formula, another box and an OK button."""

    def __init__(self, qtbot, **options):
        self.qtbot = qtbot
        self.edit = FormulaEdit(**options)
        self.edit.set_fields(FIELDS)
        self.next_box = QLineEdit()
        self.dialog = QDialog()
        ok = QPushButton("OK", default=True)
        ok.clicked.connect(self.dialog.accept)
        self.dialog.setLayout(column(self.edit, self.next_box, ok))
        qtbot.addWidget(self.dialog)
        with qtbot.waitActive(self.dialog):
            self.dialog.show()
        self.edit.setFocus()

    def _keyboard(self):
        return QApplication.activePopupWidget() or self.edit.box

    def type(self, text):
        for character in text:
            self.qtbot.keyClicks(self._keyboard(), character)

    def press(self, key):
        self.qtbot.keyClick(self._keyboard(), key)

    def listed(self):
        model = self.edit.box.choices.model()
        return [model.index(row, 0).data() for row in range(model.rowCount()) if self.edit.box.choices.isVisible()]

    def menu(self):
        menu = self.edit.inserting.menu()
        menu.aboutToShow.emit()
        return {action.text(): action for action in menu.actions() if action.text()}

    def insert(self, group, start):
        entries = self.menu()[group].menu().actions()
        next(entry for entry in entries if entry.text().startswith(start)).trigger()

    def check(self):
        with pytest.raises(Mistake) as raised:
            check_value(self.edit.formula().strip(), FIELDS)
        self.edit.show_mistake(raised.value)

    def underlined(self):
        return [mark.cursor.selectedText() for mark in self.edit.box.extraSelections()]


@pytest.fixture
def typist(qtbot):
    return Typist(qtbot)


def test_a_bracket_lists_the_columns_and_typing_narrows_them(typist):
    typist.type("[")
    assert typist.listed()[:4] == NAMES[:4]

    typist.type("date")
    assert typist.listed() == ["Order Date", "Ship Date"]

    typist.press(Qt.Key.Key_Down)
    typist.press(Qt.Key.Key_Return)
    assert typist.edit.formula() == "[Ship Date]"
    assert typist.listed() == []
    assert typist.dialog.isVisible()


def test_a_function_is_completed_with_the_cursor_in_its_brackets(typist):
    typist.type("rou")
    typist.press(Qt.Key.Key_Tab)
    typist.type("sal")
    typist.press(Qt.Key.Key_Tab)
    typist.type(", 2) * (1 + 2)")

    assert typist.edit.formula() == "ROUND([Sales], 2) * (1 + 2)"


def test_a_formula_that_is_typed_in_full_stays_as_typed(typist):
    formula = 'IF([Net sales] > 0 AND Sales < 5, LOG((Sales + 1)), "sal")'

    typist.type(formula)

    assert typist.edit.formula() == formula


def test_a_click_takes_a_completion(typist):
    typist.type("[r&")
    choices = typist.edit.box.choices

    place = choices.visualRect(choices.model().index(0, 0)).center()
    typist.qtbot.mouseClick(choices.viewport(), Qt.MouseButton.LeftButton, pos=place)

    assert typist.edit.formula() == "[R&D <b>[x]]</b>]"


def test_text_from_an_input_method_is_completed(typist):
    event = QInputMethodEvent()
    event.setCommitString("【销")

    QApplication.sendEvent(typist.edit.box, event)
    typist.press(Qt.Key.Key_Return)

    assert typist.edit.formula() == "[销售额]"


@pytest.mark.parametrize(("is_measure", "expected"), [(True, ["count(value)", "countd(value)"]), (False, [])])
def test_only_a_measure_is_offered_aggregates(qtbot, is_measure, expected):
    typist = Typist(qtbot, is_measure=is_measure)

    typist.type("cou")

    assert typist.listed() == expected
    assert ("Over the lines" in typist.menu()) == is_measure


def test_escape_closes_the_list_first_and_then_the_dialog(typist):
    typist.type("[")

    typist.press(Qt.Key.Key_Escape)
    assert typist.listed() == []
    assert typist.dialog.isVisible()

    typist.press(Qt.Key.Key_Escape)
    assert not typist.dialog.isVisible()


def test_without_a_list_enter_is_the_dialog_s(typist):
    typist.type("1 + 2")

    typist.press(Qt.Key.Key_Return)

    assert typist.dialog.result() == QDialog.DialogCode.Accepted
    assert typist.edit.formula() == "1 + 2"


def test_without_a_list_tab_moves_on(typist):
    typist.press(Qt.Key.Key_Tab)

    assert typist.dialog.focusWidget() is typist.edit.inserting
    assert typist.edit.formula() == ""


def test_the_menu_inserts_a_column_and_wraps_the_selection_in_a_function(typist):
    typist.insert("Columns", "R&&D")
    typist.edit.box.selectAll()
    typist.insert("Numbers", "ROUND(number, digits)  –  Rounds")
    typist.type(", 1")

    assert typist.edit.formula() == "ROUND([R&D <b>[x]]</b>], 1)"


def test_many_columns_are_picked_from_the_list(typist):
    typist.edit.set_fields({f"q{number}": Field(name=f"q{number}", type="number") for number in range(500)})

    typist.menu()["Column…"].trigger()
    typist.type("q499")
    typist.press(Qt.Key.Key_Return)

    assert typist.edit.formula() == "[q499]"


def test_a_mistake_is_underlined_and_said_as_plain_text(typist):
    typist.edit.set_formula("  [😀 mood] + [<i>Cost</i>] + 1")

    typist.check()

    assert typist.underlined() == ["[<i>Cost</i>]"]
    assert typist.edit.problem.text() == "There is no column “<i>Cost</i>”."
    assert typist.edit.problem.textFormat() == Qt.TextFormat.PlainText

    typist.edit.show_mistake(None)
    assert typist.underlined() == []
    assert not typist.edit.problem.isVisible()


def test_an_edit_takes_the_underline_away(typist):
    typist.edit.set_formula("1 +")
    typist.check()

    typist.type("2")

    assert typist.underlined() == []


def test_only_the_user_s_edits_are_signalled(typist):
    signalled = []
    typist.edit.changed.connect(lambda: signalled.append(typist.edit.formula()))

    typist.edit.set_formula("[No\u00a0break]")
    typist.type("+")

    assert signalled == ["[No\u00a0break]+"]


def test_pasted_text_is_plain_and_has_no_last_line_break(typist):
    copied = QMimeData()
    copied.setText("=1+2\r\n")
    copied.setHtml("<b>3</b>")

    typist.edit.box.insertFromMimeData(copied)

    assert typist.edit.formula() == "=1+2"


def test_the_box_grows_to_show_a_long_formula(typist):
    box = typist.edit.box
    one_line = box.height()
    assert one_line < 1.3 * typist.next_box.height()

    typist.edit.set_formula("1 +\n2 +\n3")

    typist.qtbot.waitUntil(lambda: box.height() > 2 * one_line and not box.verticalScrollBar().maximum())
