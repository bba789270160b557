"""The axes of the map: principal components, or any number column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.analysis.profiling import style_under
from core.analysis.series.axes import SeriesDirection, series_direction
from core.base.arrays import Matrix, Singles, Vector
from core.base.formatting import SHARE_DECIMALS, listing, percent
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.prepare.features import Amount
from core.prepare.recipe import Recipe
from core.prepare.titles import NO_TITLES, Titles
from core.prepare.transform import Prepared, Transform
from core.prepare.values import chosen_amounts
from core.run.principal import principal_directions
from core.run.samples import SampleLimits
from core.table.table import Table

DRAWING = Progress(Text("Drawing the map"), 0.0)

#: How many principal components the map offers.
COMPONENTS = 3
#: The rows that their directions are found from. More would hardly turn them, and would hold up the first drawing.
SAMPLE = SampleLimits(values=1_000_000, fewest_rows=2_000, most_rows=20_000)
#: All rows are then placed, about this many values at a time, which bounds the memory and the wait for Stop.
VALUES_AT_A_TIME = 1_000_000
#: Positions are float32, to halve their memory, unless the rows' spread comes near the ends of its range.
SMALLEST_SINGLE = 1e-25
LARGEST_SINGLE = 1e25
#: Added to a direction's sum, so that one whose sum is 0 has a sign too.
TIE_BREAK = 1e-12
#: On a scale with words, rows lie up to this share of a step from their answer, which leaves a gap between answers.
SPREAD_AROUND_A_STEP = 0.3

#: A title names at most this many columns, cut to this many characters, so as to fit along an axis.
MOST_TITLE_COLUMNS = 3
LONGEST_TITLE_NAME = 22
#: It does not name a column that counts this many times less than the first.
TIMES_WEAKER = 3


@dataclass(frozen=True, kw_only=True)
class Component:
    """What the title of a principal component says."""

    number: int
    #: Of the variation.
    share: float
    #: The names of the columns that drive it, from the first.
    columns: Sequence[str]
    #: If it lies along a series, no three periods of which would say what it shows.
    series: SeriesDirection | None = None

    def title(self, titles: Titles) -> str:
        columns = listing([titles.short(name, LONGEST_TITLE_NAME) for name in self.columns])
        return tr(
            "PC{number} shows {share} · {columns}",
            number=self.number,
            share=percent(round(self.share, SHARE_DECIMALS)),
            columns=self.series.words(titles) if self.series else columns,
        )


@dataclass(frozen=True, eq=False)
class Axis:
    title: str
    #: Where each row of the matrix lies. NaN if it has no value on this axis.
    positions: Vector | Singles
    #: For an axis along which the matrix is measured: position = feature.original(point @ direction - offset).
    direction: Vector | None = None
    offset: float = 0.0
    feature: Amount | None = None
    #: How to show its values; see `styles.shown`.
    style: str = "number"
    #: What stands at each step, if it is a scale with words.
    ticks: Mapping[float, str] = field(default_factory=dict)
    component: Component | None = None

    def under(self, titles: Titles) -> "Axis":
        """A principal component outlives the recipe that it was found under, and so knows only its columns' names."""
        title = self.component.title(titles) if self.component else self.title
        return self if title == self.title else replace(self, title=title)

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
    yield DRAWING
    points = prepared.points
    sample = points[SAMPLE.rows_of(points)]
    mean = sample.mean(axis=0)
    sample -= mean
    lengths, directions = principal_directions(sample, COMPONENTS)
    # A direction's sign is arbitrary. With this one, an axis mostly rises as its columns do.
    directions = directions * np.sign(directions.sum(axis=1, keepdims=True) + TIE_BREAK)
    number_type = np.float32 if SMALLEST_SINGLE < lengths[0] < LARGEST_SINGLE else np.float64
    positions = yield from _positions_along(directions, points, origin=mean, number_type=number_type)

    total = (sample**2).sum() or 1
    axes = []
    for place, direction in enumerate(directions):
        share = lengths[place] ** 2 / total
        component = Component(
            number=place + 1,
            share=share,
            columns=_driving(direction, prepared.transform),
            series=series_direction(direction, prepared.transform),
        )
        axis = Axis(
            title=component.title(NO_TITLES),
            positions=positions[place],
            direction=direction,
            offset=float(mean @ direction),
            component=component,
        )
        axes.append(axis)
    if len(axes) == 1:
        axes.append(_random_axis(points))
    return axes


def column_axis(table: Table, recipe: Recipe, prepared: Prepared, name: str) -> Axis:
    """An amount in its own units. If it was clustered on, its blanks lie where they were filled in or estimated."""
    column = table.named[name]
    values = chosen_amounts(column, recipe)[prepared.rows]
    titles = Titles(recipe)
    style = style_under(column, recipe.columns[name])
    title = titles.values(name).heading(titles.short(name)) if style == "number" else titles.short(name)
    ticks = titles.values(name).ticks(values)
    feature = prepared.transform.named.get(name)
    if not isinstance(feature, Amount) or name in prepared.transform.joint_of:
        return Axis(title, _spread_out(values, list(ticks), name), style=style, ticks=ticks)
    direction = np.zeros(prepared.transform.width)
    direction[prepared.transform.spans[name]] = 1
    filled = feature.filled(values)
    if prepared.transform.estimator and prepared.has_matrix:
        filled = np.where(np.isnan(values), feature.original(prepared.points[:, direction.argmax()]), values)
    positions = _spread_out(filled, list(ticks), name)
    return Axis(title, positions, direction=direction, feature=feature, style=feature.style, ticks=ticks)


def _spread_out(values: Vector, steps: Sequence[float], name: str) -> Vector:
    """Rows that gave one answer would hide each other. Each column has its own seed, or they would lie on a slant."""
    if len(steps) < 2:
        return values
    reach = SPREAD_AROUND_A_STEP * np.diff(steps).min()
    return values + np.random.default_rng(list(name.encode())).uniform(-reach, reach, len(values))


def _positions_along(directions: Matrix, points: Matrix, origin: Vector, number_type: type) -> Task[np.ndarray]:
    """Directions × rows."""
    positions: np.ndarray = np.empty((len(directions), len(points)), number_type)
    rows_at_a_time = 1 + VALUES_AT_A_TIME // points.shape[1]
    for first in range(0, len(points), rows_at_a_time):
        rows = slice(first, first + rows_at_a_time)
        positions[:, rows] = directions @ (points[rows] - origin).T
        yield DRAWING
    return positions


def _driving(direction: Vector, transform: Transform) -> list[str]:
    """The source columns that count most along a direction, from the first."""
    weights = {name: float((direction[span] ** 2).sum()) for name, span in transform.spans.items()}
    heaviest = sorted(weights, key=lambda name: -weights[name])[:MOST_TITLE_COLUMNS]
    return [name for name in heaviest if weights[name] > weights[heaviest[0]] / TIMES_WEAKER]


def _random_axis(points: Matrix) -> Axis:
    """A second axis for rows that have only one. They lie from 0 to 1 on it, and every centre halfway."""
    positions = np.random.default_rng(0).random(len(points), np.float32)
    return Axis(tr("Spread out at random, to be seen"), positions, direction=np.zeros(points.shape[1]), offset=-0.5)
