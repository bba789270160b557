"""The saved form of what columns mean. Some of it is written into queries, so each part is held to its type."""

from collections.abc import Iterable
from typing import Any, get_args

from core.project.archive import Json, as_finite, require
from core.table.meaning import CodeRange, Meaning, Measure, MissingCode, Point, Purpose, Wording


def unpack_meaning(saved: Json) -> Meaning:
    require(saved["measure"] in (None, *get_args(Measure)))
    require(saved["purpose"] in (None, *get_args(Purpose)))
    return Meaning(
        wording=unpack_wording(saved["wording"]),
        missing_codes=unpack_codes(saved["missing_codes"]),
        measure=saved["measure"],
        purpose=saved["purpose"],
        is_share=bool(saved.get("is_share")),
    )


def unpack_wording(saved: Json) -> Wording:
    return Wording(
        label=str(saved["label"]),
        value_labels=unpack_value_labels(saved["value_labels"]),
        order=tuple(map(str, saved["order"])),
        unit=str(saved["unit"]),
    )


def unpack_value_labels(saved: Json) -> dict[str, str]:
    return {level: str(label) for level, label in saved.items()}


def unpack_codes(saved: Iterable[Any]) -> tuple[MissingCode, ...]:
    return tuple(map(_unpack_code, saved))


def unpack_points(saved: Iterable[Any]) -> tuple[Point, ...]:
    return tuple(Point(str(level), as_finite(value)) for level, value in saved)


def _unpack_code(saved: Any) -> MissingCode:
    if isinstance(saved, list):
        return CodeRange(*map(as_finite, saved))
    return saved if isinstance(saved, str) else as_finite(saved)
