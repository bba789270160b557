"""The marks of a report's map of places.

Beside the clusters' centres, a mark of one row would tell where that row is, even with no numbers on the axes. So each
mark that is passed on is the mean of a few neighbours in one cluster.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.analysis.place_axes import leading_place
from core.base.arrays import Labels, Matrix, Vector
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.model.small_groups import FEWEST
from core.prepare.places.layout import Layout, layout_of
from core.prepare.places.place import Place, coordinates_of
from core.run.result import Result
from core.run.samples import rows_by_cluster

_DRAWING = Progress(Text("Drawing the map"), 0.0)

#: The marks are made of about so many rows. More would not show, and each takes a few calls.
_MOST_ROWS = 30_000


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaceMarks:
    place: Place
    layout: Layout
    across: Vector
    up: Vector
    labels: Labels


def marks_of_rows(result: Result) -> PlaceMarks | None:
    """One for each row that has the place. None unless the map is one of places."""
    place = leading_place(result.recipe)
    if place is None:
        return None
    latitudes, longitudes = (each[result.rows] for each in coordinates_of(result.table, result.recipe.columns, place))
    layout = layout_of(latitudes, longitudes)
    is_place = ~np.isnan(latitudes)
    across, up = layout.flat(latitudes[is_place], longitudes[is_place])
    return PlaceMarks(place=place, layout=layout, across=across, up=up, labels=result.fit.labels[is_place])


def marks_of_neighbours(marks: PlaceMarks) -> Task[PlaceMarks]:
    """A cluster with too few places has none."""
    kilometres = np.array([marks.layout.km_across, marks.layout.km_up])
    points = np.column_stack([marks.across, marks.up]) * kilometres
    share = _MOST_ROWS / max(len(points), 1)
    means = []
    labels = []
    for cluster, members in enumerate(rows_by_cluster(marks.labels, np.bincount(marks.labels, minlength=1))):
        if len(members) >= FEWEST:
            # The rows are shuffled, so the first are a fair sample.
            taken = members[: max(FEWEST, int(share * len(members)))]
            own_means = list(_means_of_neighbours(points[taken]))
            means += own_means
            labels += [cluster] * len(own_means)
        yield _DRAWING
    across, up = (np.reshape(means, (-1, 2)) / kilometres).T
    return PlaceMarks(place=marks.place, layout=marks.layout, across=across, up=up, labels=np.array(labels, np.int32))


def _means_of_neighbours(points: Matrix) -> Iterator[Vector]:
    """Cuts them across their longer side, until a part is too small to give two."""
    if len(points) < 2 * FEWEST:
        yield points.mean(axis=0)
        return
    ordered = points[np.argsort(points[:, np.ptp(points, axis=0).argmax()])]
    # A whole number of the smallest groups goes to one side, so that the marks are as many as they may be.
    cut = len(points) // (2 * FEWEST) * FEWEST
    yield from _means_of_neighbours(ordered[:cut])
    yield from _means_of_neighbours(ordered[cut:])
