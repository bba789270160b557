"""Formulas that are chosen from two lists, what and of which column, and how a written one is found in them again."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.base.names import find_name
from core.steps.plan import Field, ValueType
from core.steps.references import reference

_GAP = "{}"
#: A column in a formula: its name in brackets, or a bare word.
_COLUMN = r"(?:\[(?P<bracketed>(?:[^\]]|\]\])+)\]|(?P<bare>[^\W\d]\w*))"
_TOKEN = re.compile(r"\{\}|\w+|\S")


@dataclass(frozen=True, eq=False, kw_only=True)
class Pattern:
    """A formula with a gap for one column, or with none."""

    #: The gap is written {}.
    formula: str
    #: Those of the columns that fit the gap.
    types: tuple[ValueType, ...]
    #: What its result is called, given what the column is.
    name: Callable[[str], str]

    def columns(self, fields: Mapping[str, Field]) -> list[str]:
        """Those that fit the gap."""
        return [name for name, field in fields.items() if field.type in self.types]

    @cached_property
    def shape(self) -> re.Pattern[str]:
        """Matches the formula in any case, and however it is spaced."""
        parts = [_COLUMN if token == _GAP else re.escape(token) for token in _TOKEN.findall(self.formula)]
        return re.compile(r"\s*".join(parts), re.IGNORECASE)


class Listed(NamedTuple):
    pattern: Pattern
    #: None if the pattern has no gap.
    column: str | None = None

    @property
    def formula(self) -> str:
        if self.column is None:
            return self.pattern.formula
        return self.pattern.formula.replace(_GAP, reference(self.column))


def find_listed(formula: str, patterns: Iterable[Pattern], fields: Mapping[str, Field]) -> Listed | None:
    """The choice that says the same as a formula, if there is one."""
    for pattern in patterns:
        match = pattern.shape.fullmatch(formula.strip())
        if not match:
            continue
        if not pattern.types:
            return Listed(pattern)
        written = match["bare"] or match["bracketed"].replace("]]", "]")
        if (column := find_name(written, fields)) and fields[column].type in pattern.types:
            return Listed(pattern, column)
    return None
