"""How the parts of the findings come together, and those that have no file of their own."""

import subprocess
import sys
from dataclasses import fields, replace
from typing import get_args

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples
from support.clustered import LEFT_OUT, clustered, labels_of_sizes, recipe_for, table_of_points
from support.tables import blobs, distances, findings_of, inspection_of, sample_rows, table_with

from core.analysis.findings import PARTS, Findings, FindingsUpdate, Part, first_findings, more_findings
from core.base.tasks import finish


def findings_for(result, *parts):
    return finish(more_findings(finish(first_findings(result)), parts))


def failures_of(findings):
    return {part: str(reason) for part, reason in findings.failures.items()}


@pytest.fixture
def two_pairs():
    return clustered(table_with(Size=[1, 2, 8, 9]), labels_of_sizes(2, 2))


@pytest.fixture(scope="module")
def customers():
    return findings_of(inspection_of(sample_rows("customers")), k=4)


def test_the_richest_customers_are_described_and_named_by_their_income(customers):
    income = customers.result.table.named["Income"].values
    means = [np.nanmean(income[customers.result.labels == cluster]) for cluster in range(4)]
    richest = np.argmax(means)

    (profile,) = [profile for profile in customers.profiles if profile.name == "Income"]
    sentences = [str(trait.sentence) for trait in customers.traits[richest]]

    assert profile.means == pytest.approx(means)
    assert f"Income {means[richest]:,.0f}, against {np.nanmean(income):,.0f} overall" in sentences
    assert "high income" in customers.suggested[richest].lower()
    assert len(set(customers.suggested)) == 4


def test_a_column_that_has_nothing_to_do_with_the_clusters_comes_last(customers):
    assert customers.profiles[-1].name == "Region"


def test_confidence_is_1_less_the_ratio_of_the_distances_to_the_two_nearest_centres(customers):
    result = customers.result
    nearest, second, *_ = np.sqrt(np.sort(distances(result.points, result.fit.assigner.centres))).T

    is_whole = ~np.isnan(result.table.named["Income"].values[result.rows])
    assert customers.assignment.confidence[is_whole] == pytest.approx((1 - nearest / second)[is_whole], abs=1e-5)


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
def test_soft_methods_choose_k_have_every_part_and_give_their_membership_as_confidence(method):
    findings = findings_of(inspection_of(sample_rows("three")), *PARTS, method=method)

    assert findings.result.fit.k == 3
    assert findings.failures == {}
    assert findings.agreement.accuracy > 0.98
    assert np.array_equal(findings.assignment.confidence, findings.result.fit.memberships.max(axis=1))


def test_the_first_findings_hold_the_cautions(two_pairs):
    (caution,) = findings_for(replace(two_pairs, stopped=True)).cautions

    assert "stopped early" in str(caution)


def test_typical_rows_are_the_five_source_rows_nearest_to_each_centre_from_the_nearest():
    # The centres are 0 and 102. The first row lies right on one, but is left out.
    table = table_with(Size=[0, 30, -4, 1, -22, 5, -2, -8, 100, 105, 101])

    first, second = findings_for(clustered(table, [LEFT_OUT] + [0] * 7 + [1] * 3), "typical").typical

    assert first.tolist() == [3, 6, 2, 5, 7]
    assert second.tolist() == [10, 8, 9]


def test_the_silhouette_is_scikit_learn_s_over_the_rows_that_were_clustered():
    points, labels = blobs([60, 40, 20], apart=3)
    labels[:5] = LEFT_OUT
    result = clustered(table_of_points(points), labels)
    expected = silhouette_samples(points[5:], labels[5:])

    silhouette = findings_for(result, "silhouette").silhouette

    assert silhouette.values == pytest.approx(expected[result.rows - 5])
    assert np.array_equal(silhouette.labels, labels[result.rows])
    assert silhouette.mean == pytest.approx(expected.mean())
    assert silhouette.sample is None


