"""What is said about case weights before a run, and the offer to use a survey's."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from core.base.errors import UserError
from core.base.formatting import abridge
from core.base.notices import MOST_SHOWN_ROWS, Fix, Notice
from core.base.text import Text, plural
from core.prepare.case_weights import counted_values, negative_text
from core.prepare.facts import ColumnFacts
from core.prepare.offers.offer import RecipeOffer, option
from core.prepare.recipe import Recipe
from core.prepare.roles.weights import survey_weights
from core.table.meaning import MissingCode
from core.table.table import Table


def likely_weights(table: Table, facts: Mapping[str, ColumnFacts]) -> tuple[str, ...]:
    """That which the file names as its weight comes first. One that is the same in every row would change nothing."""
    names = [name for name in survey_weights(table, facts) if facts[name].low < facts[name].high]
    return tuple(sorted(names, key=lambda name: table.named[name].meaning.purpose != "weight"))


def weight_offers(
    likely: Sequence[str], guessed_codes: Callable[[str], Sequence[MissingCode]]
) -> tuple[RecipeOffer, ...]:
    if not likely:
        return ()
    name = likely[0]
    offer = RecipeOffer(
        question=Text("Weight the rows by “{name}”?", name=abridge(name)),
        detail=Text("It looks like a survey's weight. Clusters and shares would then be those of the population."),
        label=Text("Use the weights"),
        declining_label=Text("Count each row once"),
        options=option("--case-weight", name),
        apply=partial(Recipe.with_case_weight, name=name, guessed=guessed_codes(name)),
        suits=_has_no_weight,
    )
    return (offer,)


def _has_no_weight(recipe: Recipe) -> bool:
    return recipe.preparation.case_weight is None


def weight_notices(table: Table, recipe: Recipe) -> list[Notice]:
    preparation = recipe.preparation
    name = preparation.case_weight
    if name is None:
        return []
    try:
        weights = counted_values(table, preparation, name)
    except UserError as error:
        return [Notice(error.text, warning=True)]
    is_kept = np.ones(table.rows, bool)
    is_kept[list(preparation.excluded)] = False

    notices = []
    if len(negative := np.flatnonzero(is_kept & (weights < 0))):
        rows = tuple(negative.tolist())
        fix = Fix(Text("Leave them out"), partial(Recipe.leaving_out, rows=rows))
        text = negative_text(weights, negative, name)
        notices.append(Notice(text, warning=True, fix=fix, rows=rows[:MOST_SHOWN_ROWS]))
    if len(weightless := np.flatnonzero(is_kept & (weights == 0))):
        text = plural(
            "{n:,} row has a blank or zero weight. It gets a cluster, but counts in no figure.",
            "{n:,} rows have a blank or zero weight. They get a cluster, but count in no figure.",
            len(weightless),
        )
        notices.append(Notice(text, rows=tuple(weightless[:MOST_SHOWN_ROWS].tolist()), public=text))
    return notices
