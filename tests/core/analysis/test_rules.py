"""A rule says what is true of the rows, in their own units."""

import re

import numpy as np
import pytest
from support.clustered import LEFT_OUT, clustered, labels_of_sizes, table_of_points
from support.tables import inspection_of, result_of, sample_rows, table_with

from core.analysis import rules as rules_module
from core.analysis.profiling import profiles_of
from core.analysis.rules import roundest_between, rules_of
from core.base.tasks import finish


def rules_for(result):
    return finish(rules_of(result, finish(profiles_of(result))))


def wording_of(result):
    return [str(rule) for rule in rules_for(result)]


def rows_meeting(rule, table):
    """Follows the rule's words, as a reader would. A blank meets no condition."""
    meets = np.ones(table.rows, bool)
    for condition in str(rule).split(" and "):
        name, relation, value = re.fullmatch(r"(.+?) (>|≤|is not|is) “?(.+?)”?", condition).groups()
        column = table.named[name]
        if relation in (">", "≤"):
            threshold = float(value.replace(",", ""))
            meets &= column.values > threshold if relation == ">" else column.values <= threshold
        else:
            meets &= (np.array(column.cells.to_pylist()) == value) == (relation == "is")
    return meets


@pytest.mark.parametrize("k", [4, 9])
def test_right_and_covers_are_what_a_reader_would_count(k):
    result = result_of(inspection_of(sample_rows("customers")), k=k)

    for cluster, rule in enumerate(rules_for(result)):
        meets = rows_meeting(rule, result.table)
        is_member = result.labels == cluster
        assert rule.right == pytest.approx(is_member[meets].mean())
        assert rule.covers == pytest.approx(meets[is_member].mean())
        assert rule.sample is None
        assert len(rule.conditions) <= 3


def test_the_four_kinds_of_customer_have_rules_that_are_nearly_always_right():
    rules = rules_for(result_of(inspection_of(sample_rows("customers")), k=4))

    assert min(rule.right for rule in rules) > 0.9


def test_a_cluster_in_the_middle_has_a_condition_on_each_side_in_original_units():
    table = table_with(Spend=[100, 180, 1_430, 1_470, 1_490, 2_600])

    low, middle, high = rules_for(clustered(table, labels_of_sizes(2, 3, 1), scale="zscore"))

    assert str(low) == "Spend ≤ 1,000"
    assert str(middle) == "Spend > 1,000 and Spend ≤ 2,000"
    assert str(high) == "Spend > 2,000"


def test_a_rule_that_is_not_exact_says_how_often_it_is_right_and_how_much_it_covers():
    table = table_with(Size=[1] * 10 + [3] * 20)
    labels = [0] * 8 + [1] * 2 + [0] * 4 + [1] * 16

    small, _ = rules_for(clustered(table, labels))

    assert str(small) == "Size ≤ 2"
    assert small.right == pytest.approx(8 / 10)
    assert small.covers == pytest.approx(8 / 12)


@pytest.mark.parametrize(("strays", "conditions"), [(2, 1), (5, 2)])
def test_a_further_condition_must_earn_its_place(strays, conditions):
    # Leaving the strays out raises the F-score from 200/202, or 200/205, to 1.
    table = table_with(Main=[1] * (100 + strays) + [3] * 100, Detail=[1] * 100 + [3] * strays + [1] * 100)

    rule, _ = rules_for(clustered(table, labels_of_sizes(100, 100 + strays)))

    assert len(rule.conditions) == conditions


def test_of_two_conditions_to_the_same_side_only_the_narrower_is_given():
    # The tree first parts off the rows at 5, and then those at 3.
    table = table_with(Size=[1] * 80 + [3] * 30 + [5] * 20)
    labels = [0, 1] * 40 + [0] * 30 + [1] * 20

    assert wording_of(clustered(table, labels))[1] == "Size ≤ 2"


@pytest.mark.parametrize(
    ("cells", "wording"),
    [
        (["2024-01-05", "2024-01-06"], "Value ≤ 2024-01-05"),
        ([1995, 2004], "Value ≤ 2000"),
        (["12%", "13.5%"], "Value ≤ 13%"),
        ([-0.4, 0.3], "Value ≤ 0"),
        ([1_000_000_000.12, 1_000_000_000.14], "Value ≤ 1,000,000,000.13"),
    ],
    ids=["date", "year", "percentage", "zero", "large offset"],
)
def test_a_threshold_is_written_in_its_column_s_style(cells, wording):
    result = clustered(table_with(Value=np.repeat(cells, 3)), labels_of_sizes(3, 3))

    assert wording_of(result)[0] == wording


@pytest.mark.parametrize(("cell", "shown"), [("North", "North"), ("", "(blank)")])
def test_a_category_s_condition_names_a_level(cell, shown):
    table = table_with(Region=[cell] * 4 + ["East", "South", "West"] * 2, Same=[1] * 10)

    result = clustered(table, labels_of_sizes(4, 6), blanks="fill")

    assert wording_of(result) == [f"Region is “{shown}”", f"Region is not “{shown}”"]


