"""The profiles of two clusterings, over the same columns."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.profiles import Profile
from core.analysis.profiling import profiles_of
from core.base.arrays import Indices
from core.base.names import find_name
from core.base.tasks import Task
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.model.apply import Applied
from core.prepare.transform import NO_MATRIX, Prepared
from core.prepare.values import is_amount
from core.run.result import Result
from core.table.table import Column, Table


@dataclass(frozen=True, eq=False)
class SideProfiles:
    #: By the column's name, from the one that separates the clusters most.
    named: Mapping[str, Profile]
    #: Each cluster's place in a profile, or -1 for one that has no rows.
    places: Indices


def run_profiles(result: Result, also: Collection[str] = ()) -> Task[SideProfiles]:
    """Of its own columns, and `also` of these, where its table has them and it ignored them."""
    ignored = [name for name in result.recipe.names("ignore") if name in also]
    profiles = yield from profiles_of(replace(result, recipe=result.recipe.with_columns(ignored, role="describe")))
    return SideProfiles({profile.name: profile for profile in profiles}, np.arange(result.fit.k))


def applied_profiles(applied: Applied, earlier: Table) -> Task[SideProfiles]:
    """Under the names that the columns have in the `earlier` table, from which the model was made."""
    model = applied.model
    columns = _columns_to_describe(applied, earlier)
    has_rows = applied.sizes > 0
    places = np.where(has_rows, np.cumsum(has_rows) - 1, -1)
    # A profile needs rows in every cluster. Of a fit it reads only the labels, and how many clusters there are.
    fit = Fit(places[applied.assignment.labels].astype(np.int32), NearestCentre(np.zeros((has_rows.sum(), 1))), sse=0.0)
    result = Result(
        table=Table(tuple(columns), applied.table.source),
        recipe=model.recipe.with_all_columns({column.name: model.recipe.columns[column.name] for column in columns}),
        prepared=Prepared(model.transform, applied.rows, NO_MATRIX, weights=applied.counts.weights),
        fit=fit,
    )
    profiles = yield from profiles_of(result)
    return SideProfiles({profile.name: profile for profile in profiles}, places)


def _columns_to_describe(applied: Applied, earlier: Table) -> list[Column]:
    """The used ones, and those describing ones that still hold the same kind of thing."""
    recipe = applied.model.recipe
    named = applied.table.named
    columns = [replace(named[own_name], name=name) for name, own_name in applied.matches.items()]
    for name in recipe.names("describe"):
        own_name = find_name(name, named)
        if own_name is None:
            continue
        column, former = named[own_name], earlier.named[name]
        if column.kind == former.kind or not any(is_amount(each, recipe.columns[name]) for each in (column, former)):
            columns.append(replace(column, name=name))
    return columns
