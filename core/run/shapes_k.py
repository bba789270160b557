"""Whether K on Auto is the number of shapes, rather than what the scores of round clusters recommend."""

import numpy as np

from core.base.arrays import Labels, Matrix
from core.engine.shapes.dividing import LIKELY_DEPTH, has_strays
from core.engine.shapes.survey import Survey
from core.engine.shapes.valleys import shallowest_valleys
from core.run.scores import cluster_means
from core.run.sweep import Sweep

#: Shapes are round if this share of their rows is nearest to its own shape's mean.
ROUND_SHARE = 0.9
#: Cutting a shape into stretches bends the SSE less sharply than this. Round groups that touch may show no valley, and
#: mostly bend it more.
BEND_OF_ROUND_GROUPS = 3


def shapes_to_recommend(survey: Survey, sweep: Sweep) -> int | None:
    """None where the sweep's own recommendation stands."""
    count = survey.valleys.count
    if not count or not survey.can_show_shapes or not sweep.scores:
        return None
    if count > sweep.recommended:
        return None if survey.has_many_dimensions and _are_pockets(survey, count) else count
    # Round groups that touch show in the scores before they show as valleys.
    if count < sweep.recommended and not sweep.recommends_segments:
        return count if _are_cut_up(survey, count, sweep) else None
    # In many dimensions a group without a valley may well be several, so its segments are worth having.
    may_stand = count == sweep.recommended or survey.has_many_dimensions
    return None if may_stand and _are_round(survey, count) else count


def _are_pockets(survey: Survey, count: int) -> bool:
    return has_strays(survey.valleys.partitions[count])


def _are_cut_up(survey: Survey, count: int, sweep: Sweep) -> bool:
    """Whether the sweep's groups are only stretches of these shapes. A bent shape has a dip between their means."""
    k = sweep.recommended
    if survey.has_many_dimensions or sweep.bends[sweep.place_of(k)] >= BEND_OF_ROUND_GROUPS:
        return False
    if _are_round(survey, count):
        return False
    depths = shallowest_valleys(survey.density, _nearest(survey.points, sweep.assigners[k].centres))
    return bool(np.median(depths) < LIKELY_DEPTH)


def _are_round(survey: Survey, count: int) -> bool:
    labels = survey.valleys.partitions[count]
    nearest = _nearest(survey.points, cluster_means(survey.points, labels, count))
    return bool(np.mean(nearest == labels) >= ROUND_SHARE)


def _nearest(points: Matrix, centres: Matrix) -> Labels:
    middle = points.mean(axis=0)
    offsets = centres - middle
    scores = (offsets**2).sum(axis=1) - 2 * (points - middle) @ offsets.T
    return np.asarray(scores.argmin(axis=1), np.int32)
