"""The arithmetic by which a database assigns rows. Importing this loads sqlglot.

Each value that is used more than once is made a column, so the work for a row grows as its columns times the centres.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from core.base import sql_nodes as sql
from core.base.arrays import Matrix, Vector
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.base.text import Text

WRITING = Text("Writing the query")

#: `kernels.rows.squared_distance` keeps this many sums. The same order of adding breaks ties in the same way.
_SUMS = 4
#: PostgreSQL fails where a product underflows. A value that is this share of the largest changes no sum.
_NEGLIGIBLE = 1e-60
#: x * this - (x * this - x) is x rounded to the 24 bits of a float32 (Veltkamp's splitting).
_SPLITTER = 2**29 + 1


class Stages(Protocol):
    """The query that is being written, as far as an assigner needs it."""

    def define(self, stem: str, value: Node) -> Node:
        """A column, named from the stem, that holds the value. It is worked out once for each row."""

    def inputs_at_once(self, beside: int) -> int:
        """How many prepared columns the database can hold beside so many others."""

    def least(self, values: Sequence[Node]) -> Node:
        """The lowest of values that are all NULL or none."""


def squared_distances(centres: Matrix, inputs: Sequence[Node], stages: Stages) -> Task[list[Node]]:
    """A column for each centre."""
    has_room = stages.inputs_at_once(beside=_SUMS * len(centres)) >= _SUMS * _SUMS
    sum_count = _SUMS if has_room else 1
    runs = list(_runs(len(inputs), stages.inputs_at_once(beside=sum_count * len(centres))))
    distances: list[Node] = []
    for centre in _without_negligible(centres):
        sums: list[list[Node]] = [[] for _ in range(sum_count)]
        for run in runs:
            last_input = inputs[run.start - 1]
            sums = [
                [stages.define("sum", _kept_together(sql.total(terms), last_input))] if terms else [] for terms in sums
            ]
            for place, column in _in_order_of_adding(run):
                offset = sql.shifted(inputs[column], -centre[column])
                # POWER differs from the product in the last bit, for about one value in a thousand.
                sums[place % sum_count].append(sql.times(offset, offset))
            yield Progress(WRITING, len(distances) / len(centres))
        totals = [sql.total(terms) for terms in sums if terms]
        pairs = [sql.total(totals[first : first + 2]) for first in range(0, len(totals), 2)]
        distances.append(stages.define("distance", _kept_together(sql.total(pairs), inputs[-1])))
    return distances


def _runs(columns: int, most: int) -> Iterator[range]:
    """The columns in runs that each fit in one stage. All but the last are whole fours."""
    length = max(_SUMS, most - most % _SUMS)
    return (range(first, min(first + length, columns)) for first in range(0, columns, length))


def _in_order_of_adding(run: range) -> list[tuple[int, int]]:
    """Each column after the place of its sum. Those beyond the whole fours go to the first sum, from the end."""
    in_fours = len(run) - len(run) % _SUMS
    dealt = [(column % _SUMS, column) for column in run[:in_fours]]
    return dealt + [(0, column) for column in reversed(run[in_fours:])]


def _kept_together(total: Node, one_input: Node) -> Node:
    """The same sum. Outside a CASE, DuckDB makes a column of each repeated part, in time that grows as their square."""
    return sql.when(sql.is_present(one_input), total)


def _without_negligible(values: np.ndarray) -> np.ndarray:
    return np.where(np.abs(values) < _NEGLIGIBLE * np.abs(values).max(), 0.0, values)


def whitened_distances(
    centres: Matrix, whitening: Matrix, *, starts: Vector, inputs: Sequence[Node], stages: Stages
) -> Task[list[Node]]:
    """A column for each centre: its start, plus the squared length of its `whitening @ (row - centre)`.

    A whitening that is diagonal is given as its one column.
    """
    is_diagonal = whitening.shape[2] == 1
    # A full one needs all the columns together.
    at_once = stages.inputs_at_once(beside=len(centres)) if is_diagonal else len(inputs) + _SUMS
    distances: list[Node] = []
    for centre, lines, start in zip(_without_negligible(centres), _without_negligible(whitening), starts, strict=True):
        offsets = [sql.shifted(value, -middle) for value, middle in zip(inputs, centre, strict=True)]
        distance = sql.number(start)
        for run in _runs(len(inputs), at_once):
            squares = [_squared_product(lines[line], [offsets[line]] if is_diagonal else offsets) for line in run]
            distance = stages.define("distance", _kept_together(sql.total([distance, *squares]), inputs[run[-1]]))
            yield Progress(WRITING, len(distances) / len(centres))
        distances.append(distance)
    return distances


def _squared_product(factors: Vector, values: Sequence[Node]) -> Node:
    products = [sql.times(value, sql.number(factor)) for value, factor in zip(values, factors, strict=True) if factor]
    return sql.call("POWER", sql.total(products or [sql.number(0)]), sql.whole(2))


def with_prices(distances: Sequence[Node], prices: Vector, stages: Stages) -> list[Node]:
    """A column for each centre."""
    pairs = zip(distances, prices, strict=True)
    return [stages.define("cost", sql.shifted(distance, price)) for distance, price in pairs]


def lowest(scores: Sequence[Node], numbers: Sequence[int], stages: Stages) -> Node:
    """The number that goes with the lowest of the scores, or of equal ones with the first. NULL if they are."""
    least = stages.define("lowest", stages.least(scores))
    return sql.lookup(least, zip(scores, map(sql.whole, numbers), strict=True))


def by_outcome(numbers: Sequence[Node], outcomes: Sequence[Sequence[int]], stages: Stages) -> Node:
    """An edited model's cluster, from the number that each division gives and what becomes of each such number."""
    later: dict[int, Node] = {}

    def cluster_from(place: int) -> Node:
        ends = (sql.whole(outcome + 1) if outcome >= 0 else later[-outcome] for outcome in outcomes[place])
        return sql.lookup(numbers[place], ((sql.whole(number), end) for number, end in enumerate(ends, 1)))

    for place in range(len(numbers) - 1, 0, -1):
        later[place] = stages.define("part", cluster_from(place))
    return cluster_from(0)


