"""The saved form of a plan, and of what else a model needs to replay it. All of it may be written into a query."""

from dataclasses import asdict
from typing import get_args

from core.model.filter_facts import FilterFacts
from core.model.periods import Period
from core.model.replay import Replay
from core.project.archive import Json, as_finite, as_text, require
from core.project.notations import pack_notations, unpack_notations
from core.project.steps import pack_stepping, unpack_stepping, unpack_value
from core.steps.plan import Field, Layout, MeasureColumn, Plan, ValueType
from core.steps.steps import Filter, RollUp, Value


def pack_replay(replay: Replay) -> Json:
    return {
        "plan": pack_plan(replay.plan),
        "notations": pack_notations(replay.notations),
        "columns": replay.columns,
        "period": replay.period,
        "filters": [asdict(facts) for facts in replay.filters],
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
        filters=tuple(_unpack_filter_facts(each, plan) for each in saved.get("filters", ())),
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
        has_old_dates=bool(saved.get("has_old_dates")),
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


def _unpack_filter_facts(saved: Json, plan: Plan) -> FilterFacts:
    place = int(saved["place"])
    share_left_out = as_finite(saved["share_left_out"])
    require(0 <= place < len(plan.stepping.steps) and isinstance(plan.stepping.steps[place], Filter))
    require(0 <= share_left_out <= 1)
    if saved["column"] is None:
        return FilterFacts(place=place, share_left_out=share_left_out)
    days = None if saved["days"] is None else int(as_finite(saved["days"]))
    require(days is None or days > 0)
    return FilterFacts(
        place=place,
        share_left_out=share_left_out,
        column=as_text(saved["column"]),
        latest=as_finite(saved["latest"]),
        days=days,
    )


def _unpack_period(column: str, first: float, last: float) -> Period:
    require(first <= last)
    return Period(as_text(column), as_finite(first), as_finite(last))
