"""Aggregates for groups of lines, on DuckDB. They are the same to the last bit in any order, and on any cores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.arrays import Labels, Mask, Vector
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.steps.database import ROWS, Array, Database
from core.steps.groups import Groups
from core.steps.operands import MadeOperand, Operand
from core.steps.plan import Field
from core.steps.scope import Function
from core.steps.texts import all_keys
from core.table.cells import flags

#: A sum is taken of whole numbers: each value counted in the last of so many digits of its group's largest. More
#: would take in the error of a double, and then 0.1 + 0.2 - 0.3 would not be zero.
_DIGITS = 15
#: The powers of ten that a double holds.
_LARGEST_EXPONENT = 308
#: Roughly the processor cycles that getting an argument ready takes for each line.
_CYCLES_TO_READ = 150

_GROUP = "line_group"
_NUMBERS = Field(name="", type="number")

#: How a function's argument is handed over. Requests share one that is of the same column and form.
_Form = Literal["whole", "without repeats", "as it is"]
_FORMS: dict[Function, _Form] = {"sum": "whole", "avg": "whole", "countd": "without repeats"}


@dataclass(frozen=True)
class Request:
    function: Function
    #: None to count the lines.
    operand: Operand | None

    @property
    def form(self) -> _Form:
        return _FORMS.get(self.function, "as it is")


@dataclass(frozen=True, eq=False)
class Aggregated:
    values: MadeOperand
    #: For "only": the groups whose lines have different values.
    is_crowded: Mask | None = None


@dataclass(frozen=True, eq=False)
class _Argument:
    values: Array
    #: The group of each value.
    groups: Labels
    #: For a sum: what each group's values were multiplied by, to make them whole.
    scales: Vector | None = None
    #: Whether it is known that no value stands twice.
    are_distinct: bool = False


def aggregate(
    database: Database, groups: Groups, requests: Sequence[Request], waiting: Progress
) -> Task[list[Aggregated]]:
    """The answer to each request, with a value for each group."""
    answers: dict[Request, Aggregated] = {}
    kinds = list(dict.fromkeys((request.operand, request.form) for request in requests))
    cost = _CYCLES_TO_READ * len(groups.of_line)
    # As many arguments at a time as there are threads, since each is as large as a column.
    for first in range(0, len(kinds), database.workers.threads):
        some_kinds = kinds[first : first + database.workers.threads]
        arguments = yield from database.workers.map(cost, partial(_argument, groups), some_kinds, waiting)
        for kind in some_kinds:
            argument = arguments.pop(0)
            own = [request for request in requests if (request.operand, request.form) == kind]
            aggregated = yield from _answers(own, argument, count=groups.count, database=database, waiting=waiting)
            answers |= dict(zip(own, aggregated, strict=True))
    return [answers[request] for request in requests]


def _argument(groups: Groups, kind: tuple[Operand | None, _Form]) -> _Argument:
    operand, form = kind
    if operand is None:
        return _Argument(groups.of_line, groups.of_line)
    if form == "whole":
        return _as_whole_numbers(operand.numbers, groups)
    if form == "without repeats":
        return _without_repeats(operand, groups)
    if operand.field.type != "text":
        return _Argument(operand.numbers, groups.of_line)
    # The codes are in the order of the text.
    codes = operand.encoded.codes
    return _Argument(pa.array(codes, mask=codes < 0), groups.of_line)


def _as_whole_numbers(numbers: Vector, groups: Groups) -> _Argument:
    """Adding doubles gives other last bits in another order, and adding whole numbers does not."""
    scaled = np.abs(numbers)
    # The lines without a group use the spare place at the end.
    largest = np.zeros(groups.count + 1)
    np.fmax.at(largest, groups.of_line, scaled)
    whole_digits = np.floor(np.log10(largest, where=largest > 0, out=np.zeros_like(largest))) + 1
    scales = 10.0 ** np.minimum(_DIGITS - whole_digits, _LARGEST_EXPONENT)
    scales.take(groups.of_line, out=scaled, mode="wrap")
    scaled *= numbers
    return _Argument(np.rint(scaled, out=scaled), groups.of_line, scales=scales[:-1])


def _without_repeats(operand: Operand, groups: Groups) -> _Argument:
    """An order's lines mostly follow one another, and only the first of them adds to a count of different values."""
    is_new = np.ones(len(groups.of_line), bool)
    is_new[1:] = groups.of_line[1:] != groups.of_line[:-1]
    if operand.field.type == "text":
        cells = operand.cells
        is_new[1:] |= flags(pc.not_equal(cells[1:], cells[:-1]))
        values = all_keys(cells.filter(is_new), operand.field)
    else:
        numbers = operand.numbers
        is_new[1:] |= numbers[1:] != numbers[:-1]
        values = pa.array(numbers[is_new], from_pandas=True)
    return _Argument(values, groups.of_line[is_new], are_distinct=_are_strictly_sorted(values))


