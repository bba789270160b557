import pytest
from support.step_editor import Editing, column_of, for_each_customer, steps_of
from support.tables import write_csv

from core.steps.steps import ValueFilter

COUNTRIES = [f"Land {letter}" for letter in "ABCDEFGHIJKL"]
INDICATORS = ["Income", "Jobs", "Health", "Safety"]
GROUPS = ["Total", "Men", "Women"]


def figure(country, indicator, group="Total"):
    return 100 * INDICATORS.index(indicator) + 3 * COUNTRIES.index(country) + GROUPS.index(group) + 0.5


def open_long_table(user, groups):
    """Only the total is known for the first indicator."""
    lines = [
        [country, indicator, group, figure(country, indicator, group)]
        for indicator in INDICATORS
        for country in COUNTRIES
        for group in (groups[:1] if indicator == INDICATORS[0] else groups)
    ]
    user.drop(write_csv(user.folder / "long.csv", [["Country", "Indicator", "Group", "Value"], *lines]))


def spend_on(category):
    return for_each_customer(lambda own: sum(line.sales for line in own if line.category == category))


def test_ok_alone_spreads_a_long_table(user):
    open_long_table(user, GROUPS[:1])

    editing = Editing(user, "spread")

    assert editing.summary == "12 rows from 48 lines, with 4 new columns"
    assert not editing.form.parts.name.isVisible()
    editing.ok()
    assert column_of(user, "Jobs") == [figure(country, "Jobs") for country in COUNTRIES]


def test_one_click_filters_by_the_column_that_tells_a_cell_s_lines_apart(user):
    open_long_table(user, GROUPS)
    editing = Editing(user, "spread")
    editing.ok()
    assert "“Group” tells them apart" in editing.message
    assert editing.preview.remedy_button.text() == "Keep only “Total”"

    editing.click(editing.preview.remedy_button)

    assert editing.message == ""
    assert editing.summary == "12 rows from 48 lines, with 4 new columns"
    editing.pick(editing.form.narrowings.lines[0].choice, "Women")
    editing.ok()
    assert steps_of(user)[0] == ValueFilter(column="Group", values=("Women",))
    assert column_of(user, "Jobs") == [figure(country, "Jobs", "Women") for country in COUNTRIES]
    user.focus()
    user.undo()
    assert steps_of(user) == ()


def test_the_lines_of_a_cell_may_be_averaged_instead(user):
    open_long_table(user, GROUPS)
    editing = Editing(user, "spread")
    editing.click(editing.preview.remedy_button)
    editing.click(editing.form.narrowings.lines[0].remove_button)
    assert "“Group” tells them apart" in editing.message

    editing.pick(editing.form.parts.what, "Mean of")
    editing.ok()

    assert len(steps_of(user)) == 1
    assert column_of(user, "Mean Value: Jobs") == [figure(country, "Jobs", "Men") for country in COUNTRIES]


def test_a_log_is_spread_by_its_category(with_log):
    editing = Editing(with_log, "spread")
    parts = editing.form.parts
    assert parts.spread.currentText() == "Category"

    editing.pick(parts.what, "Sum of")
    editing.pick(parts.column, "Sales")
    editing.type_in(parts.name, "Bought")
    editing.ok()

    assert column_of(with_log, "Bought: Toys") == spend_on("Toys")


def test_a_table_that_is_rolled_up_gets_the_columns_beside_its_measures(with_log):
    Editing(with_log, "roll_up").ok()
    (before,) = steps_of(with_log)
    editing = Editing(with_log, "spread")
    parts = editing.form.parts
    assert not editing.form.keys.isEnabled()

    editing.pick(parts.spread, "Category")
    editing.pick(parts.what, "Share of")
    editing.pick(parts.column, "Sales")
    editing.type_in(parts.name, "Part")

    assert editing.headings[:4] == ["Customer ID", "Part: Books", "Part: Games", "Part: Toys"]
    editing.ok()
    (after,) = steps_of(with_log)
    assert after.measures[:-1] == before.measures
    shares = [part / whole for part, whole in zip(spend_on("Toys"), column_of(with_log, "Spend"), strict=True)]
    assert column_of(with_log, "Part: Toys") == pytest.approx(shares)


def test_where_nothing_is_likely_the_user_is_asked_what_to_spread_by(user):
    rows = [[f"C{number // 4}", number * 1.5] for number in range(40)]
    user.drop(write_csv(user.folder / "plain.csv", [["Customer ID", "Amount"], *rows]))

    editing = Editing(user, "spread")

    assert editing.message == "Choose the column whose values are to become columns."
