"""Names that follow their groups from run to run, and the moves between two runs."""

from dataclasses import replace

import pytest
from support.models import explanation_of, model_from, named, rows_of
from support.tables import findings_of, inspection_of, result_of, sample_rows

from core.base.tasks import finish
from core.model.history import carried_names
from core.model.model import model_of


def groups(low, middle, high):
    """So many rows at 0, at 100 and at 130."""
    return rows_of(x=[0] * low + [100] * middle + [130] * high)


def names_for(explanation, *earlier):
    return finish(carried_names(explanation.result, earlier))


@pytest.fixture(scope="module")
def three():
    return explanation_of(groups(9, 6, 3), k=3)


def test_names_follow_their_groups_when_the_numbers_change(three):
    model = named(three, "Low", "Middle", "High").model

    names = names_for(explanation_of(groups(3, 9, 6), k=3), model)

    assert names == {0: "Middle", 1: "High", 2: "Low"}


def test_names_follow_their_groups_through_another_order_seed_and_method():
    header, *rows = sample_rows("customers")
    first = findings_of(inspection_of([header, *rows]), k=4)
    again = result_of(inspection_of([header, *rows[::-1]]), k=4, seed=5, method="ga")

    names = finish(carried_names(again, [model_of(first, dict(enumerate("ABCD")))]))

    assert [names[label] for label in again.labels[::-1]] == ["ABCD"[label] for label in first.result.labels]


def test_a_suggested_name_is_not_carried(three):
    assert names_for(three, three.model.renamed(1, "Middle")) == {1: "Middle"}


@pytest.mark.parametrize(("middle", "high", "carried"), [(61, 39, {1: "Middle"}), (60, 40, {})])
def test_a_merged_cluster_takes_the_name_of_a_group_that_is_over_60_percent_of_it(three, middle, high, carried):
    model = named(three, "Low", "Middle", "High").model

    names = names_for(explanation_of(groups(200, middle, high), k=2), model)

    assert names == {0: "Low", **carried}


@pytest.mark.parametrize(("middle", "high", "carried"), [(7, 3, {1: "Upper"}), (5, 5, {})])
def test_a_split_group_s_name_goes_only_to_a_part_that_is_most_of_it(middle, high, carried):
    rows = groups(20, middle, high)
    model = named(explanation_of(rows, k=2), "Lower", "Upper").model

    assert names_for(explanation_of(rows, k=3), model) == {0: "Lower", **carried}


def test_one_cluster_of_everything_takes_no_name(three):
    model = named(three, "Low", "Middle", "High").model

    assert names_for(explanation_of(groups(9, 6, 3), k=1), model) == {}


def test_the_newest_name_of_a_group_wins(three):
    assert names_for(three, three.model.renamed(0, "New"), three.model.renamed(0, "Old")) == {0: "New"}


def test_a_name_that_was_cleared_stays_cleared(three):
    assert names_for(three, three.model, three.model.renamed(0, "Old")) == {}


def test_a_name_comes_back_with_its_group_after_a_run_that_lacked_it(three):
    everything = model_from(groups(9, 6, 3), k=1)

    assert names_for(three, everything, three.model.renamed(2, "High")) == {2: "High"}


def test_a_name_is_given_to_only_one_cluster(three):
    # At K = 2 the lowest group stands alone, and the highest is too small a part of the other to be decided.
    newer = model_from(groups(20, 6, 3), k=2).renamed(0, "Mine")
    older = replace(three.model, typed={2: "Mine"})

    assert names_for(three, newer, older) == {0: "Mine"}


def test_a_model_of_another_kind_of_table_is_passed_over(three):
    other = model_from(rows_of(height=[1, 2, 8, 9])).renamed(0, "Short")

    assert names_for(three, other, three.model.renamed(0, "Low")) == {0: "Low"}
