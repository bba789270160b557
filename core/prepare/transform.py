"""The fitted preparation of a whole table. Fitting, the analyses and labelling a new file all share it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Matrix
from core.base.errors import UserError
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.prepare.features import Feature, fit_amount, fit_category
from core.prepare.recipe import Preparation
from core.prepare.values import amounts, is_amount
from core.table.table import Column, Table

PREPARING = Progress(Text("Preparing the columns"), 0.0)


@dataclass(frozen=True)
class Transform:
    features: tuple[Feature, ...]

    @cached_property
    def spans(self) -> dict[str, slice]:
        """Where each source column lies in the matrix."""
        ends = np.cumsum([feature.width for feature in self.features]).tolist()
        return {x.name: slice(end - x.width, end) for x, end in zip(self.features, ends, strict=True)}

    @cached_property
    def named(self) -> dict[str, Feature]:
        return {feature.name: feature for feature in self.features}

    @property
    def width(self) -> int:
        return sum(feature.width for feature in self.features)

    def sources(self, columns: Sequence[Column]) -> Task[list[np.ndarray]]:
        """The values that each feature is made from, given a column for each."""
        with Workers() as workers:
            pairs = zip(self.features, columns, strict=True)
            return (yield from workers.map(5 * len(columns[0].cells), lambda x: x[0].source(x[1]), pairs, PREPARING))

    def matrix(self, sources: Sequence[np.ndarray], rows: Indices) -> Task[Matrix]:
        """The prepared values of these rows, in this order."""
        check_memory(1.7 * 8 * len(rows) * self.width)
        points = np.empty((len(rows), self.width))
        chunk = max(2_000, 400_000 // self.width)

        def fill(first: int) -> None:
            # Columns are written side by side in a small block, which is then turned once.
            taken = rows[first : first + chunk]
            block = np.empty((len(taken), self.width), order="F")
            for feature, source in zip(self.features, sources, strict=True):
                feature.write(source.take(taken), block[:, self.spans[feature.name]])
            points[first : first + chunk] = block

        with Workers() as workers:
            yield from workers.map(30 * min(chunk, len(rows)) * self.width, fill, range(0, len(rows), chunk), PREPARING)
        return points

    def apply(self, table: Table, rows: Indices) -> Task[Matrix]:
        sources = yield from self.sources([table.named[feature.name] for feature in self.features])
        return (yield from self.matrix(sources, rows))


@dataclass(frozen=True, eq=False)
class Prepared:
    transform: Transform
    #: The source row of each row of the matrix. Their order is shuffled, and set by their values alone.
    rows: Indices
    #: The matrix. It has no rows after `without_matrix`.
    points: Matrix

    @property
    def has_matrix(self) -> bool:
        return len(self.points) > 0

    def without_matrix(self) -> "Prepared":
        """The matrix is large, and can be made again."""
        return replace(self, points=np.empty((0, 0)))


@dataclass(frozen=True, eq=False)
class MatrixReady(Progress):
    """The matrix has been prepared, so its rows can be drawn before any cluster is found."""

    prepared: Prepared


def prepare(table: Table, preparation: Preparation) -> Task[Prepared]:
    columns = [table.named[name] for name in preparation.columns]
    if not columns:
        raise UserError(Text("No column is set to Use: choose at least one column of numbers or categories."))
    kept = np.ones(table.rows, bool)
    kept[list(preparation.excluded)] = False
    for column in columns if preparation.blanks == "drop" else []:
        choice = preparation.columns[column.name]
        kept &= (
            ~np.isnan(amounts(column, choice.missing_code))
            if is_amount(column, choice)
            else column.categories.codes >= 0
        )
        yield PREPARING
    rows: Indices = np.flatnonzero(kept)
    if not len(rows):
        raise UserError(Text("Every row has a blank, so none is left: fill the blanks, or use fewer columns."))
    among = slice(None) if kept.all() else rows

    def fit(column: Column) -> Feature:
        choice = preparation.columns[column.name]
        if is_amount(column, choice):
            return fit_amount(column, among, preparation.scale, choice.missing_code, choice.weight)
        return fit_category(column, among, choice.weight)

    with Workers() as workers:
        transform = Transform(tuple((yield from workers.map(2e5 + 80 * len(rows), fit, columns, PREPARING))))
        sources = yield from transform.sources(columns)
        started = workers.start(30 * len(rows) * (3 + len(sources)), _shuffled, sources, rows, among)
        rows = yield from workers.collect(started, PREPARING)
    return Prepared(transform, rows, (yield from transform.matrix(sources, rows)))


def _shuffled(sources: Sequence[np.ndarray], rows: Indices, among: Indices | slice) -> Indices:
    """The rows in the order of a hash of their values, so that sorting the file changes nothing downstream."""
    keys: np.ndarray = np.zeros(len(rows), np.uint64)
    for first in range(0, len(rows), 50_000):
        part = slice(first, first + 50_000)
        key = keys[part]
        for source in sources:
            values = source[part if isinstance(among, slice) else rows[part]].astype(np.float64)
            key += np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)
            key ^= key >> np.uint64(31)
            key *= np.uint64(0x9E3779B97F4A7C15)
    # Sorting plain integers is several times as fast as an argsort, so each carries its row in its low bits.
    bits = np.uint64(int(rows[-1]).bit_length())
    keys = keys >> bits << bits | rows.astype(np.uint64)
    keys.sort()
    order = (keys & (np.uint64(1) << bits) - np.uint64(1)).astype(np.int64)
    # Rows whose high bits tie are nearly always identical. The few that are not are put in order by value.
    tied = np.flatnonzero(keys[1:] >> bits == keys[:-1] >> bits)
    if any(not np.array_equal(source[order[tied]], source[order[tied + 1]], equal_nan=True) for source in sources):
        places = np.union1d(tied, tied + 1)
        among_tied = order[places]
        order[places] = among_tied[np.lexsort([*(source[among_tied] for source in sources), keys[places] >> bits])]
    return order
