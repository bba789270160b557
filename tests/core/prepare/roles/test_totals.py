"""A score that is worked out from the answers describes the clusters that the answers make."""

import numpy as np
import pytest
from support.roles import ROWS, amounts, answers, drawn, roles_of, with_role

TOTAL = ("describe", "A total of the answers")
ANSWERS = answers(6)
POINTS = np.array(list(ANSWERS.values()))


@pytest.mark.parametrize(
    "score",
    [
        pytest.param(POINTS.sum(axis=0), id="the sum"),
        pytest.param((POINTS - 1).sum(axis=0), id="counted from 0"),
        pytest.param(POINTS[::2].sum(axis=0), id="of every other question"),
        pytest.param(POINTS[0] + POINTS[1] + 6 - POINTS[2], id="with one reversed"),
        pytest.param(POINTS.mean(axis=0).round(1), id="the mean, rounded"),
    ],
)
def test_a_total_is_known_by_its_values_and_the_answers_are_used(score):
    roles = roles_of(ANSWERS | {"Wellbeing": score.tolist(), "Visits": drawn(range(30))})

    assert roles["Wellbeing"] == TOTAL
    assert [name for name, (role, _) in roles.items() if role == "use"] == [*ANSWERS, "Visits"]


def test_a_short_total_is_not_taken_for_a_question():
    assert with_role(TOTAL, ANSWERS | {"Q1_2_total": (POINTS[0] + POINTS[1]).tolist()}) == ["Q1_2_total"]


@pytest.mark.parametrize("one_in", [6, 30])
def test_blank_answers_do_not_hide_a_total(one_in):
    is_blank = (np.arange(ROWS) % one_in) == np.arange(6)[:, None]
    columns = dict(zip(ANSWERS, np.where(is_blank, "", POINTS.astype(str)).tolist(), strict=True))

    assert with_role(TOTAL, columns | {"Sum": np.where(is_blank, 0, POINTS).sum(axis=0).tolist()}) == ["Sum"]


@pytest.mark.parametrize(
    "score",
    [
        pytest.param(POINTS.sum(axis=0) + drawn([0, 1]), id="nearly the sum"),
        pytest.param(POINTS[0] * 5, id="one answer"),
        pytest.param(POINTS[0] + POINTS[1] + 2 * POINTS[2], id="uneven"),
        pytest.param(np.array(drawn([0.01, 0.02, 0.03])), id="small"),
    ],
)
def test_a_name_is_not_enough(score):
    assert with_role(TOTAL, ANSWERS | {"Total score": score.tolist()}) == []


def test_a_few_rows_fit_anything():
    assert with_role(TOTAL, {name: cells[:7] for name, cells in (ANSWERS | {"Sum": POINTS.sum(axis=0)}).items()}) == []


def test_a_sum_of_amounts_is_used():
    spend = dict(zip(["Food", "Fuel", "Toys"], POINTS[:3].tolist(), strict=True))

    assert with_role(TOTAL, spend | {"Total": POINTS[:3].sum(axis=0).tolist()}) == []


def test_a_survey_tool_s_own_score_need_not_be_the_sum():
    columns = {"提交答卷时间": amounts()} | ANSWERS | {"7、总分": drawn(range(400, 700)), "总分": drawn(range(15, 36))}

    assert with_role(TOTAL, columns) == ["总分"]


def test_two_questions_may_have_the_same_answers():
    columns = ANSWERS | {"Q7": ANSWERS["Q6"], "Sum": POINTS[:4].sum(axis=0).tolist()}

    assert with_role(TOTAL, columns) == ["Sum"]
