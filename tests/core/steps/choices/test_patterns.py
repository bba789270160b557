import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.steps.choices import measures
from core.steps.choices.measures import (
    SPREADS,
    SUMMARIES,
    amounts_in,
    counts_days,
    fresh_measure,
    spreads_for,
    summaries_for,
)
from core.steps.choices.patterns import Amount, Listed, find_listed
from core.steps.plan import Field
from core.steps.steps import Compute, Measure, RollUp, ValueFilter


def fields(**types):
    return {name: Field(name=name, type=type) for name, type in types.items()}


FIELDS = fields(Units="number", Sales="number", Day="date", Shop="text")


@pytest.mark.parametrize(
    ("formula", "pattern", "column"),
    [
        ("sum([Sales])", measures.SUM, "Sales"),
        (" SUM ( sales ) ", measures.SUM, "Sales"),
        ("Count( )", measures.LINES, None),
        ("countd([Shop])", measures.DIFFERENT, "Shop"),
        ("days_since(max([Day]))", measures.SINCE_LAST, "Day"),
        ("days_since( min([Day]) )", measures.SINCE_FIRST, "Day"),
    ],
)
def test_a_formula_is_found_in_the_lists_however_it_is_spelled(formula, pattern, column):
    assert find_listed(formula, SUMMARIES, FIELDS) == Listed(pattern, column)


@pytest.mark.parametrize(
    "formula",
    ["sum([Sales]) / sum([Units])", "sum([Sales] * [Units])", "sum([Shop])", "sum([Gone])", "count([Sales])", ""],
)
def test_a_formula_that_says_more_than_the_lists_can_is_not_found(formula):
    assert find_listed(formula, SUMMARIES, FIELDS) is None


@given(st.text('a]{}[ )("名', min_size=1), st.sampled_from([*SUMMARIES, *SPREADS]))
def test_every_choice_is_found_again_whatever_its_column_is_called(name, pattern):
    listed = Listed(pattern, name if pattern.types else None)
    table = {name: Field(name=name, type=pattern.types[0] if pattern.types else "text")}

    assert find_listed(listed.formula, [*SUMMARIES, *SPREADS], table) == listed


def test_only_what_the_table_has_a_column_for_is_offered():
    assert summaries_for(fields(Shop="text")) == [measures.LINES, measures.DIFFERENT, measures.THE_VALUE]
    assert summaries_for(FIELDS) == list(SUMMARIES)


def test_categories_and_the_parts_of_dates_are_the_first_ways_to_spread():
    assert [spread.formula for spread in spreads_for(FIELDS, {"Shop"})] == [
        "[Shop]",
        *(f"{part}([Day])" for part in ("YEARMONTH", "MONTH", "QUARTER", "YEAR", "WEEKDAY")),
        "[Units]",
        "[Sales]",
        "[Day]",
    ]


def test_a_new_measure_is_one_that_the_list_lacks():
    assert fresh_measure(FIELDS, []).formula == "sum([Units])"
    assert fresh_measure(FIELDS, [Measure("Spend", "sum([Sales])")]).formula == "avg([Sales])"
    assert fresh_measure(fields(Shop="text"), []).formula == "count()"


@pytest.mark.parametrize(
    ("formula", "inside"),
    [
        ("sum([Units] * [Sales])", ["[Units] * [Sales]"]),
        ('sum(IF([Shop] = ")", 0, (1)))', ['IF([Shop] = ")", 0, (1))']),
        ("sum([Sales])", []),
        ("sum([Sales]) / sum([Units])", []),
        ("sum((1)", []),
        ("avg([Units] * [Sales])", []),
    ],
)
def test_only_one_sum_of_more_than_a_column_gives_an_amount(formula, inside):
    assert [amount.formula for amount in amounts_in([Measure("Spend", formula)], FIELDS)] == inside


def test_an_amount_is_found_under_any_choice_that_takes_numbers():
    worth = Amount("Worth", "[Units] * [Sales]")

    assert find_listed("share([Units] * [Sales])", SUMMARIES, FIELDS, [worth]) == Listed(measures.SHARE, worth)
    assert find_listed("days_since(max([Units] * [Sales]))", SUMMARIES, FIELDS, [worth]) is None


def test_only_a_step_that_counts_days_needs_a_date():
    assert counts_days(RollUp(keys=("Shop",), measures=(Measure("Age", "DAYS_SINCE (min([Day]))"),)))
    assert counts_days(Compute("Age", "days_since([Day])"))
    assert not counts_days(Compute("Age", "[days_since] + 1"))
    assert not counts_days(ValueFilter(column="days_since(", values=("a",)))
