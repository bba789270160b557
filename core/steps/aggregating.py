"""Aggregates for groups of lines, on DuckDB. They are the same to the last bit in any order, and on any cores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.arrays import Mask, Vector
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.steps.database import ROWS, Array, Database
from core.steps.groups import Groups
from core.steps.operands import MadeOperand, Operand
from core.steps.plan import Field
from core.steps.scope import Function

#: A sum is taken of whole numbers: each value counted in the last of so many digits of its group's largest. More
#: would take in the error of a double, and then 0.1 + 0.2 - 0.3 would not be zero.
_DIGITS = 15
#: The powers of ten that a double holds.
_LARGEST_EXPONENT = 308
#: Roughly the processor cycles that getting an argument ready takes for each line.
_CYCLES_TO_READ = 150

_GROUP = "line_group"
_NUMBERS = Field(name="", type="number")


@dataclass(frozen=True)
class Request:
    function: Function
    #: None to count the lines.
    operand: Operand | None


@dataclass(frozen=True, eq=False)
class Aggregated:
    values: MadeOperand
    #: For "only": the groups whose lines have different values.
    is_crowded: Mask | None = None


@dataclass(frozen=True, eq=False)
class _Argument:
    #: For each line. Text is given by its codes, which are in its order.
    values: Array
    #: For a sum: what each group's values were multiplied by, to make them whole.
    scales: Vector | None = None


def aggregate(
    database: Database, groups: Groups, requests: Sequence[Request], waiting: Progress
) -> Task[list[Aggregated]]:
    """The answer to each request, with a value for each group."""
    forms = list(dict.fromkeys(_form_of(request) for request in requests if request.operand))

    def argument_for(form: tuple[Operand | None, bool]) -> _Argument:
        operand, is_summed = form
        assert operand
        return _as_whole_numbers(operand.numbers, groups) if is_summed else _as_it_is(operand)

    prepared = yield from database.workers.map(_CYCLES_TO_READ * len(groups.of_line), argument_for, forms, waiting)
    arguments = dict(zip(forms, prepared, strict=True))
    names = {form: f"argument{place}" for place, form in enumerate(forms)}
    columns = {_GROUP: groups.of_line, **{names[form]: arguments[form].values for form in forms}}
    calls = [_calls(request.function, names.get(_form_of(request))) for request in requests]
    answer = yield from database.answer(_query([call for own in calls for call in own]), columns, waiting)

    answered = answer.column(0).to_numpy()
    results = iter(answer.columns[1:])
    aggregated = []
    for request, own_calls in zip(requests, calls, strict=True):
        parts = [_by_group(next(results), answered, groups.count) for _ in own_calls]
        aggregated.append(_finished(request, parts, arguments.get(_form_of(request))))
    return aggregated


def _form_of(request: Request) -> tuple[Operand | None, bool]:
    """Requests of one form share their argument."""
    return request.operand, request.function in ("sum", "avg")


def _as_it_is(operand: Operand) -> _Argument:
    if operand.field.type != "text":
        return _Argument(operand.numbers)
    codes = operand.encoded.codes
    return _Argument(pa.array(codes, mask=codes < 0))


def _as_whole_numbers(numbers: Vector, groups: Groups) -> _Argument:
    """Adding doubles gives other last bits in another order, and adding whole numbers does not."""
    # The lines without a group use the spare place at the end.
    largest = np.zeros(groups.count + 1)
    np.fmax.at(largest, groups.of_line, np.abs(numbers))
    whole_digits = np.floor(np.log10(largest, where=largest > 0, out=np.zeros_like(largest))) + 1
    scales = 10.0 ** np.minimum(_DIGITS - whole_digits, _LARGEST_EXPONENT)
    scaled = scales[groups.of_line]
    scaled *= numbers
    return _Argument(np.rint(scaled, out=scaled), scales[:-1])


def _calls(function: Function, name: str | None) -> list[Node]:
    if name is None:
        return [exp.Count(this=exp.Star())]
    argument = exp.column(name)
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


def _finished(request: Request, parts: Sequence[Vector], argument: _Argument | None) -> Aggregated:
    function = request.function
    operand = request.operand
    if function in ("count", "countd"):
        return Aggregated(MadeOperand(field=_NUMBERS, content=np.nan_to_num(parts[0])))
    assert operand and argument
    values = parts[0]
    if argument.scales is not None:
        with np.errstate(over="ignore"):
            values = np.nan_to_num(values) / argument.scales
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