def test_the_silhouette_of_a_large_table_says_how_many_rows_it_is_from():
    labels = labels_of_sizes(3_000, 2_000)

    silhouette = findings_for(clustered(table_of_points(labels[:, None]), labels), "silhouette").silhouette

    assert silhouette.sample == 4_000
    assert silhouette.values.tolist() == [1] * 4_000


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2]], ids=["one cluster", "a row to each"])
def test_a_silhouette_that_has_no_meaning_says_so(labels):
    findings = findings_for(clustered(table_with(Size=[1, 2, 3]), labels), "silhouette")

    assert failures_of(findings) == {
        "silhouette": "A silhouette needs at least two clusters, and more rows than clusters."
    }
    assert not findings.is_pending("silhouette")


def test_true_labels_are_held_against_the_rows_that_were_clustered_and_are_no_trait():
    table = table_with(Size=[1, 2, 3, 8, 9, 5], Kind="aabbba")
    result = clustered(table, [0, 0, 0, 1, 1, LEFT_OUT], recipe_for(table).with_truth("Kind"))

    findings = findings_for(result, "agreement")

    assert findings.agreement.confusion.tolist() == [[2, 1], [0, 2]]
    assert [trait.column for trait in findings.traits[0]] == ["Size"]


def test_each_part_that_is_not_known_yet_is_shown_as_it_is_done(two_pairs):
    with_rules = findings_for(two_pairs, "rules")
    events = []

    findings = finish(more_findings(with_rules), events.append)

    updates = [event for event in events if isinstance(event, FindingsUpdate)]
    assert [[part for part in PARTS if update.findings.is_pending(part)] for update in updates] == [
        ["silhouette", "typical", "stability"],
        ["typical", "stability"],
        ["stability"],
        [],
    ]
    assert [update.fraction for update in updates] == [0.25, 0.5, 0.75, 1]
    assert findings.rules is with_rules.rules
    assert findings.agreement is None


def test_a_part_that_fails_says_why_and_the_others_go_on(monkeypatch):
    def broken(findings):
        raise np.linalg.LinAlgError("no convergence")

    monkeypatch.setitem(PARTS, "verdict", broken)

    findings = findings_of(inspection_of(sample_rows("iris")), *PARTS, k=1)

    assert list(findings.failures) == ["verdict", "silhouette"]
    assert failures_of(findings)["verdict"] == "This could not be worked out for this table (no convergence)."
    assert findings.stability.jaccard.tolist() == [1]
    assert len(findings.rules) == 1
    assert findings.suggested == ["All rows"]


def test_a_bug_in_a_part_is_not_passed_off_as_the_table_s_fault(two_pairs, monkeypatch):
    monkeypatch.setitem(PARTS, "verdict", lambda findings: findings.no_such_field)

    with pytest.raises(AttributeError):
        findings_for(two_pairs, "verdict")


@pytest.mark.parametrize(
    "text",
    ["a\n1\n", "a\n1\n2\n", "a,b\n1,x\n1,y\n1,x\n2,y\n", "a,b\n" + "0,1\n1,0\n" * 20],
    ids=["one row", "two rows", "four rows", "two different rows"],
)
def test_tiny_and_degenerate_tables_get_an_answer(text):
    inspection = inspection_of(text)
    recipe = inspection.recipe.with_columns(inspection.table.named, role="use")

    findings = findings_of(inspection, *PARTS, recipe=recipe)

    assert findings.result.sizes.all()
    assert set(findings.failures) <= {"silhouette"}


def test_every_slow_part_has_a_name_a_field_and_a_function():
    unknown_at_first = {field.name for field in fields(Findings) if field.default is None} - {
        "pieces",
        "members",
        "known",
    }

    assert set(PARTS) == unknown_at_first
    assert set(get_args(Part)) == unknown_at_first


def test_importing_the_analyses_loads_no_heavy_library():
    script = "import sys, core.analysis.findings, core.analysis.comparison, core.analysis.replay; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert {"numba", "scipy", "sklearn"}.isdisjoint(loaded)
