from datetime import date, timedelta

import pytest
from support.formulas import day, value, values

#: Around the ends of centuries that are leap years and that are not, around 1970, and at both ends of the calendar.
STARTS = ["0001-01-08", "1899-12-01", "1969-12-01", "1999-12-01", "2020-12-01", "2023-12-01", "2099-12-01"]
DAYS = [
    *(day(start) + timedelta(count) for start in STARTS for count in range(100)),
    *(date(1990, 1, 1) + timedelta(count) for count in range(0, 20_000, 29)),
    date.max,
]


def week_of_the_year(when, first_weekday):
    """One more for each first day of a week that has come since 1 January."""
    new_year = when.replace(month=1, day=1)
    since = (new_year + timedelta(count + 1) for count in range((when - new_year).days))
    return 1 + sum(each.weekday() == first_weekday for each in since)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("YEAR(d)", lambda d: d.year),
        ("MONTH(d)", lambda d: d.month),
        ("DAY(d)", lambda d: d.day),
        ("QUARTER(d)", lambda d: (d.month + 2) // 3),
        ("WEEKDAY(d)", lambda d: d.isoweekday() % 7 + 1),
        ("WEEKDAY(d, 2)", date.isoweekday),
        ("WEEKDAY(d, 3)", date.weekday),
        ("WEEKNUM(d)", lambda d: week_of_the_year(d, 6)),
        ("WEEKNUM(d, 2)", lambda d: week_of_the_year(d, 0)),
        ("ISOWEEKNUM(d)", lambda d: d.isocalendar().week),
        ("YEARWEEK(d)", lambda d: f"{d.isocalendar().year:04}-W{d.isocalendar().week:02}"),
        ("YEARMONTH(d)", lambda d: d.isoformat()[:7]),
        ("YEARQUARTER(d)", lambda d: f"{d.year:04}-Q{(d.month + 2) // 3}"),
        ('d & ""', date.isoformat),
        ("DATE(YEAR(d), MONTH(d), DAY(d))", lambda d: d),
        ("d - 7", lambda d: d - timedelta(7)),
        ("days_since(d)", lambda d: (date(2024, 12, 31) - d).days),
    ],
)
def test_the_calendar_is_python_s(formula, expected):
    assert values(formula, {"d": [*DAYS, None]}) == [*map(expected, DAYS), None]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("b - a", 395),
        ('b - "2025-02-01"', 27),
        ('"2024-02-01" - a', 2),
        ("DAYS(b, a)", 395),
        ("30 + a", day("2024-02-29")),
        ("a + 1.9", day("2024-01-31")),
        ("a + 1e9", None),
        ("a - 1e300", None),
        ("DATE(2024, 13, 1)", day("2025-01-01")),
        ("DATE(2024, 3, 0)", day("2024-02-29")),
        ("DATE(2024, -1, 31)", day("2023-12-01")),
        ("DATE(1e200, 1, 1)", None),
        ('DATE("2024-03-05")', day("2024-03-05")),
        ("MAX(a, b)", day("2025-02-28")),
        ('MIN(b, "2025-01-01")', day("2025-01-01")),
        ('IF(a > b, a, "2020-01-01")', day("2020-01-01")),
        ("days_since(a + 1)", 335),
        ("DATEDIF(a, b)", 395),
        ('DATEDIF(a, b, "D")', 395),
        ('DATEDIF(a, b, "w")', 56),
        ('DATEDIF(a, b, "M")', 12),
        ('DATEDIF(a, b + 2, "M")', 13),
        ('DATEDIF(b, a, "M")', -12),
        ('DATEDIF(a, a + 365, "Y")', 0),
        ('DATEDIF(a, a + 366, "Y")', 1),
        ("DATEDIFF('day', a, b)", 395),
        ("DATEDIFF('month', a, a + 2)", 1),
        ("DATEDIFF('quarter', a, b)", 4),
        ("DATEDIFF('year', a - 30, a)", 1),
        ("DATEDIFF('week', a, a + 4)", 0),
        ("DATEDIFF('week', a, a + 5)", 1),
    ],
)
def test_dates_are_worked_with_as_by_hand(formula, expected):
    assert value(formula, a=day("2024-01-30"), b=day("2025-02-28")) == expected
