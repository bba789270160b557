"""Works out the profiles, from the rows in their original units and with their case weights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.analysis.areas import Areas, areas_of, described_amounts
from core.analysis.profiles import NO_VARIANCE, AmountProfile, CategoryProfile, CoordinateProfile, Profile
from core.base.arrays import Indices, Mask, Matrix, Vector, by_source_row
from core.base.errors import UserError
from core.base.magnitudes import unit_for
from core.base.ordered import Ordered
from core.base.overlaps import contingency
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.weights import unit_of, weighted_sample, weights_at
from core.base.workers import Workers
from core.prepare.places.place import is_by_location, places_among
from core.prepare.recipe import ColumnChoice
from core.prepare.styles import style_of
from core.prepare.titles import Titles
from core.prepare.value_titles import ValueTitles
from core.prepare.values import categories_of, is_amount
from core.run.result import Result
from core.table.table import Categories, Column

DESCRIBING = Progress(Text("Describing the clusters"), 0.0)

#: A category's rarer levels are counted together, since no chart or table could show them all.
MOST_LEVELS = 30
#: Every level is counted in every cluster only while that takes no more cells than this.
MOST_CELLS_TO_COUNT = 1_000_000
#: A box's whiskers, its edges and its middle.
PERCENTILES = (5, 25, 50, 75, 95)
#: They are worked out while the user waits, from at most this many rows.
QUANTILE_SAMPLE = 200_000
#: Separations that agree to this many decimals are equal, and such columns stay in the table's order.
SEPARATION_DECIMALS = 9
#: A look at this many rows shows most columns not to be flags, and saves a pass over the rest.
FIRST_LOOK_ROWS = 100
#: Roughly the processor cycles of one column's profile, for each row.
CYCLES_FOR_A_ROW = 40


class _Grouping:
    """Each source row's cluster. Rows that were left out are put in an extra one, whose totals are then dropped.

    That is quicker than picking the clustered rows out of every column. All counts and sums are weighted.
    """

    def __init__(self, result: Result) -> None:
        self.k = result.fit.k
        #: Each source row's relative weight, and what one of those counts for.
        self.weights = None
        if result.weights is not None:
            self.weights = by_source_row(result.weights, result.rows, result.table.rows, absent=0)
        self.unit = unit_of(result.weights, result.prepared.weights)
        self.sizes = np.bincount(result.fit.labels, weights=result.weights, minlength=self.k)
        self.has_pieces = result.has_any_shape
        self.is_by_location = is_by_location(result.recipe.preparation)
        self.is_left_out = result.labels < 0
        self.labels: Indices = np.where(self.is_left_out, self.k, result.labels).astype(np.intp)

    def counts(self, is_counted: Mask) -> np.ndarray:
        weights = weights_at(self.weights, is_counted)
        return np.bincount(self.labels[is_counted], weights=weights, minlength=self.k + 1)[: self.k]

    def weighted(self, values: Vector) -> Vector:
        return values if self.weights is None else values * self.weights

    def sums(self, values: Vector) -> np.ndarray:
        return np.bincount(self.labels, weights=self.weighted(values), minlength=self.k + 1)[: self.k]

    def cross_table(self, codes: Indices, code_count: int) -> np.ndarray:
        return contingency(self.labels, codes, rows=self.k + 1, columns=code_count, weights=self.weights)[: self.k]


def profiles_of(result: Result) -> Task[list[Profile]]:
    """The used and the describing columns, from the one that separates the clusters most."""
    profile_of = partial(_profile_of, result=result, grouping=_Grouping(result), titles=Titles(result.recipe))
    names = result.recipe.names("use", "describe")
    with Workers() as workers:
        profiles = yield from workers.map(CYCLES_FOR_A_ROW * result.table.rows, profile_of, names, DESCRIBING)
    lesser = result.recipe.lesser_copies
    readable = {each.name: replace(each, is_lesser_copy=each.name in lesser) for each in profiles if each}
    for place in places_among(result.recipe.columns):
        if place.latitude in readable:
            areas = areas_of(result, place)
            readable |= _coordinate_profiles(areas, readable)
            yield DESCRIBING
    return sorted(readable.values(), key=lambda profile: -round(profile.separation, SEPARATION_DECIMALS))


def quantiles_of(result: Result, name: str) -> Matrix:
    """Clusters × `PERCENTILES` of an amount, from a sample if need be. NaN for a cluster that has only blanks."""
    taken, weights = weighted_sample(len(result.rows), QUANTILE_SAMPLE, result.weights)
    values = described_amounts(result, name)[result.rows[taken]]
    labels = np.where(np.isnan(values), -1, result.fit.labels[taken])
    quantiles = np.full((result.fit.k, len(PERCENTILES)), np.nan)
    for cluster in range(result.fit.k):
        is_own = labels == cluster
        if is_own.any():
            ordered = Ordered.of(values[is_own], weights_at(weights, is_own))
            quantiles[cluster] = [ordered.quantile(percentile / 100) for percentile in PERCENTILES]
    return quantiles


def style_under(column: Column, choice: ColumnChoice) -> str:
    """The style of a column's amounts. Points are plain numbers, whatever their levels look like."""
    return "number" if choice.points else style_of(column)


