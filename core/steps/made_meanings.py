"""How a column that a formula made is spoken of, where the formula's shape tells: in days, or as a share."""

import re
from collections.abc import Mapping
from dataclasses import replace

from core.base import vocabulary
from core.base.names import as_words
from core.base.sql_nodes import Node
from core.base.text import tr
from core.steps.formulas.naming import columns_named
from core.steps.formulas.parsing import parsed, span_of
from core.steps.formulas.shapes import argument_of, arguments_of
from core.steps.operands import MadeOperand, Operand
from core.steps.shares import gives_share


def with_meaning(made: MadeOperand, name: str, formula: str, columns: Mapping[str, Operand]) -> MadeOperand:
    """`columns` are those that the formula is about."""
    if made.field.type != "number":
        return made
    tree = parsed(formula)
    dates = argument_of(tree, "days_since")
    if dates is None:
        return replace(made, own_is_share=gives_share(tree, name, columns))
    if label := _recency_label(name, dates, columns):
        return replace(made, own_label=label, own_unit="")
    unit = tr("days")
    return replace(made, own_unit="" if _names_its_unit(name, unit) else unit)


def _recency_label(name: str, dates: Node, columns: Mapping[str, Operand]) -> str:
    """A "high recency" is many days, but is read as "recent"."""
    is_of_another_date = arguments_of(dates, "min", "avg", "median") is not None
    if is_of_another_date or not _mentions(name, "measures.recency"):
        return ""
    all_dates = [other for other, column in columns.items() if column.field.type == "date"]
    telling = columns_named(span_of(dates).written, all_dates) if all_dates[1:] else list(columns)
    is_of_orders = any(_mentions(other, "measures.order") for other in telling)
    return tr("Days since last order") if is_of_orders else tr("Days since last activity")


def _names_its_unit(name: str, unit: str) -> bool:
    return re.search(vocabulary.any_word_of([unit]), as_words(name)) is not None


def _mentions(name: str, kind: str) -> bool:
    return re.search(vocabulary.any_word_of(vocabulary.words(kind)), as_words(name)) is not None
