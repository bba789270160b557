"""Traits and names, from profiles that are made up for the purpose."""

import math

import numpy as np
import pytest

from core.analysis.profiles import AmountProfile, CategoryProfile
from core.analysis.traits import Trait, suggest_names, traits_of
from core.base.text import Text


def amount(name, means, *, mean=0.0, deviation=1.0, style="number", used=True, flag=False):
    """By default, its means are its effects."""
    means = np.array(means, float)
    return AmountProfile(
        name=name, used=used, separation=0.5, style=style, means=means, mean=mean, deviation=deviation, flag=flag
    )


def flag(name, shares, overall):
    return amount(name, shares, mean=overall, deviation=math.sqrt(overall * (1 - overall)), flag=True)


def category(name, level, share, overall):
    """The first of two clusters has this share of the level. The rest of the rows have another."""
    shares = np.array([[1 - share, share], [1.0, 0.0]])
    overall = np.array([1 - overall, overall])
    return CategoryProfile(
        name=name,
        used=True,
        separation=0.5,
        levels=("rest", level),
        shares=shares,
        rows=np.array([50, 50]),
        overall=overall,
    )


def first_cluster_s_traits(*profiles, truth=None):
    return traits_of(profiles, 2, truth)[0]


def first_cluster_s_columns(*profiles, truth=None):
    return [trait.column for trait in first_cluster_s_traits(*profiles, truth=truth)]


def named_by(*phrases, effect=1.0):
    return [Trait(column="", sentence=Text(""), phrase=phrase, effect=effect) for phrase in phrases]


def test_a_cluster_s_traits_are_its_three_strongest_columns_whether_high_or_low():
    profiles = [amount("A", [0.5, 2]), amount("B", [-1.5, 0.1]), amount("C", [0.2, -3]), amount("D", [1, 0.4])]

    first, second = traits_of(profiles, 2, truth=None)

    assert [(trait.column, trait.effect) for trait in first] == [("B", -1.5), ("D", 1), ("A", 0.5)]
    assert [(trait.column, trait.effect) for trait in second] == [("C", -3), ("A", 2), ("D", 0.4)]


@pytest.mark.parametrize(("effect", "columns"), [(1.24, ["Used", "Describing"]), (1.26, ["Describing", "Used"])])
def test_a_describing_column_counts_for_four_fifths_of_a_used_one(effect, columns):
    assert first_cluster_s_columns(amount("Describing", [effect, 0], used=False), amount("Used", [1, 0])) == columns


@pytest.mark.parametrize("rare", [flag("Rare", [0.1, 0], overall=0.01), category("Rare", "x", 0.1, overall=0.01)])
def test_what_is_still_rare_in_a_cluster_is_a_weak_trait_however_many_deviations_up(rare):
    # It is 0.9 deviations up, but counts for 4 × 0.09.
    assert first_cluster_s_columns(rare, amount("A", [0.37, 0]), amount("B", [0.35, 0])) == ["A", "Rare", "B"]


def test_a_column_that_repeats_another_in_every_cluster_gives_way_to_the_next():
    profiles = [amount("Paid", [2, -1]), amount("Owed", [-2, 1]), amount("Age", [2, 1.5]), amount("Visits", [1, 1])]

    assert first_cluster_s_columns(*profiles) == ["Paid", "Age", "Visits"]


def test_a_column_in_which_the_cluster_is_average_is_no_trait():
    assert first_cluster_s_columns(amount("Average", [0.009, 1]), amount("Nearly", [0.011, 2])) == ["Nearly"]


def test_the_true_labels_are_no_trait():
    assert first_cluster_s_columns(amount("Truth", [2, 0]), amount("Age", [1, 0]), truth="Truth") == ["Age"]
    assert first_cluster_s_columns(amount("Truth", [2, 0]), truth="Truth") == []


@pytest.mark.parametrize(
    ("profile", "sentence"),
    [
        (amount("Income", [76_000, 0], mean=52_000, deviation=9_000), "Income 76,000, against 52,000 overall"),
        (flag("Member", [0.8, 0], overall=0.25), "Member 80%, against 25% overall"),
        (category("Region", "North", 0.4, overall=0.1), "Region “North” 40%, against 10% overall"),
    ],
)
def test_a_trait_holds_the_cluster_against_the_table(profile, sentence):
    (trait,) = first_cluster_s_traits(profile)

    assert str(trait.sentence) == sentence


@pytest.mark.parametrize(
    ("profile", "phrase"),
    [
        (amount("Age", [2, 0]), "high Age"),
        (amount("Age", [2.1, 0]), "very high Age"),
        (amount("Age", [-2, 0]), "low Age"),
        (amount("Age", [-2.1, 0]), "very low Age"),
        (amount("Joined", [3, 0], style="date"), "late Joined"),
        (amount("Built", [-1, 0], style="year"), "early Built"),
        (amount("Body mass (g)", [1, 0]), "high Body mass"),
        (amount("Score (2)", [1, 0]), "high Score (2)"),
        (amount("How satisfied are you with the delivery", [1, 0]), "high How satisfie… the delivery"),
        (flag("Garden", [0.6, 0], overall=0.3), "with Garden"),
        (flag("Garden", [0.59, 0], overall=0.3), None),
        (flag("Garden", [0.4, 1], overall=0.7), "no Garden"),
        (flag("Garden", [0.41, 1], overall=0.7), None),
        (category("Region", "North", 0.6, overall=0.3), "Region North"),
        (category("Region", "North", 0.59, overall=0.3), None),
        (category("Region", "North East", 0.9, overall=0.3), "Region North East"),
        (category("Backup", "No internet service", 0.9, overall=0.3), "No internet service"),
        (category("Payment", "Bank transfer (automatic)", 0.9, overall=0.3), "Bank transfer"),
        (category("Partner", "Yes", 0.9, overall=0.3), "with Partner"),
        (category("Partner", "FALSE", 0.9, overall=0.3), "no Partner"),
    ],
)
def test_a_trait_s_phrase(profile, phrase):
    (trait,) = first_cluster_s_traits(profile)

    assert trait.phrase == phrase


def test_a_name_is_the_two_strongest_phrases():
    traits = [named_by("high Age", "low BMI", "no Pets"), named_by("low Age", None, "with Pets")]

    assert suggest_names(traits) == ["High Age, low BMI", "Low Age, with Pets"]


def test_a_third_phrase_tells_apart_clusters_that_share_two_in_any_order():
    traits = [named_by("a", "b", "c"), named_by("b", "a", "d"), named_by("a", "e", "f")]

    assert suggest_names(traits) == ["A, b, c", "B, a, d", "A, e"]


def test_a_phrase_that_two_columns_give_is_said_once():
    traits = [named_by("No internet service", "No internet service", "low Bill"), named_by("high Bill")]

    assert suggest_names(traits)[0] == "No internet service, low Bill"


def test_clusters_without_a_strong_trait_are_near_the_average_and_still_have_different_names():
    traits = [named_by("high Age", effect=0.29), named_by("low Age", effect=-0.3), []]

    assert suggest_names(traits) == ["Near the average", "Low Age", "Near the average (2)"]


def test_a_single_cluster_has_no_traits_and_is_all_rows():
    traits = traits_of([amount("Age", [1])], 1, truth=None)

    assert traits == [[]]
    assert suggest_names(traits) == ["All rows"]