def _profile_of(name: str, *, result: Result, grouping: _Grouping, titles: Titles) -> Profile | None:
    column = result.table.named[name]
    choice = result.recipe.columns[name]
    used = choice.role == "use"
    if not is_amount(column, choice):
        return _category_profile(name, categories_of(column, choice.missing_codes), grouping, used=used, titles=titles)
    try:
        values = described_amounts(result, name)
    except UserError:
        # Dates that cannot be read describe nothing.
        return None
    return _amount_profile(name, values, grouping, used=used, titles=titles, style=style_under(column, choice))


def _coordinate_profiles(areas: Areas, profiles: Mapping[str, Profile]) -> dict[str, Profile]:
    """In place of the profiles that the two columns have as plain amounts."""
    middle_latitude, middle_longitude = areas.middle
    latitudes = np.append(areas.latitudes, middle_latitude)
    longitudes = areas.layout.unbroken(np.append(areas.longitudes, middle_longitude))
    changed: dict[str, Profile] = {}
    for (style, name), degrees in zip(areas.place._asdict().items(), (latitudes, longitudes), strict=True):
        on_the_globe = {"style": style, "means": degrees[:-1], "mean": degrees[-1], "flag": False, "totals": None}
        changed[name] = CoordinateProfile(areas=areas, **vars(profiles[name]) | on_the_globe)
    return changed


def _amount_profile(
    name: str, values: Vector, grouping: _Grouping, *, used: bool, titles: Titles, style: str
) -> AmountProfile:
    is_blank = np.isnan(values)
    is_uncounted = is_blank | grouping.is_left_out
    # Measuring from one of the values keeps a large offset, such as that of dates, from swamping the variance.
    origin = 0.0 if is_uncounted.all() else values[is_uncounted.argmin()]
    unit = unit_for(max(np.fmax.reduce(values), -np.fmin.reduce(values)))
    offsets = values - origin if unit == 1 else values / unit - origin / unit
    offsets[is_uncounted] = 0

    # Taking the blanks off the sizes is quicker, but with weights it might leave a rounding error behind.
    counts = grouping.sizes - grouping.counts(is_blank) if grouping.weights is None else grouping.counts(~is_blank)
    sums = grouping.sums(offsets)
    means = np.divide(sums, counts, out=np.full(grouping.k, np.nan), where=counts > 0)
    count = max(float(counts.sum()), 1)
    mean = sums.sum() / count if counts.any() else np.nan
    mean_square = np.einsum("i,i", offsets, grouping.weighted(offsets)) / count
    variance = max(float(np.nan_to_num(mean_square - mean**2)), 0.0)
    variance_between = np.nansum(counts * (means - mean) ** 2) / count
    spreads = None
    if used and grouping.has_pieces and variance:
        own_variances = np.nan_to_num(grouping.sums(offsets**2) / np.maximum(counts, 1) - means**2)
        spreads = np.sqrt(np.maximum(own_variances, 0) / variance)
    # Values that a float only just holds may have no total.
    with np.errstate(over="ignore"):
        totals = (sums + counts * (origin / unit)) * unit * grouping.unit
    # A scale from 1 to 5 on which everybody answered 1 is no flag.
    steps = titles.values(name).steps
    may_be_flag = (not steps or 0 in steps) and _is_flag(values[:FIRST_LOOK_ROWS], is_uncounted[:FIRST_LOOK_ROWS])
    return AmountProfile(
        name=name,
        used=used,
        titles=titles,
        separation=min(float(variance_between / variance), 1.0) if variance else 0.0,
        style=style,
        means=(means + origin / unit) * unit,
        mean=(mean + origin / unit) * unit,
        deviation=variance**0.5 * unit,
        flag=may_be_flag and _is_flag(values, is_uncounted),
        answer_shares=_answer_shares(values, titles.values(name), grouping, counts),
        spreads=spreads,
        totals=None if style == "date" else totals,
    )


