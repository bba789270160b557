"""How one source column becomes columns of the matrix. These are fitted once, and saved with the model."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.text import Text
from core.prepare.values import amounts, shown, style_of
from core.table.table import Column, level_key

#: Auto scaling caps values at this many deviations from the mean.
CAP = 4.0
#: Auto scaling takes the logarithm of a non-negative column whose skewness is above this.
LONG_TAIL = 2.0
MOST_LEVELS = 50


@dataclass(frozen=True)
class Amount:
    """A number or date: filled, perhaps compressed, centred, divided, perhaps capped, and weighted."""

    name: str
    #: How to show its values; see `values.shown`.
    style: str
    missing_code: float | None
    fill: float
    #: If given, x becomes log(1 + x / log_unit) first.
    log_unit: float | None
    centre: float
    spread: float
    cap: float | None
    factor: float
    #: The 5th, 25th, 50th, 75th and 95th percentiles of the fitted rows, to hold new rows against.
    quantiles: tuple[float, ...]
    #: Whether it has so few values that its rows lie in separate layers.
    discrete: bool
    #: Whether auto scaling kept it on a fixed scale, for having only two values.
    two_valued: bool

    width = 1

    def source(self, column: Column) -> Vector:
        return amounts(column, self.missing_code)

    def blank(self, source: Vector) -> np.ndarray:
        return np.isnan(source)

    def write(self, source: Vector, target: Matrix) -> None:
        values = np.where(np.isnan(source), self.fill, source)
        if self.log_unit:
            values = np.log1p(np.maximum(values, 0) / self.log_unit)
        values -= self.centre
        values /= self.spread
        if self.cap:
            np.clip(values, -self.cap, self.cap, out=values)
        np.multiply(values, self.factor, out=target[:, 0])

    def original(self, prepared: Vector) -> Vector:
        values = prepared / self.factor * self.spread + self.centre
        return np.expm1(np.minimum(values, 600)) * self.log_unit if self.log_unit else values

    def describe(self) -> Text:
        values = {"centre": shown(self.centre, self.style), "spread": shown(self.spread), "cap": self.cap}
        if self.two_valued:
            return Text("Two values, kept on a fixed scale")
        if self.log_unit:
            return Text("Long tail compressed by a logarithm, standardised, and capped at {cap:g} deviations", **values)
        if self.cap:
            return Text("Standardised about {centre} in steps of {spread}, and capped at {cap:g} of those", **values)
        if (self.centre, self.spread) == (0, 1):
            return Text("Used as it is")
        return Text("Measured from {centre} in steps of {spread}", **values)


@dataclass(frozen=True)
class Category:
    """A category: one column of the matrix for each level. A level that is not listed is 0 in all of them."""

    name: str
    #: "" is the level of blanks.
    levels: tuple[str, ...]
    factor: float
    #: Whether the source is a number column.
    numeric: bool

    discrete = True

    @property
    def width(self) -> int:
        return len(self.levels)

    def source(self, column: Column) -> Labels:
        """Each row's place among the levels: -1 for an unknown value, and -2 for a blank that has no level."""
        found, places = column.categories, {level_key(level): i for i, level in enumerate(self.levels)}
        lookup = [places.get(level_key(level), -1) for level in found.levels]
        return np.array([*lookup, places.get("", -2)], np.int32)[found.codes]

    def blank(self, source: Labels) -> np.ndarray:
        return source == (self.levels.index("") if "" in self.levels else -2)

    def write(self, source: Labels, target: Matrix) -> None:
        np.multiply(source[:, None] == np.arange(self.width), self.factor, out=target)

    def describe(self) -> Text:
        return Text("{n:,} categories that together weigh as one column", n=self.width)


Feature = Amount | Category


def fit_amount(column: Column, rows: Indices | slice, scale: str, missing_code: float | None, weight: float) -> Amount:
    # Working from sorted values makes every figure independent of the order of the rows, to the last bit.
    ordered = np.sort(amounts(column, missing_code)[rows])
    present = ordered[: np.searchsorted(ordered, np.inf)]
    if not len(present):
        present = np.zeros(1)
    quantiles = tuple(_quantile(present, share) for share in (0.05, 0.25, 0.5, 0.75, 0.95))
    fill = quantiles[2]
    if len(present) < len(ordered):
        ordered = np.insert(present, len(present) // 2, np.full(len(ordered) - len(present), fill))
    distinct = 1 + int(np.count_nonzero(present[1:] != present[:-1]))
    log_unit, cap = None, None
    if scale == "none":
        centre, spread = 0.0, 1.0
    elif scale == "zscore":
        centre, spread = ordered.mean(), ordered.std()
    elif scale == "minmax":
        centre, spread = ordered[0], ordered[-1] - ordered[0]
    elif scale == "robust":
        centre, spread = fill, _quantile(ordered, 0.75) - _quantile(ordered, 0.25)
    elif distinct <= 2:
        # As far apart as the z-scores of an even split. A rare flag's own z-scores would swamp everything else.
        centre, spread = ordered[0], (ordered[-1] - ordered[0]) / 2
    else:
        tamed = _tamed(ordered)
        if ordered[0] >= 0 and _skewness(tamed) > LONG_TAIL:
            log_unit = _quantile(ordered[np.searchsorted(ordered, 0, "right") :], 0.5)
            tamed = _tamed(np.log1p(ordered / log_unit))
        centre, spread, cap = tamed.mean(), tamed.std(), CAP
    return Amount(
        column.name,
        style_of(column),
        missing_code,
        fill,
        log_unit,
        float(centre),
        float(spread) if distinct > 1 and spread else 1.0,
        cap,
        math.sqrt(weight),
        quantiles,
        distinct <= 10,
        distinct == 2 and scale == "auto",
    )


def _quantile(ordered: Vector, share: float) -> float:
    place = share * (len(ordered) - 1)
    low, high = ordered[math.floor(place)], ordered[math.ceil(place)]
    return float(low + (high - low) * (place % 1))


def _tamed(ordered: Vector) -> Vector:
    """The values with wild ones pulled in, so that one typing error does not set the column's scale."""
    skipped = max(1, len(ordered) // 100)
    low, high = ordered[skipped], ordered[-1 - skipped]
    return np.clip(ordered, 2 * low - high, 2 * high - low) if high > low and len(ordered) >= 10 else ordered


def _skewness(values: Vector) -> float:
    centred = values - values.mean()
    centred /= np.abs(centred[[0, -1]]).max() or 1
    squares = centred * centred
    return float((squares * centred).mean() / (squares.mean() ** 1.5 or 1))


def fit_category(column: Column, rows: Indices | slice, weight: float) -> Category:
    found = column.categories
    counts = np.bincount(found.codes[rows] + 1, minlength=len(found.levels) + 1)
    kept = np.sort(np.argsort(-counts, kind="stable")[: min(MOST_LEVELS, np.count_nonzero(counts))])
    shares = counts[kept] / counts.sum()
    # A total variance of 1, like a standardised column, but never farther apart than the two values of a flag.
    variance = max(float((shares * (1 - shares)).sum()), 0.5)
    levels = tuple(found.levels[place - 1] if place else "" for place in kept)
    return Category(column.name, levels, math.sqrt(weight / variance), column.kind == "number")
