"""What an SPSS, Stata or SAS file says of a variable: its labels, its missing values and its measure."""

import math
from typing import Any, get_args

from core.table.meaning import CodeRange, Meaning, Measure, MissingCode, Wording
from core.table.table import number_as_level

#: Stands for the open end of a range such as SPSS's "97 THRU HIGHEST". A project file holds no infinity.
_FARTHEST = 1e300


def meaning_of(name: str, metadata: Any, is_date: bool) -> Meaning:
    """`metadata` is pyreadstat's. The numbers behind dates are gone, and so are their labels and codes."""
    label = (metadata.column_names_to_labels.get(name) or "").strip()
    if is_date:
        return Meaning(wording=Wording(label=label))
    stored_as = metadata.readstat_variable_types[name]
    labels = metadata.variable_value_labels.get(name, {})
    value_labels = {_level(value, stored_as): text.strip() for value, text in labels.items() if text and text.strip()}
    codes = (_code(bounds["lo"], bounds["hi"]) for bounds in metadata.missing_ranges.get(name, []))
    measure = metadata.variable_measure.get(name)
    return Meaning(
        wording=Wording(label=label, value_labels=value_labels),
        missing_codes=tuple(code for code in codes if code is not None),
        measure=measure if measure in get_args(Measure) else None,
    )


def _level(value: float | str, stored_as: str) -> str:
    """A labelled value as its cells are written. Among numbers, a letter is a missing value such as ".a"."""
    if isinstance(value, str):
        return value.strip() if stored_as == "string" else f".{value}"
    return number_as_level(value)


def _code(low: float | str, high: float | str) -> MissingCode | None:
    """None for one that no filled cell can hold."""
    if isinstance(low, str) or isinstance(high, str):
        return str(low).strip() or None
    if math.isnan(low) or math.isnan(high):
        return None
    low = max(low, -_FARTHEST)
    high = min(high, _FARTHEST)
    if low > high:
        return None
    return float(low) if low == high else CodeRange(float(low), float(high))
