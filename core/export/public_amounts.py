"""An `Amount` without any figure that is one row's value, which still prepares ordinary rows as it did."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Vector
from core.base.weights import weights_at
from core.model.small_groups import FEWEST, MANY
from core.prepare.features import Amount
from core.run.result import Result

#: From this many values on, the 5th and the 95th percentile lie well inside the extremes.
VALUES_FOR_TAILS = 61
#: They are rounded to this many digits of the distance between them, which is enough to tell a drift.
TAIL_DIGITS = 2
#: A mean of less than this many spreads is 0.
ROUNDING = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class PublicAmount:
    feature: Amount
    #: How far each cluster's centres must move along its column of the matrix, to stay with their rows.
    movements: Vector
    #: Whether a figure was rounded, so that some rows have moved against the others.
    is_rounded: bool
    #: How far the column's values have moved on average. Estimates must follow.
    movement: float


def public_amount(feature: Amount, result: Result, digits: int) -> PublicAmount:
    """`feature` is one of the result's. A figure that rests on few values is rounded to so many digits."""
    scale = result.recipe.preparation.column_scale
    values = feature.source(result.table.named[feature.name])[result.rows]
    estimates = result.recipe.preparation.blanks == "estimate"
    weights = result.weights
    if estimates and not np.isnan(values).all():
        # Blanks had no part in the scaling.
        weights = weights_at(weights, ~np.isnan(values))
        values = values[~np.isnan(values)]

    # A refit's centre is the mean of another table, and tells nothing of this one.
    centred = feature if result.refitted else _centred_as_capped(feature, values, weights)
    movements = np.full(result.fit.k, (feature.centre - centred.centre) / feature.spread * feature.factor)
    # The centres do not follow the rows of a rare value, which they would then tell exactly.
    rescaled = _with_rare_scale_rounded(centred, values, digits)

    rounded = _with_rare_fill_rounded(rescaled, values, weights, scale=scale, digits=digits)
    public = _measured_from_the_mean(rounded, values) if _is_measured_by_rows(values, scale) else rounded
    if public != rescaled:
        moved = _prepared(public, values) - _prepared(rescaled, values)
        # Without a fill to round, all rows move alike.
        movements += moved.mean() if estimates else _mean_by_cluster(moved, result)
    return PublicAmount(
        feature=_with_public_quantiles(public, values),
        movements=movements,
        is_rounded=(rescaled if estimates else rounded) != centred,
        movement=float(np.average(movements, weights=result.shares)),
    )


def _mean_by_cluster(values: Vector, result: Result) -> Vector:
    weights = np.ones(len(values)) if result.weights is None else result.weights
    return np.bincount(result.fit.labels, weights=values * weights) / np.bincount(result.fit.labels, weights=weights)


def _with_public_quantiles(feature: Amount, values: Vector) -> Amount:
    """They only warn of drift, and change no label. `values` are those of the clustered rows, with NaN for blanks."""
    present = values[~np.isnan(values)]
    if len(present) < MANY or not feature.quantiles:
        return replace(feature, quantiles=())
    low, *quartiles, high = feature.quantiles
    if len(present) < VALUES_FOR_TAILS:
        ordered = np.sort(present)
        low = max(low, ordered[FEWEST - 1])
        high = min(high, ordered[-FEWEST])
    tails = [_rounded(tail, size=high - low, digits=TAIL_DIGITS) for tail in (low, high)]
    return replace(feature, quantiles=(tails[0], *quartiles, tails[1]))


def _centred_as_capped(feature: Amount, values: Vector, weights: Vector | None) -> Amount:
    """The centre is a mean before capping, and the clusters' centres are means after it.

    Where only one or two values were capped, the difference would tell them. Only capped rows move, and barely.
    """
    if not feature.cap:
        return feature
    steps = _prepared(replace(feature, factor=1.0), values)
    mean = float(np.average(steps, weights=weights))
    if np.count_nonzero(np.abs(steps) >= feature.cap) >= FEWEST or abs(mean) < ROUNDING:
        return feature
    return replace(feature, centre=feature.centre + mean * feature.spread)


def _with_rare_scale_rounded(feature: Amount, values: Vector, digits: int) -> Amount:
    """Where nearly all rows have one value, the scale is made of the few others. Only their rows move."""
    present = values[~np.isnan(values)]
    if feature.two_valued:
        return _with_rare_value_rounded(feature, present, digits)
    if feature.log_unit and _is_of_few(feature.log_unit, present[present > 0]):
        return replace(feature, log_unit=_rounded(feature.log_unit, size=feature.log_unit, digits=digits))
    return feature


def _with_rare_fill_rounded(
    feature: Amount, values: Vector, weights: Vector | None, *, scale: str, digits: int
) -> Amount:
    """The median of a few values is one of them. The rows with a blank move a little."""
    present = values[~np.isnan(values)]
    if not _is_of_few(feature.fill, present):
        return feature
    first_quartile, third_quartile = np.percentile(present, [25, 75])
    size = (third_quartile - first_quartile) / 2 or abs(feature.fill)
    rounded = replace(feature, fill=_rounded(feature.fill, size=size, digits=digits))
    if feature.two_valued or scale not in ("auto", "zscore"):
        return rounded
    # The centre is a mean that counts the old fill in, and would give it back.
    movement = np.average(_prepared(rounded, values) - _prepared(feature, values), weights=weights)
    return replace(rounded, centre=feature.centre + float(movement) / feature.factor * feature.spread)


def _is_measured_by_rows(values: Vector, scale: str) -> bool:
    """Whether the centre and the spread are extremes, or the quartiles of only a few values."""
    return scale == "minmax" or (scale == "robust" and int(np.count_nonzero(~np.isnan(values))) < MANY)


def _measured_from_the_mean(feature: Amount, values: Vector) -> Amount:
    """In steps of a power of ten, which the factor makes up for. Distances between rows stay as they were."""
    filled = feature.filled(values)
    spread = _power_of_ten(feature.spread)
    return replace(feature, centre=float(filled.mean()), spread=spread, factor=feature.factor * spread / feature.spread)


def _prepared(feature: Amount, values: Vector) -> Vector:
    target = np.empty((len(values), 1))
    feature.write(values, target)
    return target[:, 0]


def _is_of_few(median: float, values: Vector) -> bool:
    return 0 < len(values) < MANY and int(np.count_nonzero(values == median)) < FEWEST


def _with_rare_value_rounded(feature: Amount, present: Vector, digits: int) -> Amount:
    """A column of two values is measured from the lower, in steps of half the way to the higher."""
    gap = 2 * feature.spread
    low_rows = np.count_nonzero(present < feature.centre + feature.spread)
    high_rows = len(present) - low_rows
    if min(low_rows, high_rows) >= FEWEST:
        return feature
    rounded_gap = _rounded(gap, size=gap, digits=digits)
    if low_rows >= FEWEST:
        low = feature.centre
    elif high_rows >= FEWEST:
        low = feature.centre + (gap - rounded_gap)
    else:
        low = _rounded(feature.centre, size=gap, digits=digits)
    return replace(feature, centre=low, spread=rounded_gap / 2)


def _rounded(value: float, *, size: float, digits: int) -> float:
    """To the decimal place of the last of so many significant digits of `size`."""
    if size <= 0:
        return float(value)
    return round(float(value), digits - 1 - math.floor(math.log10(size)))


def _power_of_ten(size: float) -> float:
    return 10.0 ** math.floor(math.log10(size))
