"""Ward's method: merge the two groups whose merging raises the SSE least, until one is left, and cut that tree."""

from numpy.random import Generator

from core.base.tasks import Task, portion
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import WardParams
from core.engine.search.cutting import cut_tree
from core.engine.search.ward_tree import build_tree

#: Building the tree takes about this share of the time.
BUILDING_SHARE = 0.8


def ward(rows: Rows, k: int, params: WardParams, rng: Generator, workers: Workers) -> Task[Fit]:
    tree = yield from portion(build_tree(rows, k, rng, workers), 0, BUILDING_SHARE)
    return (yield from portion(cut_tree(tree, k, rows, workers), BUILDING_SHARE, 1))
