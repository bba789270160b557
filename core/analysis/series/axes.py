"""What a direction of the map says about a series."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector
from core.base.text import tr
from core.prepare.joints.shape import Shape
from core.prepare.series.runs import runs_among
from core.prepare.titles import Titles
from core.prepare.transform import Transform

#: A direction is about a series that makes up this share of it.
_LEAST_SHARE = 0.7
#: It raises or lowers all periods together if their mean makes up this share of that.
_LEVEL_SHARE = 0.7
#: It tilts the series if its periods correlate with time by this much.
_TILT = 0.85
_LONGEST_NAME = 22


@dataclass(frozen=True, kw_only=True)
class SeriesDirection:
    """How rows change from the low end of an axis to its high end."""

    #: The columns that grow least and most.
    shrinking: str
    growing: str
    by_shape: bool
    #: 1 if all periods grow together, -1 if all shrink, and otherwise 0.
    lift: int
    #: 1 if later periods grow against earlier ones, -1 for the opposite, and otherwise 0.
    tilt: int

    def words(self, titles: Titles) -> str:
        low, high = self._ends(titles)
        return tr("from {low} to {high}", low=low, high=high)

    def _ends(self, titles: Titles) -> tuple[str, str]:
        if self.lift:
            ends = (tr("all zero"), tr("seldom zero")) if self.by_shape else (tr("low"), tr("high"))
            return ends if self.lift > 0 else ends[::-1]
        if self.tilt:
            return (tr("falling"), tr("rising")) if self.tilt > 0 else (tr("rising"), tr("falling"))
        return (
            tr("high in {period}", period=titles.short(self.shrinking, _LONGEST_NAME)),
            tr("high in {period}", period=titles.short(self.growing, _LONGEST_NAME)),
        )


def series_direction(direction: Vector, transform: Transform) -> SeriesDirection | None:
    """None unless the direction, whose length is 1, lies mostly along one series."""
    shapes = [joint.names for joint in transform.joints if isinstance(joint, Shape)]
    for names in shapes or _named_series(transform):
        loadings = direction[transform.places_of(names)]
        weight = float(loadings @ loadings)
        if weight < _LEAST_SHARE:
            continue
        is_level = loadings.mean() ** 2 * len(names) >= _LEVEL_SHARE * weight
        correlation = 0.0 if is_level else np.corrcoef(np.arange(len(names)), loadings)[0, 1]
        return SeriesDirection(
            shrinking=names[loadings.argmin()],
            growing=names[loadings.argmax()],
            by_shape=bool(shapes),
            lift=int(np.sign(loadings.mean())) if is_level else 0,
            tilt=int(np.sign(correlation)) if abs(correlation) >= _TILT else 0,
        )
    return None


def _named_series(transform: Transform) -> Sequence[tuple[str, ...]]:
    """The map is drawn from the matrix alone, so only what the names leave beyond doubt counts."""
    numbers = [name for name, span in transform.spans.items() if span.stop - span.start == 1]
    return [run.columns for run in runs_among(tuple(numbers)) if not run.is_doubtful]
