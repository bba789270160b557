"""Fits the estimator of a table that has blanks.

It goes into model-only files as it is. So no figure of it rests on one or two values, and all are rounded so coarsely
that holding a prototype against a cluster of nearly the same rows tells nothing of the rows in which they differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.base.ordered import Ordered
from core.base.tasks import Task
from core.base.weights import relative_weights, weighted_sample
from core.prepare.estimates.estimator import TIE_BREAK, Estimator, most_telling
from core.prepare.estimates.factors import fit_factors
from core.prepare.estimates.groups import groups_of
from core.prepare.estimates.mixture import Cells, Mixture, fit_mixture
from core.prepare.features import Category
from core.prepare.recipe import Preparation
from core.prepare.transform import PREPARING, Transform

#: The prototypes are fitted to this many rows, or to fewer of a wide table. More would show smaller groups.
MOST_SAMPLE_ROWS = 2_000
FEWEST_SAMPLE_ROWS = 400
MOST_SAMPLE_VALUES = 200_000
#: A table up to this many times as long is taken whole. Else the few rows outside the sample could be worked out.
LARGEST_WHOLE = 1.5

#: A prototype's figure needs this many values.
FEWEST_VALUES = 3
#: Means are rounded to this share of the deviation within a prototype, and deviations to a power of this.
MEAN_STEP = 1 / 8
DEVIATION_STEP = 2 ** (1 / 8)
#: Prices, slopes, offsets and scatters are rounded to this many decimals, which also keeps the SQL short.
DECIMALS = 3
#: The deviation within a prototype is at least this share of the column's, and of the gap between its values.
#: Otherwise the fit would spend its prototypes on the steps of a scale.
LEAST_DEVIATION = 0.02
LEAST_DEVIATION_IN_GAPS = 0.5
#: Estimates are scattered just so widely that they lie at most this much more thickly than real values do. Wider
#: scattering puts more rows into a neighbouring cluster, and narrower leaves ridges that pass for structure.
MOST_CROWDING = 0.1
#: Between these shares of blanks the scattering fades out, or a nearly empty column would divide the rows by chance.
FADING_SHARES = (0.45, 0.75)


@dataclass(frozen=True)
class _Measure:
    """How a column of the matrix is measured for the mixture."""

    origin: float
    unit: float
    is_flag: bool = False
    is_level: bool = False
    floor: float = 1.0


def with_estimator(
    transform: Transform,
    preparation: Preparation,
    sources: Sequence[np.ndarray],
    rows: Indices,
    case_weights: Vector | None,
) -> Task[Transform]:
    """The transform gets one if it has none and needs one. `rows` are in an order that their values set."""
    if preparation.blanks != "estimate" or transform.estimator:
        return transform
    for feature, source in zip(transform.features, sources, strict=True):
        is_unknown = feature.unknown(source)
        if is_unknown.any() and is_unknown[rows].any():
            weights = [preparation.weights[name] for name in transform.named]
            sample = rows[_sample_of(len(rows), transform.width, case_weights)]
            return replace(transform, estimator=(yield from _fit_estimator(transform, sources, sample, weights)))
        yield PREPARING
    return transform


def _sample_of(count: int, width: int, case_weights: Vector | None) -> Indices:
    affordable = min(MOST_SAMPLE_ROWS, max(FEWEST_SAMPLE_ROWS, MOST_SAMPLE_VALUES // width))
    if count <= LARGEST_WHOLE * affordable:
        return np.arange(count)
    return weighted_sample(count, affordable, relative_weights(case_weights)).rows


def _fit_estimator(
    transform: Transform, sources: Sequence[np.ndarray], rows: Indices, weights: Sequence[float]
) -> Task[Estimator]:
    sample = transform.with_blanks(sources, rows)
    measures = yield from _measures(transform, sample)
    origins = np.array([measure.origin for measure in measures])
    units = np.array([measure.unit for measure in measures])
    widths = [span.stop - span.start for span in transform.spans.values()]
    cells = Cells(
        values=np.nan_to_num((sample - origins) / units),
        present=(~np.isnan(sample)).astype(float),
        is_flag=np.array([measure.is_flag for measure in measures]),
        is_level=np.array([measure.is_level for measure in measures]),
        weights=np.repeat(np.minimum(weights, 1.0), widths),
        floors=np.array([measure.floor for measure in measures]),
    )
    mixture = _rounded(_without_thin_figures((yield from fit_mixture(cells, PREPARING))))
    return _estimator_of(mixture, origins, units, categories=_category_spans(transform))


def _category_spans(transform: Transform) -> list[slice]:
    return [transform.spans[feature.name] for feature in transform.features if isinstance(feature, Category)]


def _measures(transform: Transform, sample: Matrix) -> Task[list[_Measure]]:
    measures = []
    for feature in transform.features:
        if isinstance(feature, Category):
            measures += [_Measure(origin=0.0, unit=feature.factor, is_level=True)] * feature.width
        else:
            measures += map(_measure_of_amount, sample[:, transform.spans[feature.name]].T)
        yield PREPARING
    return measures


def _measure_of_amount(values: Vector) -> _Measure:
    ordered = Ordered.of(values)
    distinct, counts = np.unique(ordered.values, return_counts=True)
    if len(distinct) < 2:
        return _Measure(origin=distinct[0] if len(distinct) else 0.0, unit=1.0)
    if len(distinct) == 2 and counts.min() >= FEWEST_VALUES:
        return _Measure(origin=distinct[0], unit=distinct[1] - distinct[0], is_flag=True)
    unit = ordered.deviation or 1.0
    least_deviation = max(LEAST_DEVIATION, LEAST_DEVIATION_IN_GAPS * np.median(np.diff(distinct)) / unit)
    return _Measure(origin=ordered.mean, unit=unit, floor=min(least_deviation, 1.0) ** 2)


def _without_thin_figures(mixture: Mixture) -> Mixture:
    """A prototype of too few rows goes, and a mean of too few values gives way to the column's."""
    cells = mixture.cells
    is_member = mixture.labels == np.arange(len(mixture.shares))[:, None]
    sizes = is_member.sum(axis=1)
    is_kept = sizes >= min(FEWEST_VALUES, sizes.max())
    means = np.where(is_member @ cells.present >= FEWEST_VALUES, mixture.means, cells.means)
    return replace(mixture, shares=mixture.shares[is_kept], means=means[is_kept])


