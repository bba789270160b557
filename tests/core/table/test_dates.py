"""Dates as numbers of days."""

import numpy as np
import pytest
from support.reading import refusal, text_cells

from core.table.dates import as_date, as_days
from core.table.table import Column


def days_of(cells):
    return as_days(Column("Joined", "date", text_cells(cells)))


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["2024-01-02", "2024/3/4 23:59"], ["2024-01-02", "2024-03-04"]),
        (["20240102", " 19691231"], ["2024-01-02", "1969-12-31"]),
        (["2024年1月2日"], ["2024-01-02"]),
        (["31/01/1970", "01/02/1970"], ["1970-01-31", "1970-02-01"]),
        (["01/13/1970", "01/02/1970"], ["1970-01-13", "1970-01-02"]),
        (["01.02.2024"], ["2024-02-01"]),
        (["13/01/68", "13/01/69"], ["2068-01-13", "1969-01-13"]),
    ],
)
def test_dates_count_the_days_that_numpy_counts(cells, dates):
    assert days_of(cells).tolist() == np.array(dates, "datetime64[D]").astype(int).tolist()


def test_a_cell_that_is_no_date_is_missing():
    assert np.isnan(days_of(["2024-02-29", "2023-02-29", "", "soon"])).tolist() == [False, True, True, True]


@pytest.mark.parametrize("cells", [["03/12/2024", "12/02/2024"], ["13/01/2024", "01/13/2024"], ["9:30"]])
def test_day_and_month_are_never_guessed(cells):
    assert refusal(days_of, cells) == "“Joined” does not show which number is the day: write its dates as 2024-01-31."


@pytest.mark.parametrize(("days", "date"), [(0, "1970-01-01"), (30.6, "1970-02-01"), (-1, "1969-12-31")])
def test_days_are_shown_as_the_nearest_date(days, date):
    assert as_date(days) == date


def test_days_far_outside_the_calendar_can_still_be_shown():
    assert as_date(-1e12) < "0100"
    assert as_date(1e12) > "9900"
