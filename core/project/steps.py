"""The saved form of steps. A formula is only ever text here: it is checked when its step is taken."""

from dataclasses import asdict
from datetime import date
from typing import Any

from core.project.archive import Json, as_finite, as_text, require
from core.project.meanings import unpack_codes, unpack_points
from core.steps.steps import (
    Compute,
    FormulaFilter,
    Measure,
    RangeFilter,
    Reading,
    RollUp,
    Step,
    Stepping,
    Value,
    ValueFilter,
)

_TYPE_NAMES: dict[type[Step], str] = {
    FormulaFilter: "formula-filter",
    ValueFilter: "value-filter",
    RangeFilter: "range-filter",
    Compute: "compute",
    RollUp: "roll-up",
}


def pack_stepping(stepping: Stepping) -> Json:
    return {
        "steps": [_pack_step(step) for step in stepping.steps],
        "as_of": stepping.as_of.isoformat() if stepping.as_of else None,
        "readings": {name: asdict(reading) for name, reading in stepping.readings.items()},
    }


def unpack_stepping(saved: Json) -> Stepping:
    return Stepping(
        steps=tuple(_unpack_step(step) for step in saved["steps"]),
        as_of=None if saved["as_of"] is None else date.fromisoformat(saved["as_of"]),
        readings={name: _unpack_reading(reading) for name, reading in saved["readings"].items()},
    )


def unpack_value(saved: Any) -> Value | None:
    if saved is None or isinstance(saved, str):
        return saved
    return as_finite(saved)


def _pack_step(step: Step) -> Json:
    fields = {name: value.isoformat() if isinstance(value, date) else value for name, value in asdict(step).items()}
    return {"type": _TYPE_NAMES[type(step)], **fields}


def _unpack_step(saved: Json) -> Step:
    match saved["type"]:
        case "formula-filter":
            return FormulaFilter(as_text(saved["formula"]))
        case "value-filter":
            return ValueFilter(
                column=as_text(saved["column"]),
                values=tuple(map(unpack_value, saved["values"])),
                is_excluding=bool(saved["is_excluding"]),
                labels=tuple(map(as_text, saved["labels"])),
            )
        case "range-filter":
            return RangeFilter(
                column=as_text(saved["column"]), low=_unpack_end(saved["low"]), high=_unpack_end(saved["high"])
            )
        case "compute":
            return Compute(as_text(saved["name"]), as_text(saved["formula"]))
    require(saved["type"] == "roll-up")
    require(saved["keys"])
    return RollUp(keys=tuple(map(as_text, saved["keys"])), measures=tuple(map(_unpack_measure, saved["measures"])))


def _unpack_end(saved: Any) -> float | date | None:
    if saved is None:
        return None
    return date.fromisoformat(saved) if isinstance(saved, str) else as_finite(saved)


def _unpack_measure(saved: Json) -> Measure:
    spread_by = None if saved["spread_by"] is None else as_text(saved["spread_by"])
    return Measure(as_text(saved["name"]), as_text(saved["formula"]), spread_by)


def _unpack_reading(saved: Json) -> Reading:
    return Reading(
        as_numbers=bool(saved["as_numbers"]),
        missing_codes=unpack_codes(saved["missing_codes"]),
        points=unpack_points(saved["points"]),
    )
