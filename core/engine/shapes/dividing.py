"""Divides the surveyed rows into K shapes: along valleys where there are enough, and else by the cheapest cut."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels
from core.engine.shapes.graph import round_groups, spectral_cut
from core.engine.shapes.survey import Survey
from core.engine.shapes.valleys import without_small_groups

#: With K given, a group that has less than this share of an average cluster's rows is taken for strays, unless real
#: valleys make just K groups.
STRAYS_SHARE = 0.2
#: With K given, a valley this deep is followed. It could be chance, but the user has said that there are K groups.
LIKELY_DEPTH = 1.0


class _AlongValleys(NamedTuple):
    labels: Labels
    #: Of the last valley that was needed.
    depth: float


def divide(survey: Survey, k: int) -> Labels | None:
    """None if too few of the surveyed rows differ."""
    valleys = survey.valleys
    if k == valleys.count:
        return valleys.partitions[k]
    along_valleys = _without_strays(survey, k)
    if along_valleys and along_valleys.depth >= LIKELY_DEPTH:
        return along_valleys.labels
    if valleys.count and k < valleys.count:
        return valleys.partitions[k]

    graph = survey.graph
    rng = np.random.default_rng(survey.seed)
    spectral = spectral_cut(graph, survey.basins, k, rng)
    # There the cheapest cut of all is mostly one that clips a few rows off.
    if spectral is not None and survey.has_many_dimensions:
        return spectral
    starts = [round_groups(survey.points, k, rng), along_valleys.labels if along_valleys else None]
    cuts = [graph.with_lower_cut(labels) for labels in starts if labels is not None]
    if spectral is not None:
        cuts.append(spectral)
    return min(cuts, key=lambda labels: (has_strays(labels), graph.cut_shares(labels).sum()), default=None)


def has_strays(labels: Labels) -> bool:
    return count_of_strays(labels) > 0


def count_of_strays(labels: Labels) -> int:
    """How many of the groups are only strays."""
    sizes = np.bincount(labels)
    return int(np.count_nonzero(sizes < STRAYS_SHARE * sizes.mean()))


def _without_strays(survey: Survey, k: int) -> _AlongValleys | None:
    """The coarsest partition that has k groups beside its strays, with those joined to their neighbours."""
    valleys = survey.valleys
    least_size = STRAYS_SHARE * len(survey.rows) / k
    for count in sorted(valleys.partitions):
        partition = valleys.partitions[count]
        if np.count_nonzero(np.bincount(partition) >= least_size) == k:
            labels = without_small_groups(survey.density, partition, least_size)
            return _AlongValleys(labels, valleys.depths[count]) if labels.max() + 1 == k else None
    return None
