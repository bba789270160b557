import statistics
from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt
from support.offers import order_lines, without
from support.step_editor import CUSTOMERS, LINES, Editing, column_of, for_each_customer, steps_of
from support.stepping import per
from support.stepping_window import give_steps
from support.tables import write_csv

from core.base.text import Text
from core.steps.steps import Compute, Measure, RollUp, Stepping

LATEST = max(line.day for line in LINES)


def spend(lines):
    return sum(line.sales for line in lines)


def rolled_up(user, *measures):
    user.state.set_stepping(Stepping(steps=(RollUp(keys=("Customer ID",), measures=measures),)), Text("rolling up"))
    user.wait()
    return Editing(user, place=0)


def test_ok_alone_gives_the_suggested_measures_for_the_likeliest_key(with_log):
    editing = Editing(with_log, "roll_up")

    assert editing.form.keys.parts[0].choice.currentIndex() == 0
    assert editing.summary == "30 rows from 302 lines"
    assert "2 lines (0.7%) have no “Customer ID”, and were left out." in editing.notes
    assert editing.notes.endswith("These come along, being the same in all of a row’s lines: “Region”.")
    editing.ok()
    assert column_of(with_log, "Customer ID") == CUSTOMERS
    assert column_of(with_log, "Spend") == for_each_customer(spend)
    assert column_of(with_log, "Recency") == for_each_customer(
        lambda own: (LATEST - max(line.day for line in own)).days
    )


def test_each_choice_of_the_lists_measures_what_it_says(with_log):
    def sales(lines):
        return [line.sales for line in lines]

    expected = {
        ("Sum of", "Quantity", "Total Quantity"): lambda own: sum(line.quantity for line in own),
        ("Mean of", "Sales", "Mean Sales"): lambda own: statistics.mean(sales(own)),
        ("Median of", "Sales", "Median Sales"): lambda own: statistics.median(sales(own)),
        ("Smallest of", "Sales", "Smallest Sales"): lambda own: min(sales(own)),
        ("Largest of", "Sales", "Largest Sales"): lambda own: max(sales(own)),
        ("Count of lines", None, "Lines"): len,
        ("Count of different", "Category", "Count of Category"): lambda own: len({line.category for line in own}),
        ("Days since the last", "Order Date", "Days since last Order Date"): (
            lambda own: (LATEST - max(line.day for line in own)).days
        ),
        ("Days since the first", "Order Date", "Days since first Order Date"): (
            lambda own: (LATEST - min(line.day for line in own)).days
        ),
    }
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))

    for what, column, _ in expected:
        editing.add_measure(what, column)
    editing.ok()

    for (_, _, name), measure in expected.items():
        assert column_of(with_log, name) == pytest.approx(for_each_customer(measure))


def test_a_share_is_spread_without_being_asked(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))

    parts = editing.add_measure("Share of", "Sales")

    assert parts.spread.currentText() == "Category"
    editing.pick(parts.spread, "Year of Order Date")
    editing.ok()
    shares = for_each_customer(lambda own: spend(line for line in own if line.day.year == 2023) / spend(own))
    assert column_of(with_log, "Share of Sales: 2023") == pytest.approx(shares)


def test_a_saved_measure_reopens_in_the_lists_if_it_can(with_log):
    listed = Measure("Spend", "SUM( sales )", "quarter([Order Date])")
    typed = Measure("Price", "sum([Sales]) / sum([Quantity])", "[Quantity] > 2")
    editing = rolled_up(with_log, listed, typed)

    first, second = (line.parts for line in editing.form.list.lines)

    shown = [choice.currentText() for choice in (first.what, first.column, first.spread, second.what, second.spread)]
    assert shown == ["Sum of", "Sales", "Quarter of Order Date", "Formula", "[Quantity] > 2"]
    assert second.formula.isVisible()
    assert second.formula.formula() == typed.formula
    document = with_log.state.document
    editing.ok()
    assert not editing.is_open
    assert with_log.state.document is document


