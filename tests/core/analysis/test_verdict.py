"""Whether the clusters are real: the rule on made-up evidence, and then the evidence from tables."""

import math
from dataclasses import replace

import numpy as np
import pytest
from support.clustered import clustered, labels_of_sizes, recipe_for, table_of_points
from support.tables import blobs, inspection_of, numbers, result_of, sample_rows

from core.analysis.tightness import Tightness, tightness_of
from core.analysis.verdict import Verdict, level_by_valleys, level_of, verdict_of
from core.base.tasks import finish
from core.engine.choice import Choice
from core.run.borders import Borders

#: The rows on a border, and in the middle of the thinner cluster beside it.
CERTAIN_GAP = (0, 9)
LIKELY_GAP = (0, 8)
CHANCE_GAP = (0, 2)
NO_GAP = (46, 100)


def verdict_for(result):
    return finish(verdict_of(result))


def leading_by(lead):
    """The one reference's draws do not vary."""
    return Tightness(table=np.full(3, -lead), references=[np.zeros(3)])


def borders(counts, sizes):
    """Of clusters in a row."""
    between, in_middle = np.transpose(counts)
    pairs = np.array([(first, first + 1) for first in range(len(counts))])
    return Borders(sizes=np.array(sizes), pairs=pairs, between=between, in_middle=in_middle)


def test_the_advantage_is_over_the_most_easily_divided_reference():
    tightness = Tightness(table=np.log([0.1, 0.1]), references=[np.log([0.8, 0.8]), np.log([0.2, 0.8])])

    # The second reference's geometric mean is 0.4.
    assert tightness.lead == pytest.approx(math.log(4))
    assert tightness.advantage == pytest.approx(0.75)


@pytest.mark.parametrize(("lead", "beats"), [(0.361, True), (0.359, False)])
def test_the_table_must_lead_every_reference_by_three_and_a_half_of_its_deviations_and_a_little(lead, beats):
    steady = np.full(3, -0.2)
    with_deviation_of_a_tenth = np.array([-0.1, 0, 0.1])

    tightness = Tightness(table=np.full(3, -lead), references=[steady, with_deviation_of_a_tenth])

    assert tightness.beats_every_reference == beats


@pytest.mark.parametrize(
    ("lead", "counts", "sizes", "level"),
    [
        pytest.param(0.09, [CHANCE_GAP, NO_GAP], [80, 10, 10], "clear", id="tight and apart"),
        pytest.param(0.09, [CHANCE_GAP, NO_GAP], [79, 11, 10], "weak", id="touching"),
        pytest.param(0.07, [CHANCE_GAP], [80, 20], "weak", id="slight lead"),
        pytest.param(0.09, [CHANCE_GAP], [980, 20], "weak", id="a long tail"),
        pytest.param(0.09, [CHANCE_GAP], [18, 2], "weak", id="two strays"),
        pytest.param(0.0, [CERTAIN_GAP], [990, 10], "clear", id="certain gaps"),
        pytest.param(0.0, [LIKELY_GAP], [80, 20], "weak", id="likely gaps"),
        pytest.param(0.0, [CHANCE_GAP], [80, 20], "none", id="gaps by chance"),
        pytest.param(0.0, [(59, 100)], [500, 500], "weak", id="a certain, deep dip"),
        pytest.param(0.0, [(61, 100)], [500, 500], "none", id="a shallower one"),
        pytest.param(0.0, [CERTAIN_GAP, NO_GAP], [40, 30, 30], "weak", id="one certain gap"),
        pytest.param(0.0, [LIKELY_GAP, NO_GAP], [40, 30, 30], "none", id="one likely gap"),
    ],
)
def test_the_level_follows_from_the_lead_and_the_borders(lead, counts, sizes, level):
    assert level_of(leading_by(lead), borders(counts, sizes)) == level


def test_the_references_leave_what_theory_says_that_a_cloud_and_an_even_spread_do():
    points, groups = blobs([1_500, 1_500], 1)
    within = np.mean([points[groups == group].var() for group in (0, 1)])

    tightness = finish(tightness_of(points, 2, discrete=[], seed=0))

    cloud, box = tightness.references
    assert np.exp(tightness.table) == pytest.approx([within / points.var()] * 8)
    assert np.exp(cloud.mean()) == pytest.approx(1 - 2 / math.pi, rel=0.03)
    assert np.exp(box.mean()) == pytest.approx(1 / 4, rel=0.03)
    assert len(set(cloud)) == 8


def test_the_advantage_is_how_much_lower_the_sse_is_than_that_of_an_even_spread():
    points, groups = blobs([1_000, 1_000], 1, apart=6)
    result = clustered(table_of_points(points), groups)
    # Halving an even spread leaves a quarter of its variance.
    even_sse = points.var() * len(points) / 4

    verdict = verdict_for(result)

    assert verdict.advantage == pytest.approx(1 - result.fit.sse / even_sse, abs=0.02)
    assert verdict.sample is None


def test_the_separated_share_is_that_of_the_rows_in_clusters_with_gaps_all_round():
    positions = np.concatenate([np.linspace(0, 1, 300), np.linspace(50, 51, 100)])

    verdict = verdict_for(clustered(table_of_points(positions[:, None]), labels_of_sizes(150, 150, 100)))

    assert verdict.separated == 1 / 4
    assert verdict.level == "weak"


@pytest.mark.parametrize(
    ("sizes", "columns"), [([900, 60], 2), ([500, 200, 80, 40, 300], 20), ([40, 400] * 4, 6), ([60, 120] * 11, 3)]
)
def test_separated_groups_of_uneven_size_are_clear(sizes, columns):
    points, groups = blobs(sizes, columns)

    verdict = verdict_for(clustered(table_of_points(points), groups, scale="auto"))

    assert verdict.level == "clear"
    assert verdict.separated == 1


