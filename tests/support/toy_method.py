"""A method whose clusters have two centres each, on opposite sides of the table.

This file and one line in the catalogue are all that it takes to add a method.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from core.base.params import Params, param
from core.base.tasks import Progress, quietly
from core.base.text import Text
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import SEARCHING, Iteration
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import Method
from core.engine.methods.settings import RimeParams
from core.engine.passes.loading import distinct_rows
from core.engine.search.lloyd import Lloyd
from core.engine.search.pieces import fit_by

WAITING = Progress(SEARCHING, 0.0)


@dataclass(frozen=True)
class OppositesParams(Params):
    settling: int = param(5, Text("Settling"), help=Text("The most rounds for the paired centres."), low=1, high=50)


def paired(centres):
    """Each centre's cluster, which it shares with the farthest centre that is still single."""
    clusters = np.full(len(centres), -1)
    apart = cdist(centres, centres)
    for centre in range(len(centres)):
        if clusters[centre] < 0:
            opposite = np.where(clusters < 0, apart[centre], -1).argmax()
            clusters[[centre, opposite]] = clusters.max() + 1
    return clusters


def opposites(rows, k, params, rng, workers):
    count = len((yield from distinct_rows(rows, 2 * k)))
    searching = METHODS["rime"].run(rows, count, RimeParams(effort="quick"), rng, workers)
    pieces = yield from quietly(searching, WAITING)
    settling = Lloyd(rows, pieces.centres, workers).run(params.settling)
    pieces = yield from quietly(settling, WAITING)
    assigner = NearestCentre(pieces.centres, paired(pieces.centres))
    yield Iteration(SEARCHING, 1.0, assigner=assigner, objective=pieces.sse)
    fit = yield from fit_by(assigner, rows, workers, WAITING)
    return replace(fit, objective=pieces.sse)


OPPOSITES = Method(
    label=Text("Opposites"),
    summary=Text("Pairs each group with the one that is least like it."),
    params=OppositesParams,
    run=opposites,
    objective=Text("SSE to the nearer centre"),
)
