"""Formulas that show how one is written, on a table's own columns."""

from collections.abc import Mapping

from core.steps.plan import Field, ValueType
from core.steps.references import reference

#: In characters. Columns with longer names come last, since they make an example hard to take in.
_LONGEST_SHORT_NAME = 14


def example_formulas(fields: Mapping[str, Field]) -> list[str]:
    """For a computed column. There is at least one."""
    numbers = _columns(fields, "number")
    examples = []
    if numbers[1:]:
        examples.append(f"{numbers[0]} / {numbers[1]}")
    elif numbers:
        examples.append(f"ROUND({numbers[0]}, 1)")
    examples += [f"YEAR({date})" for date in _columns(fields, "date")[:1]]
    if numbers:
        return [*examples, f'IF({numbers[0]} > 5, "A", "B")']
    return examples + [f"LEFT({text}, 2)" for text in _columns(fields, "text")[:1]]


def example_condition(fields: Mapping[str, Field]) -> str:
    """For a filter."""
    conditions = [
        *(f"{number} > 0" for number in _columns(fields, "number")[:1]),
        *(f"YEAR({date}) >= 2020" for date in _columns(fields, "date")[:1]),
        *(f'{text} <> "A"' for text in _columns(fields, "text")[:1]),
    ]
    return " AND ".join(conditions[:2])


def example_measure(fields: Mapping[str, Field]) -> str:
    numbers = _columns(fields, "number")
    return f"sum({numbers[0]}) / count()" if numbers else f"count() / countd({reference(list(fields)[-1])})"


def _columns(fields: Mapping[str, Field], kind: ValueType) -> list[str]:
    """As a formula names them. The last come first, since a table mostly starts with IDs and ends with measures."""
    names = [name for name, field in fields.items() if field.type == kind][::-1]
    return [reference(name) for name in sorted(names, key=lambda name: len(name) > _LONGEST_SHORT_NAME)]
