"""How one source column becomes columns of the matrix. These are fitted once, and saved with the model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from core.base.arrays import Indices, Labels, Mask, Matrix, Vector
from core.base.errors import UserError
from core.base.ordered import Ordered
from core.base.text import Text
from core.prepare.facts import count_distinct
from core.prepare.recipe import ColumnChoice
from core.prepare.styles import shown, style_of
from core.prepare.values import amounts_under, categories_of
from core.readers.values.amounts import amounts, scores
from core.table.codes import number_or_none
from core.table.levels import UNKNOWN_BLANK, places_among
from core.table.meaning import MissingCode, Point
from core.table.table import Column

#: Auto scaling caps values at this many deviations from the mean.
CAP = 4.0
#: Auto scaling takes the logarithm of a non-negative column whose skewness is above this.
LONG_TAIL = 2.0
#: Only a category's commonest levels get a column of the matrix, since each costs as much time as a number column.
MOST_LEVELS = 50

_QUANTILE_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
#: An amount with at most this many different values is `discrete`.
_MOST_DISCRETE_VALUES = 10
#: Those who returned more than they bought count as spending nothing, if they are no more than this share.
_MOST_NEGATIVE_SHARE = 0.05
#: The variance of an even split in two. Dividing by less would put two levels farther apart than a flag's two values.
_LEAST_CATEGORY_VARIANCE = 0.5
#: Undoing a logarithm overflows a little above 700.
_LARGEST_EXPONENT = 600
#: A float ends near 1.8e308, and scaling needs room to subtract values and to double them.
_LARGEST_VALUE = 1e300
#: The engine sums the squares of what it is given.
_LARGEST_UNSCALED = 1e140


@dataclass(frozen=True)
class Amount:
    """A number or date: filled, perhaps compressed, centred, divided, perhaps capped, and weighted."""

    name: str
    #: How to show its values; see `styles.shown`.
    style: str
    missing_codes: tuple[MissingCode, ...]
    #: What a blank becomes: the median.
    fill: float
    #: If given, x becomes log(1 + x / log_unit) first.
    log_unit: float | None
    centre: float
    spread: float
    #: If given, nothing lies more spreads from the centre than this.
    cap: float | None
    #: The square root of the column's weight.
    factor: float
    #: The 5th, 25th, 50th, 75th and 95th percentiles of the fitted rows, to hold new rows against.
    quantiles: tuple[float, ...]
    #: Whether it has so few values that its rows lie in separate layers.
    discrete: bool
    #: Whether auto scaling kept it on a fixed scale, for having only two values.
    two_valued: bool
    #: If given, a value farther from zero than this is a typing error, and counts as blank.
    limit: float | None = None
    #: For an ordered scale or a tick box, the number that each answer counts as.
    points: tuple[Point, ...] = ()
    #: The labels that the file gave its values. Another table may hold these in their place.
    value_labels: Mapping[str, str] = field(default_factory=dict)

    width = 1

    @property
    def may_be_flag(self) -> bool:
        """Whether it may hold only 0 and 1, which another table can write as "No" and "Yes"."""
        return self.discrete and not self.points and all(0 <= value <= 1 for value in self.quantiles)

    def as_category(self) -> "Category":
        """The answers of its `points`, as the levels of a category."""
        levels = tuple(point.level for point in self.points)
        return Category(
            name=self.name,
            levels=levels,
            factor=self.factor,
            numeric=all(number_or_none(level) is not None for level in levels if level),
            missing_codes=self.missing_codes,
            value_labels=self.value_labels,
        )

    def source(self, column: Column) -> Vector:
        """The column's values in the form that `blank` and `write` take."""
        if self.points:
            return scores(column, self.points, self.missing_codes, self.value_labels)
        return amounts(column, self.missing_codes, self.limit)

    def blank(self, source: Vector) -> Mask:
        return np.isnan(source)

    def unknown(self, source: Vector) -> Mask:
        """The blanks that can be estimated."""
        return self.blank(source)

    def filled(self, source: np.ndarray) -> Vector:
        return np.where(np.isnan(source), self.fill, source)

    def write(self, source: Vector, target: Matrix) -> None:
        """Put the prepared values into `target`, which has a row for each and `width` columns."""
        values = self.filled(source)
        if self.log_unit:
            values = np.log1p(np.maximum(values, 0) / self.log_unit)
        values -= self.centre
        values /= self.spread
        if self.cap:
            np.clip(values, -self.cap, self.cap, out=values)
        np.multiply(values, self.factor, out=target[:, 0])

    def original(self, prepared: Vector) -> Vector:
        """Prepared values back in the column's own units. Filling and capping cannot be undone."""
        values = prepared / self.factor * self.spread + self.centre
        if self.log_unit:
            return np.expm1(np.minimum(values, _LARGEST_EXPONENT)) * self.log_unit
        return values

    def describe(self) -> Text:
        values = {"centre": shown(self.centre, self.style), "spread": shown(self.spread), "cap": self.cap}
        if self.two_valued:
            return Text("Two values, kept on a fixed scale")
        if self.log_unit:
            return Text("Long tail compressed by a logarithm, standardised, and capped at {cap:g} deviations", **values)
        if self.cap:
            return Text("Standardised about {centre} in steps of {spread}, and capped at {cap:g} of those", **values)
        if self.centre == 0 and self.spread == 1:
            return Text("Used as it is")
        return Text("Measured from {centre} in steps of {spread}", **values)


