from datetime import date

import pytest
from support.stepping import per, stepped, values
from support.tables import said, table_with

from core.steps.steps import Compute, FormulaFilter

RECENCY = per("Who", Recency="days_since(max([Day]))")


def log_of(*days):
    return table_with(Who=[f"C{place:03}" for place in range(len(days))], Day=days)


def test_days_are_counted_to_the_latest_date_whatever_the_time_of_day():
    table = stepped(log_of("2024-02-27 23:59", "2024-03-01 00:01", ""), RECENCY)

    assert values(table, "Recency") == [3, 0, None]
    assert said(table.notices) == "Days since “Day” are counted to 2024-03-01, its latest date."


def test_the_latest_date_is_that_of_the_rows_which_enter_the_step():
    table = stepped(log_of("2024-01-01", "2024-01-11", "2024-06-01"), FormulaFilter('Who <> "C002"'), RECENCY)

    assert values(table, "Recency") == [10, 0]


def test_a_computed_column_counts_days_too():
    table = stepped(log_of("2024-01-01", "2024-01-11"), Compute("Age", "days_since([Day])"), as_of=date(2024, 2, 1))

    assert values(table, "Age") == [31, 21]
    assert said(table.notices) == "Days since “Day” are counted to 2024-02-01, as was set."


def test_dates_after_the_given_one_are_pointed_out():
    table = stepped(log_of("2024-01-01", "2024-01-11"), RECENCY, as_of=date(2024, 1, 5))

    assert values(table, "Recency") == [4, -6]
    assert "1 date in “Day” is after 2024-01-05" in said(table.notices)


@pytest.mark.parametrize(
    ("as_of", "next_days", "recency"),
    [
        pytest.param(date(2024, 1, 31), ["2024-01-01", "2024-01-11"], [30, 20], id="the same lines"),
        pytest.param(date(2024, 1, 5), ["2024-01-01", "2024-01-11"], [4, -6], id="the same, past the date"),
        pytest.param(date(2024, 1, 31), ["2024-01-01", "2024-02-10"], [40, 0], id="next month"),
    ],
)
def test_a_given_date_holds_until_a_table_goes_beyond_it(as_of, next_days, recency):
    first = stepped(log_of("2024-01-01", "2024-01-11"), RECENCY, as_of=as_of)

    table = stepped(log_of(*next_days), RECENCY, as_of=as_of, like=first.plan)

    assert values(table, "Recency") == recency


@pytest.mark.parametrize(("last", "is_said"), [("2042-01-09", True), ("2024-09-09", False)])
def test_a_lone_date_far_beyond_the_others_is_pointed_out(last, is_said):
    table = stepped(log_of(*[f"2024-01-{day % 28 + 1:02}" for day in range(60)], last), RECENCY)

    assert ("may be a typing error, since nearly all dates end on 2024-01-28" in said(table.notices)) == is_said
