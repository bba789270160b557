"""Finds the filters and formulas that name a value of only one or two rows, as [Customer] <> "Jane Doe" does."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from sqlglot import exp

from core.base.names import find_name
from core.base.sql_nodes import Node
from core.base.tasks import Task
from core.export.exposed_rows import CHECKING
from core.export.owners import Owners
from core.model.small_groups import FEWEST, are_few
from core.model.step_columns import columns_of_steps, formulas_of
from core.steps.formulas.naming import columns_named
from core.steps.formulas.parsing import parsed
from core.steps.references import column_meant
from core.steps.stepped_table import SteppedTable
from core.steps.steps import RangeFilter, Step, Value, ValueFilter
from core.steps.texts import key_of
from core.table.cells import flags
from core.table.codes import number_or_none

#: A shorter value lies within some text by chance.
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class RareMention:
    #: Of the step.
    place: int
    #: None for a filter that has none.
    formula: str | None


def rare_mentions(table: SteppedTable, rare_columns: Collection[str]) -> Task[list[RareMention]]:
    """`rare_columns` are those of a spread that are named after such a value."""
    owners = Owners(table)
    mentions = []
    behind_made: list[str] = []
    for columns in columns_of_steps(table.plan):
        names = [*columns.inputs, *columns.made]
        parts: Sequence[str | None] = formulas_of(columns.step) or [None]
        for formula in parts:
            yield CHECKING
            named = names if formula is None else columns_named(formula, names)
            inputs = [name for name in named if name in columns.inputs]
            if len(inputs) < len(named):
                # What a formula made may be the text of any column that an earlier step read.
                inputs += behind_made
            values = _values_in(columns.step, formula, columns.inputs)
            is_rare = any(_is_rare(value, [name] if name else inputs, owners) for name, value in values)
            if is_rare or not set(named).isdisjoint(rare_columns):
                mentions.append(RareMention(columns.place, formula))
        behind_made += columns.inputs
    return mentions


def _values_in(step: Step, formula: str | None, inputs: Sequence[str]) -> Iterator[tuple[str | None, Value]]:
    """Each text, and each number that an input must equal, with that input. A limit such as 100 names nobody."""
    if formula is not None:
        yield from _values_in_tree(parsed(formula), inputs)
    elif isinstance(step, ValueFilter):
        yield from ((None, value) for value in step.values if isinstance(value, str))
        yield from ((name, value) for name in inputs for value in step.values if isinstance(value, float | int))
    elif isinstance(step, RangeFilter) and isinstance(step.low, float | int) and step.low == step.high:
        yield from ((name, step.low) for name in inputs)


def _values_in_tree(tree: Node, inputs: Sequence[str]) -> Iterator[tuple[str | None, Value]]:
    for literal in tree.find_all(exp.Literal):
        if literal.is_string:
            yield None, literal.this
    for comparison in tree.find_all(exp.EQ, exp.NEQ, exp.In):
        sides = [side.unnest() for side in comparison.iter_expressions()]
        names = [column_meant(side.name, inputs) for side in sides if isinstance(side, exp.Column)]
        numbers = [number_or_none(side.this) for side in sides if isinstance(side, exp.Literal)]
        yield from ((name, number) for name in names if name for number in numbers if number is not None)


def _is_rare(value: Value, inputs: Sequence[str], owners: Owners) -> bool:
    for name in inputs:
        field = owners.inputs[name].field
        if isinstance(value, str) and field.type == "text":
            is_rare = _is_rare_text(value, name, owners)
        elif isinstance(value, str):
            word = find_name(value, field.words)
            is_rare = word is not None and _is_rare_number(field.words[word], name, owners)
        else:
            # Nothing, as in Sales <> 0, is nobody's value.
            is_rare = field.type != "text" and value != 0 and _is_rare_number(value, name, owners)
        if is_rare:
            return True
    return False


def _is_rare_number(number: float, name: str, owners: Owners) -> bool:
    return 0 < owners.of_lines(owners.inputs[name].numbers == number) < FEWEST


def _is_rare_text(text: str, name: str, owners: Owners) -> bool:
    """It may also be a part of a value, as for CONTAINS, or be made of several, as a first and a last name are."""
    operand = owners.inputs[name]
    key = key_of(text, operand.field)
    if key is None:
        return False
    encoded = operand.encoded
    keys = pc.utf8_lower(encoded.keys)
    is_equal = flags(pc.equal(keys, key.lower()))
    is_matched = is_equal if is_equal.any() else flags(pc.match_substring(keys, key.lower()))
    if is_matched.any():
        # A blank's code is -1, which picks this last entry.
        return owners.of_lines(np.append(is_matched, False)[encoded.codes]) < FEWEST
    is_within = np.array([len(each) >= _SHORTEST_NAME and each in key.lower() for each in keys.to_pylist()], bool)
    return bool(is_within.any() and are_few(owners.of_values(name)[is_within]).any())
