import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.stepping import cells, per, stepped, values
from support.tables import table_with

from core.base.tasks import Progress, finish
from core.base.text import Text
from core.steps import database
from core.steps.aggregating import Request, aggregate
from core.steps.groups import Groups
from core.steps.operands import MadeOperand
from core.steps.plan import Field


def sums(numbers, groups):
    operand = MadeOperand(field=Field(name="x", type="number"), content=np.array(numbers, float))
    grouped = Groups(np.array(groups, np.int32), max(groups) + 1)
    with database.Database() as duck:
        (answer,) = finish(aggregate(duck, grouped, [Request("sum", operand)], Progress(Text("Adding"), 0)))
    return answer.values.numbers


def test_sums_are_the_same_to_the_last_bit_in_any_order_and_on_any_cores(monkeypatch):
    rng = np.random.default_rng(0)
    numbers = rng.lognormal(0, 4, 300_000) * rng.choice([-1, 1], 300_000)
    groups = rng.integers(20, size=300_000)
    order = rng.permutation(300_000)
    assert not np.array_equal(np.bincount(groups, numbers), np.bincount(groups[order], numbers[order]))

    monkeypatch.setattr(database, "core_count", lambda: 1)
    first = sums(numbers, groups)
    monkeypatch.setattr(database, "core_count", lambda: 5)
    second = sums(numbers[order], groups[order])

    assert np.array_equal(first, second)
    assert first == pytest.approx([math.fsum(numbers[groups == group]) for group in range(20)], rel=1e-11)


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=8))
def test_money_adds_up_to_the_cent(cents):
    (total,) = sums([cent / 100 for cent in cents], [0] * len(cents))

    assert total == float(Decimal(sum(cents)) / 100)


def test_an_order_and_its_returns_are_exactly_nothing():
    assert sums([0.1, 0.2, -0.3], [0, 0, 0]).tolist() == [0]


def test_a_huge_value_of_one_key_costs_another_no_digits():
    assert sums([1e18, 1.25e-9, 2.5e-9], [0, 1, 1]) == pytest.approx([1e18, 3.75e-9], rel=1e-14)


def test_a_sum_too_large_for_a_number_is_blank():
    assert np.isnan(sums([1.7e308, 1.7e308], [0, 0])).all()


def test_a_sum_or_a_count_of_nothing_is_zero_and_the_others_are_blank():
    log = table_with(Who=["a", "a", "b", "c"], Sales=[1, 3, "", 5])
    step = per("Who", S="sum(Sales)", N="count(Sales)", D="countd(Sales)", A="avg(Sales)", M="median(Sales)")

    table = stepped(log, step)

    assert [values(table, name)[1] for name in "SNDAM"] == [0, 0, 0, None, None]


def test_text_is_counted_without_regard_to_case_spaces_or_blanks():
    log = table_with(Who=["a"] * 5 + ["b"], Order=["X 1", " x 1", "X  1", "", "X 2", "NULL"])

    table = stepped(log, per("Who", Orders="countd([Order])", Lines="count([Order])"))

    assert values(table, "Orders") == [2, 0]
    assert values(table, "Lines") == [4, 0]


@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["", "1", "2", "3", "4"])), min_size=1, max_size=8),
    st.sampled_from(["", "SO-"]),
    st.sampled_from([None, False, True]),
)
def test_different_values_are_counted_alike_whether_or_not_they_are_sorted(lines, prefix, is_reversed):
    lines = [("a", "1"), *lines]
    if is_reversed is not None:
        lines.sort(key=lambda line: line[1], reverse=is_reversed)
    orders = [order and prefix + order for _, order in lines]
    log = table_with(Who=[who for who, _ in lines], Order=orders, Sales=range(len(lines)))

    table = stepped(log, per("Who", Orders="countd([Order])"))

    expected = [len({order for who, order in lines if who == key and order}) for key in cells(table, "Who")]
    assert values(table, "Orders") == expected


def test_the_one_value_of_a_cell_may_be_text():
    log = table_with(Who=["a", "a", "b"], Plan=["Gold", " gold", ""])

    assert cells(stepped(log, per("Who", Tier="only([Plan])")), "Tier") == ["Gold", ""]
