"""Names and traits of columns that have labels, scales and units."""

import pytest
from support.coded_survey import AGREEMENT, OFTEN, alone, explained, survey

from core.analysis.phrases import amount_phrase
from core.table.meaning import Wording


def first_traits(explanation):
    return [str(traits[0].sentence) for traits in explanation.findings.traits]


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ("kind", ["Staff are kind: Agree", "Staff are kind: Disagree"]),
        ("q1", ["Parachuting: Often", "Parachuting: Rarely"]),
        ("Tea", ["No Tea", "With Tea"]),
        ("kg", ["Low Weight", "High Weight"]),
        ("area", ["Region Coast", "Region Hills"]),
    ],
)
def test_names_go_by_labels_and_a_scale_s_words(column, names):
    assert alone(column).model.names == names


@pytest.mark.parametrize(
    ("column", "sentence"),
    [
        ("kind", "Staff are kind 4.25 (Agree), against 3.14 overall"),
        ("q1", "Parachuting 1.5 (Often), against 2.71 overall"),
        ("Tea", "Tea 0%, against 43% overall"),
        ("kg", "Weight 60 kg, against 72.9 kg overall"),
        ("area", "Region “Coast” 100%, against 57% overall"),
    ],
)
def test_traits_go_by_labels_words_and_units(column, sentence):
    assert first_traits(alone(column))[0] == sentence


def test_a_cluster_with_the_whole_table_s_word_is_named_by_the_way_that_it_leans():
    explanation = alone("q1", columns={"q1": [3] * 14 + [4] * 7})

    assert explanation.model.names == ["Parachuting: towards Often", "Parachuting: Rarely"]


def test_a_cluster_at_the_end_of_a_scale_has_nothing_to_lean_towards():
    explanation = alone("q1", columns={"q1": [1] * 14 + [2] * 7})

    assert explanation.model.names == ["Parachuting: Always", "Parachuting: Often"]


def test_a_scale_that_has_words_only_at_its_ends_names_the_nearer_end():
    ends = Wording(label="Cares", value_labels={"1": "Not at all", "2": ".", "4": "4", "5": "Very much"})

    explanation = alone("q1", wordings={"q1": ends})

    assert explanation.model.names == ["Cares: towards Not at all", "Cares: towards Very much"]
    assert first_traits(explanation)[1] == "Cares 4.33, against 2.71 overall"


@pytest.mark.parametrize("labels", [{"0": "None", "60": "60 or more"}, {"59": "Light", "60": "Usual"}])
def test_labels_of_a_few_amounts_make_no_scale(labels):
    explanation = alone("kg", wordings={"kg": Wording(value_labels=labels)})

    assert explanation.model.names == ["Low kg", "High kg"]
    assert first_traits(explanation)[0] == "kg 60, against 72.9 overall"


@pytest.mark.parametrize(
    ("label", "words", "names", "sentence"),
    [
        ("Sex", ("Male", "Female"), ["Sex Female", "Sex Male"], "Sex 100% (Female), against 57% overall"),
        ("Car", ("No", "Yes"), ["With Car", "No Car"], "Car 100%, against 57% overall"),
        ("Car", ("Yes", "No"), ["No Car", "With Car"], "Car 100% (No), against 57% overall"),
        ("Any pets?", ("No", "Yes"), ["Any pets? Yes", "Any pets? No"], "Any pets? 100%, against 57% overall"),
    ],
)
def test_a_flag_goes_by_the_labels_of_its_two_values(label, words, names, sentence):
    wording = Wording(label=label, value_labels=dict(zip("01", words, strict=True)))

    explanation = alone("kg", columns={"kg": [1] * 12 + [0] * 9}, wordings={"kg": wording})

    assert explanation.model.names == names
    assert first_traits(explanation)[0] == sentence


def test_a_long_level_of_an_order_does_not_stand_without_its_column():
    middle = "Neither good nor bad"
    changes = {"columns": {"band": [middle] * 12 + ["Good"] * 9}}

    assert alone("band", **changes, wordings={"band": Wording(order=AGREEMENT)}).model.names[0] == f"Band {middle}"
    assert alone("band", **changes, wordings={"band": Wording()}).model.names[0] == middle


def test_braces_and_line_breaks_in_labels_stay_text():
    wording = Wording(label="{name}\n<b>", value_labels={**OFTEN, "2": "{0}\n=1+1"})

    explanation = alone("q1", wordings={"q1": wording})

    assert explanation.model.names[0] == "{name} <b>: {0} =1+1"


def test_an_answer_that_two_columns_got_is_given_once():
    inspection, recipe = survey(["q1", "q2"], columns={"q2": [2, 2, 1] * 4 + [4] * 8 + [5], "kg": [60] * 21})

    names = explained(inspection, recipe.with_columns(recipe.names("describe"), role="ignore")).model.names

    assert names[1] == "Skiing and Parachuting: Rarely"


def test_a_title_of_two_parts_is_not_made_to_deny_its_first():
    wording = Wording(label="Equipment owned - Bat")

    explanation = alone("kg", columns={"kg": [1] * 12 + [0] * 9}, wordings={"kg": wording})

    assert explanation.model.names == ["Equipment owned - Bat: Yes", "Equipment owned - Bat: No"]


def phrase_for(answers):
    """Of the twelve who are keen, when the other nine all say "Never"."""
    inspection, recipe = survey(["kg"], columns={"q1": answers + [5] * 9})
    (profile,) = (each for each in explained(inspection, recipe).findings.profiles if each.name == "q1")
    return str(amount_phrase(profile, cluster=0))


@pytest.mark.parametrize(
    ("answers", "phrase"),
    [
        pytest.param([1] * 6 + [2] * 3 + [4] * 3, "Often", id="a quarter gave the answer nearest the mean"),
        pytest.param([1] * 7 + [2] + [4] * 4, "Always", id="few did, and the commonest lies the same way"),
        pytest.param([1] * 5 + [2] + [4] * 6, "towards Sometimes", id="the commonest lies the other way"),
    ],
)
def test_a_name_quotes_no_answer_that_few_gave(answers, phrase):
    assert phrase_for(answers) == f"Parachuting: {phrase}"


@pytest.mark.parametrize("label", ["Sales rank", "World ranking", "销量排名"])
def test_a_rank_is_named_by_its_place(label):
    names = alone("kg", wordings={"kg": Wording(label=label)}).model.names

    assert names == [f"{label}: no. 60 on average", f"{label}: no. 90 on average"]


@pytest.mark.parametrize("label", ["Percentile rank", "Ranking points", "Franks"])
def test_what_only_sounds_like_a_rank_is_high_or_low(label):
    assert alone("kg", wordings={"kg": Wording(label=label)}).model.names == [f"Low {label}", f"High {label}"]
