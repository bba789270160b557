"""The fitted preparation of a whole table. Fitting, the analyses and labelling a new file all share it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.prepare.estimates.estimator import Estimator
from core.prepare.features import Amount, Feature
from core.prepare.joints.joint import Joint
from core.table.table import Column, Table

#: Stands for a matrix that is not in memory.
NO_MATRIX: Matrix = np.empty((0, 0))

PREPARING = Progress(Text("Preparing the columns"), 0.0)

#: For each value of the matrix: its own 8 bytes, and 70% more for the engine's float32 copy and its labels.
BYTES_FOR_A_VALUE = 8 * 1.7
#: The matrix is filled in blocks of about this many values, which stay in the processor's cache. A block of a wide
#: table still has enough rows to repay the calls that each column takes.
VALUES_IN_A_BLOCK = 400_000
FEWEST_ROWS_IN_A_BLOCK = 2_000
#: Roughly the processor cycles for each value, which decide whether threads are worth starting.
CYCLES_TO_FETCH = 5
CYCLES_TO_WRITE = 30


@dataclass(frozen=True)
class Transform:
    #: One for each used column.
    features: tuple[Feature, ...]
    #: These make the matrix's columns for some of the features, in their stead.
    joints: tuple[Joint, ...] = ()
    #: If there is one, it has the last word on each blank, in place of the feature's or the joint's stand-in.
    estimator: Estimator | None = None

    @cached_property
    def spans(self) -> dict[str, slice]:
        """Where each source column lies in the matrix."""
        widths = {feature.name: feature.width for feature in self.features}
        for joint in self.joints:
            widths.update(zip(joint.names, joint.widths, strict=True))
        spans = {}
        start = 0
        for name, width in widths.items():
            spans[name] = slice(start, start + width)
            start += width
        return spans

    @cached_property
    def named(self) -> dict[str, Feature]:
        return {feature.name: feature for feature in self.features}

    @cached_property
    def width(self) -> int:
        return sum(span.stop - span.start for span in self.spans.values())

    @cached_property
    def joint_of(self) -> dict[str, Joint]:
        """By source column, for those that are in one."""
        return {name: joint for joint in self.joints for name in joint.names}

    def amounts_of(self, joint: Joint) -> list[Amount]:
        features = (self.named[name] for name in joint.names)
        return [feature for feature in features if isinstance(feature, Amount)]

    def places_of(self, names: Sequence[str]) -> Indices:
        """The columns of the matrix that these source columns have."""
        return np.concatenate([np.arange(self.spans[name].start, self.spans[name].stop) for name in names])

    def describe(self, name: str) -> Text:
        """How a source column is prepared."""
        return (self.joint_of.get(name) or self.named[name]).describe()

    def original(self, name: str, points: Matrix) -> Vector | None:
        """Where prepared points lie in an amount's own units. None if there is no way back."""
        if joint := self.joint_of.get(name):
            values = joint.original(points[:, self.places_of(joint.names)], self.amounts_of(joint))
            return None if values is None else values[:, joint.names.index(name)]
        feature = self.named[name]
        return feature.original(points[:, self.spans[name].start]) if isinstance(feature, Amount) else None

    def renamed(self, names: Mapping[str, str]) -> "Transform":
        """For a table in which some columns have these other names."""
        features = (replace(feature, name=names.get(feature.name, feature.name)) for feature in self.features)
        joints = (replace(joint, names=tuple(names.get(name, name) for name in joint.names)) for joint in self.joints)
        return replace(self, features=tuple(features), joints=tuple(joints))

    def sources(self, columns: Sequence[Column]) -> Task[list[np.ndarray]]:
        """The values that each feature is made from, given a column for each."""

        def source_of(pair: tuple[Feature, Column]) -> np.ndarray:
            feature, column = pair
            return feature.source(column)

        pairs = zip(self.features, columns, strict=True)
        cost = CYCLES_TO_FETCH * len(columns[0].cells)
        with Workers() as workers:
            return (yield from workers.map(cost, source_of, pairs, waiting=PREPARING))

    def matrix(self, sources: Sequence[np.ndarray], rows: Indices) -> Task[Matrix]:
        """The prepared values of these rows, in this order."""
        check_memory(BYTES_FOR_A_VALUE * len(rows) * self.width)
        points = np.empty((len(rows), self.width))
        block_rows = max(FEWEST_ROWS_IN_A_BLOCK, VALUES_IN_A_BLOCK // self.width)

        def fill_block(first: int) -> None:
            block = slice(first, first + block_rows)
            if self.estimator:
                points[block] = self.with_blanks(sources, rows[block])
                self.estimator.fill(points[block])
            else:
                points[block] = self._block(self._taken(sources, rows[block]))

        cost = CYCLES_TO_WRITE * min(block_rows, len(rows)) * self.width
        with Workers() as workers:
            yield from workers.map(cost, fill_block, range(0, len(rows), block_rows), waiting=PREPARING)
        return points

    def with_blanks(self, sources: Sequence[np.ndarray], rows: Indices) -> Matrix:
        """The prepared values of a few rows, with NaN for all that is `unknown`."""
        values = self._taken(sources, rows)
        block = self._block(values)
        for name, is_unknown in self.unknown(values).items():
            np.copyto(block[:, self.spans[name]], np.nan, where=is_unknown[:, None])
        return block

    def unknown(self, values: Mapping[str, np.ndarray]) -> dict[str, Mask]:
        """By source column, given its values: the rows that leave its place in the matrix open."""
        unknown = {feature.name: feature.unknown(values[feature.name]) for feature in self.features}
        for joint in self.joints:
            is_blank = joint.blank(np.column_stack([values[name] for name in joint.names]))
            unknown.update(zip(joint.names, is_blank.T, strict=True))
        return unknown

    def _taken(self, sources: Sequence[np.ndarray], rows: Indices) -> dict[str, np.ndarray]:
        return {name: source.take(rows) for name, source in zip(self.named, sources, strict=True)}

    def _block(self, values: Mapping[str, np.ndarray]) -> Matrix:
        """Columns are written side by side in a small block, which is then turned once."""
        block = np.empty((len(values[self.features[0].name]), self.width), order="F")
        for feature in self.features:
            if feature.name not in self.joint_of:
                feature.write(values[feature.name], block[:, self.spans[feature.name]])
        for joint in self.joints:
            together = np.column_stack([values[name] for name in joint.names])
            block[:, self.places_of(joint.names)] = joint.prepared(together, self.amounts_of(joint))
        return block

    def apply(self, table: Table, rows: Indices) -> Task[Matrix]:
        """The matrix of a table that has every feature's column under its own name."""
        sources = yield from self.sources([table.named[feature.name] for feature in self.features])
        return (yield from self.matrix(sources, rows))


@dataclass(frozen=True, eq=False)
class Prepared:
    """A table as the engine sees it."""

    transform: Transform
    #: The source row of each row of the matrix. Their order is shuffled, and set by their values alone.
    rows: Indices
    #: The matrix. It has no rows after `without_matrix`.
    points: Matrix
    #: The case weight of each of those rows.
    weights: Vector | None = None
    #: What each of those rows adds to its cluster's size, where limits are on a column's total.
    amounts: Vector | None = None
    #: The source rows that are not in the matrix for their blank or zero weight alone. They are labelled all the same.
    weightless: Indices = field(default_factory=lambda: np.empty(0, np.intp))

    @property
    def has_matrix(self) -> bool:
        return len(self.points) > 0

    def without_matrix(self) -> "Prepared":
        """The matrix is large, and can be made again."""
        return replace(self, points=NO_MATRIX)


@dataclass(frozen=True, eq=False)
class MatrixReady(Progress):
    """The matrix has been prepared, so its rows can be drawn before any cluster is found."""

    prepared: Prepared