def largest_share(distances: Sequence[Node], fuzziness: float, numbers: Sequence[int], stages: Stages) -> Node:
    """The number of the first centre in which a row has its largest fuzzy share.

    That is the nearest, but for one thing: shares are kept as float32, and where the centres have all but met, several
    round to the same. So the shares are worked out and rounded as `kernels.expectation` does it.
    """
    nearest = stages.define("lowest", stages.least(distances))
    ratios = [stages.define("ratio", _ratio(nearest, distance, fuzziness)) for distance in distances]
    largest = stages.define("share", sql.divided(sql.number(1), sql.total(ratios)))
    shares = (_as_float32(sql.times(ratio, largest)) for ratio in ratios)
    return sql.lookup(_as_float32(largest), zip(shares, map(sql.whole, numbers), strict=True))


def _ratio(nearest: Node, distance: Node, fuzziness: float) -> Node:
    """A row's share in one centre, relative to that in the nearest."""
    branches = [(sql.equal(distance, nearest), sql.number(1))]
    ratio = sql.divided(nearest, distance)
    if fuzziness != 2:
        smallest = max(_NEGLIGIBLE ** (fuzziness - 1), _NEGLIGIBLE)
        branches.append((sql.below(ratio, sql.number(smallest)), sql.number(0)))
        ratio = sql.call("POWER", ratio, sql.number(1 / (fuzziness - 1)))
    return sql.case(branches, ratio)


def _as_float32(value: Node) -> Node:
    spread = sql.times(value, sql.number(_SPLITTER))
    return sql.minus(spread, sql.minus(spread, value))
