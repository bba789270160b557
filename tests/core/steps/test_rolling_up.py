import random

import pytest
from support.stepping import cells, order_lines, per, stepped, values
from support.tables import said, table_of, table_with

from core.steps.steps import Measure, RollUp, StepError

SPEND = "sum([Sales])"


def spend_by_key(keys):
    table = stepped(table_with(Key=keys, Sales=[2**place for place in range(len(keys))]), per("Key", Spend=SPEND))
    return dict(zip(cells(table, "Key"), values(table, "Spend"), strict=True)), table


def test_lines_without_a_key_are_counted_and_left_out():
    spend, table = spend_by_key(["C1", "", "C2", "C1", "  "])

    assert spend == {"C1": 9, "C2": 4}
    assert table.counts == ((5, 2, 2),)
    assert table.row_of_line.tolist() == [0, -1, 1, 0, -1]
    assert table.leaving_step.tolist() == [-1, 0, -1, -1, 0]
    assert "2 lines (40%) have no “Key”, and were left out." in said(table.notices)


def test_nothing_is_said_of_clean_keys():
    assert spend_by_key(["C1", "C2", "C1"])[1].notices == ()


@pytest.mark.parametrize("word", ["NULL", "NA", "#N/A", "nan", "-", "Guest", "散客"])
def test_a_word_for_no_key_makes_no_customer(word):
    spend, _ = spend_by_key(["C1", word, "C2", "C1", word, "C3"])

    assert spend == {"C1": 9, "C2": 4, "C3": 32}


@pytest.mark.parametrize(("word", "others"), [("NA", ["DE", "FR"]), ("None", ["Gold", "Silver"])])
def test_such_a_word_among_its_like_is_a_key(word, others):
    spend, _ = spend_by_key([word, *others] * 3)

    assert set(spend) == {word, *others}


def test_spellings_of_one_key_are_one_row():
    spend, table = spend_by_key(["acme ltd", "Acme  Ltd ", "Acme Ltd", "Bolt", "Acme\u00a0Ltd"])

    assert spend == {"Acme Ltd": 23, "Bolt": 8}
    assert "1 value of “Key” is written in both capitals and small letters" in said(table.notices)


def test_ids_of_both_cases_are_kept_apart():
    spend, _ = spend_by_key(["0015gV7qJ", "0015gV7qj", "0015aB1xZ", "0015gV7qJ"])

    assert spend == {"0015aB1xZ": 4, "0015gV7qJ": 9, "0015gV7qj": 2}


def test_keys_that_are_numbers_go_by_their_value():
    spend, _ = spend_by_key(["17850", "9", "17850.0", "100"])

    assert list(spend.items()) == [("9", 2), ("100", 8), ("17850", 5)]


def test_long_keys_and_leading_zeros_stay_as_they_are():
    keys = ["110101199003071234", "110101199003071235", "007", "7"]

    assert set(spend_by_key(keys)[0]) == set(keys)


