"""Whether K on Auto is the number of shapes, rather than what the scores of round clusters recommend."""

import numpy as np

from core.engine.shapes.dividing import has_strays
from core.engine.shapes.survey import Survey
from core.run.scores import cluster_means
from core.run.sweep import Sweep

#: Shapes are round if this share of their rows is nearest to its own shape's mean.
ROUND_SHARE = 0.9


def shapes_to_recommend(survey: Survey, sweep: Sweep) -> int | None:
    """None where the sweep's own recommendation stands."""
    count = survey.valleys.count
    if not count or not survey.can_show_shapes or not sweep.scores:
        return None
    if count > sweep.recommended:
        return None if survey.has_many_dimensions and _are_pockets(survey, count) else count
    # Round groups that touch show in the scores before they show as valleys.
    if count < sweep.recommended and not sweep.recommends_segments:
        return None
    # In many dimensions a group without a valley may well be several, so its segments are worth having.
    may_stand = count == sweep.recommended or survey.has_many_dimensions
    return None if may_stand and _are_round(survey, count) else count


def _are_pockets(survey: Survey, count: int) -> bool:
    return has_strays(survey.valleys.partitions[count])


def _are_round(survey: Survey, count: int) -> bool:
    labels = survey.valleys.partitions[count]
    centred = survey.points - survey.points.mean(axis=0)
    means = cluster_means(centred, labels, count)
    nearest = ((means**2).sum(axis=1) - 2 * centred @ means.T).argmin(axis=1)
    return bool(np.mean(nearest == labels) >= ROUND_SHARE)
