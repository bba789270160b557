"""Which of a table's columns are clustered on by default, and the reason that is given for each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.roles import (
    ID,
    NUMBERED_CATEGORY,
    ROWS,
    SCALE,
    USED_AMOUNT,
    amounts,
    answers,
    defaults_of,
    drawn,
    levels,
    repeated,
    role_of,
    roles_of,
    scattered,
    table_and_facts,
    with_role,
)

from core.base import vocabulary
from core.prepare.roles import default_roles
from core.table.meaning import Meaning

DATES = ("ignore", "Dates or times")
BACKGROUND = ("describe", "Respondent’s background")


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

    roles = roles_of(columns)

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
        "colour": ("describe", "Only numbers are used"),
        "Region": NUMBERED_CATEGORY,
        "label": ("describe", "Looks like the true labels"),
        "age": USED_AMOUNT,
        "member": ("use", "Two values"),
    }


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


def test_numbered_categories_and_classes_count_as_categories():
    defaults = defaults_of(
        {
            "Region": repeated([1, 2]),
            "label": repeated([0, 1]),
            "target": repeated([0.5, 1.5]),
            "visits": repeated([1, 2]),
        }
    )

    assert [name for name, default in defaults.items() if default.choice.kind == "category"] == ["Region", "label"]


def test_a_column_that_is_more_than_half_blank_only_describes():
    assert role_of("x", [""] * 61 + amounts(59)) == ("describe", "Mostly blank")
    assert role_of("x", [""] * 60 + amounts(60)) == USED_AMOUNT


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["NA"] * 73 + levels(5, 47), "Mostly blank"),
        (["NA"] * 72 + levels(5, 48), "Only numbers are used"),
        (["NA"] * 73 + levels(4, 47), "Only numbers are used"),
        (["EU"] * 73 + levels(5, 47), "Only numbers are used"),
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

    roles = roles_of(ours | {"Confidence in government": amounts()})

    assert roles.pop("Confidence in government") == USED_AMOUNT
    assert set(roles.values()) == {("ignore", "From an earlier clustering")}


def test_confidence_is_the_user_s_own_column_without_our_cluster_names():
    assert role_of("Confidence", amounts()) == USED_AMOUNT


@pytest.mark.parametrize(
    ("numbers", "categories", "expected"),
    [
        (0, 1, ("use", "Few number columns")),
        (1, 2, ("use", "Few number columns")),
        (2, 2, ("describe", "Only numbers are used")),
        (7, 8, ("use", "Few number columns")),
        (8, 9, ("describe", "Only numbers are used")),
    ],
)
def test_categories_are_used_if_they_outnumber_a_few_number_columns(numbers, categories, expected):
    number_columns = {f"n{number}": amounts() for number in range(numbers)}
    category_columns = {f"c{number}": levels(3) for number in range(categories)}

    roles = roles_of(number_columns | category_columns)

    assert {roles[name] for name in category_columns} == {expected}


def test_more_than_thirty_levels_are_used_only_if_there_is_nothing_else():
    beside_another = roles_of({"town": levels(31, 400), "county": levels(30, 400)})
    alone = roles_of({"town": levels(31, 400)})

    assert beside_another == {"town": ("describe", "Too many categories"), "county": ("use", "Few number columns")}
    assert alone == {"town": ("use", "Few number columns")}


def test_a_table_of_nothing_but_numbered_categories_is_clustered_on_them():
    defaults = defaults_of({"Region": drawn(range(1, 5)), "Race": drawn(range(1, 4)), "class": drawn([0, 1])})

    choices = [(default.choice.role, default.choice.kind) for default in defaults.values()]
    assert choices == [("use", "category"), ("use", "category"), ("describe", "category")]


def test_of_a_category_and_its_abbreviation_only_the_full_one_is_used():
    columns = {
        "Unit code": repeated(["PC", "YR", "HR"]),
        "Unit": repeated(["Percentage", "Years", "Hours"]),
        "Unit name": drawn(["a", "b", "c"]),
        "Source": repeated(["Census", "Poll", "Register"]),
    }

    roles = roles_of(columns)

    assert roles.pop("Unit code") == ("describe", "Says the same as “Unit”")
    assert set(roles.values()) == {("use", "Few number columns")}


@pytest.mark.parametrize(
    ("purpose", "expected"),
    [
        ("ignore", ("ignore", "The file says to ignore it")),
        ("meta", ("describe", "The file marks it as meta")),
        ("class", ("describe", "Looks like the true labels")),
        ("weight", ("ignore", "A survey weight")),
    ],
)
def test_what_the_file_declares_a_column_for_holds(purpose, expected):
    assert role_of("x", amounts(), Meaning(purpose=purpose)) == expected


@pytest.mark.parametrize("name", ["Staff are kind", "Party ID", "Social status", "Store", "Weight", "Response"])
def test_a_scale_is_used_whatever_its_name(name):
    assert role_of(name, drawn(range(1, 6)), SCALE) == ("use", "An ordered scale")


def background():
    return {"gender": drawn([1, 2]), "What is your age?": drawn(range(18, 80)), "您的学历": drawn(range(1, 6))}


def test_a_survey_of_attitudes_is_clustered_on_its_answers_and_described_by_who_gave_them():
    columns = answers(10) | background() | {"Spend": amounts()}

    assert with_role(BACKGROUND, columns) == list(background())
    assert with_role(USED_AMOUNT, columns) == [*answers(10), "Spend"]


@pytest.mark.parametrize(
    "others",
    [
        pytest.param(answers(9), id="few questions"),
        pytest.param(answers(10) | {f"spend {letter}": amounts() for letter in "abcdefgh"}, id="as many amounts"),
        pytest.param({f"sign {letter}": drawn(range(4)) for letter in "abcdefghijkl"}, id="symptoms"),
    ],
)
def test_in_other_tables_age_and_sex_are_used(others):
    assert with_role(BACKGROUND, others | background()) == []


WORDS = sorted(
    word
    for kind in (
        "names.id",
        "names.weight",
        "names.error",
        "names.lower",
        "names.upper",
        "periods.year",
        "outcomes.likely",
    )
    for word in vocabulary.words(kind)
)
NAMES = st.lists(st.sampled_from([*WORDS, "x", "E", "M", "1", "(", "#"]), min_size=1, max_size=2).map(
    " ".join
) | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
CELLS = st.lists(st.sampled_from(["", "0", "1", "2", "-3", "0.5", "2020", "1e18", "a"]), min_size=1, max_size=3)


@given(st.dictionaries(NAMES, CELLS, min_size=1, max_size=6), st.integers(2, 12))
def test_every_column_gets_a_default_whatever_its_name_and_cells(columns, rows):
    filled = {"amount": amounts(rows)} | {name: repeated(cells, rows) for name, cells in columns.items()}

    table, facts = table_and_facts(filled)

    assert list(default_roles(table, facts)) == list(table.named)
