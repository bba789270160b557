"""Numbers that name things are not clustered on, and amounts under like names are."""

import numpy as np
import pytest
from support.roles import (
    CODES,
    ID,
    NUMBERED_CATEGORY,
    TWO_VALUES,
    USED_AMOUNT,
    amounts,
    counts,
    drawn,
    labelled,
    levels,
    repeated,
    role_of,
    roles_of,
    scattered,
)

from core.table.meaning import Meaning, Wording

ROW_NUMBER = ("ignore", "Looks like a row number or ID")


@pytest.mark.parametrize(
    "name",
    [
        "id",
        "StoreID",
        "id_of_store",
        "Unnamed: 0",
        "客户编号",
        "客户ID",
        "unique_id",
        "schoolid2",
        "idcliente",
        "Ид клиента",
    ],
)
def test_some_names_mark_an_id_however_often_it_repeats(name):
    assert role_of(name, repeated([11, 25, 37])) == ID


def test_an_id_is_one_too_when_it_is_stored_with_a_decimal_point():
    assert role_of("CustomerID", repeated(["17850.0", "13047.0", "12583.0"])) == ID


def test_an_id_in_words_is_never_among_the_categories_that_are_used():
    roles = roles_of({"Store ID": levels(9), "Postcode": levels(8), "Size": levels(3)})

    assert roles.pop("Size") == ("use", "Few number columns")
    assert set(roles.values()) == {("describe", "Looks like an ID")}


@pytest.mark.parametrize("name", ["Slip No.", "account", "visitorid", "Slip #", "档案号"])
def test_other_names_mark_an_id_only_if_it_seldom_repeats(name):
    assert role_of(name, repeated(scattered(0, 10**6, 49))) == ID
    assert role_of(name, repeated(scattered(0, 10**6, 48))) == USED_AMOUNT


def test_or_if_it_has_many_values_that_look_like_codes():
    assert role_of("visitorid", repeated(scattered(10**5, 10**6, 80), 400)) == ID
    assert role_of("click_num", counts(40, 400)) == USED_AMOUNT


def test_ten_values_are_too_few_to_show_that_they_seldom_repeat():
    assert role_of("Slip no", scattered(0, 1_000, 10)) == USED_AMOUNT
    assert role_of("Slip no", scattered(0, 1_000, 11)) == ID


@pytest.mark.parametrize(
    "name", ["width", "Amount paid", "casino", "Number of visits", "mean", "Price index", "Uric acid"]
)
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
    "name",
    [
        "Pin code",
        "PINCODE",
        "zip5",
        "Postal code",
        "PLZ",
        "Código postal",
        "code_postal",
        "CAP",
        "PIN",
        "邮政编码",
        "郵便番号",
        "county_fips",
        "NAICS",
        "What is your postcode?",
        "Zip of home",
    ],
)
def test_postcodes_and_the_like_are_codes(name):
    assert role_of(name, drawn(range(411_001, 411_090))) == CODES


@pytest.mark.parametrize(
    "name",
    [
        "Zip population",
        "Median income by zip",
        "SKU count",
        "Sales per SKU",
        "n_ids",
        "Phone minutes",
        "Market cap",
        "Lines of code",
        "How many times did you show your ID last year?",
        "电话费",
        "门店数",
        "Distance to store",
        "Total store",
        "Years in department",
    ],
)
def test_amounts_of_such_things_are_used(name):
    assert role_of(name, drawn(range(1_000, 1_030))) == USED_AMOUNT


def test_a_phone_is_a_code_only_if_its_numbers_are_of_one_length():
    assert role_of("Phone", scattered(2_000_000, 9_000_000)) == CODES
    assert role_of("Phone", counts(900)) == USED_AMOUNT