def _are_strictly_sorted(values: pa.Array | pa.ChunkedArray) -> bool:
    """As order numbers are in most logs. Counting them then takes a fifth of the time."""
    return any(flags(compare(values[:-1], values[1:])).all() for compare in (pc.less, pc.greater))


def _answers(
    requests: Sequence[Request], argument: _Argument, *, count: int, database: Database, waiting: Progress
) -> Task[list[Aggregated]]:
    """One query for all the requests of an argument."""
    functions: list[Function] = ["count" if argument.are_distinct else request.function for request in requests]
    calls = [_calls(function, exp.column("argument")) for function in functions]
    query = _query([call for own in calls for call in own])
    answer = yield from database.answer(query, {_GROUP: argument.groups, "argument": argument.values}, waiting)

    answered = answer.column(0).to_numpy()
    results = iter(answer.columns[1:])
    return [
        _finished(request, [_by_group(next(results), answered, count) for _ in own_calls], argument.scales)
        for request, own_calls in zip(requests, calls, strict=True)
    ]


def _calls(function: Function, argument: Node) -> list[Node]:
    total = exp.Sum(this=sql.cast(argument, "BIGINT"))
    calls: dict[Function, list[Node]] = {
        "sum": [total],
        "avg": [total, exp.Count(this=argument)],
        "min": [exp.Min(this=argument)],
        "max": [exp.Max(this=argument)],
        "median": [exp.Median(this=argument)],
        "count": [exp.Count(this=argument)],
        "countd": [exp.Count(this=exp.Distinct(expressions=[argument]))],
        "only": [exp.Min(this=argument), exp.Max(this=argument)],
    }
    return calls[function]


def _query(calls: Sequence[Node]) -> exp.Select:
    doubles = [exp.alias_(sql.cast(call, "DOUBLE"), f"answer{place}", copy=False) for place, call in enumerate(calls)]
    return exp.Select(expressions=[exp.column(_GROUP), *doubles]).from_(ROWS, copy=False).group_by(_GROUP, copy=False)


def _by_group(result: pa.ChunkedArray, answered: np.ndarray, count: int) -> Vector:
    values = np.full(count + 1, np.nan)
    values[answered] = result.to_numpy()
    return values[:-1]


def _finished(request: Request, parts: Sequence[Vector], scales: Vector | None) -> Aggregated:
    function = request.function
    operand = request.operand
    if function in ("count", "countd"):
        return Aggregated(MadeOperand(field=_NUMBERS, content=np.nan_to_num(parts[0])))
    assert operand
    values = parts[0]
    if scales is not None:
        with np.errstate(over="ignore"):
            values = np.nan_to_num(values) / scales
        values[np.isinf(values)] = np.nan
    if function == "avg":
        values = np.divide(values, parts[1], where=parts[1] > 0, out=np.full_like(values, np.nan))
    is_crowded = parts[0] < parts[1] if function == "only" else None
    field = replace(operand.field, words={})
    content = _texts_at(operand, values) if field.type == "text" else values
    return Aggregated(MadeOperand(field=field, content=content, own_unit=operand.unit), is_crowded)


def _texts_at(operand: Operand, codes: Vector) -> pa.ChunkedArray:
    places = pa.array(np.nan_to_num(codes).astype(np.int32), mask=np.isnan(codes))
    return pa.chunked_array([pc.fill_null(operand.encoded.shown.take(places), "")])