def test_groups_that_touch_are_weak():
    assert verdict_for(result_of(inspection_of(sample_rows("wine")))).level == "weak"


NOISE = {
    "cloud": lambda rng: rng.normal(size=(800, 5)),
    "stretched": lambda rng: rng.normal(size=(800, 3)) @ [[9, 8, 1], [0, 1, 0], [0, 1, 1]],
    "uniform": lambda rng: rng.random((800, 2)),
    "flags": lambda rng: rng.integers(0, 2, (800, 5)),
    "heavy tails": lambda rng: rng.standard_t(3, (800, 4)),
    "scales": lambda rng: rng.integers(1, 6, (800, 4)),
    "counts": lambda rng: rng.poisson(2, (800, 3)),
}


@pytest.mark.parametrize("kind", NOISE)
def test_noise_has_no_groups_but_still_gets_a_partition(kind):
    result = result_of(inspection_of(numbers(NOISE[kind](np.random.default_rng(0)))))

    assert verdict_for(result).level == "none"
    assert result.fit.k > 1


def test_splitting_by_a_flag_that_has_nothing_to_do_with_the_rest_finds_no_groups():
    flag = labels_of_sizes(200, 200)
    points = np.column_stack([10 * flag, np.random.default_rng(0).normal(size=400)])

    verdict = verdict_for(clustered(table_of_points(points), flag))

    assert verdict.separated == 0
    assert verdict.level == "none"


def test_a_small_group_that_barely_lowers_the_sse_of_a_large_table_is_clear_by_its_gap():
    points = np.random.default_rng(0).normal(size=(9_000, 2))
    points[-30:] += 12

    verdict = verdict_for(clustered(table_of_points(points), labels_of_sizes(8_970, 30)))

    assert verdict.advantage < 0
    assert verdict.level == "clear"


def test_the_seed_decides_the_structureless_data():
    points, groups = blobs([50, 50])
    table = table_of_points(points)

    first, again, other = (verdict_for(clustered(table, groups, seed=seed)) for seed in (0, 0, 1))

    assert again == first
    assert other.advantage != first.advantage


def test_flags_that_go_together_are_clear_groups():
    rng = np.random.default_rng(0)
    groups = labels_of_sizes(200, 200)
    flags = groups[:, None] ^ (rng.random((400, 6)) < 0.03)

    assert verdict_for(clustered(table_of_points(flags), groups)).level == "clear"


@pytest.mark.parametrize("labels", [[0, 0, 0, 0], [0, 0, 1, 2]], ids=["one cluster", "about a row to each"])
def test_clusters_that_could_not_have_failed_are_no_groups(labels):
    result = clustered(table_of_points([[0], [1], [50], [100]]), labels)

    assert verdict_for(result) == Verdict(level="none", advantage=0, separated=0, sample=None)


def test_the_verdict_on_a_large_table_says_how_many_rows_it_is_from():
    points, groups = blobs([3_000, 2_000])

    assert verdict_for(clustered(table_of_points(points), groups)).sample == 3_000


def two_rings():
    rng = np.random.default_rng(0)
    rings = labels_of_sizes(250, 350)
    angles = rng.uniform(0, 2 * np.pi, len(rings))
    radii = 1 + 2 * rings + rng.normal(0, 0.08, len(rings))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), rings


def as_found_by(method, points, labels):
    table = table_of_points(points)
    return clustered(table, labels, recipe_for(table).with_method(method))


@pytest.mark.parametrize("method", ["shapes", "ward"])
def test_rings_are_clear_by_the_valley_between_them_though_their_means_coincide(method):
    verdict = verdict_for(as_found_by(method, *two_rings()))

    assert verdict == Verdict(level="clear", advantage=None, separated=1, sample=None)


def test_clusters_that_cut_across_the_rings_are_not_clear():
    points, _ = two_rings()

    assert verdict_for(as_found_by("shapes", points, points[:, 0] > 0)).level == "weak"


@pytest.mark.parametrize("method", ["shapes", "ward"])
def test_the_pieces_of_a_cloud_are_no_groups(method):
    cloud = inspection_of(numbers(np.random.default_rng(0).normal(size=(400, 2))))

    assert verdict_for(result_of(cloud, method=method, k=3)).level == "none"


def test_groups_of_too_few_rows_to_show_a_density_are_clear_by_their_straight_gaps():
    points, groups = blobs([9, 9], apart=200)

    assert verdict_for(as_found_by("ward", points, groups)).level == "clear"


@pytest.mark.parametrize(
    ("sizes", "has_valleys", "level"),
    [([40, 40, 20], True, "clear"), ([40, 39, 21], True, "weak"), ([40, 40, 20], False, "none")],
)
def test_by_valleys_most_rows_must_be_set_apart_in_a_table_that_has_real_ones(sizes, has_valleys, level):
    assert level_by_valleys(np.array([True, True, False]), np.array(sizes), has_valleys) == level


@pytest.mark.parametrize(("reason", "level"), [("shapes", "weak"), ("neighbours", "none")])
def test_the_verdict_does_not_deny_the_gaps_that_auto_gave_as_its_reason(reason, level):
    points = np.random.default_rng(0).random((300, 2))
    result = result_of(inspection_of(numbers(points)), method="auto", k=2)
    chosen = replace(result, fit=replace(result.fit, choice=Choice(reason)))

    assert finish(verdict_of(chosen)).level == level