def _rounded(mixture: Mixture) -> Mixture:
    deviations = DEVIATION_STEP ** np.round(np.log(mixture.variances) / 2 / np.log(DEVIATION_STEP))
    steps = MEAN_STEP * deviations
    # A level's share is rounded by the logarithm of its odds, which is what counts of it.
    chances = np.clip(mixture.means, 10.0**-DECIMALS, 1 - 10.0**-DECIMALS)
    odds = np.exp(MEAN_STEP * np.round(np.log(chances / (1 - chances)) / MEAN_STEP))
    means = np.where(mixture.cells.is_amount, steps * np.round(mixture.means / steps), odds / (1 + odds))
    return replace(mixture, means=means, variances=deviations**2)


def _estimator_of(mixture: Mixture, origins: Vector, units: Vector, categories: Sequence[slice]) -> Estimator:
    cells = mixture.cells
    slopes, offsets = mixture.terms
    has_say = most_telling(np.ptp(mixture.means, axis=0) * np.sqrt(cells.weights / mixture.variances))
    fills = _fills(mixture, categories).round(DECIMALS)
    present_amounts = cells.present * (cells.is_amount & (cells.squares > 0))
    factors = fit_factors((cells.values - fills[mixture.labels]) * present_amounts, present_amounts)
    return Estimator(
        origins=origins,
        units=units,
        scatters=(factors.deviations * _scattered_shares(cells)).round(DECIMALS),
        prices=mixture.prices.round(DECIMALS) + TIE_BREAK * np.arange(len(fills)),
        slopes=slopes.round(DECIMALS) * has_say,
        offsets=offsets.round(DECIMALS) * has_say,
        fills=fills,
        readings=factors.readings.round(DECIMALS),
        loadings=factors.loadings.round(DECIMALS),
    )


def _fills(mixture: Mixture, categories: Sequence[slice]) -> Matrix:
    """An amount gets the mean of the prototype's group, and a flag or a category the prototype's likeliest level.

    Rows between the levels would be a layer of their own.
    """
    groups = groups_of(mixture)
    parts = (groups[:, None] == groups) * mixture.shares
    group_means = parts @ mixture.means / parts.sum(axis=1, keepdims=True)
    fills = np.where(mixture.cells.is_amount, group_means, np.round(mixture.means))
    for span in categories:
        fills[:, span] = np.eye(span.stop - span.start)[mixture.means[:, span].argmax(axis=1)]
    return fills


def _scattered_shares(cells: Cells) -> Vector:
    """For each column, how widely its estimates are scattered, as a share of how widely real values are."""
    blank_shares = 1 - cells.present.mean(axis=0)
    needed = blank_shares / (blank_shares + MOST_CROWDING)
    return np.asarray(needed * np.interp(blank_shares, FADING_SHARES, (1, 0)))
