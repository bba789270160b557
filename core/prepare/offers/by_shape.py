"""The offer to group the rows of a series by their shape."""

from functools import partial

from core.base.formatting import shorten
from core.base.text import Text
from core.prepare.offers.offer import RecipeOffer
from core.prepare.recipe import Recipe
from core.prepare.series.finding import Series, find_series
from core.prepare.series.runs import FEWEST_PERIODS
from core.table.table import Table

#: A series that makes up less of the used columns than this is not what the table is about.
_LEAST_SHARE = 0.4


def shape_offers(table: Table, recipe: Recipe) -> tuple[RecipeOffer, ...]:
    """One, if the default `recipe` clusters on a series."""
    used = recipe.preparation.columns
    found = find_series(table, used)
    if not found or sum(len(series.columns) for series in found) < _LEAST_SHARE * len(used):
        return ()
    series = max(found, key=lambda series: len(series.columns))
    detail = Text(
        "“{first}” to “{last}” are a series. Rows that rise and fall alike can be grouped, whatever their size.",
        first=shorten(series.columns[0]),
        last=shorten(series.columns[-1]),
    )
    offer = RecipeOffer(
        question=Text("Group by shape instead of size?"),
        detail=detail,
        label=Text("Group by shape"),
        declining_label=Text("Keep by size"),
        options="--scale shape",
        apply=partial(Recipe.with_settings, scale="shape"),
        suits=partial(_groups_by_size, series),
    )
    return (offer,)


def _groups_by_size(series: Series, recipe: Recipe) -> bool:
    used = recipe.preparation.columns
    return recipe.preparation.scale != "shape" and sum(name in used for name in series.columns) >= FEWEST_PERIODS
