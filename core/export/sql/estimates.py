"""Estimates a row's blanks, with the arithmetic of `Estimator.fill`."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from core.base import sql_nodes as sql
from core.base.arrays import Vector
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.engine.assigners.sql import WRITING, lowest
from core.export.sql.meanings import PreparedColumn
from core.export.sql.stages import Stages
from core.prepare.estimates.estimator import Estimator
from core.prepare.features import Category
from core.prepare.transform import Transform


def estimated(transform: Transform, columns: Mapping[str, PreparedColumn], stages: Stages) -> Task[list[Node]]:
    """The columns of the matrix, in which each blank's NULL or stand-in is replaced by its estimate."""
    assert transform.estimator
    known = []
    for feature in transform.features:
        column = columns[feature.name]
        has_stand_in = "" not in feature.levels if isinstance(feature, Category) else feature.name in transform.joint_of
        if not has_stand_in:
            known += column.inputs
        else:
            is_present = sql.equal(column.blanks, sql.whole(0))
            known += [stages.define("known", sql.when(is_present, value)) for value in column.inputs]
        yield Progress(WRITING, 0.0)
    # Each column now passes through one or two more stages.
    stages.values_for_an_input += 2
    return (yield from _Estimating(transform.estimator, known, stages).filled())


class _Estimating:
    """`known` has each column of the matrix, which is NULL for a blank. So is whatever is made from it."""

    def __init__(self, estimator: Estimator, known: Sequence[Node], stages: Stages) -> None:
        self._estimator = estimator
        self._known = known
        self._stages = stages
        self._steps: dict[int, Node] = {}

    def filled(self) -> Task[list[Node]]:
        estimator = self._estimator
        prototype = yield from self._prototype()
        scores = self._scores(prototype)
        phase = self._phase() if estimator.scatters.any() else None
        # Each column that is read waits for the estimates, with its steps and its residual.
        self._stages.held_values = len(self._steps) * (3 if scores else 1)

        filled = []
        for column, value in enumerate(self._known):
            terms = [_value_for(prototype, estimator.fills[:, column])]
            loadings = zip(scores, estimator.loadings[:, column], strict=True)
            terms += [sql.times(score, sql.number(loading)) for score, loading in loadings if loading]
            if phase is not None and estimator.scatters[column]:
                wave = sql.call("ASIN", sql.call("SIN", sql.times(phase, sql.number(estimator.frequencies[column]))))
                terms.append(sql.times(wave, sql.number(estimator.amplitudes[column])))
            in_units = sql.times(sql.total(terms), sql.number(estimator.units[column]))
            estimate = sql.shifted(in_units, estimator.origins[column])
            filled.append(self._stages.define("x", sql.first_present(value, estimate)))
            yield Progress(WRITING, (1 + column / len(self._known)) / 2)
        return filled

    def _step(self, column: int) -> Node:
        if column not in self._steps:
            offset = sql.shifted(self._known[column], -self._estimator.origins[column])
            steps = sql.divided(offset, sql.number(self._estimator.units[column]))
            self._steps[column] = self._stages.define("step", steps)
        return self._steps[column]

    def _prototype(self) -> Task[Node | None]:
        """The number of the cheapest. None if they all have the same fills."""
        estimator = self._estimator
        if (estimator.fills == estimator.fills[0]).all():
            return None
        costs: list[Node] = []
        for price, slopes, offsets in zip(estimator.prices, estimator.slopes, estimator.offsets, strict=True):
            terms = [_double(price)]
            for column in estimator.telling:
                cost = sql.shifted(sql.times(self._step(column), sql.number(slopes[column])), offsets[column])
                terms.append(_or_zero(cost))
            costs.append(self._stages.define("cost", sql.total(terms)))
            yield Progress(WRITING, len(costs) / len(estimator.prices) / 2)
        return self._stages.define("prototype", lowest(costs, range(len(costs)), self._stages))

    def _scores(self, prototype: Node | None) -> list[Node]:
        """As `factor_scores`."""
        estimator = self._estimator
        residuals = {}
        for column in np.flatnonzero(estimator.readings.any(axis=0)):
            residual = sql.minus(self._step(column), _value_for(prototype, estimator.fills[:, column]))
            residuals[column] = self._stages.define("residual", residual)

        def sum_over_present(values: Vector) -> Node:
            terms = (
                sql.when(sql.is_present(residual), _double(values[column])) for column, residual in residuals.items()
            )
            return sql.total([sql.number(0), *map(_or_zero, terms)])

        scores: list[Node] = []
        for reading, own_loading in zip(estimator.readings, estimator.loadings, strict=True):
            told = (sql.times(residual, sql.number(reading[column])) for column, residual in residuals.items())
            score = sql.total([_double(0), *map(_or_zero, told)])
            for earlier, loading in zip(scores, estimator.loadings, strict=False):
                score = sql.minus(score, sql.times(earlier, sum_over_present(reading * loading)))
            weight = sql.plus(sql.number(1), sum_over_present(reading * own_loading))
            scores.append(self._stages.define("score", sql.divided(score, weight)))
        return scores

    def _phase(self) -> Node:
        terms = [sql.times(self._step(column), sql.number(stir)) for column, stir in enumerate(self._estimator.stirs)]
        return self._stages.define("phase", sql.total(list(map(_or_zero, terms))))


def _value_for(prototype: Node | None, values: Vector) -> Node:
    """The prototype's own among these. The commonest is written only once."""
    ((commonest, _),) = Counter(values.tolist()).most_common(1)
    others = [(sql.whole(number), sql.number(value)) for number, value in enumerate(values) if value != commonest]
    if prototype is None or not others:
        return _double(commonest)
    return sql.first_present(sql.lookup(prototype, others), _double(commonest))


def _double(value: float) -> Node:
    """PostgreSQL would work with bare constants as decimals."""
    return sql.cast(sql.number(value), "DOUBLE")


def _or_zero(value: Node) -> Node:
    return sql.first_present(value, sql.whole(0))
