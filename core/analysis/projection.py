"""The axes of the map: principal components, or any number column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Matrix, Singles, Vector, spaced
from core.base.formatting import abridge, listing, percent
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.prepare.features import Amount
from core.prepare.recipe import Recipe
from core.prepare.transform import Prepared
from core.prepare.values import amounts, formatter_for, style_of
from core.run.principal import principal_directions
from core.table.table import Table

COMPONENTS = 3


@dataclass(frozen=True, eq=False)
class Axis:
    title: str
    #: Where each row of the matrix lies. NaN if it has no value on this axis.
    positions: Vector | Singles
    #: For an axis along which the matrix is measured: position = feature.original(point @ direction - offset).
    direction: Vector | None = None
    offset: float = 0.0
    feature: Amount | None = None
    style: str = "number"

    @property
    def formatter(self) -> Callable[[float], str] | None:
        return formatter_for(self.style)

    def place(self, centres: Matrix) -> Vector | None:
        """Where prepared points lie. None on a column that was not clustered on."""
        if self.direction is None:
            return None
        along = centres @ self.direction - self.offset
        return self.feature.original(along) if self.feature else along


@dataclass(frozen=True, eq=False)
class Projection:
    """Where the rows of a matrix lie on the map."""

    prepared: Prepared
    #: The principal components. There are at least two.
    axes: Sequence[Axis]


@dataclass(frozen=True, eq=False)
class ProjectionReady(Progress):
    """The rows can be drawn, though no cluster has been found yet."""

    projection: Projection


def projection_of(prepared: Prepared, known: Projection | None = None) -> Task[Projection]:
    """A `known` projection of the same matrix is kept."""
    if known and known.prepared.points is prepared.points:
        return known
    axes = yield from principal_axes(prepared)
    return Projection(prepared, axes)


def principal_axes(prepared: Prepared) -> Task[list[Axis]]:
    """Each title says how much of the variation the axis shows, and which columns drive it."""
    waiting = Progress(Text("Drawing the map"), 0.0)
    yield waiting
    points = prepared.points
    sample = points[spaced(len(points), max(2_000, min(20_000, 1_000_000 // points.shape[1])))]
    mean = sample.mean(axis=0)
    sample -= mean
    lengths, directions = principal_directions(sample, COMPONENTS)
    directions = directions * np.sign(directions.sum(axis=1, keepdims=True) + 1e-12)
    positions = np.empty((len(directions), len(points)), np.float32)
    chunk = 1 + 1_000_000 // points.shape[1]
    for first in range(0, len(points), chunk):
        positions[:, first : first + chunk] = directions @ (points[first : first + chunk] - mean).T
        yield waiting
    axes = []
    for number, direction in enumerate(directions):
        loads = {name: float((direction[span] ** 2).sum()) for name, span in prepared.transform.spans.items()}
        drivers = [
            name for name in sorted(loads, key=lambda name: -loads[name])[:3] if loads[name] > max(loads.values()) / 3
        ]
        title = tr(
            "PC{number} shows {share} · {columns}",
            number=number + 1,
            share=percent(round(lengths[number] ** 2 / ((sample**2).sum() or 1), 6)),
            columns=listing([abridge(name, 22) for name in drivers]),
        )
        axes.append(Axis(title, positions[number], direction, float(mean @ direction)))
    if len(axes) == 1:
        spread = np.random.default_rng(0).random(len(points), np.float32)
        axes.append(Axis(tr("Spread out at random, to be seen"), spread, np.zeros(points.shape[1]), -0.5))
    return axes


def column_axis(table: Table, recipe: Recipe, prepared: Prepared, name: str) -> Axis:
    values = amounts(table.named[name], recipe.columns[name].missing_code)[prepared.rows]
    feature = prepared.transform.named.get(name)
    if not isinstance(feature, Amount):
        return Axis(name, values, style=style_of(table.named[name]))
    direction = np.zeros(prepared.transform.width)
    direction[prepared.transform.spans[name]] = 1
    return Axis(name, np.where(np.isnan(values), feature.fill, values), direction, feature=feature, style=feature.style)
