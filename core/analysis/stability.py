"""How reliably each cluster comes back when the rows are resampled (Hennig, 2007)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Indices, Labels, Vector, spaced
from core.base.overlaps import STABLE
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.weights import WeightedSample
from core.base.workers import Workers
from core.engine.assigners.edited import found_k
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import Method, with_effort
from core.engine.methods.resampling import Resampler
from core.prepare.recipe import Search
from core.run.result import Result
from core.run.samples import rows_by_cluster, size_if_sampled

RESAMPLING = Progress(Text("Resampling"), 0.0)

#: More give a steadier mean, and each is a clustering of its own.
RESAMPLES = 20
#: Joining pieces takes ten times as long for a resample as a quick search does.
RESAMPLES_OF_PIECES = 10
#: Resamples are drawn from at most this many rows, and values, unless that leaves the clusters too few rows each.
MOST_SAMPLE_ROWS = 3_000
MOST_SAMPLE_VALUES = 600_000
#: A cluster needs about this many rows in the sample to be found again in each resample.
ROWS_FOR_A_CLUSTER = 20
#: A table up to this many times the sample's size is taken in full, since weights would save little time.
LARGEST_UNWEIGHTED = 2

#: A cluster with a lower mean overlap is unstable, by Hennig's rule of thumb.
DOUBTFUL = 0.6
#: A row or two come back whenever they are drawn, which does not show them to be a group.
FEWEST_STABLE_ROWS = 3

Level = Literal["stable", "doubtful", "unstable"]
WORDS: dict[Level, Text] = {"stable": Text("stable"), "doubtful": Text("doubtful"), "unstable": Text("unstable")}


@dataclass(frozen=True, eq=False)
class Stability:
    #: For each cluster, the mean Jaccard overlap with its best match in a fresh clustering of a resample.
    jaccard: Vector
    #: How many rows the resamples were drawn from, if fewer than were clustered.
    sample: int | None
    #: The clusters that have too few rows to be called stable.
    too_small: frozenset[int] = frozenset()

    def level(self, cluster: int) -> Level:
        if self.jaccard[cluster] >= STABLE and cluster not in self.too_small:
            return "stable"
        if self.jaccard[cluster] >= DOUBTFUL:
            return "doubtful"
        return "unstable"

    def word(self, cluster: int) -> Text:
        return WORDS[self.level(cluster)]


def stability_of(result: Result) -> Task[Stability]:
    search = _search_for_resamples(result)
    method = METHODS[search.method]
    sample = _sample_for(result, method)
    with Workers() as workers:
        resampler = Resampler(
            points=result.points[sample.rows],
            labels=result.fit.labels[sample.rows],
            weights=sample.weights,
            quotas=result.limits.quotas_for(*sample, found_k(result.fit.assigner)) if result.limits else None,
            edits=result.edits,
            k=result.fit.k,
            method=method,
            params=with_effort(search.params, "quick"),
            workers=workers,
        )
        resamples = RESAMPLES_OF_PIECES if method.joins_pieces else RESAMPLES
        overlaps = yield from resampler.overlaps(resamples, np.random.default_rng(search.seed), RESAMPLING)
    # A resample that holds none of a cluster's rows says nothing about it.
    times_drawn = (~np.isnan(overlaps.jaccard)).sum(axis=0)
    return Stability(
        jaccard=np.nansum(overlaps.jaccard, axis=0) / np.maximum(times_drawn, 1),
        sample=size_if_sampled(len(sample.rows), len(result.rows)),
        too_small=frozenset(np.flatnonzero(result.sizes < FEWEST_STABLE_ROWS).tolist()),
    )


def stratified_sample(labels: Labels, sizes: Indices, size: int) -> WeightedSample:
    """About `size` rows, among which even the smallest cluster has enough, and the weights that make up for that."""
    if len(labels) <= LARGEST_UNWEIGHTED * size:
        return WeightedSample(np.arange(len(labels)))
    in_proportion = sizes * size // len(labels)
    wanted = np.minimum(sizes, np.maximum(ROWS_FOR_A_CLUSTER, in_proportion))
    clusters = zip(rows_by_cluster(labels, sizes), wanted, strict=True)
    rows = np.concatenate([members[spaced(len(members), count)] for members, count in clusters])
    return WeightedSample(rows, weights=(sizes / wanted)[labels[rows]])


def _search_for_resamples(result: Result) -> Search:
    """The question is whether the clusters are in the data, not whether a weak search finds them again.

    So RIME-Kmeans stands in for any that looks for the same clusters.
    """
    search = result.recipe.search
    if METHODS[result.method].minimises_sse:
        return Search(method="rime", seed=search.seed)
    if result.method != search.method:
        return result.recipe.with_method(result.method).search
    return search


def _sample_for(result: Result, method: Method) -> WeightedSample:
    count, columns = result.points.shape
    affordable = min(MOST_SAMPLE_ROWS, MOST_SAMPLE_VALUES // columns)
    size = max(ROWS_FOR_A_CLUSTER * result.fit.k, affordable)
    if method.takes_weights:
        rows, for_its_cluster = stratified_sample(result.fit.labels, result.sizes, size)
        if result.weights is None:
            return WeightedSample(rows, for_its_cluster)
        return WeightedSample(rows, result.weights[rows] * (1 if for_its_cluster is None else for_its_cluster))
    if method.joins_pieces and count > LARGEST_UNWEIGHTED * size:
        # Such a method finds small groups, which an even sample would miss.
        return WeightedSample(stratified_sample(result.fit.labels, result.sizes, size).rows)
    return WeightedSample(spaced(count, size))
