"""The order of levels, in one column or in several together."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress

from core.base.errors import UserError
from core.base.formatting import quoted_listing
from core.base.text import Text
from core.prepare.meaning.scales import ranking_of
from core.prepare.recipe import Recipe
from core.prepare.value_titles import ValueTitles
from core.table.codes import are_coded_levels, number_or_none
from core.table.meaning import Wording
from core.table.table import Column, level_key, number_as_level

_DIGITS = re.compile(r"\d+")
#: Numbers within words sort by size up to this many digits.
_PADDED_DIGITS = 20


def levels_in_order(recipe: Recipe, columns: Sequence[Column]) -> list[str]:
    """The levels that count in any of the columns: in their given order, or that of their words, size or spelling."""
    levels: dict[str, str] = {}
    for column in columns:
        levels = {level_key(level): level for level in _uncoded_levels(column, recipe)} | levels
    order = pooled_order(recipe.wording(column.name).order for column in columns)
    if not order and (ranking := ranking_of(tuple(levels.values()))):
        order = ranking.in_order
    titles = ValueTitles(Wording(order=order))
    return sorted(levels.values(), key=lambda level: (titles.place(level), *natural_place(level)))


def pooled_order(orders: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """The longest order, and then what the others add to it."""
    longest_first = sorted(dict.fromkeys(orders), key=len, reverse=True)
    return tuple({level_key(level): level for order in longest_first for level in order}.values())


def natural_place(level: str) -> tuple[bool, float, str]:
    """Sorts numbers by size, and words after them, with "Level 2" before "Level 10"."""
    number = number_or_none(level)
    padded = _DIGITS.sub(lambda digits: digits[0].zfill(_PADDED_DIGITS), level_key(level))
    return number is None, number or 0, padded


def spelled_as_in(column: Column, levels: Sequence[str]) -> list[str]:
    """A level that the column does not have stays as it is."""
    if column.kind != "category":
        return list(levels)
    own = {level_key(level): level for level in column.categories.levels}
    return [own.get(level_key(level), level) for level in levels]


def level_typed(columns: Sequence[Column], typed: str) -> str | None:
    """The level that is typed so. Any number is one in a column of numbers, since another table may hold it."""
    number = number_or_none(typed)
    for column in columns:
        if column.values is None:
            level = next((level for level in column.categories.levels if level_key(level) == level_key(typed)), None)
        else:
            level = None if number is None else number_as_level(number)
        if level:
            return level
    return None


def typed_order(columns: Sequence[Column], recipe: Recipe, entries: Sequence[str]) -> list[str]:
    """The levels in a list of levels or their labels. It may hold some that no row has, but must leave none out."""
    labels = [recipe.wording(column.name).value_labels for column in columns]
    level_of_label = {level_key(label): level for each in labels for level, label in each.items()}
    levels = [level_typed(columns, entry) or level_of_label.get(level_key(entry), entry.strip()) for entry in entries]
    keys = [level_key(level) for level in levels]
    if twice := [level for level in levels if keys.count(level_key(level)) > 1]:
        raise UserError(Text("The order has “{value}” twice.", value=twice[0]))
    for column in columns:
        if unlisted := [level for level in _uncoded_levels(column, recipe) if level_key(level) not in keys]:
            raise UserError(
                Text(
                    "“{name}” also holds {values}: put each in the order, or among the missing codes.",
                    name=column.name,
                    values=quoted_listing(unlisted),
                )
            )
    return levels


def _uncoded_levels(column: Column, recipe: Recipe) -> list[str]:
    levels = column.categories.levels
    return list(compress(levels, ~are_coded_levels(levels, recipe.columns[column.name].missing_codes)))
