"""Limits on the clusters' sizes: what they come to for some rows, and whether they can be met."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Vector
from core.base.errors import UserError
from core.base.formatting import readable
from core.base.sizes import Size
from core.base.text import Text, plural
from core.base.weights import relative_weights
from core.engine.kernels.quotas import Quotas

#: A total may miss a limit by this share, through rounding.
_ROUNDING = 1e-9
#: The significant digits of an amount in a message.
_DIGITS = 6


@dataclass(frozen=True, eq=False, kw_only=True)
class SizeLimits:
    """For the rows of one matrix, and any K."""

    rows: int
    smallest: Size | None = None
    largest: Size | None = None
    equal: bool = False
    #: The rows' case weights.
    weights: Vector | None = None
    #: What each row adds to its cluster's size, if that is not 1, and what those amounts are called. None is negative.
    amounts: Vector | None = None
    name: str = ""

    @cached_property
    def loads(self) -> Vector:
        """What each row adds, with its weight. The weights are scaled to a mean of 1."""
        return self._scaled_weights if self.amounts is None else self.amounts * self._scaled_weights

    @cached_property
    def total(self) -> float:
        return float(self.rows if self.amounts is None else self.loads.sum())

    @cached_property
    def counts_rows(self) -> bool:
        """Whether every row adds 1, so that the limits can be met exactly."""
        return bool((self.loads == 1).all())

    @cached_property
    def low(self) -> float:
        low = self.smallest.of(self.total) if self.smallest else 0.0
        return math.ceil(low * (1 - _ROUNDING)) if self.counts_rows else low

    @cached_property
    def high(self) -> float:
        high = min(self.largest.of(self.total), self.total) if self.largest else self.total
        return math.floor(high * (1 + _ROUNDING)) if self.counts_rows else high

    def possible_ks(self) -> range:
        """Raises `UserError` if there is none."""
        self._check_for_any_k()
        fewest = math.ceil(self.total / self.high * (1 - _ROUNDING))
        most = self._most_clusters
        if self.equal and not self.counts_rows:
            most = min(most, math.floor(self.total / self.loads.max() * (1 + _ROUNDING)))
        if fewest > most:
            raise UserError(
                Text(
                    "No number of clusters meets these sizes: {total} need at least {fewest:,} clusters, "
                    "and are enough for at most {most:,}. Widen the limits.",
                    total=self.amount(self.total),
                    fewest=fewest,
                    most=most,
                )
            )
        return range(fewest, most + 1)

    def quotas(self, k: int) -> Quotas:
        """Raises `UserError`, with the arithmetic, if k clusters cannot meet the limits."""
        self._check_for_any_k()
        self._check_for(k)
        # Beyond the smallest size, a row's load matters only to a largest one. Less of it is then shared out.
        loads = self.loads if self.largest or self.equal or not self.low else np.minimum(self.loads, self.low)
        even = float(loads.sum()) / k
        # No cluster may be empty, though it may have only rows without a load.
        low = max(self.low, loads.min())
        high = self.high
        if self.equal:
            low = high = even
            if self.counts_rows:
                low, high = math.floor(low), math.ceil(high)
            self._check_heaviest_row(high)
        # What was let pass as rounding must not leave the kernels without a solution.
        return Quotas(loads, low=float(min(low, even)), high=float(max(high, even)))

    def quotas_for(self, rows: Indices, weights: Vector | None, k: int) -> Quotas:
        """For a sample of the rows, whose `weights` take the place of their case weights."""
        quotas = self.quotas(k)
        for_each_case = quotas.loads[rows] / self._scaled_weights[rows]
        return for_sample(quotas, for_each_case if weights is None else for_each_case * weights)

    def sizes(self, labels: Labels, k: int) -> Vector:
        """As the limits measure them."""
        return np.asarray(np.bincount(labels, weights=self.loads, minlength=k), float)

    def are_met_by(self, labels: Labels, k: int) -> bool:
        return meets(self.quotas(k), labels, k)

    def allow(self, labels: Labels, k: int) -> bool:
        """Whether they are met as nearly as a search under them promises. Any k may be asked about."""
        try:
            return nearly_meets(self.quotas(k), labels, k)
        except UserError:
            return False

    def amount(self, size: float) -> Text:
        """A size for reading."""
        if self.amounts is not None:
            return Text("{amount} of “{name}”", amount=readable(size, _DIGITS), name=self.name)
        if self.weights is not None:
            return Text("{amount} weighted rows", amount=readable(size, _DIGITS))
        return plural("{n:,} row", "{n:,} rows", round(size))

    @cached_property
    def _scaled_weights(self) -> Vector:
        weights = relative_weights(self.weights)
        return np.ones(self.rows) if weights is None else weights / weights.mean()

    @cached_property
    def _useful_total(self) -> float:
        """What there is to bring clusters up to the smallest size. A row fills one at most, however much it has."""
        return float(np.minimum(self.loads, self.low).sum())

    @cached_property
    def _most_clusters(self) -> int:
        return math.floor(self._useful_total / self.low * (1 + _ROUNDING)) if self.low else self.rows

    def _check_for_any_k(self) -> None:
        if not self.total > 0:
            raise UserError(
                Text("Sizes cannot be measured by “{name}”: no row has a number above 0 there.", name=self.name)
            )
        for size in (self.smallest, self.largest):
            if size and self.amounts is None and not size.is_percentage and size.value != int(size.value):
                raise UserError(
                    Text(
                        "{value:g} is not a number of rows. For a share, write a percentage, such as 5%.",
                        value=size.value,
                    )
                )
        if self.low > self.total * (1 + _ROUNDING):
            raise UserError(
                Text(
                    "No cluster can have {low}, since there are only {total} in all.",
                    low=self.amount(self.low),
                    total=self.amount(self.total),
                )
            )
        if self.low > self.high * (1 + _ROUNDING):
            raise UserError(
                Text(
                    "The smallest size, {low}, is above the largest, {high}.",
                    low=self.amount(self.low),
                    high=self.amount(self.high),
                )
            )
        self._check_heaviest_row(self.high)

    def _check_heaviest_row(self, high: float) -> None:
        heaviest = float(self.loads.max())
        if heaviest > high * (1 + _ROUNDING):
            raise UserError(
                Text(
                    "One row alone counts for {heaviest}, and a cluster may have at most {high}. "
                    "Allow larger clusters, or leave that row out.",
                    heaviest=self.amount(heaviest),
                    high=self.amount(high),
                )
            )

    def _check_for(self, k: int) -> None:
        if k * self.low > self.total * (1 + _ROUNDING):
            raise UserError(
                Text(
                    "{k:,} clusters of at least {low} need {needed}, and there are {total}. "
                    "Lower K to {most:,}, or lower the smallest size.",
                    k=k,
                    low=self.amount(self.low),
                    needed=self.amount(k * self.low),
                    total=self.amount(self.total),
                    most=self._most_clusters,
                )
            )
        if self.low and k > self._most_clusters:
            raise UserError(
                Text(
                    "{k:,} clusters of at least {low} need {needed}. A row can fill only one, and counted so there are "
                    "{total}. Lower K to {most:,}, or lower the smallest size.",
                    k=k,
                    low=self.amount(self.low),
                    needed=self.amount(k * self.low),
                    total=self.amount(self._useful_total),
                    most=self._most_clusters,
                )
            )
        if k * self.high < self.total * (1 - _ROUNDING):
            raise UserError(
                Text(
                    "{k:,} clusters of at most {high} hold {room}, and there are {total}. "
                    "Raise K to {fewest:,}, or raise the largest size.",
                    k=k,
                    high=self.amount(self.high),
                    room=self.amount(k * self.high),
                    total=self.amount(self.total),
                    fewest=math.ceil(self.total / self.high * (1 - _ROUNDING)),
                )
            )


def meets(quotas: Quotas, labels: Labels, k: int, leeway: float = 0.0) -> bool:
    sizes = np.bincount(labels, weights=quotas.loads, minlength=k)
    leeway += _ROUNDING * quotas.high
    return bool(quotas.low - leeway <= sizes.min() and sizes.max() <= quotas.high + leeway)


def nearly_meets(quotas: Quotas, labels: Labels, k: int) -> bool:
    """As nearly as whole rows can be made to: exactly where each counts as 1, and otherwise to within the heaviest."""
    return meets(quotas, labels, k, leeway=0.0 if (quotas.loads == 1).all() else float(quotas.loads.max()))


def for_sample(quotas: Quotas, loads: Vector) -> Quotas:
    """The same shares of the whole, for some rows that have these loads. Whole rows get whole limits."""
    if not loads.any():
        return Quotas(loads, low=0.0, high=0.0)
    factor = float(loads.sum() / quotas.loads.sum())
    if (loads == 1).all():
        low = math.floor(quotas.low * factor * (1 + _ROUNDING))
        return Quotas(loads, low=float(low), high=float(math.ceil(quotas.high * factor * (1 - _ROUNDING))))
    return Quotas(loads, low=quotas.low * factor, high=quotas.high * factor)