@dataclass(frozen=True)
class Category:
    """A category: one column of the matrix for each level. A level that is not listed is 0 in all of them."""

    name: str
    #: "" is the level of blanks.
    levels: tuple[str, ...]
    #: What a row has in the column of its own level.
    factor: float
    #: Whether the source is a number column.
    numeric: bool
    missing_codes: tuple[MissingCode, ...] = ()
    #: The labels that the file gave these levels and codes. Another table may hold those in their place.
    value_labels: Mapping[str, str] = field(default_factory=dict)

    discrete = True

    @property
    def width(self) -> int:
        return len(self.levels)

    def source(self, column: Column) -> Labels:
        """Each row's place among the levels, or else UNKNOWN_LEVEL or UNKNOWN_BLANK."""
        return places_among(self.levels, column, self.missing_codes, self.value_labels)

    def blank(self, source: Labels) -> Mask:
        place = self.levels.index("") if "" in self.levels else UNKNOWN_BLANK
        return source == place

    def unknown(self, source: Labels) -> Mask:
        """The blanks that can be estimated. There are none where a blank is a level."""
        return np.asarray(source == UNKNOWN_BLANK)

    def write(self, source: Labels, target: Matrix) -> None:
        np.multiply(source[:, None] == np.arange(self.width), self.factor, out=target)

    def describe(self) -> Text:
        return Text("{n:,} categories that together weigh as one column", n=self.width)


Feature = Amount | Category


@dataclass(frozen=True)
class _Scaling:
    """The fields of an `Amount` that depend on the choice of scaling."""

    centre: float
    spread: float
    log_unit: float | None = None
    cap: float | None = None


def fit_amount(
    column: Column,
    rows: Indices | slice,
    scale: str,
    choice: ColumnChoice,
    limit: float | None = None,
    *,
    is_net: bool = False,
    counts_blanks: bool = True,
    weights: Vector | None = None,
) -> Amount:
    """Fit a column to these rows as an amount. `scale` is "auto", "none", "zscore", "minmax" or "robust".

    A few negative values of a column that `is_net` do not keep its long tail from being compressed. If it
    `counts_blanks`, it is scaled with the median in their place. `weights` are the relative ones of these rows.
    """
    values = amounts_under(column, choice, limit)[rows]
    present = Ordered.of(values, weights)
    if not len(present.values):
        present = Ordered(np.zeros(1))
    _check_size(column.name, present.values, scale)
    median = present.quantile(0.5)
    distinct = count_distinct(present.values)
    ordered = present
    if counts_blanks and len(values) > len(present.values):
        blanks = len(values) - len(present.values) if weights is None else weights[np.isnan(values)].sum()
        ordered = present.with_more(median, blanks)

    # The steps of a scale are equal by design, however few people chose its last ones.
    is_scale = bool(choice.points) or choice.is_question
    lowest = ordered.at(int(_MOST_NEGATIVE_SHARE * ordered.count) if is_net and median > 0 else 0)
    may_compress = not is_scale and lowest >= 0
    scaling = _fit_scaling(ordered, scale, median=median, distinct=distinct, may_compress=may_compress)
    has_spread = distinct > 1 and scaling.spread != 0
    return Amount(
        name=column.name,
        style="number" if choice.points else style_of(column),
        missing_codes=choice.missing_codes,
        fill=median,
        log_unit=scaling.log_unit,
        centre=float(scaling.centre),
        spread=float(scaling.spread) if has_spread else 1.0,
        cap=scaling.cap,
        factor=math.sqrt(choice.weight),
        quantiles=tuple(present.quantile(share) for share in _QUANTILE_SHARES),
        discrete=distinct <= _MOST_DISCRETE_VALUES,
        two_valued=distinct == 2 and scale == "auto",
        limit=limit,
        points=choice.points,
        value_labels=column.meaning.wording.value_labels,
    )


