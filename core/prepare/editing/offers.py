"""Which kinds some columns can be, and what each would do to them."""

import numpy as np

from core.base.errors import UserError
from core.base.text import Text, plural
from core.prepare.editing.kinds import ChosenKind, chosen_kind
from core.prepare.editing.scales import MOST_POINTS
from core.prepare.editing.tallies import Pool, Tally, tally_of
from core.prepare.features import MOST_LEVELS
from core.prepare.recipe import Recipe
from core.table.table import Column


def kinds_offered(pool: Pool, recipe: Recipe) -> dict[ChosenKind, Text]:
    """Each kind that all the columns can be, with its consequence."""
    columns = [tally.column for tally in pool.tallies]
    read_as = {column.kind for column in columns}
    present = {chosen_kind(column, recipe.columns[column.name]) for column in columns}
    may_be_amounts = "date" not in read_as and all(column.name != recipe.truth for column in columns)

    offers: dict[ChosenKind, Text] = {}
    if present == {"number"} or (may_be_amounts and all(map(_holds_numbers, pool.tallies))):
        offers["number"] = _as_numbers(pool, recipe)
    if present == {"scale"} or (may_be_amounts and _may_be_scale(pool, recipe)):
        offers["scale"] = _as_scale(pool)
    offers["category"] = _as_categories(pool)
    if read_as == {"date"}:
        offers["date"] = Text("Counts as a number of days.")
    if read_as == {"text"}:
        offers["text"] = Text("IDs or free text, as it was read.")
    return offers


def check_kind(column: Column, recipe: Recipe, kind: ChosenKind) -> None:
    """Refuses a kind that would not be offered. Any column can be a category."""
    if kind == "category":
        return
    pool = Pool([tally_of(column)])
    if kind in kinds_offered(pool, recipe):
        return
    if column.name == recipe.truth:
        raise UserError(Text("“{name}” holds the true labels, which are categories.", name=column.name))
    if column.kind == "date":
        raise UserError(Text("“{name}” holds dates, which can only be dates or categories.", name=column.name))
    if kind == "number":
        raise UserError(Text("No cell of “{name}” is a number.", name=column.name))
    if pool.size <= MOST_POINTS:
        raise UserError(Text("Every cell of “{name}” counts as blank.", name=column.name))
    raise UserError(
        Text("“{name}” has {n:,} different values, too many for an ordered scale.", name=column.name, n=pool.size)
    )


def _holds_numbers(tally: Tally) -> bool:
    return tally.column.values is not None or not np.isnan(tally.numbers).all()


def _may_be_scale(pool: Pool, recipe: Recipe) -> bool:
    """Some level must be left to go on it."""
    if pool.size > MOST_POINTS:
        return False
    return any(not tally.are_coded(recipe.columns[tally.column.name].missing_codes).all() for tally in pool.tallies)


def _as_numbers(pool: Pool, recipe: Recipe) -> Text:
    lost = 0
    for tally in pool.tallies:
        is_coded = tally.are_coded(recipe.columns[tally.column.name].missing_codes)
        lost += int(tally.counts[np.isnan(tally.numbers) & ~is_coded].sum())
    if not lost:
        return Text("Amounts, which count as they are.")
    return plural(
        "{n:,} cell is not a number, and would count as blank.",
        "{n:,} cells are not numbers, and would count as blank.",
        lost,
    )


def _as_scale(pool: Pool) -> Text:
    if pool.size == 1:
        return Text("A tick box: its value counts as 1, and a blank as 0.")
    return Text("Steps in order, counted as numbers.")


def _as_categories(pool: Pool) -> Text:
    most = max(len(tally.words or tally.counts) + tally.unsorted for tally in pool.tallies)
    if most <= MOST_LEVELS:
        return Text("Names of groups, not amounts.")
    return Text("Only the commonest {most} of {n:,} values would be told apart.", most=MOST_LEVELS, n=most)
