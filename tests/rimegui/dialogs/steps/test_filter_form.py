from collections import Counter
from datetime import date

from PySide6.QtCore import Qt
from support.step_editor import LINES, Editing, column_of, steps_of
from support.tables import write_csv

from core.steps.steps import RangeFilter, ValueFilter
from core.table.meaning import Wording


def sales_where(condition):
    return [line.sales for line in LINES if condition(line)]


def filtering(user, column):
    editing = Editing(user, "filter")
    editing.pick(editing.form.column, column)
    return editing


def test_ticked_values_are_kept(with_log):
    editing = filtering(with_log, "Category")
    counts = Counter(line.category for line in LINES)
    assert editing.values == [(name, counts[name], False) for name in ("Books", "Games", "Toys")]
    assert editing.message == "Tick the values to keep."

    editing.tick("Toys")
    editing.tick("Books")

    kept = [line for line in LINES if line.category != "Games"]
    assert editing.message == ""
    assert editing.summary == f"Keeps {len(kept)} of 302 rows"
    assert editing.headings[0] == "Category"
    assert editing.shown("Order ID")[:50] == [line.order for line in kept[:50]]
    editing.ok()
    assert not editing.is_open
    assert column_of(with_log, "Sales") == [line.sales for line in kept]


def test_blanks_are_left_out_and_the_step_reopens_as_it_was_made(with_log):
    editing = filtering(with_log, "Customer ID")
    editing.click(editing.form.values.leave_out, pos=editing.form.values.leave_out.rect().center())
    editing.tick("(blank)")
    editing.ok()
    assert column_of(with_log, "Sales") == sales_where(lambda line: line.customer)

    editing = Editing(with_log, place=0)

    assert editing.form.values.leave_out.isChecked()
    assert editing.values[:2] == [("(blank)", 2, True), ("C-100", 10, False)]
    editing.tick("C-100")
    editing.ok()
    assert steps_of(with_log) == (ValueFilter(column="Customer ID", values=(None, "C-100"), is_excluding=True),)


def test_all_and_none_act_on_what_the_search_found(with_log):
    editing = filtering(with_log, "Customer ID")
    page = editing.form.values

    editing.type_in(page.search, "c-11")
    editing.click(page.all_button)
    editing.type_in(page.search, "115")
    editing.click(page.none_button)
    editing.type_in(page.search, "nobody")

    assert "No value matches the search." in with_log.texts(page)
    assert page.count.text() == "9 of 31 ticked"
    editing.ok()
    assert set(column_of(with_log, "Customer ID")) == {f"C-{number}" for number in range(110, 120) if number != 115}


def test_the_keyboard_alone_makes_a_filter(with_log):
    editing = filtering(with_log, "Category")
    for _ in range(4):
        editing.key(Qt.Key.Key_Tab)
    assert editing.form.values.view.hasFocus()

    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return):
        editing.key(key)

    assert set(column_of(with_log, "Category")) == {"Games"}


def test_the_user_s_labels_stand_beside_the_codes(user):
    user.drop(write_csv(user.folder / "shops.csv", [["Size", "Plan"], *([size, 1 + size % 2] for size in range(20))]))
    user.state.set_recipe(user.state.recipe.with_wordings({"Plan": Wording(value_labels={"1": "Free", "2": "Paid"})}))

    editing = filtering(user, "Plan")

    assert editing.values == [("Free (1)", 10, False), ("Paid (2)", 10, False)]
    editing.tick("Paid (2)")
    editing.ok()
    assert column_of(user, "Size") == list(range(1, 20, 2))


def test_a_range_of_numbers_has_both_its_ends(with_log):
    editing = filtering(with_log, "Quantity")
    page = editing.form.range
    assert "The column runs from 0 to 4." in page.hint.text()

    editing.type_in(page.low, "1")
    editing.type_in(page.high, "3")
    editing.ok()

    assert column_of(with_log, "Sales") == sales_where(lambda line: 1 <= line.quantity <= 3)


def test_a_range_of_dates_may_stay_open_for_next_month(with_log):
    editing = filtering(with_log, "Order Date")
    assert editing.form.range.high.placeholderText() == str(max(line.day for line in LINES))

    editing.type_in(editing.form.range.low, "1 Feb 2024")
    editing.ok()

    assert steps_of(with_log) == (RangeFilter(column="Order Date", low=date(2024, 2, 1)),)
    assert column_of(with_log, "Sales") == sales_where(lambda line: line.day >= date(2024, 2, 1))
    page = Editing(with_log, place=0).form.range
    assert (page.low.text(), page.high.text()) == ("2024-02-01", "")


def test_a_bad_end_is_named_and_marked(with_log):
    editing = filtering(with_log, "Sales")
    page = editing.form.range

    editing.type_in(page.low, "ten")
    assert editing.message == "“ten” is not a number."
    assert page.low.property("role") == "problem"

    editing.type_in(page.low, "10")
    editing.type_in(page.high, "5")
    assert page.low.property("role") != "problem"
    page.low.setFocus()
    editing.key(Qt.Key.Key_Return)
    assert editing.message == "The range ends before it begins."
    assert page.high.hasFocus()
    assert steps_of(with_log) == ()


def test_dates_that_cannot_be_read_are_said_to_be_so(user):
    rows = [[f"0{1 + number % 9}/0{1 + number % 7}/2024", number] for number in range(20)]
    user.drop(write_csv(user.folder / "days.csv", [["Day", "Size"], *rows]))

    editing = filtering(user, "Day")

    assert "does not show which number is the day" in editing.message


def test_text_has_no_range_and_a_look_at_another_tab_loses_no_tick(with_log):
    editing = filtering(with_log, "Region")
    editing.tick("<b>East</b>")

    editing.tab("Range")
    assert editing.form.values.isVisible()
    editing.tab("Formula")
    editing.tab("Values")
    editing.ok()

    assert set(column_of(with_log, "Region")) == {"<b>East</b>"}


def test_a_formula_filters_and_reopens(with_log):
    formula = '[Sales] > 100 AND [Region] <> "south"'
    editing = Editing(with_log, "filter")
    editing.tab("Formula")

    editing.type_in(editing.form.formula, formula)

    assert editing.headings[:2] == ["Sales", "Region"]
    editing.ok()
    assert column_of(with_log, "Sales") == sales_where(lambda line: line.sales > 100 and line.region != "South")
    reopened = Editing(with_log, place=0).form.formula
    assert reopened.isVisible()
    assert reopened.formula() == formula


def test_a_year_at_both_ends_keeps_all_of_it(with_log):
    editing = filtering(with_log, "Order Date")

    editing.type_in(editing.form.range.low, "2023")
    editing.type_in(editing.form.range.high, "2023")
    editing.ok()

    assert steps_of(with_log) == (RangeFilter(column="Order Date", low=date(2023, 1, 1), high=date(2023, 12, 31)),)