@pytest.mark.parametrize(
    ("low", "high", "wording"), [(10, 30, ["x ≤ 20", "x > 20"]), ("a", "b", ["x is “a”", "x is “b”"])]
)
def test_a_blank_that_was_estimated_meets_no_condition(low, high, wording):
    table = table_with(x=[low] * 19 + [""] + [high] * 18 + ["", ""], Same=[1] * 40)

    rules = rules_for(clustered(table, labels_of_sizes(20, 20)))

    assert [(rule.right, rule.covers) for rule in rules] == [(1, 19 / 20), (1, 18 / 20)]
    assert str(rules[0]) in (wording[0], "x is not “b”")


def test_a_blank_meets_a_condition_as_the_median_does_that_it_was_clustered_as():
    table = table_with(Size=[10, 10, 30, 30, 30, "", ""], Same=[1] * 7)

    small, large = rules_for(clustered(table, labels_of_sizes(2, 5), blanks="fill"))

    assert str(small) == "Size ≤ 20"
    assert small.right == 1
    assert large.covers == 1


def test_a_describing_column_is_in_no_rule():
    table = table_with(Used=[1, 1, 3, 3, 3, 3], Describing=[1, 1, 1, 9, 9, 9])

    assert wording_of(clustered(table, labels_of_sizes(3, 3), describe=["Describing"])) == ["Used ≤ 2", "Used > 2"]


def test_in_a_wide_table_each_cluster_s_rule_uses_the_column_that_sets_it_apart():
    labels = labels_of_sizes(*[10] * 14)
    points = np.random.default_rng(0).random((140, 14)) + 9 * np.eye(14)[labels]

    assert wording_of(clustered(table_of_points(points), labels)) == [f"c{cluster} > 5" for cluster in range(14)]


def test_rows_that_were_left_out_count_in_no_rule():
    table = table_with(Size=[1, 1, 3, 3, 1, 3])

    rules = rules_for(clustered(table, [0, 0, 1, 1, LEFT_OUT, LEFT_OUT]))

    assert [(rule.right, rule.covers) for rule in rules] == [(1, 1), (1, 1)]


def test_a_single_cluster_has_no_conditions():
    (rule,) = rules_for(clustered(table_with(Size=[1, 2, 3]), [0, 0, 0]))

    assert rule.conditions == ()


def test_a_tiny_cluster_of_a_large_table_has_a_rule_too(monkeypatch):
    monkeypatch.setattr(rules_module, "GROWING_ROWS", 10)
    sizes = np.append(np.linspace(0, 1, 1_000), [9.1, 9.2])

    _, tiny = rules_for(clustered(table_of_points(sizes[:, None]), labels_of_sizes(1_000, 2)))

    assert str(tiny) == "c0 > 5"


def test_a_rule_of_a_very_large_table_says_how_many_rows_it_was_checked_on():
    labels = labels_of_sizes(60_000, 50_000)

    rules = rules_for(clustered(table_of_points(2.0 * labels[:, None]), labels))

    assert [rule.sample for rule in rules] == [100_000, 100_000]


@pytest.mark.parametrize(
    ("low", "high", "roundest"),
    [(17, 43, 30), (99, 101, 100), (3, 4, 3), (10, 20, 10), (0.123, 0.129, 0.126), (-7, 2, 0), (1, 1 + 2**-52, 1)],
)
def test_a_threshold_is_the_roundest_number_that_keeps_the_two_values_apart(low, high, roundest):
    assert roundest_between(low, high) == roundest


def discreet_wording_of(result):
    return [str(rule) for rule in finish(rules_of(result, finish(profiles_of(result)), fewest_rows=3))]


@pytest.mark.parametrize(
    ("lower", "upper", "usual", "discreet"),
    [
        ([1, 2, 3, 20, 20, 20], [28, 29, 30], "x ≤ 20", "x ≤ 20"),
        ([1, 2, 3, 4, 5, 20], [28, 29, 30], "x ≤ 20", "x ≤ 24"),
        ([411, 455, 473, 485, 497, 506], [507, 518, 529, 541], "x ≤ 506", "x ≤ 500"),
    ],
)
def test_a_discreet_threshold_is_no_value_of_only_one_or_two_rows(lower, upper, usual, discreet):
    result = clustered(table_with(x=lower + upper), labels_of_sizes(len(lower), len(upper)))

    assert wording_of(result)[0] == usual
    assert discreet_wording_of(result)[0] == discreet


def test_a_discreet_rule_names_no_level_of_only_one_or_two_rows():
    table = table_with(Town=["Leeds"] * 6 + ["Ockham"] * 2 + ["York"] * 3 + ["Ely"] * 3)
    result = clustered(table, labels_of_sizes(8, 6))

    (_, usual) = rules_for(result)

    assert "Ockham" in str(usual)
    assert usual.fewest_rows == 2
    assert "Ockham" not in " ".join(discreet_wording_of(result))
