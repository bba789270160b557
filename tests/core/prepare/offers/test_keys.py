"""Which tables are logs, and by which key."""

import numpy as np
import pytest
from support.offers import (
    TOWNS,
    day,
    inspected,
    length,
    lines_at,
    offered_key,
    order_lines,
    panel,
    renamed,
    without,
    word,
)

from core.prepare.offers.suggesting import likely_keys

LOG = order_lines()
LINES = length(LOG)
WEEKS = [day(7 * week) for week in range(12)]
#: As in a language that the vocabulary lacks.
NAMELESS = {name: f"Sütun {word(place)}" for place, name in enumerate(LOG)}


def numbered(cells):
    return [int("".join(filter(str.isdigit, cell))) for cell in cells]


def people(rows=200):
    rng = np.random.default_rng(0)
    return {
        "Date": [day(number) for number in rng.integers(300, size=rows)],
        "Amount": rng.lognormal(4, 1, rows).round(2),
    }


@pytest.mark.parametrize(
    "name",
    [
        "CustomerID",
        "cust_no",
        "Client",
        "Member #",
        "user_id",
        "custid",
        "Loyalty card number",
        "客户编号",
        "会员卡号",
        "Kundennummer",
        "Kunden-Nr.",
        "N° client",
        "Code client",
        "id_cliente",
        "Código de cliente",
    ],
)
@pytest.mark.parametrize("as_numbers", [False, True])
def test_the_customer_comes_before_the_order_the_product_and_the_shop(name, as_numbers):
    ids = numbered(LOG["Customer ID"]) if as_numbers else LOG["Customer ID"]

    assert offered_key(without(LOG, "Customer ID", "Customer Name") | {name: ids}) == name


@pytest.mark.parametrize(
    ("missing", "key"),
    [
        ([], "Customer ID"),
        (["Customer ID"], "Customer Name"),
        (["Customer ID", "Customer Name"], "Product ID"),
        (["Customer ID", "Customer Name", "Product ID"], "Shop ID"),
        (["Customer ID", "Customer Name", "Product ID", "Shop ID"], "Order ID"),
    ],
)
def test_the_next_best_key_is_taken(missing, key):
    assert offered_key(without(LOG, *missing)) == key


def test_an_id_that_goes_with_the_customer_s_name_is_the_key():
    assert offered_key(renamed(LOG, {"Customer ID": "Ref"})) == "Ref"


@pytest.mark.parametrize("as_numbers", [False, True])
def test_without_any_telling_name_the_key_is_what_the_orders_lie_in(as_numbers):
    ids = {name: numbered(cells) for name, cells in LOG.items() if name.endswith("ID") and as_numbers}

    assert offered_key(renamed(LOG | ids, NAMELESS)) == NAMELESS["Customer ID"]


def test_without_names_or_orders_the_key_is_not_what_fixes_the_price():
    log = without(LOG, "Order ID", "Customer Name", "Shop ID")

    assert offered_key(renamed(log, NAMELESS)) == NAMELESS["Customer ID"]


def test_an_id_that_is_new_for_each_order_loses_to_the_lasting_one():
    log = {"customer_id": [f"x{order}" for order in LOG["Order ID"]]} | without(LOG, "Customer Name")

    assert offered_key(renamed(log, {"Customer ID": "customer_unique_id"})) == "customer_unique_id"


def test_many_lines_may_lack_their_customer():
    ids = [cell if order[-1] in "0123" else "" for cell, order in zip(LOG["Customer ID"], LOG["Order ID"], strict=True)]

    assert offered_key(without(LOG, "Customer Name") | {"Customer ID": ids}) == "Customer ID"


def test_most_customers_may_come_only_once():
    assert offered_key(order_lines(customers=2_000, orders=400)) == "Customer ID"


@pytest.mark.parametrize(
    "missing", [["Order Date"], ["Order Date", "Order ID"], ["Quantity", "Unit Price", "Sales"], ["Order ID"]]
)
def test_a_log_of_customers_may_lack_a_part(missing):
    assert offered_key(without(LOG, *missing)) == "Customer ID"


def test_times_may_be_counted_in_seconds():
    seconds = (1_600_000_000 + np.random.default_rng(0).integers(10**7, size=LINES)).tolist()
    log = {"userId": numbered(LOG["Customer ID"]), "rating": LOG["Quantity"], "timestamp": seconds}

    assert offered_key(log) == "userId"


@pytest.mark.parametrize(
    ("key", "keys", "time", "times"),
    [
        ("Store", range(1, 21), "Date", WEEKS),
        ("Store", range(1, 21), "Week", range(1, 13)),
        (
            "sensor_id",
            [f"s{number}" for number in range(12)],
            "time",
            [f"2024-03-01 {hour}:00" for hour in range(10, 22)],
        ),
        ("Mağaza", TOWNS, "Tarih", WEEKS),
    ],
)
def test_a_panel_is_a_log_too(key, keys, time, times):
    assert offered_key(panel(key, keys, time, times, Takings=900, Temperature=20)) == key


