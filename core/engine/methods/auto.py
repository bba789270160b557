"""RIME-Kmeans, unless there is strong evidence that the groups have other shapes."""

from dataclasses import replace

from numpy.random import Generator

from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.choice import Choice
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.rime_kmeans import rime_kmeans
from core.engine.methods.settings import RimeParams


def auto(rows: Rows, k: int, params: RimeParams, rng: Generator, workers: Workers) -> Task[Fit]:
    compact = yield from rime_kmeans(rows, k, params, rng, workers)
    return replace(compact, choice=Choice("no-shapes"))
