"""Which K the scores speak for: that of the table's natural groups if it has any, and otherwise usable segments.

benchmarks/judgement.py measures how often this is the true K. Run it after changing a threshold.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Indices, Mask, Vector
from core.base.overlaps import CLEARLY_STABLE
from core.run.borders import CERTAIN, DIP_CROWDING, GAP_CROWDING
from core.run.curves import Curves

#: Past the true K, a further cluster gains at least this many times less than the last one did.
SHARP_BEND = 1.6
#: A bend as sharp as this marks natural groups even if they touch, so long as there is a dip between them.
VERY_SHARP_BEND = 1.4 * SHARP_BEND
#: The dip between two equal bells whose means are a little over three deviations apart. Any long cloud bends sharply at
#: K = 2, so two groups need one as deep as this.
DEEP_DIP_CROWDING = 0.6
#: A long group that is cut in two may show a dip by chance, but its silhouette falls below this share of what it was.
KEPT_SILHOUETTE = 0.8
#: A finer natural division loses to a coarser one if its gap statistic is lower by more than this.
GAP_STATISTIC_TOLERANCE = 0.05
#: Clusters that leave less of the coded answers' variance than this merely list their combinations.
LEAST_VARIETY = 0.05

#: "High" and "low" are no segments, and hardly anybody acts on more than eight, or on a smaller share of the rows.
FEWEST_SEGMENTS = 3
MOST_SEGMENTS = 8
SMALLEST_SEGMENT = 0.03

#: Hennig's "highly stable". A K whose mean overlap is lower loses merit in proportion.
HIGHLY_STABLE = 0.85
#: A bend raises a K's merit by this power of itself, up to the largest bend that counts. Both are low, so that a bend
#: decides between like silhouettes but does not make up for a poor one.
BEND_POWER = 0.25
LARGEST_COUNTED_BEND = 3

#: Why the first K is first. "small" is for segments of which one is too small, as it is at every K.
Basis = Literal["groups", "score", "stable", "unstable", "small"]


@dataclass(frozen=True)
class Recommendation:
    #: Every K, best first.
    ranking: tuple[int, ...]
    basis: Basis


def by_score(curves: Curves) -> Recommendation:
    """The K that scores best, however few, many or small its clusters are."""
    if curves.has_bic:
        return _ranked(curves, [_best_first(-curves.curve("bic"))], "score")
    is_natural = _is_separated(curves) | _bends_at_dips(curves, DIP_CROWDING)
    by_merit = _best_first(_merits(curves))
    if is_natural.any():
        return _ranked(curves, [_finest(curves, is_natural), by_merit], "groups")
    return _ranked(curves, [by_merit], "score")


def for_use(curves: Curves) -> Recommendation:
    """The natural groups, or else the best segments that somebody could act on."""
    merits = -curves.curve("bic") if _trusts_bic(curves) else _merits(curves)
    by_merit = _best_first(merits)
    segments, basis = _segments(curves, by_merit)
    is_natural = _is_natural(curves, has_stable_segments=basis == "stable")
    if not is_natural.any():
        return _ranked(curves, [segments, by_merit], basis)

    is_favoured = is_natural & _has_lowest_bic(curves)
    first = _finest(curves, is_favoured if is_favoured.any() else is_natural)
    other_groups = by_merit[is_natural[by_merit]]
    if curves.scores[first[0]].k > MOST_SEGMENTS:
        return _ranked(curves, [first, other_groups, by_merit], "groups")
    return _ranked(curves, [first, other_groups, segments, by_merit], "groups")


def _is_separated(curves: Curves) -> Mask:
    """For each K, whether the SSE bends there and every border is a gap."""
    return (curves.bends >= SHARP_BEND) & (curves.curve("crowding") <= GAP_CROWDING)


def is_usable(curves: Curves) -> Mask:
    """For each K, whether all its clusters are clearly stable and large enough, as far as is known."""
    return _is_large_enough(curves) & (_least_stability(curves) >= CLEARLY_STABLE)


def _is_natural(curves: Curves, has_stable_segments: bool) -> Mask:
    """For each K, whether its clusters are groups that the table has, and no mere cuts through it."""
    ks = curves.curve("k")
    crowding = curves.curve("crowding")
    variety = curves.curve("variety")
    deepest_needed = np.where(ks == 2, DEEP_DIP_CROWDING, DIP_CROWDING)
    is_certain = curves.curve("certainty") >= CERTAIN
    comes_back = curves.curve("least_stability") >= HIGHLY_STABLE

    bends_there = _is_separated(curves) | _bends_at_dips(curves, deepest_needed)
    # Groups that are long or wide gain much from being cut further, so the SSE does not bend at them.
    has_plain_gaps = (crowding <= GAP_CROWDING) & is_certain & comes_back & np.isnan(variety)
    # Many columns of noise blunt a bend. Halves that only just show must not displace segments that are as stable.
    has_deep_dips = (crowding <= DEEP_DIP_CROWDING) & (curves.bends >= SHARP_BEND) & comes_back
    if has_stable_segments:
        has_deep_dips &= ks > 2
    # A mixture tells groups apart by their spread too, so they may cross.
    is_likeliest = _has_lowest_bic(curves) & (comes_back | (crowding <= deepest_needed))

    # A few far rows always have a gap around them, and taking them out always bends the SSE.
    is_only_strays = (ks <= MOST_SEGMENTS) & ~_is_large_enough(curves) & ~is_certain
    lists_answers = (ks > MOST_SEGMENTS) & (variety < LEAST_VARIETY)
    is_natural = (bends_there | has_plain_gaps | has_deep_dips | is_likeliest) & ~is_only_strays & ~lists_answers

    silhouette = np.nan_to_num(curves.curve("silhouette"))
    best_so_far = np.maximum.accumulate(np.where(is_natural, silhouette, -1))
    cuts_a_group = (silhouette < KEPT_SILHOUETTE * best_so_far) & (crowding > GAP_CROWDING) & ~is_certain
    return is_natural & (is_likeliest | ~cuts_a_group)


def _bends_at_dips(curves: Curves, most_crowding: float | Vector) -> Mask:
    return (curves.bends >= VERY_SHARP_BEND) & (curves.curve("crowding") <= most_crowding)


def _trusts_bic(curves: Curves) -> bool:
    """Coded answers give a mixture a boundless likelihood for each combination that it takes alone."""
    return curves.has_bic and bool(np.isnan(curves.curve("variety")).all())


def _has_lowest_bic(curves: Curves) -> Mask:
    bic = curves.curve("bic")
    return bic == np.nanmin(bic) if _trusts_bic(curves) else np.zeros(len(bic), bool)


def _finest(curves: Curves, is_natural: Mask) -> Indices:
    """Groups of groups score well too, so take the finest natural division, unless it is more like noise."""
    places = np.flatnonzero(is_natural)
    gaps = np.nan_to_num(curves.curve("gap"), nan=np.inf)[places]
    return places[gaps >= gaps.max() - GAP_STATISTIC_TOLERANCE][-1:]


def _segments(curves: Curves, by_merit: Indices) -> tuple[Indices, Basis]:
    """The places of the Ks that make segments: the clearly stable ones by merit, and then the others by stability."""
    ks = curves.curve("k")
    stability = _least_stability(curves)
    is_large_enough = _is_large_enough(curves)
    places = by_merit[(ks[by_merit] >= FEWEST_SEGMENTS) & (ks[by_merit] <= MOST_SEGMENTS)]
    if not len(places):
        return places, "score"
    places = places[_best_first(np.minimum(stability[places], CLEARLY_STABLE))]
    places = np.concatenate([places[is_large_enough[places]], places[~is_large_enough[places]]])
    if not is_large_enough[places[0]]:
        return places, "small"
    return places, "stable" if stability[places[0]] >= CLEARLY_STABLE else "unstable"


def _least_stability(curves: Curves) -> Vector:
    return np.nan_to_num(curves.curve("least_stability"), nan=1)


def _is_large_enough(curves: Curves) -> Mask:
    return np.nan_to_num(curves.curve("smallest"), nan=1) >= SMALLEST_SEGMENT


def _merits(curves: Curves) -> Vector:
    """Each K's silhouette, raised for a bend in the SSE, and lowered if its clusters change with the sample."""
    silhouette = np.nan_to_num(curves.curve("silhouette"))
    for_bend = np.clip(curves.bends, 1, LARGEST_COUNTED_BEND) ** BEND_POWER
    stability = np.nan_to_num(curves.curve("stability"), nan=1)
    for_stability = np.minimum(stability / HIGHLY_STABLE, 1)
    return silhouette * for_bend * for_stability


def _best_first(values: Vector) -> Indices:
    return np.argsort(-values, kind="stable")


def _ranked(curves: Curves, preferences: list[Indices], basis: Basis) -> Recommendation:
    """Each K where its place first comes up."""
    places = dict.fromkeys(np.concatenate(preferences).tolist())
    return Recommendation(tuple(curves.scores[place].k for place in places), basis)
