"""Formulas that are chosen from two lists, what and of which column, and how a written one is found in them again."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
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


class Amount(NamedTuple):
    """A number for each line that no column holds, such as a quantity times a price."""

    name: str
    formula: str


class Listed(NamedTuple):
    pattern: Pattern
    #: What fills the gap: a column's name or an amount. None if the pattern has no gap.
    subject: str | Amount | None = None

    @property
    def formula(self) -> str:
        if self.subject is None:
            return self.pattern.formula
        filling = self.subject.formula if isinstance(self.subject, Amount) else reference(self.subject)
        return self.pattern.formula.replace(_GAP, filling)


def find_listed(
    formula: str, patterns: Iterable[Pattern], fields: Mapping[str, Field], amounts: Sequence[Amount] = ()
) -> Listed | None:
    """The choice that says the same as a formula, if there is one."""
    formula = formula.strip()
    for pattern in patterns:
        if listed := _with_column(formula, pattern, fields) or _with_amount(formula, pattern, amounts):
            return listed
    return None


def _with_column(formula: str, pattern: Pattern, fields: Mapping[str, Field]) -> Listed | None:
    match = pattern.shape.fullmatch(formula)
    if not match:
        return None
    if not pattern.types:
        return Listed(pattern)
    column = find_name(match["bare"] or match["bracketed"].replace("]]", "]"), fields)
    return Listed(pattern, column) if column and fields[column].type in pattern.types else None


def _with_amount(formula: str, pattern: Pattern, amounts: Sequence[Amount]) -> Listed | None:
    fitting = [Listed(pattern, amount) for amount in amounts if "number" in pattern.types]
    return next((listed for listed in fitting if listed.formula == formula), None)
