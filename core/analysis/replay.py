"""What the map shows for one iteration of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Matrix, spaced
from core.base.tasks import Progress
from core.engine.fit import Soft

TRAIL = 24


@dataclass(frozen=True, eq=False)
class Moment:
    centres: Matrix
    soft: Soft | None = None
    #: Earlier positions of the same centres, oldest first.
    trail: Sequence[Matrix] = ()
    particles: Sequence[Matrix] = ()


def _order(centres: Matrix, reference: Matrix | None) -> Indices:
    """Particles list their centres in any order. Matching them to a reference keeps each cluster's colour."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    if reference is None or reference.shape != centres.shape:
        return np.arange(len(centres))
    return linear_sum_assignment(cdist(reference, centres, "sqeuclidean"))[1]


def trail_of(frames: Sequence[Progress], centres: Matrix) -> list[Matrix]:
    """Where the best centres have been on their way here. Many centres get fewer positions."""
    places = [step.centres for step in frames if step.centres is not None and step.centres.shape == centres.shape]
    trail: list[Matrix] = []
    for i in spaced(len(places), min(TRAIL, 1_000 // len(centres)))[::-1]:
        trail.insert(0, places[i][_order(places[i], trail[0] if trail else centres)])
    return trail


def moment_at(frames: Sequence[Progress], index: int, reference: Matrix | None) -> Moment:
    step = frames[index]
    assert step.centres is not None
    order = _order(step.centres, reference)
    centres = step.centres[order]
    return Moment(centres, step.soft and step.soft.take(order), trail_of(frames[:index], centres), step.particles)
