import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale
from support.shapes import SHAPES, labelled, three_rings
from support.tables import blobs, findings_of, read

from core import cluster
from core.base.tasks import finish
from core.prepare.inspection import inspect_table


@pytest.mark.parametrize("shape", SHAPES)
def test_auto_takes_shapes_where_gaps_set_them_apart(shape):
    points, truth = shape()
    k = truth.max() + 1

    fit = cluster(points, k, method="auto", effort="quick")

    assert fit.choice.reason == "shapes"
    assert (fit.labels == cluster(points, k, method="shapes").labels).all()


@pytest.mark.parametrize("k", [2, 5])
def test_auto_takes_shapes_at_another_k_if_round_clusters_would_span_the_gaps(k):
    points, _ = three_rings()

    assert cluster(points, k, method="auto", effort="quick").choice.method == "shapes"


@pytest.mark.parametrize("columns", [2, 6])
@pytest.mark.parametrize("k", range(1, 8))
def test_round_groups_stay_with_rime_at_any_k(k, columns):
    points, _ = blobs([150, 120, 170, 140], columns=columns, apart=9)

    assert cluster(points, k, method="auto", effort="quick").choice.method == "rime"


def test_auto_says_when_rime_s_borders_follow_the_gaps():
    points, _ = blobs([150, 120, 170], columns=2, apart=9)

    assert cluster(points, 3, method="auto").choice.reason == "same-groups"


@pytest.mark.parametrize("count", [500, 30_000])
def test_where_auto_keeps_rime_it_gives_rime_s_own_fit_with_the_same_options(count):
    points = np.random.default_rng(0).random((count, 3))
    options = {"seed": 5, "population": 3, "iterations": 2}

    fit = cluster(points, 9, method="auto", **options)

    assert fit.choice.reason == "no-shapes"
    assert (fit.labels == cluster(points, 9, **options).labels).all()


def test_rime_never_switches():
    fit = cluster(three_rings()[0], 3)

    assert fit.choice is None
    assert len(fit.assigner.centres) == 3


def test_in_many_dimensions_a_cheap_cut_is_evidence():
    pixels, digits = load_digits(return_X_y=True)
    pixels = np.clip(scale(pixels), -4, 4)

    fit = cluster(pixels, 10, method="auto", effort="quick")

    assert fit.choice.reason == "neighbours"
    by_rime = adjusted_rand_score(digits, cluster(pixels, 10, effort="quick").labels)
    assert adjusted_rand_score(digits, fit.labels) > by_rime + 0.05


def test_in_many_dimensions_a_pocket_of_like_rows_does_not_take_a_cluster():
    rng = np.random.default_rng(0)
    halves = [rng.normal(centre, 1, (400, 8)) for centre in (-0.6, 0.6)]
    points, _ = labelled(*halves, rng.normal([3, -3] * 4, 0.05, (30, 8)))

    assert cluster(points, 2, method="auto", effort="quick").choice.method == "rime"


def test_stable_round_segments_are_not_given_up_for_unstable_shapes(reference):
    customers = finish(inspect_table(read(reference / "tables" / "marketing_campaign.csv")))

    findings = findings_of(customers, "stability", method="auto", k=3)

    assert findings.result.method == "rime"
    assert [findings.stability.level(cluster) for cluster in range(3)] == ["stable"] * 3


def test_one_column_stays_with_rime():
    rng = np.random.default_rng(0)
    values = np.concatenate([rng.uniform(0, 10, 900), rng.normal(12, 0.1, 60)])

    assert cluster(values, 2, method="auto").choice.method == "rime"
