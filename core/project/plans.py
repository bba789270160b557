"""The saved form of a plan, and of what else a model needs to replay it. All of it may be written into a query."""

from dataclasses import asdict
from typing import get_args

from core.model.periods import Period
from core.model.replay import Replay
from core.project.archive import Json, as_finite, as_text, require
from core.project.notations import pack_notations, unpack_notations
from core.project.steps import pack_stepping, unpack_stepping, unpack_value
from core.steps.plan import Field, Layout, MeasureColumn, Plan, ValueType
from core.steps.steps import RollUp, Value


def pack_replay(replay: Replay) -> Json:
    return {
        "plan": pack_plan(replay.plan),
        "notations": pack_notations(replay.notations),
        "columns": replay.columns,
        "period": replay.period,
    }


def unpack_replay(saved: Json) -> Replay:
    plan = unpack_plan(saved["plan"])
    columns = tuple(map(as_text, saved["columns"]))
    require(plan.inputs.keys() <= set(columns))
    return Replay(
        plan=plan,
        notations=unpack_notations(saved["notations"], columns),
        columns=columns,
        period=_unpack_period(*saved["period"]) if saved["period"] else None,
    )


def pack_plan(plan: Plan) -> Json:
    return {
        "stepping": pack_stepping(plan.stepping),
        "inputs": [asdict(field) for field in plan.inputs.values()],
        "layouts": [{"step": place, **asdict(layout)} for place, layout in plan.layouts.items()],
        "as_of_lapses_after": plan.as_of_lapses_after,
    }


def unpack_plan(saved: Json) -> Plan:
    stepping = unpack_stepping(saved["stepping"])
    require(stepping.steps)
    roll_ups = {place: step for place, step in enumerate(stepping.steps) if isinstance(step, RollUp)}
    layouts = {int(each["step"]): _unpack_layout(each, roll_ups[each["step"]]) for each in saved["layouts"]}
    require(layouts.keys() == roll_ups.keys())
    lapses_after = saved["as_of_lapses_after"]
    return Plan(
        stepping=stepping,
        inputs={field.name: field for field in map(_unpack_field, saved["inputs"])},
        layouts=layouts,
        as_of_lapses_after=None if lapses_after is None else as_finite(lapses_after),
    )


def _unpack_field(saved: Json) -> Field:
    require(saved["type"] in get_args(ValueType))
    return Field(
        name=as_text(saved["name"]),
        type=saved["type"],
        words={word: as_finite(number) for word, number in saved["words"].items()},
        keeps_case=bool(saved["keeps_case"]),
        blanks=tuple(map(as_text, saved["blanks"])),
    )


def _unpack_layout(saved: Json, roll_up: RollUp) -> Layout:
    measured = tuple(
        MeasureColumn(name=as_text(each["name"]), measure=int(each["measure"]), value=unpack_value(each["value"]))
        for each in saved["measured"]
    )
    require(all(0 <= column.measure < len(roll_up.measures) for column in measured))
    values_of_spread: dict[str | None, list[Value | None]] = {None: [None]}
    for place, measure in enumerate(roll_up.measures):
        values = [column.value for column in measured if column.measure == place]
        require(values and values == values_of_spread.setdefault(measure.spread_by or None, values))
    return Layout(carried=tuple(map(as_text, saved["carried"])), measured=measured)


def _unpack_period(column: str, first: float, last: float) -> Period:
    require(first <= last)
    return Period(as_text(column), as_finite(first), as_finite(last))
