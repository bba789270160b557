"""The recommendation and its reasons, from scores that are made up for the purpose."""

import math
from dataclasses import replace

import numpy as np
import pytest

from core.run.curves import Scores
from core.run.sweep import Sweep

#: How much each K from 2 to 7 lowers the logarithm of the SSE.
NO_BEND = [0.2] * 6
#: Crowdings of a border.
GAP = 0.1
DIP = 0.7


def sweep_with(gains=NO_BEND, auto_k="score", **curves):
    """For K from 2 on. Each curve is one value for all, or a list. The SSE is 1 at K = 1."""
    unremarkable = {"sse": np.exp(-np.cumsum(gains)), "calinski": math.nan, "davies": math.nan, "crowding": 1.0}
    curves = {name: np.broadcast_to(values, len(gains)) for name, values in (unremarkable | curves).items()}
    scores = [
        Scores(k=place + 2, **{name: float(values[place]) for name, values in curves.items()})
        for place in range(len(gains))
    ]
    return Sweep(scores=tuple(scores), assigners={}, total=1.0, sample=None, silhouette_sample=None, auto_k=auto_k)


def for_segments(gains=(0.2,) * 9, **curves):
    """For K from 2 to 10. A curve may also be a value for some Ks, with that of the others under None."""
    ks = range(2, 2 + len(gains))
    curves = {"silhouette": {3: 0.3, None: 0.2}, "least_stability": 0.9, "smallest": 0.1, "certainty": 0.0} | curves
    for name, values in curves.items():
        if isinstance(values, dict):
            curves[name] = [values.get(k, values[None]) for k in ks]
    return sweep_with(gains, auto_k="segments", **curves)


def bending_at(k, bend, last=10):
    return [0.2 * bend] * (k - 1) + [0.2] * (last - k)


def with_bend_at_4(bend):
    return [0.2 * bend] * 3 + [0.2] * 3


def test_a_bend_is_a_k_s_gain_over_the_larger_of_the_next_two():
    sweep = sweep_with([0.8, 0.1, 0.4, 0.2, 0.05])

    assert sweep.bends == pytest.approx([0.8 / 0.4, 0.1 / 0.4, 0.4 / 0.2, 0.2 / 0.05, 0])


def test_the_last_k_bends_if_it_fits_every_row_exactly():
    sweep = sweep_with([0, 0], sse=[0.5, 0.0], crowding=GAP, silhouette=[0.9, 0.5])

    assert sweep.recommended == 3


def test_without_natural_groups_the_ks_are_ranked_by_their_silhouettes():
    sweep = sweep_with(silhouette=[0.3, 0.5, 0.1, 0.6, 0.4, 0.2])

    assert sweep.ranking == (5, 3, 6, 2, 7, 4)
    assert sweep.recommended == 5
    assert sweep.runners_up == (3, 6)


def test_of_equally_good_ks_the_smallest_comes_first():
    assert sweep_with([0.1, 0.2, 0.3], silhouette=0.4).ranking == (2, 3, 4)


@pytest.mark.parametrize(("bend", "rival", "recommended"), [(2, 0.47, 4), (2, 0.48, 2), (9, 0.52, 4), (9, 0.53, 2)])
def test_a_bend_raises_a_silhouette_by_its_fourth_root_up_to_a_bend_of_three(bend, rival, recommended):
    # 0.4 × 2^¼ = 0.476, and 0.4 × 3^¼ = 0.526.
    sweep = sweep_with(with_bend_at_4(bend), silhouette=[rival, 0, 0.4, 0, 0, 0])

    assert sweep.recommended == recommended


@pytest.mark.parametrize(("stability", "recommended"), [(0.69, 2), (0.67, 3), (math.nan, 2)])
def test_an_unstable_k_loses_in_proportion(stability, recommended):
    # 0.5 × 0.68 / 0.85 = 0.4.
    sweep = sweep_with(silhouette=[0.5, 0.4, 0, 0, 0, 0], stability=[stability, 1, 1, 1, 1, 1])

    assert sweep.recommended == recommended


@pytest.mark.parametrize(
    ("bend", "crowding", "recommended"),
    [(1.61, 0.45, 4), (1.59, 0.45, 2), (1.61, 0.46, 2), (2.25, 0.85, 4), (2.23, 0.85, 2), (2.25, 0.86, 2)],
)
def test_gaps_and_a_bend_or_dips_and_a_very_sharp_bend_beat_any_silhouette(bend, crowding, recommended):
    sweep = sweep_with(with_bend_at_4(bend), crowding=crowding, silhouette=[0.9, 0, 0.1, 0, 0, 0])

    assert sweep.recommended == recommended


