"""Profiles, true labels, cautions and the map's axes of a survey that is stored in codes."""

import pytest
from support.coded_survey import AGREEMENT, SURVEY, alone, explained, survey

from core.analysis.comparison import compare_methods
from core.analysis.projection import column_axis, principal_axes
from core.base.tasks import finish
from core.table.meaning import Point, Wording


def profile_of(explanation, name):
    return next(profile for profile in explanation.findings.profiles if profile.name == name)


@pytest.fixture(scope="module")
def by_weight():
    return explained(*survey(["kg"]))


def test_levels_stand_in_their_order_and_otherwise_from_the_commonest(by_weight):
    band = profile_of(by_weight, "band")

    assert band.levels == ("Under 25", "25-34", "65+")
    assert band.shares[0].tolist() == [0.25, 0.75, 0]
    assert profile_of(by_weight, "area").levels == ("Coast", "Hills")


def test_a_heading_has_the_unit_and_the_means_under_it_do_not(by_weight):
    weight = profile_of(by_weight, "kg")

    assert (weight.heading(), weight.text(0)) == ("Weight (kg)", "60")


def test_points_are_plain_numbers_though_their_levels_look_like_years():
    points = (Point("2019", 1000), Point("2020", 2000))

    explanation = alone("kg", columns={"kg": [2019] * 12 + [2020] * 9}, choices={"kg": {"points": points}})

    assert profile_of(explanation, "kg").text(0) == "1,000"


def test_true_classes_go_by_their_labels():
    inspection, recipe = survey(["kg"])

    agreement = explained(inspection, recipe.with_truth("area"), "agreement").findings.agreement

    assert agreement.classes == ("Hills", "Coast")
    assert agreement.confusion.tolist() == [[9, 3], [0, 9]]


def test_a_comparison_s_accuracy_leaves_out_true_labels_that_are_missing_codes():
    columns = {"area": [1] * 9 + [99] * 3 + [2] * 9}
    inspection, recipe = survey(["kg"], columns=columns, choices={"area": {"missing_codes": (99.0,)}})

    comparison = finish(compare_methods(inspection.table, recipe.with_truth("area"), methods=["kmeans"], runs=1))

    assert comparison.trials["kmeans"][0].accuracy == 1


def test_a_caution_names_a_column_by_its_label_and_its_fix_finds_it_by_its_name():
    inspection, recipe = survey(["q1", "q2"], scale="auto")

    (caution,) = explained(inspection, recipe).findings.cautions

    assert str(caution).startswith("“Parachuting” alone decides")
    assert caution.fix.apply(recipe).role("q1") == "describe"


def test_a_component_is_titled_by_the_labels_of_whichever_recipe_shows_it():
    explanation = explained(*survey(["kg", "q2"]))
    first, _ = finish(principal_axes(explanation.result.prepared))

    assert first.under(explanation.findings.titles).title.endswith(" · Weight")


@pytest.mark.parametrize(
    ("name", "title", "ticks"),
    [
        ("kg", "Weight (kg)", {}),
        ("kind", "Staff are kind", dict(enumerate(AGREEMENT, 1))),
        ("Tea", "Tea", {0: "Not ticked", 1: "Ticked"}),
    ],
)
def test_a_column_s_axis_has_its_label_and_its_scale_s_words(by_weight, name, title, ticks):
    result = by_weight.result

    axis = column_axis(result.table, result.recipe, result.prepared, name)

    assert (axis.title, axis.ticks) == (title, ticks)


def test_an_axis_keeps_its_numbers_where_values_lie_beyond_the_labelled_ones():
    result = alone("q1", wordings={"q1": Wording(value_labels={"1": "One", "2": "Two"})}).result

    assert column_axis(result.table, result.recipe, result.prepared, "q1").ticks == {}


def test_rows_that_gave_one_answer_lie_apart_but_nearest_to_it(by_weight):
    result = by_weight.result

    positions = column_axis(result.table, result.recipe, result.prepared, "q2").positions

    assert len(set(positions)) == 21
    assert positions.round().tolist() == [SURVEY["q2"][row] for row in result.rows]
