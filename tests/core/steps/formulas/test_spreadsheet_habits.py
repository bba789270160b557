"""What people type because their spreadsheet takes it."""

import calendar
from datetime import date, timedelta

import pytest
from support.formulas import day, keys, mistake_in, value, values

from core.steps.formulas.checking import columns_named
from core.steps.plan import Field


@pytest.mark.parametrize("written", ['"2024-01-31 12:00"', '"2024-01-31T00:00:01"', '"31 Jan 2024 3pm"'])
def test_a_time_of_day_is_refused(written):
    part, sentence = mistake_in(f"d > {written}", lambda formula: value(formula, d=day("2024-01-31")))

    assert part == written
    assert sentence.endswith('has a time of day, but to a formula a date is a whole day: write "2024-01-31".')


def test_midnight_is_the_day_itself():
    assert value('d >= "2024-01-31 00:00:00"', d=day("2024-01-31")) == 1


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('ISNUMBER(SEARCH("lee", t))', [1, 0, 0]),
        ('IF(ISNUMBER(FIND("7", t)), 5, 6)', [6, 5, 6]),
        ("ISNUMBER(t)", [0, 1, 0]),
        ("ISNUMBER(1 / n)", [1, 0, 0]),
        ("ISNUMBER(d)", [1, 0, 0]),
        ('ISNUMBER("a")', [0, 0, 0]),
        ("ISNUMBER(n > 0)", [0, 0, 0]),
    ],
)
def test_isnumber(formula, expected):
    table = {"t": ["Ann Lee", "007", None], "n": [2, 0, None], "d": [day("2024-01-31"), None, None]}

    assert values(formula, table) == expected


@pytest.mark.parametrize(
    ("formula", "text", "expected"),
    [
        ('SUBSTITUTE(t, "-", "")', "AB-12-c", "AB12c"),
        ('SUBSTITUTE(t, " ", "_")', "Ann B Lee", "Ann_B_Lee"),
        ('SUBSTITUTE(t, "Ltd", "GmbH")', "Müller Ltd", "Müller GmbH"),
        ('SUBSTITUTE(t, "Ltd", "")', "Müller Ltd", "Müller"),
        ('SUBSTITUTE(t, "LTD", "GmbH")', "Müller Ltd", "müller gmbh"),
        ('SUBSTITUTE(t, "-", "")', "A - - - B", "A B"),
        ('SUBSTITUTE(t, "x", "y")', "Ann", "Ann"),
        ('SUBSTITUTE(t, "", "y")', "Ann", "Ann"),
        ('SUBSTITUTE(t, "Ann", "")', "Ann", None),
        ('SUBSTITUTE(t, "市", "")', "北京市", "北京"),
    ],
)
def test_substitute(formula, text, expected):
    table = {"t": [text, None]}

    assert values(formula, table) == [expected, None]
    assert keys(formula, table) == [expected and expected.lower(), None]


def test_substitute_minds_the_case_of_ids():
    special = [Field(name="t", type="text", keeps_case=True)]

    assert values('SUBSTITUTE(t, "a", "-")', {"t": ["a1Az"]}, special) == ["-1Az"]


@pytest.mark.parametrize("months", [0, 1, -1, 13, -25])
def test_months_are_added_as_the_calendar_has_them(months):
    days = [date(2023, 12, 25) + timedelta(count) for count in range(100)]
    ends = []
    for each in days:
        year, month = divmod(12 * each.year + each.month - 1 + months, 12)
        ends.append(date(year, month + 1, calendar.monthrange(year, month + 1)[1]))
    same_days = [end.replace(day=min(each.day, end.day)) for each, end in zip(days, ends, strict=True)]

    assert values(f"EOMONTH(d, {months})", {"d": [*days, None]}) == [*ends, None]
    assert values(f"EDATE(d, {months})", {"d": [*days, None]}) == [*same_days, None]


def test_a_part_of_a_month_is_cut_off_and_a_blank_gives_a_blank():
    table = {"d": [day("2024-03-15")] * 4, "n": [1.9, -1.9, None, 1e300]}

    assert values("EOMONTH(d, n)", table) == [day("2024-04-30"), day("2024-02-29"), None, None]
    assert values("EDATE(d, n)", table) == [day("2024-04-15"), day("2024-02-15"), None, None]


@pytest.mark.parametrize(
    ("formula", "expected", "named"),
    [
        ("[@Sales] * 2", 20, ["Sales"]),
        ("[@[Net profit]]/[@sales]", 0.4, ["Net profit", "Sales"]),
        ("[@Net profit]", 4, ["Net profit"]),
        ("[@id]", 1, ["@id"]),
    ],
)
def test_a_column_may_be_written_as_in_a_spreadsheet_s_table(formula, expected, named):
    row = {"Sales": 10, "Net profit": 4, "@id": 1, "id": 2}

    assert value(formula, **row) == expected
    assert columns_named(formula, row) == named


def test_a_misspelt_one_gets_a_suggestion():
    _, sentence = mistake_in("[@[Net proft]]", lambda formula: value(formula, **{"Net profit": 4}))

    assert sentence.endswith("Did you mean [Net profit]?")