def test_a_few_lettered_ids_among_numbers_are_not_lost():
    keys = [str(536000 + line // 2) for line in range(200)] + ["C536379"]
    log = table_with(Key=keys, Sales=[1] * len(keys))
    assert log.named["Key"].kind == "number"

    table = stepped(log, per("Key", Spend=SPEND))

    assert cells(table, "Key")[-1] == "C536379"
    assert table.counts == ((201, 101, 0),)


@pytest.mark.parametrize(
    ("key", "lines", "notice"),
    [(555, 40, "“555” in “Key” has 17% of the lines"), (0, 10, "“0” in “Key” has 5% of the lines"), (555, 10, "")],
)
def test_a_key_that_may_stand_for_all_guests_is_pointed_out(key, lines, notice):
    keys = [*range(100, 200), *range(100, 200), *[key] * lines]

    table = stepped(table_with(Key=keys, Sales=[1] * len(keys)), per("Key", Spend=SPEND))

    assert said(table.notices).partition(",")[0] == notice


def test_columns_that_are_constant_for_each_key_come_along():
    log = table_with(
        Key=["a", "b", "a", "b", "a"],
        Region=["", "South", "North", "south ", "North"],
        City=["Oslo", "Rome", "Oslo", "Pisa", "Oslo"],
        Age=[30, "", 30, "", ""],
        Joined=["2020-01-05", "2021-02-06", "2020-01-05", "2021-02-06", "2020-01-05"],
        Sales=[1, 2, 3, 4, 5],
    )

    table = stepped(log, per("Key", Spend=SPEND))

    assert dict(table.origins) == {
        "Key": "key",
        "Region": "carried",
        "Age": "carried",
        "Joined": "carried",
        "Spend": "measure",
    }
    assert cells(table, "Region") == ["North", "South"]
    assert values(table, "Age") == [30, None]
    assert cells(table, "Joined") == ["2020-01-05", "2021-02-06"]


def test_one_other_value_among_thousands_of_lines_keeps_a_column_behind():
    keys = [f"C{line % 50}" for line in range(9_000)]
    regions = ["North"] * 9_000
    regions[4_321] = "South"

    table = stepped(table_with(Key=keys, Region=regions, Sales=range(9_000)), per("Key", Spend=SPEND))

    assert list(table.named) == ["Key", "Spend"]


def test_a_measure_may_have_the_name_of_a_column():
    table = stepped(table_with(Key=["a", "a", "b"], Sales=[2, 2, 5]), per("Key", Sales=SPEND))

    assert list(table.named) == ["Key", "Sales"]
    assert values(table, "Sales") == [4, 5]


def test_the_same_lines_in_any_order_give_the_same_table():
    header, *lines = order_lines()
    for line in lines[::7]:
        line[2] = line[2].lower()
        line[4] = line[4].upper()
    step = per("Customer", Spend=SPEND, Price="avg([Sales] / [Quantity])", Recency="days_since(max([Date]))")
    first = stepped(table_of([header, *lines]), step)
    random.Random(0).shuffle(lines)

    second = stepped(table_of([header, *lines]), step)

    assert list(first.named) == ["Customer", "Name", "Region", "Spend", "Price", "Recency"]
    assert second.reads_as(first)
    assert [values(second, name) for name in first.made] == [values(first, name) for name in first.made]


def test_a_roll_up_of_a_roll_up_knows_its_lines():
    log = table_with(Who=["b", "a", "a", "a"], Order=["O1", "O2", "O3", "O2"], Sales=[1, 2, 4, 8])

    table = stepped(log, per("Order", Basket=SPEND), per("Who", Largest="max([Basket])", Orders="count()"))

    assert values(table, "Largest") == [10, 1]
    assert values(table, "Orders") == [2, 1]
    assert table.row_of_line.tolist() == [1, 0, 0, 0]


def test_measures_keep_their_unit():
    log = table_with(Key=["a", "a", "b"], Day=["2024-01-01"] * 3, Weight=["1 kg", "2 kg", "4 kg"])
    step = per(
        "Key", Load="sum([Weight])", N="count([Weight])", R="days_since(max([Day]))", Y="days_since(max([Day]))/7"
    )

    table = stepped(log, step)

    assert [table.named[name].meaning.wording.unit for name in ("Load", "N", "R", "Y")] == ["kg", "", "days", ""]


def test_the_next_table_carries_the_same_columns_and_says_where_they_vary():
    step = per("Key", Spend=SPEND)
    first = stepped(table_with(Key=["a", "a"], Region=["N", "N"], Shop=["x", "y"], Sales=[1, 2]), step)
    log = table_with(Key=["a", "a"], Region=["S", "N"], Shop=["x", "x"], Sales=[1, 2])

    table = stepped(log, step, like=first.plan)

    assert list(first.plan.inputs) == ["Key", "Region", "Sales"]
    assert list(table.named) == ["Key", "Region", "Spend"]
    assert cells(table, "Region") == ["N"]
    assert "“Region” is no longer the same in all the lines of 1 row" in said(table.notices)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (per("Nobody", Spend=SPEND), "no column “Nobody”"),
        (per(Spend=SPEND), "Choose the column"),
        (per("Key"), "at least one measure"),
        (per("Key", key=SPEND), "Two columns would be called “key”"),
        (RollUp(keys=("Key",), measures=(Measure("A", SPEND), Measure("a ", "count()"))), "Two columns would be"),
        (RollUp(keys=("Key",), measures=(Measure(" ", SPEND),)), "Give each measure a name"),
        (per("Empty", Spend=SPEND), "No line has a value in “Empty”"),
    ],
)
def test_a_roll_up_that_cannot_be_made_says_why(step, message):
    with pytest.raises(StepError, match=message):
        stepped(table_with(Key=["a", "b"], Empty=["n/a", "n/a"], Sales=[1, 2]), step)