@pytest.mark.parametrize(("gap_at_5", "recommended"), [(2.0, 5), (0.96, 5), (0.94, 2), (math.nan, 5)])
def test_the_finest_natural_division_wins_unless_it_is_more_like_noise(gap_at_5, recommended):
    bends_at_2_and_5 = [2, 0.5, 0.5, 0.5, 0.1, 0.1]

    sweep = sweep_with(bends_at_2_and_5, crowding=GAP, silhouette=[0.9, 0, 0, 0.3, 0, 0], gap=[1, 0, 0, gap_at_5, 0, 0])

    assert sweep.recommended == recommended


def test_a_mixture_s_ks_are_ranked_by_the_bic_alone():
    sweep = sweep_with(with_bend_at_4(5), crowding=GAP, silhouette=[0.9, 0, 0, 0, 0, 0], bic=[60, 30, 50, 40, 10, 20])

    assert sweep.ranking == (6, 7, 3, 5, 4, 2)


def test_the_bic_is_shown_only_where_there_is_one():
    others = ["sse", "silhouette", "calinski", "davies", "gap", "stability"]

    assert sweep_with().known_curves == others
    assert sweep_with(bic=5).known_curves == [*others, "bic"]


def test_every_reason_that_holds_is_given():
    highest_at_4 = np.array([0.1, 0.2, 0.9, 0.3, 0.2, 0.1])

    sweep = sweep_with(
        with_bend_at_4(2),
        crowding=GAP,
        silhouette=highest_at_4,
        calinski=highest_at_4,
        davies=1 - highest_at_4,
        gap=highest_at_4,
        stability=highest_at_4,
        bic=1 - highest_at_4,
    )

    assert str(sweep.reason) == (
        "4 clusters are recommended: every cluster is set apart by a gap; further clusters gain much less; "
        "it scores best on Silhouette, Calinski-Harabasz, Davies-Bouldin, Gap statistic, Stability, BIC; "
        "its clusters come back when the rows are resampled."
    )


def test_a_dip_is_not_called_a_gap():
    sweep = sweep_with(with_bend_at_4(3), crowding=DIP)

    assert str(sweep.reason) == "4 clusters are recommended: further clusters gain much less."


def test_only_the_scores_on_which_the_k_is_best_are_named():
    highest_at_3 = [0.1, 0.9, 0.2, 0.3, math.nan, 0.1]

    sweep = sweep_with(silhouette=highest_at_3, davies=highest_at_3, calinski=[9, 8, 7, 6, 5, 4])

    assert str(sweep.reason) == "3 clusters are recommended: it scores best on Silhouette."


@pytest.mark.parametrize(
    ("stability", "reason"),
    [
        (0.85, "3 clusters are recommended: its clusters come back when the rows are resampled."),
        (0.84, "No K stands out. 3 best balances separation and stability."),
    ],
)
def test_a_k_that_is_best_on_nothing_is_recommended_for_its_stability_or_as_a_balance(stability, reason):
    sweep = sweep_with(silhouette=[0.5, 0.45, 0, 0, 0, 0], stability=[0.5, stability, 1, 1, 1, 1])

    assert str(sweep.reason) == reason


def test_with_no_k_to_score_one_cluster_is_recommended():
    sweep = sweep_with([])

    assert sweep.recommended == 1
    assert sweep.runners_up == ()
    assert str(sweep.reason) == "The rows are too few or too alike to divide."


def test_one_cloud_gets_the_best_of_three_to_eight_segments_and_the_next_best_as_runners_up():
    sweep = for_segments(silhouette={2: 0.5, 9: 0.4, 5: 0.3, 8: 0.25, 3: 0.22, None: 0.2})

    assert sweep.ranking == (5, 8, 3, 4, 6, 7, 2, 9, 10)
    assert str(sweep.reason) == (
        "5 segments are recommended: each comes back when the rows are resampled, and none is under 3% of the rows."
    )


