"""A model's names, its reach, and what it keeps of a run."""

from dataclasses import replace

import numpy as np
import pytest
from support.models import SHOP, explanation_of, model_from, rows_of
from support.tables import blobs, distances, numbers

from core.model.model import shares


@pytest.fixture(scope="module")
def model():
    return replace(model_from(SHOP, use=["Spend"], k=3), suggested=("Low", "Middle", "High"))


def test_clusters_start_with_their_suggested_names():
    explanation = explanation_of(SHOP, use=["Spend"])

    assert explanation.model.names == ["Low Spend", "High Spend"]


def test_a_typed_name_replaces_only_its_own_cluster_s(model):
    renamed = model.renamed(1, "Regulars")

    assert renamed.names == ["Low", "Regulars", "High"]
    assert model.names == ["Low", "Middle", "High"]


def test_a_typed_name_is_put_on_one_line(model):
    assert model.renamed(0, "  Big \n spenders ").names[0] == "Big spenders"


@pytest.mark.parametrize("nothing", ["", "  \n"])
def test_an_empty_name_brings_back_the_suggested_one(model, nothing):
    cleared = model.renamed(0, "Mine").renamed(1, "Yours").renamed(0, nothing)

    assert cleared.names == ["Low", "Yours", "High"]
    assert cleared.typed == {1: "Yours"}


def test_a_name_that_is_typed_twice_gets_a_number_the_second_time(model):
    assert model.renamed(2, "Mine").renamed(0, "Mine").names == ["Mine (2)", "Middle", "Mine"]


def test_typing_a_cluster_s_own_name_again_changes_nothing(model):
    assert model.renamed(0, "Mine").renamed(0, "Mine").names[0] == "Mine"


def test_a_suggested_name_gives_way_to_a_typed_one(model):
    assert model.renamed(2, "Low").names == ["Low (2)", "Middle", "Low"]


def test_the_reach_is_a_quarter_beyond_all_but_a_thousandth_of_the_rows():
    points, _ = blobs([1_500, 500])

    model = model_from(numbers(points))

    nearest = np.sqrt(distances(points, model.assigner.centres).min(axis=1))
    assert model.reach == pytest.approx(1.25 * np.quantile(nearest, 0.999), rel=1e-4)


def test_a_model_keeps_the_sizes_but_not_which_rows_were_left_out():
    model = model_from(rows_of(x=[1, 2, 3, 50, 51, 999]), excluded=(5,))

    assert model.sizes.tolist() == [3, 2]
    assert model.recipe.preparation.excluded == ()


@pytest.mark.parametrize(("sizes", "expected"), [([6, 2], [0.75, 0.25]), ([0, 0], [0, 0])])
def test_shares_are_of_all_the_rows(sizes, expected):
    assert shares(sizes).tolist() == expected
