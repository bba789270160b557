"""The role that each column gets by default, and the reason that is given for it."""

import numpy as np
import pytest
from support.tables import table_with

from core.prepare.facts import facts_of
from core.prepare.roles import default_roles, default_truth

ROWS = 120
USED_AMOUNT = ("use", "Amounts that vary")
ID = ("ignore", "Looks like an ID")
ROW_NUMBER = ("ignore", "Looks like a row number or ID")
DATES = ("ignore", "Dates or times")
NUMBERED_CATEGORY = ("describe", "Numbers that stand for categories")


def repeated(values, rows=ROWS):
    return [values[row % len(values)] for row in range(rows)]


def levels(count, rows=ROWS):
    return repeated([f"level_{number}" for number in range(count)], rows)


def scattered(low, high, rows=ROWS):
    """Different whole numbers, in no order."""
    return (low + np.random.default_rng(0).choice(high - low, rows, replace=False)).tolist()


def amounts(rows=ROWS):
    return [row + 0.5 for row in range(rows)]


def facts_for(table):
    return {column.name: facts_of(column) for column in table.columns}


def defaults_of(**columns):
    table = table_with(**columns)
    return default_roles(table, facts_for(table))


def roles_of(**columns):
    return {name: (default.choice.role, str(default.reason)) for name, default in defaults_of(**columns).items()}


def role_of(name, cells):
    """A column's role and reason, in a table that also has a column of amounts."""
    return roles_of(amount=amounts(len(cells)), **{name: cells})[name]


def truth_of(**columns):
    table = table_with(amount=amounts(), **columns)
    return default_truth(table, facts_for(table))


def test_a_table_of_customers_is_clustered_on_its_amounts():
    columns = {
        "CustomerID": scattered(1, 10**6),
        "paid": scattered(0, 10**6),
        "row": scattered(0, ROWS),
        "zip": repeated(["00501", "10001"]),
        "joined": repeated(["2024-01-31", "2024-02-01"]),
        "day": repeated(range(20240101, 20240129)),
        "note": levels(ROWS),
        "same": repeated([3]),
        "order_date": scattered(45_000, 45_300),
        "nothing": repeated([""]),
        "colour": repeated(["red", "blue"]),
        "Region": repeated([1, 2, 3]),
        "label": repeated([0, 1, 2]),
        "age": repeated(range(18, 90)),
        "member": repeated([0, 1]),
    }

    roles = roles_of(**columns)

    assert list(roles) == list(columns)
    assert roles == {
        "CustomerID": ID,
        "paid": USED_AMOUNT,
        "row": ID,
        "zip": ("ignore", "Codes, not amounts"),
        "joined": DATES,
        "day": DATES,
        "note": ("ignore", "IDs or free text"),
        "same": ("ignore", "The same in every row"),
        "order_date": DATES,
        "nothing": ("ignore", "Empty"),
        "colour": ("describe", "The numbers suffice"),
        "Region": NUMBERED_CATEGORY,
        "label": ("describe", "Looks like the true labels"),
        "age": USED_AMOUNT,
        "member": ("use", "Two values"),
    }


@pytest.mark.parametrize("name", ["id", "StoreID", "id_of_store", "Postal code", "PLZ", "Unnamed: 0", "客户编号"])
def test_some_names_mark_an_id_however_often_it_repeats(name):
    assert role_of(name, repeated([11, 25, 37])) == ID


@pytest.mark.parametrize("name", ["Order No.", "account", "userid", "Kundennummer", "订单号"])
def test_other_names_mark_an_id_only_if_it_seldom_repeats(name):
    assert role_of(name, repeated(scattered(0, 10**6, 49))) == ID
    assert role_of(name, repeated(scattered(0, 10**6, 48))) == USED_AMOUNT


def test_ten_values_are_too_few_to_show_that_they_seldom_repeat():
    assert role_of("Order no", scattered(0, 1_000, 10)) == USED_AMOUNT
    assert role_of("Order no", scattered(0, 1_000, 11)) == ID


@pytest.mark.parametrize("name", ["width", "Amount paid", "casino", "Number of visits", "mean"])
def test_a_name_that_only_resembles_an_id_s_is_used(name):
    assert role_of(name, scattered(0, 10**6)) == USED_AMOUNT


