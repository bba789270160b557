"""Each column within each cluster, from the rows in their original units."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Matrix, Vector, spaced
from core.base.errors import UserError
from core.base.formatting import percent
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.workers import Workers
from core.prepare.values import amounts, is_amount, shown, style_of
from core.run.result import Result
from core.run.scores import contingency
from core.table.table import Column

MOST_LEVELS = 30
QUANTILE_SAMPLE = 200_000


@dataclass(frozen=True, eq=False)
class AmountProfile:
    name: str
    used: bool
    #: The share of the column's variation that lies between the clusters.
    separation: float
    style: str
    #: NaN for a cluster in which every cell is blank.
    means: Vector
    mean: float
    deviation: float
    #: Whether its only values are 0 and 1.
    flag: bool

    @property
    def effects(self) -> Vector:
        """How many deviations each cluster's mean lies from the table's."""
        return np.nan_to_num((self.means - self.mean) / (self.deviation or 1))

    def text(self, cluster: int | None) -> str:
        value = self.mean if cluster is None else self.means[cluster]
        return percent(value) if self.flag and np.isfinite(value) else shown(value, self.style)

    def centre(self, cluster: int) -> float | str | None:
        value = float(self.means[cluster])
        return None if np.isnan(value) else shown(value, "date") if self.style == "date" else value


@dataclass(frozen=True, eq=False)
class CategoryProfile:
    name: str
    used: bool
    separation: float
    #: The commonest first. Blanks, and all the rarest together, are levels too.
    levels: tuple[str, ...]
    #: Clusters × levels.
    shares: Matrix
    overall: Vector

    @property
    def effects(self) -> Matrix:
        """How many deviations each level's share in each cluster lies from its share in the table."""
        return (self.shares - self.overall) / np.sqrt(np.maximum(self.overall * (1 - self.overall), 1e-12))

    def centre(self, cluster: int) -> str:
        return self.levels[int(self.shares[cluster].argmax())]


Profile = AmountProfile | CategoryProfile


def profiles_of(result: Result) -> Task[list[Profile]]:
    """The used and the describing columns, from the one that separates the clusters most."""
    recipe, k = result.recipe, result.fit.k
    # Rows that were left out count towards an extra cluster, which is then dropped.
    labels = np.where(result.labels < 0, k, result.labels).astype(np.intp)
    sizes = np.bincount(labels, minlength=k + 1)

    def profile(name: str) -> Profile | None:
        column, choice, used = result.table.named[name], recipe.columns[name], recipe.role(name) == "use"
        if not is_amount(column, choice):
            return _category_profile(column, used, labels, k)
        with suppress(UserError):  # Dates that cannot be read describe nothing.
            return _amount_profile(column, amounts(column, choice.missing_code), used, labels, sizes)
        return None

    with Workers() as workers:
        step = Progress(Text("Describing the clusters"), 0.0)
        found = yield from workers.map(40 * len(labels), profile, recipe.names("use", "describe"), step)
    return sorted((each for each in found if each), key=lambda each: -round(each.separation, 9))


def _amount_profile(column: Column, values: Vector, used: bool, labels: Indices, sizes: Indices) -> AmountProfile:
    blank = np.isnan(values)
    first = values[blank.argmin()] if not blank.all() else 0.0
    offsets = values - first
    offsets[blank] = 0
    counts = (sizes - np.bincount(labels[blank], minlength=len(sizes)))[:-1]
    sums = np.bincount(labels, offsets, len(sizes))[:-1]
    offsets[labels == len(sizes) - 1] = 0
    means = np.divide(sums, counts, out=np.full(len(counts), np.nan), where=counts > 0)
    present = max(int(counts.sum()), 1)
    mean = sums.sum() / present if counts.any() else np.nan
    variance = max(float(np.nan_to_num(np.einsum("i,i", offsets, offsets) / present - mean**2)), 0.0)
    separation = np.nansum(counts * (means - mean) ** 2) / present / variance if variance else 0.0
    flag = bool(np.isin(values[:100][~blank[:100]], (0, 1)).all() and ((values == 0) | (values == 1) | blank).all())
    return AmountProfile(
        column.name,
        used,
        min(float(separation), 1.0),
        style_of(column),
        means + first,
        mean + first,
        variance**0.5,
        flag,
    )


def _category_profile(column: Column, used: bool, labels: Indices, k: int) -> CategoryProfile:
    found = column.categories
    totals = np.bincount(found.codes[labels < k] + 1, minlength=len(found.levels) + 1)
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    places = np.full(len(totals), min(len(order), MOST_LEVELS))
    places[order[:MOST_LEVELS]] = np.arange(len(order[:MOST_LEVELS]))
    levels = [found.levels[i - 1] if i else tr("(blank)") for i in order[:MOST_LEVELS]]
    levels += [tr("(others)")] * (len(order) > MOST_LEVELS)
    counts = contingency(labels, places[found.codes + 1], k + 1, MOST_LEVELS + 1)[:k, : len(levels)]
    sizes = counts.sum(axis=1)
    shares, overall = counts / sizes[:, None], counts.sum(axis=0) / sizes.sum()
    variation = 1 - (overall**2).sum()
    separation = sizes @ ((shares - overall) ** 2).sum(axis=1) / sizes.sum() / variation if variation > 1e-12 else 0.0
    return CategoryProfile(column.name, used, float(separation), tuple(levels), shares, overall)


def quantiles_of(result: Result, name: str) -> Matrix:
    """An amount's 5th, 25th, 50th, 75th and 95th percentiles in each cluster, from a sample if need be."""
    taken = spaced(len(result.rows), QUANTILE_SAMPLE)
    values = amounts(result.table.named[name], result.recipe.columns[name].missing_code)[result.rows[taken]]
    labels = np.where(np.isnan(values), -1, result.fit.labels[taken])
    groups = (values[labels == cluster] for cluster in range(result.fit.k))
    return np.array(
        [np.percentile(group, [5, 25, 50, 75, 95]) if len(group) else np.full(5, np.nan) for group in groups]
    )
