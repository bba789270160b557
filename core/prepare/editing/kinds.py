"""The kinds that users choose among. They are the table's, and an ordered scale beside them."""

from typing import Literal

from core.base.text import Text
from core.prepare.recipe import ColumnChoice
from core.prepare.values import kind_of
from core.table.table import KINDS, Column, Kind

ChosenKind = Kind | Literal["scale"]


def chosen_kind(column: Column, choice: ColumnChoice) -> ChosenKind:
    kind = kind_of(column, choice)
    return "scale" if kind == "number" and choice.points else kind


def kind_text(column: Column, choice: ColumnChoice) -> Text:
    """As lists of columns give it."""
    kind = chosen_kind(column, choice)
    if kind != "scale":
        return KINDS[kind]
    return Text("tick box") if choice.is_tick_box else Text("scale")
