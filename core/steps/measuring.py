"""Works out the measures of a roll-up: first all their aggregates, and then each formula over those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.limits import check_memory
from core.base.notices import Notice
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.steps.aggregating import Aggregated, Request, aggregate
from core.steps.calculation import Calculation
from core.steps.database import Database
from core.steps.formulas.translating import measure_of
from core.steps.groups import Groups
from core.steps.made_meanings import with_meaning
from core.steps.operands import MadeOperand, Operand
from core.steps.plan import Field
from core.steps.scope import Aggregate, Term
from core.steps.steps import Measure
from core.steps.telling_apart import CrowdedCells, columns_telling_apart
from core.steps.working_table import TableScope

#: Working out a measure holds about this many bytes for each cell of each of its aggregates.
_BYTES_FOR_A_CELL = 40
#: A cell of a long table has a line for each year or sex. One with more lines than this is a log's.
_MOST_LINES_OF_A_LONG_CELL = 80
#: So many lines, of whole cells, are enough to find what tells a cell's lines apart.
_LINES_TO_TELL_APART = 20_000


class MeasureScope:
    """The `GroupScope` of one measure. Its rows are `cells`: the keys, or each key's cells if it is spread."""

    def __init__(
        self, measure: Measure, *, lines: TableScope, keys: Groups, cells: Groups, calculation: Calculation
    ) -> None:
        self.measure = measure
        self.lines = lines
        self.keys = keys
        self.cells = cells
        self.calculation = calculation
        self.aggregates: list[Aggregate] = []
        self.results: list[MadeOperand] = []
        self.term = measure_of(measure.formula, self, is_spread=measure.spread_by is not None)

    def aggregate(self, aggregate: Aggregate) -> Term:
        place = len(self.aggregates)
        self.aggregates.append(aggregate)
        return self.calculation.term_for(_field_of(aggregate), lambda: self.results[place])

    def reused(self, node: Node) -> Node:
        return self.calculation.reused(node)

    def groups_for(self, aggregate: Aggregate) -> Groups:
        return self.keys if aggregate.ignores_spread else self.cells


@dataclass(frozen=True, eq=False)
class Measured:
    #: For each measure, with a value for each of its cells.
    values: list[MadeOperand]
    notices: list[Notice]


def measure_all(database: Database, scopes: Sequence[MeasureScope], waiting: Progress) -> Task[Measured]:
    """The scopes share their lines."""
    check_memory(sum(_BYTES_FOR_A_CELL * scope.cells.count * len(scope.aggregates) for scope in scopes))
    asked = [(scope, each) for scope in scopes for each in scope.aggregates]
    requests = yield from _requests(asked)

    answers: dict[tuple[Groups, Request], Aggregated] = {}
    wanted = [(scope.groups_for(each), request) for (scope, each), request in zip(asked, requests, strict=True)]
    for groups in dict.fromkeys(groups for groups, _ in wanted):
        own = list(dict.fromkeys(request for theirs, request in wanted if theirs is groups))
        aggregated = yield from aggregate(database, groups, own, waiting)
        answers |= {(groups, request): answer for request, answer in zip(own, aggregated, strict=True)}

    for (scope, _), (groups, request) in zip(asked, wanted, strict=True):
        answer = answers[groups, request]
        if answer.is_crowded is not None and answer.is_crowded.any():
            raise CrowdedCells(int(answer.is_crowded.sum()), _telling_apart(scope.lines, groups, answer.is_crowded))
        scope.results.append(_for_each_cell(answer.values, groups, scope.cells))

    values = []
    for scope in scopes:
        operand = yield from scope.calculation.operand_of(scope.term)
        assert isinstance(operand, MadeOperand)
        values.append(with_meaning(operand, scope.measure.name, scope.measure.formula, scope.lines.table.columns))
    spread = {scope.cells: scope for scope in scopes if scope.cells is not scope.keys}
    return Measured(values, [notice for scope in spread.values() for notice in _combined_lines_notices(scope)])


def _field_of(aggregate: Aggregate) -> Field:
    argument = aggregate.argument
    if argument is None or aggregate.function in ("count", "countd"):
        return Field(name="", type="number")
    return Field(name="", type=argument.type, keeps_case=argument.key is argument.node)


def _requests(asked: Sequence[tuple[MeasureScope, Aggregate]]) -> Task[list[Request]]:
    """Measures often share an aggregate, as spend and the average order do. They then get the same request."""
    operands: dict[Node, Operand] = {}
    requests = []
    for scope, each in asked:
        operand = None
        if argument := each.argument:
            if argument.node not in operands:
                operands[argument.node] = yield from scope.lines.calculation.operand_of(argument)
            operand = operands[argument.node]
        requests.append(Request(each.function, operand))
    return requests


def _for_each_cell(values: MadeOperand, groups: Groups, cells: Groups) -> MadeOperand:
    if groups is cells:
        return values
    return values.take(np.repeat(np.arange(groups.count), cells.count // groups.count))


def _telling_apart(lines: TableScope, cells: Groups, is_crowded: np.ndarray) -> Mapping[str, Operand]:
    crowded = np.flatnonzero(is_crowded)
    is_within_the_limit = np.cumsum(cells.sizes[crowded]) - cells.sizes[crowded] < _LINES_TO_TELL_APART
    in_crowded_cells = np.flatnonzero(np.isin(cells.of_line, crowded[is_within_the_limit]))
    others = {name: operand for name, operand in lines.table.columns.items() if name not in lines.named}
    return {name: others[name] for name in columns_telling_apart(cells.of_line, in_crowded_cells, others)}


def _combined_lines_notices(scope: MeasureScope) -> list[Notice]:
    """In a long table, a sum or a mean may mix men, women and their total without the user's knowing."""
    cells = scope.cells
    sizes = cells.sizes
    is_combined = any(each.function != "only" for each in scope.aggregates)
    if not is_combined or not 1 < sizes.max() <= _MOST_LINES_OF_A_LONG_CELL:
        return []
    for name, operand in list(_telling_apart(scope.lines, cells, sizes > 1).items())[:1]:
        encoded = operand.encoded
        parted = cells.of_line.astype(np.int64) * (len(encoded) + 1) + encoded.codes
        parted = parted[cells.of_line >= 0]
        if len(encoded) <= sizes.max() and len(np.unique(parted)) == len(parted):
            text = Text(
                "“{measure}” combines several lines in one cell, which “{column}” tells apart. "
                "If they do not belong together, first filter it to one value.",
                measure=scope.measure.name,
                column=name,
            )
            return [Notice(text, warning=True, public=text)]
    return []
