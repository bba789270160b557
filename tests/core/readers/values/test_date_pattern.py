"""Which columns hold dates, and which only look so."""

from datetime import date, timedelta

import pytest
from support.dates import DAY_FORMATS, MONTH_FORMATS, QUARTER_FORMATS, written
from support.reading import column_of
from support.tables import table_of

from core.readers.values.date_pattern import is_date

DAYS = [date(2019, 11, 1) + timedelta(47 * step) for step in range(12)]


@pytest.mark.parametrize("shape", [*DAY_FORMATS, *MONTH_FORMATS, *QUARTER_FORMATS])
def test_each_format_is_a_date(shape):
    cells = written(shape, DAYS)

    assert all(map(is_date, cells))
    assert column_of(cells).kind == "date"


@pytest.mark.parametrize(
    "text",
    [
        *("May", "Mar 12", "MAR12", "Marketing 2024", "Junior-24", "May Smith 1984", "1 May", "May 1234"),
        *("2019-20", "2024-1", "1/2024", "1001-01", "2024-Q5", "Q1", "Q1-20", "10-12", "90-60-90", "1.2.3"),
        *("2024-01-31 was a Wednesday", "1 Jan 2024 - 5 Jan 2024", "20240131-007", "10.1.12.4", "Mon 2024"),
    ],
)
def test_names_codes_and_sizes_are_no_dates(text):
    assert not is_date(text)


@pytest.mark.parametrize(
    ("cells", "is_dates"),
    [
        pytest.param([f"{year}-{year % 100 + 1:02}" for year in range(2000, 2013)], False, id="seasons"),
        pytest.param(["2009/10", "2010/11", "2011/12"], False, id="financial years"),
        pytest.param(["2010-11", "2011-11", "2011-12"], True, id="months that could be seasons"),
        pytest.param(["SET-11", "SET-12", "SET-13"], False, id="codes in capitals"),
        pytest.param(["Gen-01", "Gen-02", "Gen-03"], False, id="codes from 1"),
        pytest.param(["Dec-22", "Dec-23", "Dec-24"], True, id="ends of years"),
        pytest.param(["NOV-23", "DEC-23", "JAN-24"], True, id="months in capitals"),
        pytest.param(["April", "May", "June"], False, id="names"),
    ],
)
def test_a_column_shows_more_than_its_cells(cells, is_dates):
    assert (column_of(cells).kind == "date") == is_dates


@pytest.mark.parametrize("names", [["2020-Q1", "2020-Q2"], ["2020M01", "2020M02"], ["janv. 2020", "févr. 2020"]])
def test_periods_still_name_columns(names):
    table = table_of(f"Shop,{','.join(names)}\nAsh,1,5\nElm,2,7\nOak,4,6\n")

    assert list(table.named) == ["Shop", *names]
