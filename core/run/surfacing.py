"""Brings the centres of places up to the globe's surface.

A mean of places lies under the ground, the deeper the wider its cluster. As a centre it would move the borders, so that
some places were not with the centre that is nearest over land.
"""

from dataclasses import replace

import numpy as np

from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.weights import relative_weights, unit_of
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.kernels.rows import add_to_sums
from core.engine.passes.loading import load_rows
from core.engine.passes.nearest import nearest_centres
from core.engine.search.pieces import fit_by
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.transform import Prepared, Transform

SURFACING = Progress(Text("Measuring on the globe"), 1.0)

#: The rounds nearly always end far sooner, once no row changes cluster.
MOST_ROUNDS = 300


def only_place(transform: Transform) -> OnGlobe | None:
    """The place that makes the whole matrix, if one does."""
    joint = next(iter(transform.joints), None)
    return joint if isinstance(joint, OnGlobe) and len(joint.names) == len(transform.features) else None


def on_the_surface(fit: Fit, prepared: Prepared) -> Task[Fit]:
    """Rounds of spherical K-means, for a fit of one place with a centre for each cluster. Any other stays as it is."""
    transform = prepared.transform
    place = only_place(transform)
    if not place or not isinstance(fit.assigner, NearestCentre) or not 1 < len(fit.assigner.centres) == fit.k:
        return fit
    # The matrix follows the table, which may have the longitude first.
    columns = transform.places_of(place.names)
    labels = fit.labels
    settled = None
    with Workers() as workers:
        rows = yield from load_rows(prepared.points, workers, relative_weights(prepared.weights))
        for _ in range(MOST_ROUNDS):
            sums = np.zeros((fit.k, transform.width + 1))
            add_to_sums(rows, labels, sums)
            centres = rows.origin + sums[:, :-1] / sums[:, -1:]
            centres[:, columns] = place.on_the_surface(centres[:, columns], transform.amounts_of(place))
            before = labels
            labels = yield from nearest_centres(rows, centres, workers, SURFACING)
            if not np.bincount(labels, minlength=fit.k).all():
                break
            settled = NearestCentre(centres)
            if np.array_equal(labels, before):
                break
        if settled is None:
            return fit
        surfaced = yield from fit_by(settled, rows, workers, SURFACING)
    sse = surfaced.sse * unit_of(rows.weights, prepared.weights)
    return replace(fit, labels=surfaced.labels, assigner=settled, sse=sse)