def _check_size(name: str, ordered: Vector, scale: str) -> None:
    farthest = max(ordered[0], ordered[-1], key=abs)
    if abs(farthest) > _LARGEST_VALUE:
        raise UserError(
            Text(
                "“{name}” holds {value:.3g}, which is too large to calculate with: correct it, or ignore the column.",
                name=name,
                value=farthest,
            )
        )
    if scale == "none" and abs(farthest) > _LARGEST_UNSCALED:
        raise UserError(
            Text(
                "“{name}” holds {value:.3g}, which is too large to use as it is: choose another scaling.",
                name=name,
                value=farthest,
            )
        )


def _fit_scaling(ordered: Ordered, scale: str, *, median: float, distinct: int, may_compress: bool) -> _Scaling:
    if scale == "none":
        return _Scaling(centre=0.0, spread=1.0)
    if scale == "zscore":
        return _Scaling(centre=ordered.mean, spread=ordered.deviation)
    if scale == "minmax":
        return _Scaling(centre=ordered.values[0], spread=ordered.values[-1] - ordered.values[0])
    if scale == "robust":
        return _Scaling(centre=median, spread=ordered.quantile(0.75) - ordered.quantile(0.25))
    return _fit_auto_scaling(ordered, distinct, may_compress)


def _fit_auto_scaling(ordered: Ordered, distinct: int, may_compress: bool) -> _Scaling:
    values = ordered.values
    if distinct <= 2:
        # As far apart as the z-scores of an even split. A rare flag's own z-scores would swamp everything else.
        return _Scaling(centre=values[0], spread=(values[-1] - values[0]) / 2)
    log_unit = None
    tamed = ordered.tamed()
    if may_compress and tamed.skewness > LONG_TAIL:
        positive = ordered.part(slice(np.searchsorted(values, 0, "right"), None))
        log_unit = positive.quantile(0.5)
        tamed = ordered.with_values(np.log1p(np.maximum(values, 0) / log_unit)).tamed()
    return _Scaling(centre=tamed.mean, spread=tamed.deviation, log_unit=log_unit, cap=CAP)


def fit_category(
    column: Column,
    rows: Indices | slice,
    choice: ColumnChoice,
    *,
    counts_blanks: bool = True,
    weights: Vector | None = None,
) -> Category:
    """Fit a column to these rows as a category. Its levels together get the variance of one standardised column.

    Unless it `counts_blanks`, they are a level only where they are an answer: "none", or "not this".
    """
    categories = categories_of(column, choice.missing_codes)
    # Blanks have the code -1, and so come first.
    levels = ("", *categories.levels)
    counts = np.bincount(categories.codes[rows] + 1, weights=weights, minlength=len(levels))
    are_blanks_an_answer = 2 * counts[0] > counts.sum() or np.count_nonzero(counts[1:]) < 2
    if not (counts_blanks or are_blanks_an_answer):
        counts[0] = 0
    commonest_first = np.argsort(-counts, kind="stable")
    kept = np.sort(commonest_first[: min(MOST_LEVELS, np.count_nonzero(counts))])
    shares = counts[kept] / counts.sum()
    variance = max(float((shares * (1 - shares)).sum()), _LEAST_CATEGORY_VARIANCE)
    return Category(
        name=column.name,
        levels=tuple(levels[place] for place in kept),
        factor=math.sqrt(choice.weight / variance),
        numeric=column.values is not None,
        missing_codes=choice.missing_codes,
        value_labels=column.meaning.wording.value_labels,
    )
