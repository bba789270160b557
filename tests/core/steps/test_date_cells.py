"""Cells of a column of dates that hold none, or one that stands for none."""

import pytest
from support.stepping import per, stepped, values
from support.tables import table_with

from core.steps.steps import Compute, FormulaFilter

RECENCY = per("Who", Recency="days_since(max([Day]))")
DAYS = [f"2024-01-{day:02}" for day in range(1, 21)]


def log_with(*cells):
    """They follow twenty good dates, and each line is a customer."""
    days = [*DAYS, *cells]
    return table_with(Who=[f"C{place:03}" for place in range(len(days))], Day=days)


def warnings_of(table):
    return [(str(notice), notice.rows) for notice in table.notices if notice.warning]


@pytest.mark.parametrize("step", [RECENCY, Compute("Year", "YEAR([Day])")])
def test_cells_that_are_no_dates_are_counted_and_shown(step):
    table = stepped(log_with("pending", "", "pending", "2024-02-30"), step)

    text = (
        "“Day” has 3 cells that are not dates and count as blank, such as “pending” in row 21, “2024-02-30” in row 24."
    )
    assert warnings_of(table) == [(text, (20, 22, 23))]


def test_a_filter_that_drops_them_says_so_once():
    table = stepped(log_with("soon"), FormulaFilter('[Day] > "2024-01-05"'), RECENCY)

    assert warnings_of(table) == [("“Day” has 1 cell that is not a date and counts as blank: “soon” in row 21.", ())]


def test_a_spreadsheet_s_day_numbers_are_explained():
    table = stepped(log_with("45651", "45650.5"), RECENCY)

    assert warnings_of(table)[1] == (
        "Numbers such as “45651” in “Day” are likely dates that have lost their format: a spreadsheet counts "
        "2024-12-25 so. Format them as dates there, and save the file again.",
        (20, 21),
    )


@pytest.mark.parametrize(
    ("cells", "steps"),
    [
        pytest.param(["", " ", "n/a", "NULL"], [RECENCY], id="blanks"),
        pytest.param(["soon", "9999-12-31"], [per("Who", Lines="count()")], id="not read"),
        pytest.param(["soon", "9999-12-31"], [FormulaFilter('Who < "C020"'), RECENCY], id="filtered out"),
    ],
)
def test_nothing_is_said_of_cells_that_change_nothing(cells, steps):
    table = stepped(log_with(*cells), *steps)

    assert not [notice for notice in table.notices if "blank" in str(notice)]


@pytest.mark.parametrize(
    "day", ["9999-12-31", "2999-12-31", "2099-12-31", "1900-01-01", "1899-12-30", "1753-01-01", "0001-01-01"]
)
def test_a_stand_in_for_no_date_is_blank(day):
    table = stepped(log_with(day), RECENCY)

    assert values(table, "Recency") == [*range(19, -1, -1), None]
    notice, counted = table.notices
    assert str(notice) == f"“{day}” in “Day” is taken to stand for no date, so 1 such cell counts as blank."
    assert notice.rows == (20,)
    assert "counted to 2024-01-20" in str(counted)


def test_the_first_day_of_1900_is_a_date_among_others_of_its_time():
    days = ["1900-01-01", "1900-02-01", "1901-01-01", "9999-12-31"]

    table = stepped(table_with(Who=[*"abcd"], Day=days), RECENCY)

    assert values(table, "Recency") == [365, 334, 0, None]


def test_another_table_is_told_of_too():
    first = stepped(log_with(), RECENCY)

    later = stepped(log_with("pending", "9999-12-31"), RECENCY, like=first.plan)

    assert values(later, "Recency")[-3:] == [0, None, None]
    assert len([notice for notice in later.notices if "as blank" in str(notice)]) == 2


@pytest.mark.parametrize(("last", "warnings"), [("03/02/2024", 1), ("13/02/2024", 0)])
def test_a_roll_up_says_why_it_could_have_no_recency(last, warnings):
    log = table_with(Who=[*"aab"], Day=["01/02/2024", "02/02/2024", last])

    table = stepped(log, per("Who", Lines="count()"))

    assert len([notice for notice in table.notices if notice.preview and "--date-order" in str(notice)]) == warnings
