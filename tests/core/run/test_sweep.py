"""The recommendation and its reasons, from scores that are made up for the purpose."""

import math
from dataclasses import replace

import numpy as np
import pytest

from core.run.sweep import Scores, Sweep

#: How much each K from 2 to 7 lowers the logarithm of the SSE.
NO_BEND = [0.2] * 6
#: Crowdings of a border.
GAP = 0.1
DIP = 0.7


def sweep_with(gains=NO_BEND, **curves):
    """For K from 2 on. Each curve is one value for all, or a list. The SSE is 1 at K = 1."""
    unremarkable = {"sse": np.exp(-np.cumsum(gains)), "calinski": math.nan, "davies": math.nan, "crowding": 1.0}
    curves = {name: np.broadcast_to(values, len(gains)) for name, values in (unremarkable | curves).items()}
    scores = [
        Scores(k=place + 2, **{name: float(values[place]) for name, values in curves.items()})
        for place in range(len(gains))
    ]
    return Sweep(scores=tuple(scores), assigners={}, total=1.0, sample=None, silhouette_sample=None)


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


@pytest.mark.parametrize(
    ("curves", "k"),
    [
        ({"silhouette": [0.25, 0.2, 0.19, 0.22, 0.1, 0.1]}, 5),
        ({"silhouette": [0.25, 0.2, 0.19, 0.22, 0.1, 0.1], "crowding": DIP}, 2),
        ({"silhouette": [0.25, 0.2, 0.1, 0.1, 0.1, 0.1, 0.21, 0.22], "gains": [0.2] * 8}, 8),
        ({"silhouette": [0.25, 0.2, 0.19, 0.22, 0.1, 0.1], "gains": [0.9] + [0.2] * 5, "crowding": GAP}, 2),
    ],
)
def test_where_segments_are_wanted_halves_need_a_dip_between_them(curves, k):
    sweep = sweep_with(**curves)

    for_segments = replace(sweep, wants_segments=True)

    assert sweep.recommended == 2
    assert for_segments.recommended == k
    assert ("tell more than high from low" in str(for_segments.reason)) == (k > 2)
