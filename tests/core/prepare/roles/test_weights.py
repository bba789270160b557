"""A survey's weight is not clustered on, and what a body or a parcel weighs is."""

import pytest
from support.roles import USED_AMOUNT, amounts, answers, around, labelled, role_of, roles_of, table_and_facts, with_role

from core.prepare.roles import survey_weights
from core.table.meaning import Meaning, Wording

WEIGHT = ("ignore", "A survey weight")


@pytest.mark.parametrize(
    "name", ["FINALWT", "WTMEC2YR", "pweight", "fnlwgt", "_LLCPWT", "Sampling weight", "权重", "Ponderación", "가중치"]
)
def test_some_names_are_of_nothing_but_a_survey_s_weight(name):
    assert role_of(name, around(80)) == WEIGHT


@pytest.mark.parametrize("name", ["weight", "WT", "Weight (main)", "Gewicht", "poids", "famwgt", "wtfin", "weight_w3"])
def test_others_take_a_mean_of_one(name):
    assert role_of(name, around(1)) == WEIGHT
    assert role_of(name, around(80)) == USED_AMOUNT


def test_the_mean_may_be_off_in_a_part_of_the_sample():
    assert role_of("weight", around(1.1)) == WEIGHT
    assert role_of("weight", around(1.2)) == USED_AMOUNT


@pytest.mark.parametrize("name", ["Weight (kg)", "weight_lbs", "Parcel weight", "Body weight", "Growth", "Ratio"])
def test_a_mean_of_one_is_not_enough(name):
    assert role_of(name, around(1)) == USED_AMOUNT


def test_a_weight_with_a_unit_in_its_cells_is_used():
    assert role_of("Weight", around(1), Meaning(wording=Wording(unit="kg"))) == USED_AMOUNT


def test_beside_sizes_the_mean_must_be_exact():
    assert roles_of({"Length": amounts(), "Weight": around(1.05)})["Weight"] == USED_AMOUNT
    assert roles_of({"Height": amounts(), "Weight": around(1)})["Weight"] == WEIGHT


def test_beside_questions_a_weight_that_no_body_has_is_the_survey_s():
    assert with_role(WEIGHT, answers(3) | {"weight": around(7_000)}) == ["weight"]
    assert with_role(WEIGHT, answers(3) | {"weight": around(70)}) == []
    assert role_of("weight", around(7_000)) == USED_AMOUNT


def test_a_final_weight_may_be_that_after_a_diet():
    assert role_of("Final weight", around(80, spread=0.8)) == WEIGHT
    assert role_of("Final weight", around(80)) == USED_AMOUNT
    assert role_of("Final weight", around(1_200, spread=0.1)) == USED_AMOUNT
    assert role_of("Final weight", around(1_200, spread=0.3)) == WEIGHT
    assert role_of("Price per weight", around(80, spread=0.8)) == USED_AMOUNT
    assert with_role(WEIGHT, {"Initial weight": around(900), "Final weight": around(1_200, spread=0.3)}) == []


def test_a_label_says_which_kind_a_weight_is():
    assert role_of("v3", around(900), labelled("Post-stratification weight")) == WEIGHT
    assert role_of("wt", around(1), labelled("Weight of the liver")) == USED_AMOUNT


def numbered(stem):
    return {f"{stem}{number}": around(900, seed=number) for number in range(1, 11)}


def test_replicate_weights_go_with_their_weight():
    columns = {"finalwgt": around(900)} | numbered("jkw_") | numbered("spend")

    assert with_role(WEIGHT, columns) == ["finalwgt", *numbered("jkw_")]
    assert with_role(WEIGHT, numbered("w")) == []


def test_the_weights_that_could_be_the_case_weight():
    columns = {"Weight": around(70), "PWGTP": around(900), "x": amounts()} | numbered("PWGTP")

    assert survey_weights(*table_and_facts(columns, {"x": Meaning(purpose="weight")})) == ["PWGTP", "x"]


def test_a_bare_w_is_a_weight_if_its_mean_is_one():
    assert with_role(WEIGHT, answers(3) | {"w": around(1.05)}) == ["w"]
    assert with_role(WEIGHT, answers(3) | {"w": around(7_000)}) == []
    assert role_of("W", around(1)) == WEIGHT
    assert role_of("W", around(1.05)) == USED_AMOUNT


def test_beside_other_letters_it_is_a_width():
    assert with_role(WEIGHT, {"h": around(3), "w": around(1)}) == []
