"""Which values count as blank by default, which only get a notice, and which are real."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.columns import inspected, notice_saying
from support.surveys import answers, inspected_file, readings
from support.tables import DATA

from core.table.meaning import Point

SCALE = answers([1, 2, 3, 4, 5])
READINGS = readings(10, 40)
AGES = list(range(18, 91))


def codes_of(values, name="x"):
    return inspected(**{name: values}).recipe.columns[name].missing_codes


def warnings_of(inspection, recipe=None):
    return [notice for notice in inspection.notices(recipe or inspection.recipe) if notice.warning]


@pytest.mark.parametrize(
    ("real", "coded"),
    [
        (SCALE, [98, 99, 99]),
        (SCALE, [99]),
        (SCALE, [-66, -77, -88]),
        (SCALE, [-3, -3, -2]),
        (answers([0, 1]), [-3] * 3),
        (readings(400, 900), [65_535] * 3),
        (readings(18, 24), [-127] * 3),
        (readings(30, 70), [255] * 3),
        (answers(range(1, 16)), [777, 999]),
        (answers([120, 240, 300, 480]), [7777, 9999]),
        ([0] * 100 + readings(0, 1.2), [99.99] * 4),
        (SCALE, [-9, -8, -1]),
        (SCALE, [-99, 999]),
        (answers([1, 2]), [99]),
        (answers(range(11)), [77, 88, 99]),
        (answers(range(-3, 4)), [-9, -9, -9]),
        (answers(range(-3, 4)), [-99]),
        (READINGS, [998, 999]),
        (READINGS, [9999]),
        (READINGS, [99.9] * 3),
        (READINGS, [-1] * 4),
        (readings(-5, 40), [-200] * 3),
        (readings(2, 1500), [-200] * 3),
        (readings(0, 400), [999] * 5),
        (readings(0, 90_000), [-999]),
        (readings(9_000, 90_000), [-666_666_666]),
        (AGES, [999]),
    ],
)
def test_plain_codes_count_as_blank(real, coded):
    inspection = inspected(x=real + coded)

    assert inspection.recipe.columns["x"].missing_codes == tuple(sorted(set(coded)))
    assert inspection.blank_count("x", inspection.recipe) == len(coded)
    assert inspection.facts["x"].mean == pytest.approx(np.mean(real))
    assert warnings_of(inspection) == []


@pytest.mark.parametrize(
    "values",
    [
        pytest.param([*AGES, 97, 98, 99, 99], id="the oldest"),
        pytest.param([*readings(5, 80), 99, 99, 99], id="among prices"),
        pytest.param([*SCALE, 100], id="not written like a code"),
        pytest.param(answers(range(1, 10)), id="a scale of nine"),
        pytest.param(answers([1, 2, 3, 7, 8, 9]), id="two groups of counts"),
        pytest.param([*answers([1, 2, 3]), 8, 9, 9, 8], id="a small group with high counts"),
        pytest.param([*READINGS, -90], id="the south pole"),
        pytest.param(answers([-6, -5, -4, 1, 2, 3]), id="a group below zero"),
        pytest.param(answers([-9, -8, 5, 6, 8]), id="two groups either side of zero"),
        pytest.param([0] * 80 + [1, 2, 3, 255, 255, 255], id="the edge of a picture"),
        pytest.param([*SCALE, 9], id="one large family"),
        pytest.param(answers([4, 6, 8]), id="cylinders"),
        pytest.param([0] * 50 + [1] * 30 + [2] * 15 + [3] * 5 + [4, 9], id="the tail of a count"),
        pytest.param(answers([-1, 0, 1]), id="signs"),
        pytest.param(answers([-2, -1, 1, 2]), id="a scale without a middle"),
        pytest.param(answers(range(-2, 9)), id="months late"),
        pytest.param([-3, -2, -2, -1, -1, -1, *[0] * 5, *range(1, 30)], id="a tail below zero"),
        pytest.param([*readings(-50, 900), -200], id="not the only negative"),
        pytest.param([*answers([50, 100, 200, 500]), -100, -100, -100], id="refunds"),
        pytest.param([0] * 20 + readings(1, 900), id="zeros beside small amounts"),
    ],
)
def test_real_values_stay_without_a_word(values):
    inspection = inspected(x=values)

    assert inspection.recipe.columns["x"].missing_codes == ()
    assert warnings_of(inspection) == []


@pytest.mark.parametrize(
    ("name", "values", "code"),
    [
        ("x", [*readings(18, 35), 99], 99),
        ("x", answers([9, 19, 29, 99]), 99),
        ("children", [*SCALE, 9, 9, 9], 9),
        ("x", [0] * 200 + readings(100, 40_000) + [99_999] * 5, 99_999),
        ("Unit price", [*readings(5, 25), 99, 99, 99], 99),
        ("单价", [*readings(5, 200), 999, 999, 999], 999),
        ("Age", [*range(18, 45), 99, 99, 99], 99),
    ],
)
def test_a_doubtful_code_stays_until_one_click_makes_it_blank(name, values, code):
    inspection = inspected(**{name: values})

    [warning] = warnings_of(inspection)
    fixed = warning.fix.apply(inspection.recipe)

    assert inspection.recipe.columns[name].missing_codes == ()
    assert f"“{name}” is {code} in {values.count(code)} row" in str(warning)
    assert inspection.blanks(fixed) == {name: values.count(code)}
    assert warnings_of(inspection, fixed) == []


def test_a_tight_group_beside_readings_only_gets_a_notice():
    inspection = inspected(x=[*READINGS, 97, 98, 98, 99])

    assert inspection.recipe.columns["x"].missing_codes == ()
    assert "“x” is 97, 98, 99 in 4 rows" in str(warnings_of(inspection)[0])


def test_a_rating_of_the_price_is_no_price():
    assert codes_of([*SCALE, 99], name="Price") == (99,)


def test_eight_and_nine_are_codes_in_questions_and_counts_elsewhere():
    columns = [[*SCALE, 8, 9, 9], [*SCALE[::-1], 1, 2, 9]]

    asked = inspected(Q1=columns[0], Q2=columns[1]).recipe
    battery = inspected(taste=columns[0], price=columns[1], speed=answers([1, 2, 3, 4, 5], rows=63)).recipe
    counted = inspected(children=columns[0], rooms=columns[1]).recipe

    assert [choice.missing_codes for choice in asked.columns.values()] == [(8, 9), (9,)]
    assert [choice.missing_codes for choice in battery.columns.values()] == [(8, 9), (9,), ()]
    assert [choice.missing_codes for choice in counted.columns.values()] == [(), ()]


def test_a_count_keeps_its_nine_in_a_survey_whose_questions_have_that_code():
    recipe = inspected(Q1=[*SCALE, 9, 9, 9], children=[*answers([0, 1, 2, 3]), 9, 9, 1]).recipe

    assert [choice.missing_codes for choice in recipe.columns.values()] == [(9,), ()]


@pytest.mark.parametrize(("value", "codes"), [(-100, ()), (-999, (-999,))])
def test_a_round_negative_amount_of_money_may_be_a_refund(value, codes):
    assert codes_of([*readings(5, 900), value, value, value], name="Amount") == codes


def test_columns_with_other_codes_are_undone_apart():
    inspection = inspected(a=[*SCALE, 99], b=[*READINGS, -999])

    undone = notice_saying("(-999)", inspection.notices(inspection.recipe)).fix.apply(inspection.recipe)

    assert [choice.missing_codes for choice in undone.columns.values()] == [(99,), ()]


def test_the_codes_of_used_columns_are_told_first():
    inspection = inspected(a=[*SCALE, 99], b=[*READINGS, -999])
    recipe = inspection.recipe.with_columns(["a"], role="describe")

    first, second, *_ = inspection.notices(recipe)

    assert ("“b”" in str(first), "“a”" in str(second)) == (True, True)
    assert str(first.fix.label) == "Take it as real"


def test_an_oversold_stock_is_not_made_blank():
    assert codes_of([*answers(range(1, 41)), -1, -1, -1, -2, -2, -2]) == ()


def test_a_nine_beside_yes_and_no_is_plain_where_three_questions_have_it():
    questions = {f"q{seed}": [*answers([1, 2], seed=seed), 9, 9] for seed in range(3)}

    assert inspected(**questions).recipe.columns["q0"].missing_codes == (9,)
    assert codes_of(questions["q0"]) == ()


def test_questions_on_one_scale_share_their_codes():
    recipe = inspected(a=[*SCALE, 98], b=[*SCALE[::-1], 99], c=[*READINGS, 999]).recipe

    assert [recipe.columns[name].missing_codes for name in "abc"] == [(98, 99), (98, 99), (999,)]


def test_a_heap_of_zeros_far_below_the_readings_only_gets_a_notice():
    inspection = inspected_file(DATA / "wild" / "missing_zeros.csv")

    warning = notice_saying("Pressure", warnings_of(inspection))

    assert str(warning) == "“Pressure” is 0 in 5 rows, far below all its other values: these may be blanks."
    assert inspection.blanks(inspection.recipe) == {}
    assert inspection.blanks(warning.fix.apply(inspection.recipe)) == {"Pressure": 5}


def test_one_click_takes_the_codes_as_real_and_another_brings_them_back():
    inspection = inspected_file(DATA / "wild" / "missing_codes.csv")

    blanked = notice_saying("codes for", inspection.notices(inspection.recipe))
    undone = blanked.fix.apply(inspection.recipe)
    real = notice_saying("codes for", inspection.notices(undone))

    assert str(blanked) == (
        "26 cells count as blank, since they hold codes for “missing” (98, 99): “Taste”, “Price”, “Service”."
    )
    assert inspection.blanks(undone) == {}
    assert "are taken as real" in str(real)
    assert real.fix.apply(undone) == inspection.recipe


def test_a_code_that_is_given_a_point_on_the_scale_needs_no_notice():
    inspection = inspected(x=[*SCALE, 97])
    points = tuple(Point(str(level), place) for place, level in enumerate([1, 2, 3, 4, 5, 97], 1))

    recoded = inspection.recipe.with_columns(["x"], missing_codes=(), points=points)

    assert notice_saying("missing", inspection.notices(recoded)) is None


def test_a_code_is_not_also_a_typing_error():
    inspection = inspected(x=[*READINGS, 999_999])

    assert inspection.recipe.columns["x"].limit is None
    assert warnings_of(inspection) == []


@pytest.mark.parametrize(
    ("levels", "codes"),
    [
        (["North", "South", "Don’t know", "Prefer not to say"], ("Don’t know", "Prefer not to say")),
        (["男", "女", "不愿透露"], ("不愿透露",)),
        (["Yes", "No", "Refused"], ("Refused",)),
        (["Yes", "No", "Not sure"], ()),
        (["Approved", "Declined", "Refused"], ()),
        (["Yes", "No", "DK"], ("DK",)),
        (["DE", "DK", "NA", "SE"], ()),
        (["cellular", "telephone", "unknown"], ()),
    ],
)
def test_a_category_that_says_that_there_is_no_answer_is_blank(levels, codes):
    assert codes_of(answers(levels)) == codes


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(["normal", "lognormal", "poisson", "uniform"]), st.integers(0, 3), st.integers(0, 10_000))
def test_values_that_are_drawn_from_one_distribution_are_never_made_blank(shape, magnitude, seed):
    rng = np.random.default_rng(seed)
    draws = {
        "normal": rng.normal(2, 1, 200) * 10**magnitude,
        "lognormal": rng.lognormal(0, 0.7, 200) * 10**magnitude,
        "poisson": rng.poisson(0.5 + magnitude, 200),
        "uniform": rng.uniform(0, 10**magnitude, 200),
    }

    assert codes_of(draws[shape].round().astype(int).tolist()) == ()
