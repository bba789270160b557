"""Dates such as 01/02/2024, where no cell shows which number is the day."""

import pytest
from support.models import rows_of
from support.reading import read_bytes, refusal, sentences
from support.stacks import dates_of
from support.tables import as_csv


def table_with_days(folder, days, **options):
    return read_bytes(folder, as_csv(rows_of(n=range(len(days)), Day=days)), **options)


def months(shape, years, numbers=range(1, 13)):
    return [shape.format(month=month, year=year) for year in years for month in numbers]


@pytest.mark.parametrize(("order", "first"), [("dmy", "2024-02-01"), ("mdy", "2024-01-02")])
@pytest.mark.parametrize("days", [["01/02/2024", "03/02/2024"], ["01.02.24 9:30", "03.02.24 9:45"]])
def test_the_option_settles_the_order(tmp_path, days, order, first):
    table = table_with_days(tmp_path, days, date_order=order)

    assert dates_of(table.named["Day"])[0] == first
    assert table.source.options.date_order == order
    assert sentences(table) == []


def test_cells_that_show_their_order_overrule_the_option(tmp_path):
    table = table_with_days(tmp_path, ["01/02/2024", "13/02/2024"], date_order="mdy")

    assert dates_of(table.named["Day"]) == ["2024-02-01", "2024-02-13"]


@pytest.mark.parametrize(
    ("days", "is_open"),
    [
        (["01/02/2024", "", "03/02/2024"], True),
        (["01/02/2024", "13/02/2024"], False),
        (["01.02.2024", "03.02.2024"], False),
        (["2024-02-01", "2024-02-03"], False),
        (["13/01/2024", "01/13/2024"], False),
    ],
)
def test_the_source_knows_whether_the_option_is_needed(tmp_path, days, is_open):
    assert table_with_days(tmp_path, days).source.has_open_dates is is_open


@pytest.mark.parametrize(("shape", "order"), [("01/{month:02}/{year}", "dmy"), ("{month}/1/{year}", "mdy")])
def test_the_first_days_of_many_months_are_taken_for_that(tmp_path, shape, order):
    days = months(shape, [2023], range(9, 13)) + months(shape, [2024], range(1, 4))

    table = table_with_days(tmp_path, days)

    assert dates_of(table.named["Day"])[3:5] == ["2023-12-01", "2024-01-01"]
    assert table.source.options.date_order == order
    assert sentences(table) == [
        f"“Day” was read as the first days of months, so “{days[0]}” is 2023-09-01. "
        "The other way, all its dates would be in early January."
    ]
    assert table.notices[0].preview


def test_the_option_overrules_that(tmp_path):
    table = table_with_days(tmp_path, months("01/{month:02}/{year}", [2023, 2024]), date_order="mdy")

    assert dates_of(table.named["Day"])[-1] == "2024-01-12"
    assert sentences(table) == []


@pytest.mark.parametrize(
    "days",
    [
        pytest.param(months("01/{month:02}/{year}", [2024]), id="twelve days of one January"),
        pytest.param(months("01/{month:02}/{year}", range(2015, 2025), [2, 3]), id="two days of each January"),
        pytest.param([*months("01/{month:02}/{year}", [2023, 2024]), "02/03/2024"], id="one other day"),
        pytest.param(["01/01/2023", "02/03/2024", *months("01/{month:02}/{year}", [2023, 2024]) * 99], id="a rare one"),
    ],
)
def test_anything_less_plain_is_refused_with_the_option_s_name(tmp_path, days):
    table = table_with_days(tmp_path, days)

    assert sentences(table) == []
    assert refusal(dates_of, table.named["Day"]) == (
        "“Day” does not show which number is the day: choose the date order in the import options (--date-order)."
    )
