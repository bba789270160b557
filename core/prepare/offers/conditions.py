"""Writes the parts of formulas that pick lines."""

import datetime
from collections.abc import Iterable

from core.steps.references import quoted, reference
from core.steps.steps import Value
from core.table.dates import as_date
from core.table.table import Column, number_as_level


def has_value(column: Column, values: Iterable[Value | None]) -> str:
    """None stands for a blank."""
    return any_of(_equals(column, value) for value in values)


def any_of(conditions: Iterable[str]) -> str:
    return " OR ".join(conditions)


def all_of(conditions: Iterable[str]) -> str:
    parts = list(conditions)
    return parts[0] if len(parts) == 1 else " AND ".join(f"({part})" for part in parts)


def date_formula(day: datetime.date) -> str:
    return f"DATE({day.year}, {day.month}, {day.day})"


def _equals(column: Column, value: Value | None) -> str:
    name = reference(column.name)
    if value is None:
        return f"ISBLANK({name})"
    if isinstance(value, str):
        return f"{name} = {quoted(value)}"
    if column.kind == "date":
        return f"{name} = {date_formula(datetime.date.fromisoformat(as_date(value)))}"
    return f"{name} = {number_as_level(value)}"