def test_a_list_of_customers_is_no_log_however_its_other_ids_repeat():
    table = people() | {
        "Customer ID": [f"C{row}" for row in range(200)],
        "Shop ID": [f"S{row % 20}" for row in range(200)],
    }

    assert offered_key(table) is None
    assert offered_key(without(table, "Customer ID")) == "Shop ID"


def test_a_list_of_customers_with_duplicates_is_no_log():
    table = people() | {"Customer ID": [f"C{row}" for row in range(200)]}

    assert offered_key(lines_at(table, [*range(200), *range(50)])) is None


@pytest.mark.parametrize("date", ["Date of birth", "Hire date", "注册日期"])
def test_no_log_is_kept_by_the_dates_of_a_life(date):
    table = people() | {"Branch ID": [f"B{row % 20}" for row in range(200)]}

    assert offered_key(renamed(table, {"Date": date})) is None


@pytest.mark.parametrize(
    "column",
    [
        {"Year_Birth": [1950 + row % 40 for row in range(200)]},
        {"Age": [20 + row % 40 for row in range(200)]},
        {"Postcode": [f"AB{row % 30}" for row in range(200)]},
        {"Town": [TOWNS[row % 12] for row in range(200)]},
        {"Band": [f"{5 * (row % 12)}-{5 * (row % 12) + 4}" for row in range(200)]},
    ],
)
def test_a_trait_that_repeats_is_no_key(column):
    assert offered_key(column | renamed(people(), {"Amount": "Income"})) is None


def test_a_few_shops_are_not_worth_a_row_each():
    assert offered_key(panel("Store", range(1, 4), "Date", WEEKS, Sales=900)) is None


def test_the_likely_keys_start_with_the_one_that_is_offered():
    keys = likely_keys(inspected({"Row ID": range(1, LINES + 1)} | LOG))

    assert keys == ["Customer ID", "Customer Name", "Product ID", "Shop ID", "Order ID"]


def test_a_telephone_number_does_not_replace_the_customer_s_name():
    phones = [2_125_550_000 + number for number in numbered(LOG["Customer ID"])]

    assert offered_key(without(LOG, "Customer ID") | {"Phone": phones}) == "Customer Name"


@pytest.mark.parametrize("own", [{"EmpID": range(200)}, {"Age": [20 + row % 47 for row in range(200)]}])
def test_a_list_of_people_is_no_log_of_their_managers(own):
    table = renamed(people(), {"Amount": "Hours"}) | {"Manager ID": [f"M{row % 20}" for row in range(200)]}

    assert offered_key(table) == "Manager ID"
    assert offered_key(own | table) is None


def test_keys_that_follow_one_another_make_no_panel():
    seasons = [row // 10 + 1 for row in range(120)]

    assert offered_key({"Season no": seasons, "Date": map(day, range(120)), "Age": range(120)}) is None


def test_a_total_of_something_is_no_sale():
    table = {"Grade": [f"A{row % 20}" for row in range(200)]} | people()

    assert offered_key(table) == "Grade"
    assert offered_key(renamed(table, {"Amount": "Total credit lines"})) is None


def test_a_code_among_many_columns_is_no_key():
    traits = {word(number): np.arange(200) / (number + 1.5) for number in range(30)}

    assert offered_key({"Grade": [f"A{row % 20}" for row in range(200)]} | people() | traits) is None


def test_unnamed_numbers_are_a_key_only_before_the_amounts():
    numbers = {"Müşteri": [4001 + 37 * (row % 20) for row in range(200)]}

    assert offered_key(numbers | people()) == "Müşteri"
    assert offered_key(people() | numbers) is None


def test_with_order_numbers_a_few_who_come_back_make_a_log():
    table = people() | {"Customer ID": [f"C{row % 192}" for row in range(200)]}

    assert offered_key(table) is None
    assert offered_key(table | {"Order ID": [f"A{row}" for row in range(200)]}) == "Customer ID"


def listed(id_name, key_name, **numbers):
    """Each row has its own ID, and one of 30 keys."""
    rng = np.random.default_rng(0)
    columns = {
        id_name: list(range(400)),
        "date": [day(number) for number in rng.integers(300, size=400)],
        key_name: rng.integers(1, 31, 400).tolist(),
    }
    return columns | {name: (size * rng.lognormal(0, 0.5, 400)).round(1).tolist() for name, size in numbers.items()}


@pytest.mark.parametrize("id_name", ["id", "Listing ID"])
def test_a_list_of_things_with_their_own_ids_is_no_log_of_their_agents(id_name):
    assert offered_key(listed(id_name, "Agent ID", price=300_000, sqft=1_500)) is None


@pytest.mark.parametrize(
    ("id_name", "key_name", "number"),
    [
        ("id", "Agent ID", "Sales"),
        ("id", "Sensor ID", "Temperature"),
        ("id", "Meter ID", "kWh"),
        ("id", "Product ID", "price"),
        ("Reading ID", "Sensor ID", "NO2"),
        ("id", "Sensor ID", "NO2"),
    ],
)
def test_a_log_may_number_its_lines(id_name, key_name, number):
    assert offered_key(listed(id_name, key_name, **{number: 50})) == key_name