def test_numbers_with_fractions_are_amounts_whatever_their_name():
    assert role_of("id", amounts()) == USED_AMOUNT


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        pytest.param(list(range(5, 13)), ROW_NUMBER, id="eight in a row"),
        pytest.param(list(range(5, 12)), USED_AMOUNT, id="seven in a row"),
        pytest.param([*range(5, 13), 5], USED_AMOUNT, id="one repeats"),
        pytest.param([*range(119), 478], ROW_NUMBER, id="too close never to repeat"),
        pytest.param([*range(119), 479], USED_AMOUNT, id="spread widely enough"),
        pytest.param(scattered(4 * 10**9, 5 * 10**9), ID, id="long and alike"),
        pytest.param(scattered(10**9, 9 * 10**9), USED_AMOUNT, id="long but of many sizes"),
        pytest.param(scattered(4 * 10**8, 5 * 10**8), USED_AMOUNT, id="alike but shorter"),
    ],
)
def test_whole_numbers_that_never_repeat_can_be_an_id_under_any_name(cells, expected):
    assert role_of("x", cells) == expected


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("Dt_Customer", [45_000, 45_100.5, 45_300], DATES),
        ("下单日期", [45_000, 45_100, 45_300], DATES),
        ("created", [1_600_000_000, 1_650_000_000, 1_700_000_000], DATES),
        ("created", [100, 45_100, 45_300], USED_AMOUNT),
        ("created", [45_000, 45_100, 90_000], USED_AMOUNT),
        ("salary", [45_000, 45_100, 45_300], USED_AMOUNT),
        ("candidates", [45_000, 45_100, 45_300], USED_AMOUNT),
    ],
)
def test_numbers_are_dates_only_if_both_their_name_and_their_range_say_so(name, values, expected):
    assert role_of(name, repeated(values)) == expected


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Store type", repeated(range(40)), NUMBERED_CATEGORY),
        ("客户类型", repeated(range(3)), NUMBERED_CATEGORY),
        ("Store type", repeated(range(41)), USED_AMOUNT),
        ("Store type", repeated(range(60), 300), NUMBERED_CATEGORY),
        ("Store type", repeated(range(61), 300), USED_AMOUNT),
        ("Store size", repeated(range(3)), USED_AMOUNT),
        ("estate", repeated(range(3)), USED_AMOUNT),
    ],
)
def test_a_few_whole_numbers_under_a_category_s_name_only_describe(name, cells, expected):
    assert role_of(name, cells) == expected


def test_numbered_categories_and_classes_count_as_categories():
    defaults = defaults_of(
        Region=repeated([1, 2]), label=repeated([0, 1]), target=repeated([0.5, 1.5]), visits=repeated([1, 2])
    )

    assert [name for name, default in defaults.items() if default.choice.kind == "category"] == ["Region", "label"]


def test_a_column_that_is_more_than_half_blank_only_describes():
    assert role_of("x", [""] * 61 + amounts(59)) == ("describe", "Mostly blank")
    assert role_of("x", [""] * 60 + amounts(60)) == USED_AMOUNT


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["NA"] * 73 + levels(5, 47), "Mostly blank"),
        (["NA"] * 72 + levels(5, 48), "The numbers suffice"),
        (["NA"] * 73 + levels(4, 47), "The numbers suffice"),
        (["EU"] * 73 + levels(5, 47), "The numbers suffice"),
    ],
)
def test_remarks_that_mostly_say_na_count_as_mostly_blank(cells, reason):
    assert role_of("x", cells) == ("describe", reason)


def test_the_columns_of_an_earlier_export_are_ignored():
    ours = {
        "Cluster (2)": repeated([1, 2, 3]),
        "Cluster name": levels(3),
        "Confidence": amounts(),
        "Membership 1": amounts(),
        "Not clustered because": levels(2),
    }

    roles = roles_of(**ours, **{"Confidence in government": amounts()})

    assert roles.pop("Confidence in government") == USED_AMOUNT
    assert set(roles.values()) == {("ignore", "From an earlier clustering")}


def test_confidence_is_the_user_s_own_column_without_our_cluster_names():
    assert role_of("Confidence", amounts()) == USED_AMOUNT


@pytest.mark.parametrize(
    ("numbers", "categories", "expected"),
    [
        (0, 1, ("use", "Few number columns")),
        (1, 2, ("use", "Few number columns")),
        (2, 2, ("describe", "The numbers suffice")),
        (7, 8, ("use", "Few number columns")),
        (8, 9, ("describe", "The numbers suffice")),
    ],
)
def test_categories_are_used_if_they_outnumber_a_few_number_columns(numbers, categories, expected):
    number_columns = {f"n{number}": amounts() for number in range(numbers)}
    category_columns = {f"c{number}": levels(3) for number in range(categories)}

    roles = roles_of(**number_columns, **category_columns)

    assert {roles[name] for name in category_columns} == {expected}


def test_more_than_thirty_levels_are_used_only_if_there_is_nothing_else():
    beside_another = roles_of(town=levels(31, 400), county=levels(30, 400))
    alone = roles_of(town=levels(31, 400))

    assert beside_another == {"town": ("describe", "Too many categories"), "county": ("use", "Few number columns")}
    assert alone == {"town": ("use", "Few number columns")}


@pytest.mark.parametrize(
    ("name", "cells"), [("class", repeated(["a", "b"])), ("TrueLabel", repeated([0, 1])), ("标签", repeated(range(60)))]
)
def test_a_few_classes_under_such_a_name_are_the_true_labels(name, cells):
    assert truth_of(**{name: cells}) == name


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Ticket class", levels(3)),
        ("target", repeated([0.5, 1.5])),
        ("target", repeated(range(61))),
        ("class", levels(1)),
    ],
)
def test_other_columns_are_not_the_true_labels(name, cells):
    assert truth_of(**{name: cells}) is None
