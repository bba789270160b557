import pytest
from PySide6.QtWidgets import QLabel

from core.base.params import Setting
from core.base.text import Text
from rimegui.widgets.forms import Form, field_for

HELP = Text("Help")
COUNT = Setting(label=Text("Count"), help=HELP, default=None, low=1, high=9, auto=Text("Auto"))
SEED = Setting(label=Text("Seed"), help=HELP, default=0, low=0, high=99)
SHAPE = Setting(label=Text("Shape"), help=HELP, default="b", choices={"a": Text("Round"), "b": Text("Long")})


def decimal(high):
    return Setting(label=Text("Weight"), help=HELP, default=0.5, low=0.001, high=high)


def test_below_its_range_a_setting_is_automatic():
    values = []
    field = field_for(COUNT, values.append)
    assert field.widget.text() == "Auto"

    field.widget.stepUp()
    field.widget.stepDown()

    assert values == [1, None]


def test_the_lowest_value_of_a_setting_that_cannot_be_automatic_is_a_number():
    field = field_for(SEED)

    field.widget.stepDown()

    assert field.value == 0


@pytest.mark.parametrize(("high", "text"), [(1.0, "0.55"), (10.0, "0.6"), (100.0, "1.5")])
def test_a_decimal_moves_by_an_amount_that_suits_its_range(high, text):
    field = field_for(decimal(high))

    field.widget.stepUp()

    assert field.widget.text() == text


@pytest.mark.parametrize(("value", "text"), [(100.0, "100"), (2.5, "2.5"), (0.001, "0.001")])
def test_a_decimal_has_no_trailing_zeros(value, text):
    field = field_for(decimal(100.0))

    field.show(value)

    assert field.widget.text() == text


@pytest.mark.parametrize(("setting", "value"), [(COUNT, 4), (SHAPE, "a"), (decimal(1.0), 0.25)])
def test_showing_a_value_is_not_reported_as_a_change(setting, value):
    changes = []
    field = field_for(setting, changes.append)

    field.show(value)

    assert field.value == value
    assert changes == []


def test_showing_the_value_that_is_being_typed_leaves_the_text_alone(qtbot):
    field = field_for(decimal(10.0))
    field.widget.selectAll()
    qtbot.keyClicks(field.widget, "2.0")

    field.show(2.0)

    assert field.widget.text() == "2.0"


def test_a_form_labels_each_setting_and_reports_a_change_by_its_name():
    changes = []
    form = Form({"shape": SHAPE, "seed": SEED}, lambda name, value: changes.append((name, value)))

    form.fields["shape"].widget.setCurrentText("Round")
    form.fields["seed"].widget.stepUp()

    assert [caption.text() for caption in form.findChildren(QLabel)] == ["Shape", "Seed"]
    assert changes == [("shape", "a"), ("seed", 1)]