def test_only_a_name_of_ours_follows_what_is_measured(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    typed = editing.add_measure("Sum of", "Quantity", name="Units")
    ours = editing.add_measure("Largest of", "Quantity")

    for parts in (editing.measure("Spend").parts, typed, ours):
        editing.pick(parts.what, "Median of")

    assert editing.measures == ["Spend", "Units", "Median Quantity"]


def test_a_formula_starts_from_the_lists(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    parts = editing.add_measure("Mean of", "Quantity", name="Basket")

    editing.pick(parts.what, "Formula")
    assert parts.formula.formula() == "avg([Quantity])"
    editing.type_in(parts.formula, "")
    assert editing.message.startswith("Type the measure’s formula")
    editing.type_in(parts.formula, "sum([Sales]) / countd([Order ID])")
    editing.ok()

    assert column_of(with_log, "Basket") == pytest.approx(for_each_customer(lambda own: spend(own) / 5))


def test_a_suggestion_that_was_removed_can_be_brought_back_and_a_spread_added(with_log):
    editing = Editing(with_log, "roll_up")
    spreads = ["Spend for each Category", "Spend for each Month of the year of Order Date"]
    spreads += [f"Share of {spread}" for spread in spreads]
    assert list(editing.suggestions) == spreads

    editing.click(editing.measure("Spend").remove_button)
    assert "Spend" not in editing.headings
    editing.suggestions["Spend"].trigger()
    editing.suggestions[spreads[0]].trigger()
    editing.wait()

    assert list(editing.suggestions) == spreads[1:]
    editing.ok()
    assert column_of(with_log, "Spend") == for_each_customer(spend)
    on_toys = for_each_customer(lambda own: spend(line for line in own if line.category == "Toys"))
    assert column_of(with_log, "Spend: Toys") == on_toys


def test_what_a_measure_adds_up_can_be_chosen_like_a_column(with_log):
    editing = rolled_up(with_log, Measure("Worth", "sum([Sales] * [Quantity])"))
    assert editing.measure("Worth").parts.column.currentText() == "Worth: [Sales] * [Quantity]"

    editing.add_measure("Largest of", "Worth")
    editing.ok()

    largest = for_each_customer(lambda own: max(line.sales * line.quantity for line in own))
    assert column_of(with_log, "Largest Worth") == largest


def test_a_key_that_a_script_wrote_in_another_case_is_found(with_log):
    step = RollUp(keys=("customer id",), measures=(Measure("Lines", "count()"),))
    with_log.state.set_stepping(Stepping(steps=(step,)), Text("rolling up"))
    with_log.wait()

    assert Editing(with_log, place=0).summary == "30 rows from 302 lines"


def test_a_mistake_is_underlined_in_its_own_measure(with_log):
    editing = rolled_up(with_log, Measure("A", "count() + 1"), Measure("B", "count() + 2"))
    right, wrong = (line.parts.formula for line in editing.form.list.lines)

    editing.type_in(wrong, "1 + sum([Salez]) ")

    assert [mark.cursor.selectedText() for mark in wrong.box.extraSelections()] == ["[Salez]"]
    assert not right.box.extraSelections()
    assert with_log.texts(editing.dialog).count(editing.message) == 1


def test_a_table_without_a_likely_key_asks_for_one(with_shops):
    editing = Editing(with_shops, "roll_up")

    assert editing.message == "Choose the column to have one row for each value of."


def test_another_key_gets_other_suggestions_unless_the_measures_were_touched(with_log):
    editing = Editing(with_log, "roll_up")
    key = editing.form.keys.parts[0].choice
    for_customers = editing.form.measures()

    editing.pick(key, "Order ID")
    assert editing.summary == "151 rows from 302 lines"
    assert editing.form.measures() != for_customers

    editing.add_measure("Median of", "Sales")
    touched = editing.measures
    editing.pick(key, "Customer ID")
    assert editing.measures == touched


def test_a_second_key_is_added_and_removed(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    keys = editing.form.keys

    editing.click(keys.add_button)
    editing.pick(keys.parts[1].choice, "Customer ID")
    assert editing.message == "“Customer ID” is chosen twice."
    editing.pick(keys.parts[1].choice, "Category")
    editing.ok()

    pairs = sorted({(line.customer, line.category) for line in LINES if line.customer})
    assert list(zip(column_of(with_log, "Customer ID"), column_of(with_log, "Category"), strict=True)) == pairs
    editing = Editing(with_log, place=0)
    editing.click(editing.form.keys.parts[1].remove_button)
    assert editing.summary == "30 rows from 302 lines"


def test_the_date_to_count_to_shows_only_when_a_measure_needs_it(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    as_of = editing.dialog.as_of
    assert not as_of.isVisible()

    editing.add_measure("Days since the last", name="Idle")
    assert as_of.date.text() == str(LATEST)
    editing.pick(as_of.choice, "A given date")
    editing.type_in(as_of.date, "June")
    assert editing.message == "“June” is not a date: write it as 2024-01-31."
    editing.type_in(as_of.date, "2025-01-01")
    editing.ok()

    given = date(2025, 1, 1)
    assert column_of(with_log, "Idle") == for_each_customer(lambda own: (given - max(line.day for line in own)).days)
    assert Editing(with_log, place=0).dialog.as_of.date.text() == "2025-01-01"


def test_tab_reaches_a_new_measure_in_its_place_and_enter_presses_the_button_in_focus(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    measures = editing.form.list
    measures.add_button.setFocus()

    editing.key(Qt.Key.Key_Return)

    added = measures.lines[1]
    for control in (added.parts.what, added.parts.column, added.parts.spread, added.remove_button, measures.add_button):
        assert control.hasFocus()
        editing.key(Qt.Key.Key_Tab)


def test_a_roll_up_needs_a_measure(with_log):
    editing = rolled_up(with_log, Measure("Spend", "sum([Sales])"))
    before = steps_of(with_log)

    editing.click(editing.measure("Spend").remove_button)
    editing.ok()

    assert editing.message == "Add a measure."
    assert steps_of(with_log) == before


def test_a_long_formula_is_shown_whole(with_log, qtbot):
    long_formula = "sum(IF([Sales] < 0, 0, [Sales])) / countd(IF([Sales] < 0, BLANK, [Category])) + count()"
    editing = rolled_up(with_log, Measure("Lines", "count()"), Measure("Long", long_formula))
    box = editing.form.list.lines[1].parts.formula.box

    assert box.document().size().height() > 1
    qtbot.waitUntil(lambda: box.verticalScrollBar().maximum() == 0)


def test_a_share_for_each_category_is_suggested_and_shown_as_a_percentage(with_log):
    editing = Editing(with_log, "roll_up")

    editing.suggestions["Share of Spend for each Category"].trigger()
    editing.wait()

    shares = for_each_customer(lambda own: spend(line for line in own if line.category == "Toys") / spend(own))
    assert editing.shown("Share of Spend: Toys") == [f"{share:.1%}" for share in shares]
    editing.ok()
    assert column_of(with_log, "Share of Spend: Toys") == pytest.approx(shares)


def test_the_headings_stay_over_their_columns_when_the_measures_scroll(with_log):
    editing = rolled_up(with_log, *(Measure(f"Lines {number}", "count()") for number in range(12)))
    measures = editing.form.list

    editing.click(measures.add_button)

    last = measures.lines[-1].parts.spread
    with_log.until(lambda: not last.visibleRegion().isEmpty())
    heading = measures.headings[-1]
    assert heading.visibleRegion().boundingRect() == heading.rect()
    assert heading.mapTo(measures, QPoint()).x() == last.mapTo(measures, QPoint()).x()


def test_a_measure_that_a_later_step_needs_cannot_be_removed(with_log):
    give_steps(with_log, per("Customer ID", Lines="count()", Spend="sum(Sales)"), Compute("Half", "Spend / 2"))
    editing = Editing(with_log, place=0)

    editing.click(editing.measure("Spend").remove_button)
    editing.ok()

    assert editing.message == (
        "The later step “Half = Spend / 2” needs the column “Spend”. Keep that column, or change that step first."
    )


def test_a_roll_up_that_would_miss_an_order_s_further_lines_points_to_the_offer(user):
    log = without(order_lines(), "Customer Name", "Shop ID")
    orders = log["Order ID"]
    log["Customer ID"] = [who if orders.index(orders[n]) == n else "" for n, who in enumerate(log["Customer ID"])]
    user.drop(write_csv(user.folder / "orders.csv", [list(log), *zip(*log.values(), strict=True)]))

    notes = Editing(user, "roll_up").notes

    assert "“Customer ID” stands only on each order’s first line" in notes
    assert "choose “One row for each Customer ID?”" in notes
