"""Each cluster's line through the periods of a series, with a band around it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.profiles import AmountProfile, Profile
from core.analysis.profiling import DESCRIBING
from core.base.arrays import Indices, Matrix, Vector
from core.base.formatting import shorten
from core.base.magnitudes import unit_for
from core.base.ordered import Ordered
from core.base.tasks import Task
from core.base.text import tr
from core.base.weights import effective_count, weights_at
from core.prepare.joints.shape import Shape
from core.prepare.series.finding import Series, find_series
from core.prepare.styles import shown
from core.prepare.titles import Titles
from core.prepare.values import chosen_amounts
from core.run.result import Result
from core.run.samples import rows_by_cluster

#: Lines and bands are worked out while the user waits, from about this many values of all the clusters together.
MOST_VALUES = 4_000_000
#: But from at least this many rows of each cluster.
FEWEST_ROWS = 500
#: Fewer values of a sample say nothing of their cluster, and would give their rows away in a report.
FEWEST_SAMPLED_VALUES = 3
#: The most characters of a period in a name, and of a series' title.
LONGEST_PERIOD = 20
LONGEST_TITLE = 26


@dataclass(frozen=True, eq=False, kw_only=True)
class SeriesProfile:
    """Its matrices are clusters × periods, with NaN where a cluster has only blanks."""

    series: Series
    #: Its further periods, which only describe the clusters.
    described: frozenset[str]
    #: Whether the values are shares of each row's own average, rather than in the columns' units.
    by_shape: bool
    #: The means.
    lines: Matrix
    #: The first and the third quartiles.
    lows: Matrix
    highs: Matrix
    #: How many values each of those rests on.
    counts: Indices
    #: For each cluster, how far from zero its values are on average.
    magnitudes: Vector
    #: For each cluster, how far chance alone would move a point of its line against the others.
    errors: Vector
    #: How many deviations each mean lies from the table's.
    effects: Matrix
    #: Each cluster's mean for a period in the columns' units, and the table's.
    levels: Vector
    level: float
    #: That of the first period, which knows the columns' style and unit.
    first: AmountProfile
    #: The most rows of a cluster that were looked at, if one has more.
    sample: int | None

    @property
    def title(self) -> str:
        """What its columns have in common, or else its first and last periods."""
        periods = self.series.periods
        return shorten(self.series.title, LONGEST_TITLE) or tr("{first} to {last}", first=periods[0], last=periods[-1])

    @property
    def style(self) -> str:
        """How to show the lines' values; see `styles.shown`."""
        return "percent" if self.by_shape else self.first.style

    def amount(self, value: float) -> str:
        """A value in the columns' units, for reading."""
        number = shown(value, self.first.style)
        return self.first.value_titles.with_unit(number) if self.first.style == "number" else number

    def height(self, value: float) -> str:
        """A value of a line, for reading."""
        return f"{value:z,.0%}" if self.by_shape else self.amount(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Band:
    """One cluster's part of a `SeriesProfile`."""

    line: Vector
    low: Vector
    high: Vector
    counts: Indices
    #: In a unit of their own if the values are too large to square, as no shares are.
    variances: Vector
    magnitude: float
    error: float


def series_profiles_of(result: Result, profiles: Sequence[Profile]) -> Task[list[SeriesProfile]]:
    """One for each series that was clustered on. `profiles` are the result's."""
    amounts = {profile.name: profile for profile in profiles if isinstance(profile, AmountProfile)}
    found = []
    for series in _series_of(result, profiles[0].titles) if profiles else ():
        found.append((yield from _series_profile(series, result, amounts)))
    return found


def outside_of(series: Sequence[SeriesProfile], profiles: Sequence[Profile]) -> list[Profile]:
    """The profiles of the columns that are no period of these."""
    periods = {name for each in series for name in each.series.columns}
    return [profile for profile in profiles if profile.name not in periods]


def _series_of(result: Result, titles: Titles) -> list[Series]:
    """Columns that were scaled as a series are one, whatever they are called."""
    named = find_series(result.table, result.recipe.preparation.columns)
    shapes = [joint for joint in result.transform.joints if isinstance(joint, Shape)]
    if not shapes:
        return list(named)
    by_columns = {series.columns: series for series in named}
    return [by_columns.get(shape.names) or _called_by_its_columns(shape.names, titles) for shape in shapes]


def _called_by_its_columns(names: tuple[str, ...], titles: Titles) -> Series:
    return Series(columns=names, periods=tuple(titles.short(name, LONGEST_PERIOD) for name in names))


def _series_profile(series: Series, result: Result, amounts: Mapping[str, AmountProfile]) -> Task[SeriesProfile]:
    periods = [amounts[name] for name in series.columns]
    means = np.column_stack([period.means for period in periods])
    most_rows = max(FEWEST_ROWS, MOST_VALUES // means.size)
    # The rows are shuffled, so the first of each cluster are a fair sample.
    members = [own[:most_rows] for own in rows_by_cluster(result.fit.labels, result.sizes)]
    values = yield from _values_of(series, result, result.rows[np.concatenate(members)])

    shape = result.transform.joint_of.get(series.columns[0])
    bands = []
    for rows, own in zip(members, np.split(values, np.cumsum([len(own) for own in members])[:-1]), strict=True):
        weights = weights_at(result.weights, rows)
        if isinstance(shape, Shape):
            bands.append(_band(np.where(np.isnan(own), np.nan, shape.shares_of_average(own)), weights))
        else:
            bands.append(_band(own, weights))
        yield DESCRIBING

    by_shape = isinstance(shape, Shape)
    counts = np.array([band.counts for band in bands])
    is_too_thin = (counts < FEWEST_SAMPLED_VALUES) & (result.sizes > most_rows)[:, None]
    return SeriesProfile(
        series=series,
        described=_described_periods(series, result),
        by_shape=by_shape,
        lines=np.where(is_too_thin, np.nan, [band.line for band in bands]) if by_shape else means,
        lows=np.array([band.low for band in bands]),
        highs=np.array([band.high for band in bands]),
        counts=counts,
        magnitudes=np.array([band.magnitude for band in bands]),
        errors=np.array([band.error for band in bands]),
        effects=_effects(bands, result.shares) if by_shape else np.column_stack([period.effects for period in periods]),
        levels=_mean_of_known(means, axis=1),
        level=float(_mean_of_known(np.array([period.mean for period in periods]), axis=0)),
        first=periods[0],
        sample=most_rows if result.sizes.max() > most_rows else None,
    )


def _described_periods(series: Series, result: Result) -> frozenset[str]:
    wholes = find_series(result.table, result.recipe.columns)
    periods = next((whole.columns for whole in wholes if series.columns[0] in whole.columns), ())
    return frozenset(periods).intersection(result.recipe.names("describe"))


def _values_of(series: Series, result: Result, rows: Indices) -> Task[Matrix]:
    values = np.empty((len(rows), len(series.columns)), order="F")
    for place, name in enumerate(series.columns):
        values[:, place] = chosen_amounts(result.table.named[name], result.recipe)[rows]
        yield DESCRIBING
    return values


def _mean_of_known(values: np.ndarray, axis: int, weights: Vector | None = None) -> np.ndarray:
    """As `nanmean`, which warns where there is nothing. `weights` are those of a matrix's rows."""
    if weights is None:
        counts = np.count_nonzero(~np.isnan(values), axis=axis)
    else:
        counts = weights @ ~np.isnan(values)
        values = values * weights[:, None]
    return np.nansum(values, axis=axis) / np.where(counts > 0, counts, np.nan)


def _band(values: Matrix, weights: Vector | None) -> _Band:
    """`values` are rows × periods."""
    counts = np.count_nonzero(~np.isnan(values), axis=0)
    low, high = _quartiles(values, counts, weights)
    line = _mean_of_known(values, axis=0, weights=weights)
    # In this unit, no square overflows.
    unit = unit_for(float(np.nan_to_num(np.fmax.reduce(np.abs(values), axis=None))))
    offsets = (values - line) / unit
    # A row that is higher throughout raises the whole line, and does not bend it.
    bends = offsets - _mean_of_known(offsets, axis=1)[:, None]
    effective = counts if weights is None else counts * effective_count(weights) / len(weights)
    squared_errors = _mean_of_known(bends * bends, axis=0, weights=weights) / np.maximum(effective, 1)
    return _Band(
        line=line,
        low=low,
        high=high,
        counts=counts,
        variances=_mean_of_known(offsets * offsets, axis=0, weights=weights),
        magnitude=float(_mean_of_known(np.abs(values).ravel(), axis=0)),
        error=float(np.nan_to_num(_mean_of_known(squared_errors, axis=0))) ** 0.5 * unit,
    )


def _quartiles(values: Matrix, counts: Indices, weights: Vector | None) -> tuple[Vector, Vector]:
    """The first and the third of each period."""
    if weights is None:
        ordered = np.sort(values, axis=0)  # Sorting puts NaN last.
        return _quantiles(ordered, counts, 0.25), _quantiles(ordered, counts, 0.75)
    quartiles = np.full((2, len(counts)), np.nan)
    for period in np.flatnonzero(counts):
        of_period = Ordered.of(values[:, period], weights)
        quartiles[:, period] = of_period.quantile(0.25), of_period.quantile(0.75)
    return quartiles[0], quartiles[1]


def _quantiles(ordered: Matrix, counts: Indices, share: float) -> Vector:
    """As `nanquantile` of each column, which takes them one at a time."""
    places = share * np.maximum(counts - 1, 0)
    columns = np.arange(ordered.shape[1])
    below = ordered[np.floor(places).astype(np.intp), columns]
    above = ordered[np.ceil(places).astype(np.intp), columns]
    return below + (above - below) * (places % 1)


def _effects(bands: Sequence[_Band], cluster_shares: Vector) -> Matrix:
    """For bands of shares."""
    lines = np.array([band.line for band in bands])
    weights = ~np.isnan(lines) * cluster_shares[:, None]
    weights = weights / np.where(weights.any(axis=0), weights.sum(axis=0), 1)
    offsets = np.nan_to_num(lines - np.nansum(weights * lines, axis=0))
    within = np.nan_to_num([band.variances for band in bands])
    deviations = np.sqrt((weights * (within + offsets * offsets)).sum(axis=0))
    return offsets / np.where(deviations > 0, deviations, 1)