@pytest.mark.parametrize(
    "name",
    [
        "Store type",
        "Country of birth",
        "Occupation",
        "occ10",
        "Ward",
        "Dept",
        "Product code",
        "statefips",
        "Store #",
        "storenum",
        "School No.",
        "cod_municipio",
        "Código de municipio",
        "Numéro de magasin",
        "Filiale",
        "Warengruppe",
        "Filialnummer",
        "cod_dpto",
        "客户类型",
        "科室",
        "店铺号",
        "Номер школы",
    ],
)
def test_a_few_codes_only_describe(name):
    assert role_of(name, drawn([3, 4, 11, 12, 20, 21])) == NUMBERED_CATEGORY


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (repeated(range(40)), NUMBERED_CATEGORY),
        (repeated(range(41)), CODES),
        (repeated(range(60), 300), NUMBERED_CATEGORY),
        (repeated(range(61), 300), CODES),
    ],
)
def test_many_codes_are_ignored(cells, expected):
    assert role_of("Store type", cells) == expected


@pytest.mark.parametrize(
    "name", ["Store size", "estate", "Code quality", "COD", "Postal votes", "MPG.city", "Number of stores", "order_num"]
)
def test_a_name_that_only_resembles_a_category_s_is_used(name):
    assert role_of(name, drawn(range(1, 7))) == USED_AMOUNT


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        pytest.param(drawn(range(1, 21)), NUMBERED_CATEGORY, id="numbered from 1"),
        pytest.param(drawn([1224, 1288, 2305, 9586, 433]), NUMBERED_CATEGORY, id="a scattered few"),
        pytest.param(scattered(61_000, 76_000), CODES, id="of one length"),
        pytest.param(counts(), USED_AMOUNT, id="counts"),
        pytest.param(repeated([1, 1, 2, 2, 3, 3] * 4 + [4, 5]), USED_AMOUNT, id="counts without a heap"),
        pytest.param(drawn([*range(19), *[12] * 8]), USED_AMOUNT, id="years of school"),
        pytest.param(drawn([1_000, 1_500, 2_000, 4_500]), USED_AMOUNT, id="fees"),
        pytest.param(scattered(100, 20_000), USED_AMOUNT, id="spending"),
    ],
)
def test_the_bare_name_of_a_thing_takes_numbers_that_look_like_codes(cells, expected):
    assert role_of("School", cells) == expected


def test_a_thing_s_number_may_be_a_count_of_it():
    assert role_of("Room number", drawn(range(101, 120))) == NUMBERED_CATEGORY
    assert role_of("Room number", counts()) == USED_AMOUNT


def test_things_that_are_rated_or_ticked_are_answers():
    ratings = {name: drawn(range(1, 6), seed=seed) for seed, name in enumerate(["Police", "School", "Parks"])}
    ticks = {name: drawn([0, 1], seed=seed) for seed, name in enumerate(["Online", "Store", "Catalogue"])}

    assert set(roles_of(ratings).values()) == {USED_AMOUNT}
    assert set(roles_of(ticks).values()) == {TWO_VALUES}
    assert role_of("Has ID", drawn([0, 1])) == TWO_VALUES
    assert role_of("Region_3", drawn([0, 1])) == TWO_VALUES


def test_a_label_says_as_much_as_a_name():
    assert role_of("v12", drawn(range(1, 9)), labelled("Region of residence")) == NUMBERED_CATEGORY
    assert role_of("v12", drawn(range(1, 9)), labelled("Years of residence")) == USED_AMOUNT


def test_numbers_with_a_unit_are_amounts():
    assert role_of("Store", drawn(range(1, 9)), Meaning(wording=Wording(unit="€"))) == USED_AMOUNT


def beside_text(name, numbers, text_name, texts=None):
    rows = drawn(range(len(numbers)), 400)
    texts = texts or [f"kind_{row}" for row in rows]
    return roles_of({"amount": amounts(400), name: np.take(numbers, rows).tolist(), text_name: texts})[name]


def test_numbers_that_go_one_to_one_with_a_text_are_its_codes():
    assert beside_text("Crop", [15, 27, 44, 56], "Crop name") == NUMBERED_CATEGORY
    assert beside_text("st", range(1, 21), "Where") == NUMBERED_CATEGORY


def test_so_do_prices_and_scores_which_are_used():
    assert beside_text("Each", scattered(5, 900, 20), "Product") == USED_AMOUNT
    assert beside_text("Stars", range(1, 6), "Verdict") == USED_AMOUNT
    assert beside_text("Rank", range(1, 21), "Club") == USED_AMOUNT


