"""A model that is to be passed on. tests/rimegui/cli/test_no_row_is_given_away.py searches the files."""

from dataclasses import fields, replace

import numpy as np
import pytest
from support.clustered import clustered, labels_of_sizes
from support.models import applied_to, explanation_of, notices_with, rows_of
from support.tables import table_of

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.public_model import PublicModel, Refusal, make_public_model, public_again
from core.jobs.explaining import explain
from core.model.model import Model
from core.model.notations import Notation
from core.prepare.features import Amount, Category
from core.table.number_style import NumberStyle


def public_of(explanation):
    return finish(make_public_model(explanation.findings, explanation.model))


def said(sentences):
    return [str(sentence) for sentence in sentences]


def two_groups(count=40):
    return [row + 1_000 * (row >= count // 2) + 0.25 for row in range(count)]


def test_every_field_of_a_model_has_been_thought_about():
    """A new one goes into model-only files. See to it in `make_public_model` if it could be a row's, then list it."""
    assert {kind: " ".join(field.name for field in fields(kind)) for kind in (Model, Amount, Category)} == {
        Model: "recipe transform assigner sizes reach suggested typed notations thin_clusters replay "
        "leaves_out_aggregates choice cases palette",
        Amount: "name style missing_codes fill log_unit centre spread cap factor quantiles discrete two_valued limit "
        "points value_labels",
        Category: "name levels factor numeric missing_codes value_labels",
    }


def test_every_field_of_a_notation_has_been_thought_about():
    """They go into model-only files too. Only the spellings are cells, and `Notations.without_rare` sees to those."""
    assert {kind: " ".join(field.name for field in fields(kind)) for kind in (Notation, NumberStyle)} == {
        Notation: "spellings decimals full_width has_commas has_point_groups is_mark_settled style has_short_clocks "
        "is_under_an_hour overrules_declared_codes day_first date_forms has_short_years usual_year "
        "utc_offset",
        NumberStyle: "form unit dash_is_zero minus_is_bound negative_side has_crores clock_has_hours has_words",
    }


def test_where_nothing_is_small_the_borders_and_names_are_untouched_and_there_is_nothing_to_say():
    explanation = explanation_of(rows_of(x=two_groups(), Town=["Leeds", "York"] * 20), scale="auto")

    public = public_of(explanation)

    (x, town), (x_before, town_before) = public.model.transform.features, explanation.model.transform.features
    assert public.withheld == []
    assert (replace(x, quantiles=x_before.quantiles), town) == (x_before, town_before)
    assert np.array_equal(public.model.assigner.centres, explanation.model.assigner.centres)
    assert public.model.names == explanation.model.names


@pytest.mark.parametrize(
    ("values", "quantiles"),
    [
        (range(19), ()),
        # The 95th percentile would lie a twentieth of the way to the maximum.
        ([*range(19), 1_000_000], (2, 4.75, 9.5, 14.25, 17)),
        ([1.01 * row for row in range(101)], (5, 25.25, 50.5, 75.75, 96)),
    ],
)
def test_percentiles_are_kept_only_of_many_values_and_the_outer_ones_are_rounded(values, quantiles):
    public = public_of(explanation_of(rows_of(x=values), k=1))

    assert public.model.transform.features[0].quantiles == pytest.approx(quantiles)


def test_a_passed_on_model_still_warns_of_other_units_but_not_of_its_own_table():
    rows = rows_of(x=two_groups())
    model = public_of(explanation_of(rows)).model

    assert [notice for notice in applied_to(model, rows).notices if notice.warning] == []
    assert notices_with("other units", applied_to(model, rows_of(x=[100 * x for x in two_groups()])).notices)


def test_a_rare_level_keeps_its_column_without_its_name_and_the_user_is_told():
    towns = ["Ockham", "Ockham", None, *["Leeds"] * 34, *["Ely"] * 3]

    public = public_of(explanation_of(rows_of(x=two_groups(), Town=towns), blanks="fill"))

    assert public.model.transform.named["Town"].levels == ("", "Ely", "Leeds", "(unnamed category 1)")
    assert said(public.withheld) == [
        "Categories of only one or two rows are not named, so a row that has one may get another cluster: “Town”."
    ]


def test_a_name_that_rests_on_one_value_is_replaced_unless_it_was_typed():
    rows = rows_of(x=two_groups(), Bonus=[9_000, *[None] * 36, 1, 2, 3])
    explanation = explanation_of(rows, use=["x"], choices={"Bonus": {"role": "describe"}})

    public = public_of(explanation.with_names_of(explanation.model.renamed(1, "Mine")))

    assert "Bonus" in explanation.model.names[0]
    assert public.model.names == ["Low x", "Mine"]
    assert not any("Bonus" in name for name in public.model.suggested)
    assert said(public.withheld) == ["Suggested names that rest on only one or two rows are replaced."]


def test_a_median_of_few_values_gets_more_digits_if_rounding_would_move_a_row():
    """The median is 48.6. At 50, the blank row would be nearer to the upper cluster."""
    rows = rows_of(x=[15, 16, 17, 18, 19, 48.6, None, 71, 72, 73, 74, 75], y=[0] * 12)
    explanation = finish(explain(clustered(table_of(rows), labels_of_sizes(7, 5), blanks="fill")))

    public = public_of(explanation)

    assert public.model.transform.features[0].fill == 49
    assert np.array_equal(applied_to(public.model, rows).assignment.labels, explanation.result.labels)
    assert said(public.withheld)[0].startswith("Figures that rest on few values are rounded")


@pytest.mark.parametrize(("centre", "is_refused"), [(1.0, True), (1.5, False), (3.0, False)])
def test_a_centre_that_was_left_on_a_row_is_refused_but_not_a_mean_that_happens_to_be_one(centre, is_refused):
    result = explanation_of(rows_of(x=[1, 2, 3, 6]), k=1).result
    fit = replace(result.fit, assigner=NearestCentre(np.array([[centre]])))

    public = public_of(finish(explain(replace(result, fit=fit))))

    assert isinstance(public, Refusal) == is_refused
    assert not is_refused or public.rows == (0,)


def test_a_refusal_gives_its_first_causes_and_all_the_rows():
    refusal = public_of(explanation_of(rows_of(x=[100 * row for row in range(7)]), k=7))

    assert said(refusal.sentences)[-2:] == ["Cluster 5 has only 1 row.", "There are 2 more such cases."]
    assert refusal.rows == tuple(range(7))


def test_a_model_without_its_rows_is_passed_on_as_it_came_unless_a_centre_is_thin():
    sound = public_of(explanation_of(rows_of(x=two_groups()))).model
    thin = explanation_of(rows_of(x=[0, 1, 2, 100, 101, 102, 900], y=[1, 2, 3, 4, None, None, 5]), k=3).model

    assert isinstance(public_again(sound), PublicModel)
    assert public_again(sound).model is sound
    assert said(public_again(thin).causes) == [
        "A column is filled in for only one or two rows of cluster 2.",
        "Cluster 3 has only 1 row.",
    ]


def test_a_column_that_is_not_used_keeps_no_code_and_no_limit():
    choices = {"x": {"missing_codes": (-1.0,)}, "Pay": {"missing_codes": (4_567.0,), "limit": 5e6}}
    explanation = explanation_of(rows_of(x=two_groups(), Pay=two_groups()), use=["x"], choices=choices)

    columns = public_of(explanation).model.recipe.columns

    assert columns["x"].missing_codes == (-1,)
    assert (columns["Pay"].missing_codes, columns["Pay"].limit) == ((), None)
