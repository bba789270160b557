"""Dates as numbers of days."""

import datetime
import gc
import weakref

import numpy as np
import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st
from support.dates import DAY_FORMATS, MONTH_FORMATS, QUARTER_FORMATS, written
from support.reading import refusal, text_cells

from core.base import vocabulary
from core.table import calendar_words, dates
from core.table.dates import as_date, as_days, dates_in
from core.table.table import Column


def days_of(cells):
    return as_days(Column("Joined", "date", text_cells(cells)))


@pytest.mark.parametrize(
    ("cells", "expected"),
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
def test_dates_count_the_days_that_numpy_counts(cells, expected):
    assert days_of(cells).tolist() == np.array(expected, "datetime64[D]").astype(int).tolist()


def dates_of(cells):
    return [None if np.isnan(days) else as_date(days) for days in days_of(cells)]


@given(day=st.dates(datetime.date(1969, 1, 1), datetime.date(2068, 12, 31)))
def test_each_format_gives_the_day_or_the_first_of_the_month_or_quarter(day):
    month = day.replace(day=1)
    quarter = month.replace(month=day.month - (day.month - 1) % 3)

    for formats, expected in [(DAY_FORMATS, day), (MONTH_FORMATS, month), (QUARTER_FORMATS, quarter)]:
        # The first date shows which number is the day.
        found = {shape: dates_of(written(shape, [datetime.date(2024, 1, 31), day]))[1] for shape in formats}
        assert found == dict.fromkeys(formats, expected.isoformat())


@pytest.mark.parametrize(
    "language", ["en", "en_GB", "de", "de_AT", "es", "fr", "it", "nl", "pl", "ru", "ja", "ko", "zh"]
)
@pytest.mark.parametrize("style", ["medium", "long", "full", "LLLL y", "LLL y"])
def test_dates_are_read_as_the_locale_data_of_unicode_writes_them(language, style):
    days = [datetime.date(2023, month, 1 if " " in style else 13 + month) for month in range(1, 13)]
    cells = [format_date(day, style, language) for day in days]
    if " " in style and language in ("ja", "ko", "zh"):
        cells = [format_date(day, "y年M月") for day in days]

    assert dict(zip(cells, dates_of(cells), strict=True)) == dict(zip(cells, map(str, days), strict=True))


def test_no_name_is_given_to_two_months_and_each_year_has_equal_parts():
    for kind, first_months in [("months", calendar_words.months()), ("periods", calendar_words.periods())]:
        for year in vocabulary.words(f"calendar.{kind}"):
            found = [first_months[calendar_words.spaced_out(name)] for name in year.split(",")]
            assert found == list(range(1, 13, 1 if kind == "months" else 12 // len(found))), year


def test_formats_may_be_mixed_and_lie_in_several_chunks():
    cells = text_cells(["skipped", "2024-01-31 9:30", "", "Feb 2024"], [], ["1 Mar 2024 19:30:00", "2024-Q2"])[1:]

    days = as_days(Column("Joined", "date", cells))

    assert np.array_equal(days, [19_753, np.nan, 19_754, 19_783, 19_814], equal_nan=True)


@pytest.mark.parametrize(
    "cell", ["1 Jan 10:30", "Jan 10 20:19", "30 Feb 2024", "Marketing 2024", "2024-Q5", "2024", "May"]
)
def test_a_year_or_a_month_is_never_made_up(cell):
    assert dates_of(["1 Jan 2024", cell]) == ["2024-01-01", None]


@pytest.mark.parametrize("cells", [["9:30"], ["", "soon"], ["Jan-01", "Feb-14", "Mar-31"]])
def test_cells_without_years_are_refused(cells):
    assert refusal(days_of, cells) == "“Joined” has no dates with a year: write them as 2024-01-31."


def test_short_years_that_pass_the_end_of_a_month_are_years():
    assert dates_of(["Jan-01", "Mar-31", "Feb-99"]) == ["2001-01-01", "2031-03-01", "1999-02-01"]


@pytest.mark.parametrize(
    ("cells", "day_first", "first"),
    [
        (["01/02/2024"], True, "2024-02-01"),
        (["01/02/2024"], False, "2024-01-02"),
        (["01.02.2024"], False, "2024-01-02"),
        (["01/02/2024", "13/02/2024"], False, "2024-02-01"),
        (["01.02.2024", "01.13.2024"], None, "2024-01-02"),
        (["01/02/2024", "13/02/2024", "99/99/9999"], None, "2024-02-01"),
    ],
)
def test_the_order_comes_from_the_cells_or_else_from_what_was_known(cells, day_first, first):
    assert as_date(as_days(Column("Joined", "date", text_cells(cells), day_first=day_first))[0]) == first


def test_each_different_day_is_read_once_however_often_it_is_asked_for(monkeypatch):
    read = []
    read_date = dates.read_date
    monkeypatch.setattr(dates, "read_date", lambda text: read.append(text) or read_date(text))
    times = [f"2024-01-{day} {hour}:{minute}" for day in (30, 31) for hour in range(24) for minute in (10, 20)]
    column = Column("Joined", "date", text_cells(times))

    as_days(column)
    as_days(column)

    assert read == ["2024-01-30 0:", "2024-01-31 0:"]


def test_the_days_are_let_go_with_their_column():
    column = Column("Joined", "date", text_cells(["2024-01-31"]))
    found = weakref.ref(dates_in(column))

    del column
    gc.collect()

    assert found() is None


def test_a_cell_that_is_no_date_is_missing():
    assert np.isnan(days_of(["2024-02-29", "2023-02-29", "", "soon"])).tolist() == [False, True, True, True]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["03/12/2024", "12/02/2024"], "does not show which number is the day"),
        (["13/01/2024", "01/13/2024"], "has the day first in some dates, and the month in others"),
    ],
)
def test_day_and_month_are_never_guessed(cells, reason):
    assert refusal(days_of, cells).startswith(f"“Joined” {reason}: ")


@pytest.mark.parametrize(("days", "date"), [(0, "1970-01-01"), (30.6, "1970-02-01"), (-1, "1969-12-31")])
def test_days_are_shown_as_the_nearest_date(days, date):
    assert as_date(days) == date


def test_days_far_outside_the_calendar_can_still_be_shown():
    assert as_date(-1e12) == "0001-01-01"
    assert as_date(1e12) == "9999-12-31"


def test_the_ends_of_the_calendar_are_shown_as_they_are():
    assert dates_of(["0001-01-02", "9999-12-30"]) == ["0001-01-02", "9999-12-30"]