def test_numbers_that_do_not_go_with_the_text_are_not_its_codes():
    assert beside_text("Crop", [15, 27, 44, 56], "Crop name", levels(4, 400)) == USED_AMOUNT


@pytest.mark.parametrize(
    "name", ["Bib", "Bib #", "BIB_NO", "Dossard", "Shirt number", "Start no", "Flight No.", "参赛号"]
)
def test_the_number_that_a_runner_or_a_flight_goes_by_is_a_code(name):
    assert role_of(name, scattered(1, 3_000)) in (CODES, ID)
    assert role_of(name, counts(mean=6)) == NUMBERED_CATEGORY


def test_a_car_s_number_is_a_code_and_a_number_of_cars_is_not():
    assert role_of("Car number", drawn([1, 4, 11, 16, 44, 55, 63, 81])) == NUMBERED_CATEGORY
    assert role_of("Car number", counts()) == USED_AMOUNT
    assert role_of("car_num", drawn(range(4))) == USED_AMOUNT


@pytest.mark.parametrize(
    "name",
    ["Sachkonto", "Kostenstelle", "Kostenstelle Nr.", "G/L Account", "Cost Center", "Centro de costo", "成本中心"],
)
def test_a_ledger_s_accounts_are_codes_though_they_are_round(name):
    assert role_of(name, drawn([400_000, 410_000, 476_000])) == NUMBERED_CATEGORY
    assert role_of(name, [400_000 + 100 * row for row in range(120)]) in (CODES, ID)


def test_a_bare_account_is_a_code_if_its_numbers_are_of_one_length():
    assert role_of("Account", drawn([4_000, 4_100, 5_200])) == CODES
    assert role_of("Account", drawn([0, 50, 700, 12_000])) == USED_AMOUNT


@pytest.mark.parametrize(
    "name", ["Bibs sold", "Shirts", "Number of flights", "Saldo Sachkonto", "Cost centre budget", "Account balance"]
)
def test_amounts_of_those_things_are_used(name):
    assert role_of(name, drawn([400, 4_100, 47_600])) == USED_AMOUNT


@pytest.mark.parametrize(
    "label",
    [
        "Race/Hispanic origin w/ NH Asian",
        "Ethnic background",
        "Religious affiliation",
        "Q7. Which of the following best describes your race?",
        "Thinking of last week, what is your main occupation?",
        "宗教信仰",
    ],
)
def test_numbered_backgrounds_are_categories(label):
    assert role_of("v1", drawn([1, 2, 3, 4, 6, 7]), labelled(label)) == NUMBERED_CATEGORY


@pytest.mark.parametrize(
    "label",
    [
        "Race time",
        "Importance of religion",
        "How important in your daily life is your religion?",
        "Allow many or few immigrants of a different race or ethnic group",
        "Occupation prestige",
    ],
)
def test_what_is_only_about_a_background_is_used(label):
    assert role_of("v1", drawn([1, 2, 3, 4, 6, 7]), labelled(label)) == USED_AMOUNT


def test_marital_status_is_never_rated_as_religion_may_be():
    names = ["Family", "Work", "Religion", "Marital status", "Leisure"]
    roles = roles_of({name: drawn(range(1, 6), seed=seed) for seed, name in enumerate(names)})

    assert roles["Marital status"] == NUMBERED_CATEGORY
    assert roles["Religion"] == USED_AMOUNT


def test_a_country_s_number_under_a_short_name():
    assert role_of("cntry_num", drawn([40, 56, 250, 276, 826])) == NUMBERED_CATEGORY
    assert role_of("num_cntry", counts()) == USED_AMOUNT


@pytest.mark.parametrize("ticks", [[0, 1], [0, 1, -3]])
def test_an_option_beside_another_of_its_question_is_an_answer(ticks):
    first = {"3、渠道(微信)": drawn(ticks)}

    assert roles_of(first | {"3、(抖音)": drawn(ticks, seed=1)})["3、渠道(微信)"][0] == "use"
    assert (
        roles_of(first | {"4、会员卡": drawn(ticks, seed=1), "Spend": amounts()})["3、渠道(微信)"] == NUMBERED_CATEGORY
    )