def _answer_shares(values: Vector, titles: ValueTitles, grouping: _Grouping, counts: np.ndarray) -> dict[float, Vector]:
    """`counts` are those of each cluster's rows that answered."""
    if not titles.is_scale:
        return {}
    return {value: grouping.counts(values == value) / np.maximum(counts, 1) for value in titles.words}


def _is_flag(values: Vector, is_uncounted: Mask) -> bool:
    return bool(((values == 0) | (values == 1) | is_uncounted).all())


def _levels_to_list(commonest_first: Indices, codes: Indices, grouping: _Grouping) -> Indices:
    """The commonest, in that order. But a thinly settled area is known by its own regions, however small they are."""
    cells = grouping.k * (int(commonest_first.max(initial=0)) + 1)
    if not grouping.is_by_location or len(commonest_first) <= MOST_LEVELS or cells > MOST_CELLS_TO_COUNT:
        return commonest_first[:MOST_LEVELS]
    shares = grouping.cross_table(codes, int(codes.max()) + 1) / grouping.sizes[:, None]
    largest_shares = shares.max(axis=0)[commonest_first]
    return commonest_first[np.sort(np.argsort(-largest_shares, kind="stable")[:MOST_LEVELS])]


def _lists_every_commonest(listed: Sequence[int], codes: Indices, totals: Indices, grouping: _Grouping) -> bool:
    """That of each cluster, and that of the whole table. It is False where there are too many levels to tell."""
    if grouping.k * len(totals) > MOST_CELLS_TO_COUNT:
        return False
    counts = np.vstack([grouping.cross_table(codes, len(totals)), totals])
    return bool((counts[:, listed].max(axis=1) == counts.max(axis=1)).all())


def _category_profile(
    name: str, categories: Categories, grouping: _Grouping, *, used: bool, titles: Titles
) -> CategoryProfile:
    # Blanks have the code -1, and here become a level before all the others.
    codes = categories.codes + 1
    names = ("", *categories.levels)
    clustered = codes[~grouping.is_left_out]
    rows = np.bincount(clustered, minlength=len(names))
    totals = rows if grouping.weights is None else np.bincount(codes, weights=grouping.weights, minlength=len(names))
    commonest_first = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]

    value_titles = titles.values(name)
    listed = sorted(_levels_to_list(commonest_first, codes, grouping), key=lambda code: value_titles.place(names[code]))
    levels = [level or tr("(blank)") for level in value_titles.levels([names[code] for code in listed])]
    has_others = len(listed) < len(commonest_first)
    if has_others:
        levels.append(tr("(others)"))
    place_of_others = len(listed)
    places = np.full(len(names), place_of_others)
    places[listed] = np.arange(len(listed))
    counts = grouping.cross_table(places[codes], place_of_others + 1)[:, : len(levels)]

    sizes = grouping.sizes
    shares = counts / sizes[:, None]
    overall = counts.sum(axis=0) / sizes.sum()
    variation = 1 - (overall**2).sum()
    variation_between = sizes @ ((shares - overall) ** 2).sum(axis=1) / sizes.sum()
    return CategoryProfile(
        name=name,
        used=used,
        titles=titles,
        separation=float(variation_between / variation) if variation > NO_VARIANCE else 0.0,
        levels=tuple(levels),
        shares=shares,
        overall=overall,
        rows=np.bincount(places, weights=rows, minlength=place_of_others + 1)[: len(levels)].astype(np.int64),
        has_minor_others=has_others and _lists_every_commonest(listed, codes, totals, grouping),
    )
