"""Rules in the words of labels and scales."""

import numpy as np
import pytest
from support.coded_survey import AGREEMENT, AGREEMENT_POINTS, OFTEN, alone

from core.analysis.conditions import Condition, Variable
from core.prepare.recipe import ColumnChoice
from core.prepare.value_titles import ValueTitles
from core.table.meaning import Point, Wording

AGREEING = ValueTitles(choice=ColumnChoice(points=AGREEMENT_POINTS))
REVERSED = ValueTitles(choice=ColumnChoice(points=tuple(Point(word, 6 - value) for word, value in AGREEMENT_POINTS)))
LABELLED = ValueTitles(Wording(value_labels=OFTEN), ColumnChoice(missing_codes=(9.0,)))


def condition(titles, given, *, above, threshold, fewest_rows=1, fill=3.0):
    given = np.array(given, float)
    variable = Variable(title="X", values=np.nan_to_num(given, nan=fill), value_titles=titles, given=given)
    return Condition(variable=variable, above=above, threshold=threshold).on_its_scale(fewest_rows)


@pytest.mark.parametrize(
    ("column", "rules"),
    [
        ("kind", ["Staff are kind is at least “Agree”", "Staff are kind is at most “Neutral”"]),
        ("q1", ["Parachuting is from “Always” to “Sometimes”", "Parachuting is “Rarely” or “Never”"]),
        ("Tea", ["Tea is not ticked", "Tea is ticked"]),
        ("kg", ["Weight ≤ 80 kg", "Weight > 80 kg"]),
    ],
)
def test_rules_go_by_labels_words_and_units(column, rules):
    found = alone(column, "rules").findings.rules

    assert [(rule.right, rule.covers) for rule in found] == [(1, 1), (1, 1)]
    assert [str(rule) for rule in found] == rules


def test_a_category_s_rule_goes_by_its_label():
    rules = [str(rule) for rule in alone("area", "rules").findings.rules]

    assert rules[0] in ("Region is “Coast”", "Region is not “Hills”")


@pytest.mark.parametrize(
    ("titles", "above", "threshold", "text"),
    [
        (AGREEING, True, 3.5, "X is at least “Agree”"),
        (AGREEING, True, 3, "X is at least “Agree”"),
        (AGREEING, False, 2, "X is at most “Disagree”"),
        (AGREEING, True, 4, "X is “Strongly agree”"),
        (LABELLED, False, 1, "X is “Always”"),
        (LABELLED, True, 2, "X is from “Sometimes” to “Never”"),
        (ValueTitles(Wording(value_labels={"1": "Left", "5": "Right"})), True, 3, "X is 4 or “Right”"),
        (REVERSED, True, 3, "X is “Disagree” or “Strongly disagree”"),
        (
            ValueTitles(Wording(value_labels=dict(zip("12345", AGREEMENT, strict=True)))),
            True,
            3,
            "X is at least “Agree”",
        ),
        (ValueTitles(Wording(unit="€")), True, 3, "X > €3"),
    ],
)
def test_a_threshold_becomes_the_steps_that_meet_it(titles, above, threshold, text):
    assert str(condition(titles, [1, 2, 3, 4, 5], above=above, threshold=threshold).text) == text


def test_values_between_labelled_steps_keep_the_threshold():
    assert str(condition(LABELLED, [1, 2.5, 3, 4], above=True, threshold=2).text) == "X > 2"


def test_a_blank_that_was_filled_between_two_steps_counts_as_the_words_say():
    at_least_agree = condition(AGREEING, [3, np.nan, 4], above=True, threshold=3, fill=3.5)

    assert at_least_agree.is_met.tolist() == [False, False, True]


@pytest.mark.parametrize(("agreeing", "text"), [(2, "X > 3.5"), (3, "X is at least “Agree”")])
def test_a_step_of_too_few_rows_is_not_named(agreeing, text):
    given = [1] * 5 + [4] * agreeing + [5] * 5

    assert str(condition(AGREEING, given, above=True, threshold=3.5, fewest_rows=3).text) == text
    assert condition(AGREEING, given, above=True, threshold=3.5).fewest_rows == agreeing


def test_a_duration_s_threshold_is_a_time():
    variable = Variable(title="Lap", values=np.array([300.0, 400.0]), value_titles=ValueTitles(), style="duration")

    assert str(Condition(variable=variable, above=True, threshold=378.5).text) == "Lap > 6:18.5"
