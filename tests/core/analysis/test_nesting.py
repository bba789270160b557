"""The names and traits of clusters that have about the same means."""

import numpy as np
from support.clustered import labels_of_sizes, table_of_points
from support.rings import Rings, in_pieces
from support.tables import table_with

from core.analysis.findings import first_findings
from core.base.tasks import finish


def findings_for(result):
    return finish(first_findings(result))


def four_groups(places, labels):
    """Each group is a piece."""
    groups = labels_of_sizes(20, 20, 20, 20)
    points = np.take(places, groups, axis=0) + np.random.default_rng(0).normal(0, 0.1, (80, 2))
    return in_pieces(table_of_points(points), np.take(labels, groups), groups)


def test_rings_are_named_by_where_they_lie_and_not_by_chance_differences_of_their_means():
    findings = findings_for(Rings(radii=(9, 6, 3), sizes=(120, 96, 72)).result())

    assert findings.suggested == ["Outer layer", "Middle layer", "Inner core"]
    assert [[str(trait.sentence) for trait in traits] for traits in findings.traits] == [
        ["Lies around a cluster that has about the same means"],
        ["Lies between two clusters that have about the same means"],
        ["Lies inside a cluster that has about the same means"],
    ]


def test_a_cluster_s_spread_is_its_deviation_as_a_share_of_the_table_s():
    rings = Rings()
    xs = rings.points[:, 0]

    profile = next(each for each in findings_for(rings.result()).profiles if each.name == "c0")

    np.testing.assert_allclose(profile.spreads, [xs[rings.labels == ring].std() / xs.std() for ring in (0, 1)])


def test_rings_beside_another_group_keep_the_trait_that_they_share():
    rings = Rings()
    beside = np.random.default_rng(0).normal([40, 0], 1, (200, 2))
    table = table_of_points(np.vstack([rings.points, beside]))

    result = in_pieces(table, [*rings.labels, *[2] * 200], [*rings.arcs(), *[99] * 200])

    assert findings_for(result).suggested == ["Low c0, outer layer", "Low c0, inner core", "High c0"]


def test_the_arms_of_a_cross_surround_nothing_and_are_named_by_their_ranges():
    result = four_groups([[-9, 0], [9, 0], [0, -9], [0, 9]], labels=[0, 0, 1, 1])

    assert findings_for(result).suggested == ["Wide range of c0", "Wide range of c1"]


def test_diagonals_with_the_same_means_and_ranges_are_not_called_average():
    result = four_groups([[-9, -9], [9, 9], [9, -9], [-9, 9]], labels=[0, 0, 1, 1])

    assert findings_for(result).suggested == ["Set apart by its shape", "Set apart by its shape (2)"]


def test_clusters_of_pieces_whose_means_differ_are_named_by_those_alone():
    result = four_groups([[-9, -9], [9, -9], [-9, 9], [9, 9]], labels=[0, 0, 1, 1])

    assert findings_for(result).suggested == ["Low c1", "High c1"]


def test_clusters_that_a_category_tells_apart_are_named_by_that_alone():
    table = table_with(Spend=[1, 2, 8, 9] * 10, Town=["Leeds"] * 20 + ["York"] * 20)
    labels = labels_of_sizes(20, 20)

    result = in_pieces(table, labels, 2 * labels + np.tile([0, 0, 1, 1], 10))

    assert findings_for(result).suggested == ["Town Leeds", "Town York"]
