"""A result without its small clusters, and without the values of which a cluster has too few."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from core.analysis.areas import described_amounts
from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.analysis.profiling import DESCRIBING, profiles_of
from core.analysis.series.lines import SeriesProfile, series_profiles_of
from core.base.arrays import Indices, Mask
from core.base.formatting import listing
from core.base.tasks import Task
from core.base.text import Text, plural
from core.base.weights import weights_at
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.export.rare_words import nameable_levels, without_rare_words
from core.model.small_groups import FEWEST, are_few, value_counts
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles
from core.prepare.transform import NO_MATRIX, Prepared
from core.prepare.values import chosen_amounts
from core.run.result import Result
from core.table.table import Column

#: A sentence names this many clusters or columns, and counts the rest.
MOST_NAMED = 12
#: Stands in a scale for an answer that too few rows gave. It says nothing, so no mean is called by it.
_UNNAMED_ANSWER = "…"
#: A cell that is on no scale, and so counts as blank even in a tick box, where an empty one is an answer.
_OFF_THE_SCALE = "\0"


@dataclass(frozen=True, eq=False, kw_only=True)
class Remainder:
    #: Of the described clusters alone, numbered afresh. It has no matrix. None if no cluster has enough rows.
    result: Result | None
    #: The result's, without the words for rare levels. It is for titles only, since it no longer reads every cell.
    recipe: Recipe
    #: Those of that result, under that recipe's titles.
    profiles: list[Profile]
    series: Sequence[SeriesProfile] = ()
    #: For each of the whole result's clusters, whether it has enough rows.
    is_described: Mask
    #: For each amount that has any, the described clusters whose values of it were taken out.
    thin_columns: Mapping[str, list[int]]
    #: How many values each amount has in the whole result.
    value_counts: Mapping[str, int]
    #: Whether anything was taken out that the rows were clustered on.
    lacks_used_values: bool

    @cached_property
    def named_profiles(self) -> dict[str, Profile]:
        return {profile.name: profile for profile in self.profiles}

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.recipe)

    @property
    def is_whole(self) -> bool:
        return bool(self.is_described.all()) and not self.thin_columns

    @property
    def withheld(self) -> list[Text]:
        """What was taken out, for a reader."""
        sentences = []
        small = np.flatnonzero(~self.is_described).tolist()
        if small:
            sentences.append(
                plural(
                    "Cluster {numbers} has fewer than three rows, and is not described.",
                    "Clusters {numbers} have fewer than three rows each, and are not described.",
                    len(small),
                    numbers=_numbers(small),
                )
            )
        if self.thin_columns:
            places = [_place(self.titles.short(name), clusters) for name, clusters in self.thin_columns.items()]
            where = listing(places, MOST_NAMED)
            sentences.append(Text("Means of only one or two values are withheld: {where}.", where=where))
        if sentences:
            sentences.append(Text("Overall figures, traits and suggested names leave out what is withheld."))
        if self.lacks_used_values:
            sentences.append(Text("The SSE and the scores that are made of it are withheld, since they count it in."))
        return sentences


def remainder_of(findings: Findings) -> Task[Remainder]:
    result = findings.result
    is_described = result.sizes >= FEWEST
    counts: dict[str, Indices] = {}
    for profile in findings.profiles:
        if isinstance(profile, AmountProfile):
            values = described_amounts(result, profile.name)
            counts[profile.name] = value_counts(result, np.isnan(values))
            yield DESCRIBING
    thin = {name: np.flatnonzero(are_few(of_column) & is_described).tolist() for name, of_column in counts.items()}
    thin_columns = {name: clusters for name, clusters in thin.items() if clusters}

    nameable = yield from nameable_levels(result, list(result.recipe.columns))
    recipe = without_rare_words(result.recipe, nameable, _UNNAMED_ANSWER)
    titles = Titles(recipe)

    whole = Remainder(
        result=result,
        recipe=recipe,
        profiles=[replace(profile, titles=titles) for profile in findings.profiles],
        is_described=is_described,
        thin_columns=thin_columns,
        value_counts={name: int(of_column.sum()) for name, of_column in counts.items()},
        lacks_used_values=not is_described.all() or any(name in result.transform.named for name in thin_columns),
    )
    if whole.is_whole:
        return replace(whole, series=findings.series)
    if not is_described.any():
        return replace(whole, result=None, profiles=[])
    rest = _without_small_clusters(_without_thin_values(result, thin_columns), is_described)
    profiles = yield from profiles_of(rest)
    profiles = [replace(profile, titles=titles) for profile in profiles]
    profiles = _in_the_styles_of(profiles, findings.profiles)
    series = yield from series_profiles_of(rest, profiles)
    return replace(whole, result=rest, profiles=profiles, series=series)


def _without_thin_values(result: Result, thin_columns: Mapping[str, list[int]]) -> Result:
    def blanked(column: Column) -> Column:
        if column.name not in thin_columns:
            return column
        is_thin = np.isin(result.labels, thin_columns[column.name])
        if result.recipe.columns[column.name].points:
            return _off_the_scale(column, is_thin)
        return replace(column, values=np.where(is_thin, np.nan, chosen_amounts(column, result.recipe)))

    columns = tuple(blanked(column) for column in result.table.columns)
    return replace(result, table=replace(result.table, columns=columns))


def _off_the_scale(column: Column, is_thin: Mask) -> Column:
    """Points are given to a column's levels, and not to its values."""
    categories = column.categories
    # A blank's code is -1, so one more is its level's place here.
    levels = pa.array(["", *categories.levels, _OFF_THE_SCALE])
    cells = levels.take(np.where(is_thin, len(levels) - 1, categories.codes + 1))
    return replace(column, kind="category", cells=pa.chunked_array([cells]), values=None)


def _without_small_clusters(result: Result, is_described: Mask) -> Result:
    is_kept = is_described[result.fit.labels]
    new_numbers = np.cumsum(is_described, dtype=np.int32) - 1
    labels = new_numbers[result.fit.labels[is_kept]]
    assigner = result.fit.assigner
    stays = is_described[assigner.clusters]
    fit = Fit(labels, NearestCentre(assigner.centres[stays], new_numbers[assigner.clusters[stays]]), sse=math.nan)
    weights = weights_at(result.prepared.weights, is_kept)
    return replace(result, prepared=Prepared(result.transform, result.rows[is_kept], NO_MATRIX, weights), fit=fit)


def _in_the_styles_of(profiles: Sequence[Profile], originals: Sequence[Profile]) -> list[Profile]:
    """A column with blanked values no longer shows whether it holds dates or years."""
    styles = {profile.name: profile.style for profile in originals if isinstance(profile, AmountProfile)}
    return [
        replace(profile, style=styles[profile.name]) if isinstance(profile, AmountProfile) else profile
        for profile in profiles
    ]


def _place(name: str, clusters: Sequence[int]) -> Text:
    return plural(
        "“{name}” (cluster {numbers})",
        "“{name}” (clusters {numbers})",
        len(clusters),
        name=name,
        numbers=_numbers(clusters),
    )


def _numbers(clusters: Sequence[int]) -> str:
    return listing([cluster + 1 for cluster in clusters], MOST_NAMED)
