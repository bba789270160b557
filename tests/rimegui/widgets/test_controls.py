import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication

from rimegui.widgets.controls import Choice, button, label, tip
from rimegui.widgets.forms import DecimalBox, IntegerBox

SIZES = [("Small", 1), ("Medium", 2), ("Large", 3)]


def sizes():
    choice = Choice("Size")
    choice.fill(SIZES, 2)
    return choice


@pytest.mark.parametrize("wrap", [True, False])
def test_a_tip_shows_a_user_s_text_as_it_is(wrap):
    text = "<b>R&D</b>\n< 5"

    assert QTextDocumentFragment.fromHtml(tip(text, wrap=wrap)).toPlainText() == text


def test_a_label_does_not_read_html():
    assert label("<b>Spend</b>").textFormat() == Qt.TextFormat.PlainText


def test_an_ampersand_on_a_button_is_no_shortcut():
    assert button("R&D", print).shortcut().isEmpty()


def test_a_button_calls_its_action_with_nothing():
    calls = []

    button("Run", lambda recipe="default": calls.append(recipe)).click()

    assert calls == ["default"]


@pytest.mark.parametrize(("current", "text", "value"), [(3, "Large", 3), (9, "Small", 1)])
def test_filling_a_choice_selects_the_current_value_or_the_first_without_a_signal(qtbot, current, text, value):
    choice = sizes()

    with qtbot.assertNotEmitted(choice.currentIndexChanged):
        choice.fill(SIZES, current)

    assert choice.currentText() == text
    assert choice.value == value


def test_an_empty_choice_has_no_value():
    assert Choice("Size").value is None


@pytest.mark.parametrize("make", [sizes, IntegerBox, DecimalBox])
def test_scrolling_past_a_control_does_not_change_it(make):
    control = make()
    before = control.property("currentText") or control.text()
    wheel = QWheelEvent(
        QPointF(5, 5),
        QPointF(5, 5),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )

    QApplication.sendEvent(control, wheel)

    assert (control.property("currentText") or control.text()) == before
