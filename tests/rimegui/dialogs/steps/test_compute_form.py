import math

import pytest
from PySide6.QtCore import Qt
from support.step_editor import LINES, Editing, column_of, steps_of
from support.stepping import per
from support.stepping_window import give_steps

from core.steps.steps import Compute


def test_the_result_stands_beside_the_columns_that_it_names(with_log):
    editing = Editing(with_log, "compute")

    editing.type_in(editing.form.name, " Price ")
    editing.type_in(editing.form.formula, "[sales] / Quantity")

    prices = [line.sales / line.quantity if line.quantity else math.nan for line in LINES]
    assert editing.headings == ["Sales", "Quantity", "Price"]
    assert editing.summary == f"“Price” is blank in {sum(map(math.isnan, prices))} of 302 rows"
    assert editing.shown("Price")[:50] == ["" if math.isnan(price) else f"{price:.2f}" for price in prices[:50]]
    assert editing.notes == ""
    editing.ok()
    assert column_of(with_log, "Price") == pytest.approx(prices, nan_ok=True)


def test_a_column_without_a_name_gets_one(with_log):
    editing = Editing(with_log, "compute")

    editing.type_in(editing.form.formula, "YEAR([Order Date])")

    assert editing.summary == "“New column” has a value in every row"
    editing.ok()
    assert column_of(with_log, "New column") == [line.day.year for line in LINES]


def test_taking_another_column_s_place_is_said(with_log):
    editing = Editing(with_log, "compute")

    editing.type_in(editing.form.name, "sales")
    editing.type_in(editing.form.formula, "[Sales] * 2")

    assert editing.notes == "It takes the place of the column that has this name."


def test_a_mistake_is_said_and_keeps_the_editor_open(with_log):
    editing = Editing(with_log, "compute")

    editing.type_in(editing.form.formula, "2 * [Salez]")
    editing.ok()

    assert "“Salez”" in editing.message
    assert editing.summary == "302 rows before this step"
    assert steps_of(with_log) == ()
    editing.type_in(editing.form.formula, "2 * [Sales]")
    assert editing.message == ""
    editing.ok()
    assert steps_of(with_log) == (Compute("New column", "2 * [Sales]"),)


def test_after_a_roll_up_the_example_and_the_advice_are_about_its_columns(with_log):
    give_steps(with_log, per("Customer ID", Orders="count()", Spend="sum(Sales)"))
    editing = Editing(with_log, "compute")

    editing.type_in(editing.form.formula, "Quantity / Orders")

    assert editing.form.example.text().startswith("Such as: [Spend] / [Orders], ")
    assert "did not keep “Quantity”. Add a measure such as sum([Quantity])" in editing.message


def test_a_name_is_no_mistake_while_its_completions_are_listed(with_log):
    editing = Editing(with_log, "compute")
    box = editing.form.formula.box
    box.setFocus()

    with_log.qtbot.keyClicks(box, "[Sa")
    editing.wait()

    assert box.choices.isVisible()
    assert editing.message.startswith("Pick from the list")
    assert not box.extraSelections()
    with_log.qtbot.keyClick(box.choices, Qt.Key.Key_Escape)
    editing.wait()
    assert editing.message == "This name has no closing ]."
