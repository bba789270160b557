"""What the tests of the engine share: rows, a few lines of plain numpy to hold kernels against, and running a task."""

from typing import NamedTuple

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from core.base.tasks import Progress, finish
from core.base.text import Text
from core.base.workers import Workers
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import params_for
from core.engine.methods.running import run_method
from core.engine.passes.loading import load_rows
from core.engine.passes.nearest import unassigned
from support.tables import distances

WAITING = Progress(Text("Starting"), 0.0)


def rows_of(points, weights=None, is_sample=False):
    if weights is not None:
        weights = np.asarray(weights, float)
    return finish(load_rows(np.ascontiguousarray(points, float), Workers(1), weights, is_sample=is_sample))


def column(*values):
    """A table of one column."""
    return np.array(values, float)[:, None]


def cloud(count, columns, seed=0):
    """Rows without any groups in them."""
    return np.random.default_rng(seed).normal(size=(count, columns))


def nearest(points, centres):
    return distances(points, centres).argmin(axis=1)


def sse_to_nearest(points, centres):
    return distances(points, centres).min(axis=1).sum()


def means_of(points, labels):
    """The mean of each cluster that has rows."""
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def groups_of(labels):
    """The rows of each cluster, whatever the clusters' numbers."""
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)}


def partition_of(rows, labels, k):
    """The partition with these labels, summed by numpy."""
    partition = unassigned(rows, k)
    partition.labels[: len(labels)] = labels
    weights = rows.weights if len(rows.weights) else np.ones(len(labels))
    offsets_and_one = np.column_stack([rows.points - rows.origin, np.ones(len(labels))])
    np.add.at(partition.sums, np.asarray(labels), weights[:, None] * offsets_and_one)
    return partition


def fitted_on_one_thread(estimator, points, **options):
    """On a busy machine, scikit-learn's threads spend far longer waiting for each other than working."""
    with threadpool_limits(1):
        return estimator.fit(points, **options)


def assert_exact(points, fit, k, about_means=False):
    """What a hard method promises: k clusters with rows, each row at its nearest centre, and the true SSE."""
    squared = distances(points, fit.assigner.centres)
    own = np.where(fit.assigner.clusters == fit.labels[:, None], squared, np.inf).min(axis=1)
    assert fit.k == k
    assert fit.sizes.all()
    assert (own <= squared.min(axis=1) * (1 + 1e-12)).all()
    if about_means:
        centred = points - points[0]
        errors = (centred - means_of(centred, fit.labels)[fit.labels]) ** 2
        assert fit.sse == pytest.approx(errors.sum(), rel=1e-6, abs=1e-20 * (points**2).max())
    else:
        assert fit.sse == pytest.approx(own.sum(), rel=1e-10, abs=1e-300)


class Watched(NamedTuple):
    result: object
    events: list[Progress]

    @property
    def iterations(self):
        return [event for event in self.events if isinstance(event, Iteration)]

    @property
    def search_iterations(self):
        """Those of a population, without the final rounds."""
        return [iteration for iteration in self.iterations if iteration.mean is not None]


def watch(task):
    events = []
    result = finish(task, events.append)
    return Watched(result, events)


def watch_method(points, k, method, seed=0, **settings):
    return watch(run_method(points, k, method, params=params_for(method, settings), seed=seed))


class Scripted:
    """A random source that gives these draws in turn. `uniform` maps its draw from [0, 1), so a wrong range shows."""

    def __init__(self, *draws):
        self.draws = list(draws)

    def random(self, size=()):
        return np.reshape(np.array(self.draws.pop(0), float), size)

    standard_normal = random

    def uniform(self, low, high, size=()):
        return low + (high - low) * self.random(size)
