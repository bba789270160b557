"""A database reads the dates that we read, whether it stores them as dates or as text."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
import sqlglot
from babel.dates import format_date
from support.dates import DAY_FORMATS, MONTH_FORMATS, QUARTER_FORMATS, written
from support.models import model_from, rows_of
from support.querying import check_column, labels_in, with_centres

from core.export.sql import DIALECTS, as_sql
from core.export.sql.dialects import dialect_of
from core.model.notations import Notations
from core.project.notations import pack_notations, unpack_notations

DAYS = [date(2024, 1, 31), date(2024, 2, 29), date(2024, 3, 1), date(2023, 12, 5), date(2021, 7, 4), date(2023, 11, 23)]
FORMATS = [
    "{0:%Y-%m-%d}",
    "{0.year}/{0.month}/{0.day}",
    "{0:%Y%m%d}",
    "{0.year}年{0.month}月{0.day}日",
    "{0:%d/%m/%Y}",
    "{0.day}.{0.month}.{0.year}",
    "{0.month}/{0.day}/{0.year}",
    "{0:%m/%d/%y}",
    "{0:%d/%m/%y}",
    "{0.day}/{0.month}/{0:%y} 9:30",
    "{0:%Y-%m-%d} 23:59:59",
    "{0:%Y-%m-%d}T23:30:00Z",
    "{0:%Y-%m-%d}T00:30:00+02:00",
    "{0:%Y-%m-%d}T23:30:00-05:00",
]


@pytest.mark.parametrize("shape", FORMATS)
def test_each_format_is_read_however_the_importer_stores_it(database, shape):
    check_column(database, [*map(shape.format, DAYS), None])


@pytest.mark.parametrize("formats", [DAY_FORMATS, MONTH_FORMATS, QUARTER_FORMATS], ids=["days", "months", "quarters"])
def test_dates_with_words_and_without_days_are_read(database, formats):
    check_column(database, [*(cell for shape in formats for cell in written(shape, DAYS[::2])), None])


@pytest.mark.parametrize("shape", ["{0:%d-%b-%y}", "{0:%a} {0:%m/%d/%Y}", "{0:%Y. %m. %d.}", "{0:%Y-%m}", "{0:%m/%Y}"])
def test_each_form_is_read_without_the_steps_for_the_others(database, shape):
    check_column(database, [*written(shape, DAYS), None])


def test_months_that_the_model_never_saw_are_read_in_any_language_and_case(database):
    names = [format_date(day, "d MMMM y", language) for day in DAYS for language in ("de", "fr", "pl", "ru")]

    check_column(database, ["1 Jan 2024", "2 Jan 2024"], later=[*names, *map(str.upper, names), *map(str.title, names)])


def test_words_that_are_no_date_count_as_blank(database):
    others = [
        "30 Feb 2024",
        "1 Jan 10:30",
        "Jan 10 20:19",
        "Marketing 2024",
        "2024-Q5",
        "2024",
        "May",
        "Mon",
        "-",
        "x 1",
    ]
    dates = [cell for shape in ("{0:%a, %d %b %Y}", "{0:%Y-%m}") for cell in written(shape, DAYS)]

    check_column(database, [*dates * 4, *others])


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("{0:%Y-%m-%d}", []),
        ("{0:%d %b %Y}", ["'jan'"]),
        ("{0:%a %d %b %Y}", ["'jan'", "'mon'"]),
        ("{0:%Y-%m}", ["'q1'"]),
    ],
)
def test_a_query_has_only_the_words_that_its_column_needs(shape, expected):
    query = as_sql(model_from(rows_of(day=written(shape, DAYS), x=range(6)), use=["day"]), "people")

    assert [word for word in ("'jan'", "'mon'", "'q1'") if word in query] == expected


@pytest.mark.parametrize(("kind", "time"), [("DATE", ""), ("TIMESTAMP", " 23:59:59")])
def test_a_typed_column_is_read(database, kind, time):
    check_column(database, [*(f"{day}{time}" for day in DAYS), None], kind=kind)


def test_what_is_no_date_counts_as_blank(database):
    impossible = [
        "2023-02-29",
        "1900-02-29",
        "2024-04-31",
        "2024-13-01",
        "2024-00-10",
        "2024-01-00",
        "soon",
        "n/a",
    ]

    check_column(database, [*DAYS * 5, *impossible])


def test_days_are_counted_rightly_over_the_centuries(database):
    days = [date(1599, 12, 31) + timedelta(4_391 * stage) for stage in range(45)]

    check_column(database, [*days, "2000-02-29", "1900-03-01", "1969-12-31"])


def test_a_short_year_is_of_the_century_that_we_take_it_for(database):
    check_column(database, ["1/31/68 9:30", "1/31/69 9:30", "1/31/00 9:30"])


@pytest.mark.parametrize("shape", ["{0:%d/%m/%Y} 9:30", "{0:%m/%d/%Y} 9:30", "{0.day}.{0.month}.{0.year} 9:30"])
def test_the_order_of_a_format_that_was_never_seen_is_taken_from_the_database_s_rows(database, shape):
    check_column(database, DAYS, later=[*map(shape.format, DAYS)])


def test_short_years_that_were_imported_rightly_are_left_alone(database):
    check_column(database, [f"{day:%d/%m/%y}" for day in DAYS], later=DAYS, kind="DATE")


def test_a_model_without_notations_reads_dates_and_either_decimal_mark(database):
    model = model_from(rows_of(day=DAYS, x=range(6)))
    old = with_centres(replace(model, notations=Notations()), [[19_753, 1.5], [19_754, 1.5], [19_753, 2.5]])
    rows = rows_of(day=["31/01/2024 9:30", "01/02/2024 9:30", "2024-01-31"], x=["1,5", "$1.5", "２．５"])

    assert labels_in(database, old, rows) == [0, 1, 2]


@pytest.mark.parametrize("name", DIALECTS)
def test_each_dialect_can_say_the_steps_for_words(name, caplog):
    cells = [*written("{0:%a, %d %b %Y}", DAYS[:3]), *written("{0.year}-Q{1}", DAYS[3:])]
    query = as_sql(model_from(rows_of(day=cells, x=range(6)), use=["day"]), "people", name)

    (select,) = sqlglot.parse(query, read=dialect_of(DIALECTS[name]).printer)

    assert select.named_selects[-2:] == ["Cluster", "Cluster name"]
    assert caplog.text == ""


def test_the_forms_of_a_column_s_dates_are_saved():
    model = model_from(rows_of(day=written("{0:%a %d %b %Y}", DAYS), x=range(6)), use=["day"])

    saved = json.loads(json.dumps(pack_notations(model.notations)))

    assert unpack_notations(saved, ["day", "x"]).of("day").date_forms == ("weekday", "month name")
