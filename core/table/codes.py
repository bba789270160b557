"""Values that stand for "missing": which cells hold one, and how a list of them is written and typed."""

import csv
import io
import math
from collections.abc import Sequence

import numpy as np

from core.base.arrays import Mask, Vector
from core.base.errors import UserError
from core.base.text import Text
from core.table.meaning import CodeRange, MissingCode
from core.table.table import BLANKS, Column, level_key, number_as_level

#: Stands between the ends of a range, as in 97..99. A hyphen would be taken for a minus.
_TO = ".."


def are_coded(values: Vector, codes: Sequence[MissingCode]) -> Mask:
    """Which numbers are among the codes."""
    is_coded = np.zeros(len(values), bool)
    for low, high in filter(None, map(span_of, codes)):
        is_coded |= (values == low) if low == high else (values >= low) & (values <= high)
    return is_coded


def are_coded_levels(levels: Sequence[str], codes: Sequence[MissingCode]) -> Mask:
    """Which levels are among the codes."""
    if not codes:
        return np.zeros(len(levels), bool)
    keys = {level_key(code_text(code)) for code in codes}
    is_spelled_alike = np.array([level_key(level) in keys for level in levels], bool)
    numbers = np.array([number_or_none(level) for level in levels], float)
    return is_spelled_alike | are_coded(numbers, [code for code in codes if isinstance(code, CodeRange)])


def span_of(code: MissingCode) -> CodeRange | None:
    """The numbers that a code stands for, or None if it is a word."""
    if isinstance(code, CodeRange):
        return code
    number = number_or_none(code) if isinstance(code, str) else code
    return None if number is None else CodeRange(number, number)


def code_text(code: MissingCode) -> str:
    """A code as its level is written."""
    if isinstance(code, CodeRange):
        return f"{number_as_level(code.low)}{_TO}{number_as_level(code.high)}"
    return code if isinstance(code, str) else number_as_level(code)


def codes_text(codes: Sequence[MissingCode]) -> str:
    """A list that `typed_codes` reads back."""

    def quoted(code: MissingCode) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow([code_text(code)])
        return line.getvalue()

    return ", ".join(map(quoted, codes))


def typed_codes(column: Column, text: str) -> tuple[MissingCode, ...]:
    """The codes in a list with commas, in which one that holds a comma goes in quotes. An empty list has none."""
    if not text.strip():
        return ()
    if column.kind == "date":
        raise UserError(Text("“{name}” holds dates, which cannot have a code for “missing”.", name=column.name))
    if column.values is None and level_key(text) in map(level_key, column.categories.levels):
        return (text.strip(),)
    # A Chinese keyboard types this comma, which a column of numbers cannot mean in any other way.
    listed = text if column.values is None else text.replace("，", ",")
    entries = next(csv.reader([" ".join(listed.splitlines())], skipinitialspace=True))
    return tuple(dict.fromkeys(_typed_code(column, entry.strip()) for entry in entries if entry.strip()))


def _typed_code(column: Column, entry: str) -> MissingCode:
    if column.values is None:
        if level_key(entry) in BLANKS:
            raise UserError(Text("“{value}” counts as blank already.", value=entry))
        return entry
    code_of_label = {level_key(label): code for code, label in column.meaning.wording.value_labels.items()}
    written = entry if number_or_none(entry) is not None else code_of_label.get(level_key(entry), entry)
    ends = [number_or_none(end) for end in written.replace("−", "-").split(_TO, 1)]
    numbers = [end for end in ends if end is not None]
    if len(numbers) < len(ends):
        raise UserError(Text("“{value}” is not a number.", value=entry))
    return numbers[0] if min(numbers) == max(numbers) else CodeRange(min(numbers), max(numbers))


def number_or_none(text: str) -> float | None:
    """Python also reads "nan" and "inf", which no cell can equal."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
