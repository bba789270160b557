"""Finds the centres that rest on so few values that they give rows away."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector
from core.base.text import Text, plural
from core.prepare.features import Amount
from core.prepare.places.place import has_place, places_on_the_globe
from core.prepare.titles import Titles
from core.run.result import Result

#: The mean of one value is that value, and either of two values can be worked out from the other.
FEWEST = 3
#: A quartile is one row's value, or nearly. Among fewer values than this, a colleague could tell whose.
MANY = 20
#: A row this near to a centre, as a share of the mean distance, is looked at more closely.
NEAR = 1e-4
#: Values that differ by less than this share are the same.
ROUNDING = 1e-9


@dataclass(frozen=True, kw_only=True)
class ThinCentre:
    cluster: int
    #: The title of the column that is filled in for too few of the cluster's rows. None if the cluster is too small.
    column: str | None
    #: The source rows that it gives away.
    rows: tuple[int, ...]

    @property
    def cause(self) -> Text:
        if self.column is None:
            return small_cluster_cause(self.cluster, len(self.rows))
        return plural(
            "“{name}” is filled in for only {n:,} row of cluster {number}.",
            "“{name}” is filled in for only {n:,} rows of cluster {number}.",
            len(self.rows),
            name=self.column,
            number=self.cluster + 1,
        )


def small_cluster_cause(cluster: int, size: int) -> Text:
    return plural(
        "Cluster {number} has only {n:,} row.", "Cluster {number} has only {n:,} rows.", size, number=cluster + 1
    )


def are_few(counts: Indices) -> Mask:
    """Which of these counts are too low. Where there is nothing, nothing is given away."""
    return (counts > 0) & (counts < FEWEST)


def small_clusters(sizes: Indices) -> list[int]:
    return np.flatnonzero(are_few(sizes)).tolist()


def thin_centres(result: Result) -> list[ThinCentre]:
    """Small clusters first. It does not need the matrix.

    Filling a column's blanks hides nothing: the median is known, so the few real values can be worked back.
    """
    small = small_clusters(result.sizes)
    thin = [ThinCentre(cluster=cluster, column=None, rows=_rows(result.labels == cluster)) for cluster in small]
    titles = Titles(result.recipe)
    places = {name: place for place in places_on_the_globe(result.recipe.preparation) for name in place}
    for feature in result.transform.features:
        if not isinstance(feature, Amount):
            continue
        is_blank = feature.blank(feature.source(result.table.named[feature.name]))
        if feature.name in places:
            is_blank = ~has_place(result.table, result.recipe.columns, places[feature.name])
        for cluster in small_clusters(value_counts(result, is_blank)):
            if cluster not in small:
                rows = _rows((result.labels == cluster) & ~is_blank)
                thin.append(ThinCentre(cluster=cluster, column=titles.short(feature.name), rows=rows))
    return thin


def value_counts(result: Result, is_blank: Mask) -> Indices:
    """How many values each cluster has of a column. `is_blank` is for every source row."""
    labels_of_blanks = result.labels[is_blank]
    return result.sizes - np.bincount(labels_of_blanks[labels_of_blanks >= 0], minlength=result.fit.k)


def rows_near_a_centre(distance: Vector) -> Indices:
    """The places of those that may be on it. `distance` is from each row to its nearest centre."""
    return np.flatnonzero(distance <= NEAR * distance.mean())


def are_same(points: Matrix, centre: Vector) -> Mask:
    is_close = np.isclose(points, centre, rtol=ROUNDING, atol=ROUNDING * np.abs(centre).max())
    return np.asarray(is_close.all(axis=-1))


def _rows(is_taken: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(is_taken).tolist())