@pytest.mark.parametrize(
    ("curve", "value", "recommended"),
    [("smallest", 0.03, 5), ("smallest", 0.029, 4), ("least_stability", 0.8, 5), ("least_stability", 0.79, 4)],
)
def test_one_small_or_unstable_segment_costs_a_k_the_recommendation(curve, value, recommended):
    sweep = for_segments(silhouette={5: 0.4, 4: 0.3, None: 0.2}, **{curve: {5: value, None: 0.9}})

    assert sweep.recommended == recommended


def test_if_no_k_is_stable_the_most_stable_that_is_large_enough_is_recommended_as_such():
    sweep = for_segments(least_stability={2: 0.99, 4: 0.9, 6: 0.74, None: 0.5}, smallest={4: 0.01, None: 0.1})

    assert str(sweep.reason) == (
        "No K from 3 to 8 is clearly stable with at least 3% of the rows in each segment. 6 is the most stable."
    )


def test_if_every_k_has_a_small_segment_that_is_said():
    sweep = for_segments(least_stability={4: 0.7, None: 0.5}, smallest=0.01)

    assert str(sweep.reason) == "Every K from 3 to 8 leaves a segment under 3% of the rows. 4 is the most stable."


@pytest.mark.parametrize(("crowding", "recommended"), [(0.6, 2), (0.61, 3)])
def test_two_groups_may_overlap_but_the_halves_of_a_long_cloud_are_no_groups(crowding, recommended):
    assert for_segments(bending_at(2, 3), crowding={2: crowding, None: 1}).recommended == recommended


@pytest.mark.parametrize(("of_segments", "recommended"), [(0.5, 2), (0.9, 3)])
def test_halves_with_a_blunt_bend_give_way_to_stable_segments(of_segments, recommended):
    sweep = for_segments(bending_at(2, 1.7), crowding={2: 0.55, None: 1}, least_stability={2: 1, None: of_segments})

    assert sweep.recommended == recommended


@pytest.mark.parametrize(
    ("curves", "recommended"),
    [({}, 2), ({"certainty": 2.9}, 3), ({"least_stability": 0.84}, 3), ({"variety": 0.5}, 3)],
    ids=["plain", "by chance", "unstable", "coded answers"],
)
def test_certain_and_stable_gaps_between_amounts_need_no_bend(curves, recommended):
    assert for_segments(**{"crowding": {2: GAP, None: 1}, "certainty": 3} | curves).recommended == recommended


@pytest.mark.parametrize(("certainty", "recommended"), [(3, 2), (1, 3)])
def test_a_tiny_group_must_be_more_than_a_few_stray_rows(certainty, recommended):
    sweep = for_segments(
        bending_at(2, 3), crowding={2: GAP, None: 1}, smallest={2: 0.01, None: 0.1}, certainty=certainty
    )

    assert sweep.recommended == recommended


@pytest.mark.parametrize(("silhouette", "recommended"), [(0.49, 3), (0.47, 2)])
def test_a_faint_dip_divides_a_plain_group_only_if_the_silhouette_holds(silhouette, recommended):
    gains = [1.8, 0.6] + [0.2] * 7

    sweep = for_segments(gains, crowding={2: GAP, 3: DIP, None: 1}, silhouette={2: 0.6, 3: silhouette, None: 0.2})

    assert sweep.recommended == recommended


@pytest.mark.parametrize(("variety", "recommended"), [(math.nan, 20), (0.05, 20), (0.04, 3)])
def test_many_groups_are_found_unless_they_list_combinations_of_answers(variety, recommended):
    sweep = for_segments(bending_at(20, 3, last=25), crowding={20: GAP, None: 1}, variety=variety)

    assert sweep.recommended == recommended


@pytest.mark.parametrize(
    ("curves", "recommended"),
    [({}, 6), ({"crowding": {10: DIP, None: 1}}, 10), ({"variety": 0.5}, 4)],
    ids=["one cloud", "dips", "coded answers"],
)
def test_a_mixture_s_lowest_bic_needs_dips_and_otherwise_ranks_the_segments(curves, recommended):
    sweep = for_segments(
        bic={10: 1, 6: 2, None: 3}, silhouette={4: 0.3, None: 0.2}, least_stability={10: 0.5, None: 0.9}, **curves
    )

    assert sweep.recommended == recommended


def test_shapes_come_before_whatever_the_scores_say():
    sweep = replace(for_segments(), shapes=2)

    assert sweep.ranking[:2] == (2, 3)
    assert not sweep.recommends_segments
