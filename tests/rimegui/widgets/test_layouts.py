from PySide6.QtWidgets import QWidget
from pytest import approx
from support.own_widgets import shown

from rimegui.widgets.controls import label
from rimegui.widgets.layouts import STRETCH, column, empty, frame, one_above_other, row
from rimegui.widgets.placeholder import Placeholder


def test_a_row_divides_its_spare_room_by_the_items_shares(qtbot):
    wide = QWidget()
    narrow = QWidget()

    panel = shown(qtbot, frame(row((wide, 2), STRETCH, (narrow, 1), margin=(10, 0, 30, 0), gap=0)), width=440)

    assert panel.width() == 440
    assert (wide.x(), wide.width()) == (10, 200)
    assert (narrow.x(), narrow.width()) == (310, 100)


def test_two_widgets_above_one_another_start_with_their_shares_of_the_height(qtbot):
    splitter = shown(qtbot, one_above_other(QWidget(), QWidget(), shares=(30, 10)), height=400)

    assert splitter.sizes() == approx([300, 100], abs=1)


def test_emptying_a_layout_takes_its_widgets_out_of_sight_at_once(qtbot):
    text = label("Old")
    panel = shown(qtbot, frame(column(text, STRETCH)))

    empty(panel.layout())

    assert panel.layout().count() == 0
    assert not text.isVisible()


def test_a_placeholder_shows_its_sentence_or_its_content(qtbot):
    content = QWidget()
    placeholder = shown(qtbot, Placeholder(content))

    placeholder.say("Nothing yet.")
    assert placeholder.sentence.isVisible()
    assert not content.isVisible()

    placeholder.show_content()
    assert not placeholder.sentence.isVisible()
    assert content.isVisible()
