"""A recipe's size limits, for the rows of one matrix."""

from core.base.arrays import Vector
from core.base.errors import UserError
from core.base.formatting import abridge
from core.base.sizes import read_size
from core.base.text import Text
from core.engine.size_limits import SizeLimits
from core.prepare.recipe import MOST_CLUSTERS, Recipe
from core.prepare.transform import Prepared


def limits_of(recipe: Recipe, *, rows: int, weights: Vector | None, amounts: Vector | None) -> SizeLimits | None:
    search = recipe.search
    if not search.has_limits:
        return None
    return SizeLimits(
        rows=rows,
        smallest=None if search.min_size is None else read_size(search.min_size),
        largest=None if search.max_size is None else read_size(search.max_size),
        equal=search.equal_sizes,
        weights=weights,
        amounts=amounts,
        name=abridge(recipe.preparation.size_by or ""),
    )


def limits_for(recipe: Recipe, prepared: Prepared) -> SizeLimits | None:
    return limits_of(recipe, rows=len(prepared.rows), weights=prepared.weights, amounts=prepared.amounts)


def checked_limits(recipe: Recipe, prepared: Prepared) -> SizeLimits | None:
    """Limits that cannot be met are refused here, before any search."""
    limits = limits_for(recipe, prepared)
    if not limits:
        if name := recipe.preparation.size_by:
            raise UserError(
                Text("Sizes are measured by “{name}”, but have no limit: set one, or equal sizes.", name=name)
            )
    elif recipe.search.k:
        limits.quotas(recipe.search.k)
    elif (fewest := limits.possible_ks().start) > MOST_CLUSTERS:
        raise UserError(
            Text(
                "These sizes need at least {fewest:,} clusters, and {most:,} is the most. Raise the largest size.",
                fewest=fewest,
                most=MOST_CLUSTERS,
            )
        )
    return limits
