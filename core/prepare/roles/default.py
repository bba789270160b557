"""A column's default role, with the reason that is shown for it."""

from dataclasses import dataclass

from core.base.text import Text
from core.prepare.recipe import ColumnChoice


@dataclass(frozen=True)
class Default:
    choice: ColumnChoice
    reason: Text


def use(reason: Text, as_category: bool = False) -> Default:
    return Default(ColumnChoice("use", kind="category" if as_category else None), reason)


def describe(reason: Text, as_category: bool = False) -> Default:
    return Default(ColumnChoice("describe", kind="category" if as_category else None), reason)


def ignore(reason: Text) -> Default:
    return Default(ColumnChoice("ignore"), reason)
