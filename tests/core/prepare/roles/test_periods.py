"""The year of a panel or a log is not clustered on, and a year of birth or of building is."""

import numpy as np
import pytest
from support.roles import (
    NUMBERED_CATEGORY,
    TWO_VALUES,
    USED_AMOUNT,
    amounts,
    defaults_of,
    drawn,
    labelled,
    repeated,
    role_of,
    roles_of,
    with_role,
)

PERIOD = ("describe", "When the row was recorded")
MANY_YEARS = drawn(range(1990, 2020))


def panel(periods, units=10):
    """Each row's unit, from 0, and its period."""
    return np.repeat(range(units), len(periods)), list(periods) * units


@pytest.mark.parametrize("name", ["Year", "yr", "Año", "ano", "Jahr", "Année", "年份", "연도", "Год"])
def test_a_panel_s_year_only_describes(name):
    assert role_of(name, panel(range(2001, 2013))[1]) == PERIOD


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        pytest.param("Year", sorted(MANY_YEARS), id="in order"),
        pytest.param("Year", drawn(range(2018, 2023)), id="a few"),
        pytest.param("Year", np.random.default_rng(0).permutation(repeated(range(1990, 2020))).tolist(), id="balanced"),
        pytest.param("Year", drawn(range(81, 88)), id="two digits"),
        ("Fiscal year", MANY_YEARS),
        ("YrSold", MANY_YEARS),
        ("Time", MANY_YEARS),
        ("Season", MANY_YEARS),
        ("Wave", drawn([1, 2])),
        ("Wave", drawn(["Spring", "Autumn"])),
        ("Month", drawn(range(1, 13))),
        ("月份", drawn(range(1, 13))),
        ("Week no", drawn(range(1, 53))),
        ("Week", sorted(drawn(range(227, 279)))),
        ("QTR_ID", drawn(range(1, 5))),
        ("day_of_week", drawn(range(7))),
        ("Time", repeated(range(0, 24, 2))),
    ],
)
def test_so_do_other_periods_of_record(name, cells):
    assert role_of(name, cells) == PERIOD


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Year_Birth", sorted(MANY_YEARS)),
        ("Year of birth", drawn(range(2001, 2005))),
        ("YearBuilt", sorted(MANY_YEARS)),
        ("Model year", sorted(MANY_YEARS)),
        ("出生年份", sorted(MANY_YEARS)),
        ("Years of service", repeated(range(12))),
        ("Years", repeated(range(12))),
        ("Year", drawn(range(1, 5))),
        ("Year", MANY_YEARS),
        ("Month", drawn([6, 12, 24, 36])),
        ("Week", drawn(range(28, 43))),
        ("Visits per month", drawn(range(1, 13))),
        ("Day", drawn(range(1, 20))),
        ("Time", sorted(drawn(range(4, 280)))),
        ("Wave", amounts()),
    ],
)
def test_ages_and_lengths_of_time_are_used(name, cells):
    assert role_of(name, cells) == USED_AMOUNT


def test_a_car_s_year_is_used():
    assert roles_of({"Year": drawn(range(2015, 2021)), "Mileage": amounts()})["Year"] == USED_AMOUNT


def test_a_year_is_a_period_beside_the_date_that_it_is_taken_from():
    own_dates = [f"{year}-03-15" for year in MANY_YEARS]

    assert roles_of({"Year": MANY_YEARS, "On": own_dates, "amount": amounts()})["Year"] == PERIOD
    assert roles_of({"Year": MANY_YEARS, "On": own_dates[::-1], "amount": amounts()})["Year"] == USED_AMOUNT


def test_a_panel_is_known_in_any_order_and_with_gaps():
    units, years = panel(range(1990, 2020))
    rows = np.random.default_rng(0).permutation(300)[:131]
    columns = {
        "Fleet": [f"fleet_{unit}" for unit in units[rows]],
        "Year": np.take(years, rows),
        "Mileage": amounts(131),
    }

    assert with_role(PERIOD, columns) == ["Year"]


def test_a_day_and_an_hour_are_periods_beside_a_month():
    parts = {"YEAR": MANY_YEARS, "MONTH": drawn(range(1, 13)), "DAY": drawn(range(1, 29)), "HOUR": drawn(range(24))}

    assert with_role(PERIOD, parts | {"amount": amounts()}) == list(parts)


def test_a_label_names_a_period_too():
    assert role_of("v2", MANY_YEARS, labelled("Year of interview")) == PERIOD


def test_a_few_periods_are_categories_and_many_are_numbers():
    defaults = defaults_of({"Month": drawn(range(1, 13)), "Week": drawn(range(1, 53)), "amount": amounts()})

    assert [defaults[name].choice.kind for name in ("Month", "Week")] == ["category", None]


def test_a_panel_s_units_are_codes_under_any_name_but_their_steady_amounts_are_not():
    units, years = panel(range(2001, 2013))

    roles = roles_of({"nr2": units * 37 + 13, "year": years, "acres": units * 91 + 7, "amount": amounts()})

    assert roles["nr2"] == NUMBERED_CATEGORY
    assert roles["acres"] == USED_AMOUNT


def test_units_that_do_not_come_first_are_known_by_their_numbering():
    units, years = panel(range(2001, 2013))

    assert roles_of({"amount": amounts(), "year": years, "hen": units + 1})["hen"] == NUMBERED_CATEGORY


def test_indicators_of_a_year_are_ignored():
    years = np.array(panel(range(2001, 2013))[1])

    roles = roles_of({"year": years, "d02": (years == 2002).astype(int), "job2": drawn([0, 1]), "amount": amounts()})

    assert roles["d02"] == ("ignore", "When the row was recorded")
    assert roles["job2"] == TWO_VALUES
