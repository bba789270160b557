"""Whether there is strong evidence that shapes fit the rows better than K-means' round clusters do."""

import math

from core.base.arrays import Indices, Labels
from core.base.overlaps import contingency, jaccard
from core.engine.choice import Reason
from core.engine.shapes.dividing import LIKELY_DEPTH, count_of_strays
from core.engine.shapes.graph import NEIGHBOURS
from core.engine.shapes.survey import Survey

#: Two partitions are the same groups if no more than this share of the rows differs, and each group has a match of
#: this Jaccard overlap. Where groups overlap, K-means draws the better border.
MOST_DIFFERING = 0.04
LEAST_OVERLAP = 0.7
#: Clusters straddle the valleys if this share of the rows keeps them from lying within the shapes, or around them.
STRADDLING_SHARE = 0.025
#: Valleys that are only likely must cut no more than this share of the links that the round clusters cut.
CUT_BESIDE_LIKELY_VALLEYS = 0.35

#: In many dimensions no valley can be seen, but a cheap cut can. One of a structureless table cuts a share of the links
#: that is at least about 0.26 × ln K × (neighbours / rows)^(1 / dimension). A real one must be under half of that.
CHEAP_CUT = 0.12
#: And it must be cheaper than the round clusters' by this factor.
CUT_IN_MANY_DIMENSIONS = 0.85
#: The cheapest cut is seldom under this share of the round clusters', and is not looked for if that is too dear.
LIKELY_LEAST_CUT = 0.4
#: One cheap cut is no evidence: most real tables have a flag or a tail that gives one.
FEWEST_CHEAP_PARTS = 3
#: A pocket of nearly equal rows may take one of so many clusters. So it never takes one of Auto's 3 to 8 segments.
CLUSTERS_FOR_A_POCKET = 9


def may_be_shapes(survey: Survey, compact: Labels, k: int) -> bool:
    """A quick look, which spares most tables the dividing. `compact` are the surveyed rows' round clusters."""
    valleys = survey.valleys
    if valleys.count or valleys.depths.get(k, 0) >= LIKELY_DEPTH:
        return True
    return _may_be_cheap(survey, k) and LIKELY_LEAST_CUT * _mean_cut(survey, compact) < _cheap_cut(survey, k)


def reason_for(survey: Survey, shapes: Labels, compact: Labels) -> Reason:
    """Both label the surveyed rows, with the same K."""
    k = int(shapes.max()) + 1
    valleys = survey.valleys
    if _are_the_same_groups(_shared_rows(shapes, compact)):
        return "same-groups" if k == valleys.count else "no-shapes"
    cut = _mean_cut(survey, survey.graph.with_lower_cut(shapes))
    compact_cut = _mean_cut(survey, compact)
    # Real tables in many dimensions have small pockets of nearly equal rows, which must not take the clusters.
    if survey.has_many_dimensions and count_of_strays(shapes) > k // CLUSTERS_FOR_A_POCKET:
        return "no-shapes"
    if _follow_valleys(survey, k, compact, is_cheaper=cut < CUT_BESIDE_LIKELY_VALLEYS * compact_cut):
        return "shapes"
    if _may_be_cheap(survey, k) and cut < min(_cheap_cut(survey, k), CUT_IN_MANY_DIMENSIONS * compact_cut):
        return "neighbours"
    return "no-shapes"


def _follow_valleys(survey: Survey, k: int, compact: Labels, *, is_cheaper: bool) -> bool:
    """Whether k shapes follow valleys that the round clusters do not."""
    valleys = survey.valleys
    if k == valleys.count:
        return True
    if valleys.count and _straddle(_shared_rows(valleys.partitions[valleys.count], compact)):
        return True
    return is_cheaper and k > (valleys.count or 0) and valleys.depths.get(k, 0) >= LIKELY_DEPTH


def _shared_rows(first: Labels, second: Labels) -> Indices:
    """How many rows each group of the first has in each of the second."""
    return contingency(first, second, rows=int(first.max()) + 1, columns=int(second.max()) + 1)


def _are_the_same_groups(shared: Indices) -> bool:
    matched = min(shared.max(axis=0).sum(), shared.max(axis=1).sum())
    least_overlap = jaccard(shared).max(axis=1).min()
    return bool(matched >= (1 - MOST_DIFFERING) * shared.sum() and least_overlap >= LEAST_OVERLAP)


def _straddle(shared: Indices) -> bool:
    nested = max(shared.max(axis=0).sum(), shared.max(axis=1).sum())
    return bool(nested < (1 - STRADDLING_SHARE) * shared.sum())


def _may_be_cheap(survey: Survey, k: int) -> bool:
    """Where most of the parts are set apart by valleys, the cut is cheap however the rest is divided."""
    return survey.has_many_dimensions and k >= FEWEST_CHEAP_PARTS and k > 2 * (survey.valleys.count or 0)


def _cheap_cut(survey: Survey, k: int) -> float:
    return CHEAP_CUT * math.log(k) * (NEIGHBOURS / len(survey.rows)) ** (1 / survey.density.dimension)


def _mean_cut(survey: Survey, labels: Labels) -> float:
    return float(survey.graph.cut_shares(labels).mean())
