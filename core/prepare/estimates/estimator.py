"""Gives a row's blanks the values of the prototype that its other cells are most like."""

import math
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector, checked

#: No more columns than this choose the prototype. A database must hold them all at once, and more add little.
MOST_TELLING = 100
#: Each prototype costs this much more than the one before. It settles a tie alike however a sum is rounded.
TIE_BREAK = 1e-7 * math.pi
#: The deviation of asin(sin(x)), which is spread evenly between -π/2 and π/2.
WAVE_DEVIATION = math.pi / math.sqrt(12)
#: The waves that scatter the estimates pass through at least so many radians for each step of a present cell.
LOWEST_FREQUENCY = 40.0
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimator:
    """It works on the columns of the matrix, each measured in steps: (value - origin) / unit.

    A prototype's cost for a row is its price, plus `slope * steps + offset` for each present cell. The cheapest one
    fills the row's blanks. A mean of several would put the rows that are in doubt between the groups, as one more.
    Then each factor in turn adds what the row's own distance from the prototype says of its blanks.

    Many equal estimates would form a ridge, so they are scattered as real values are. What scatters them is a fast
    wave of the row's present cells, so a row gets the same estimates in any table, and in a database.
    """

    #: For each column.
    origins: Vector
    units: Vector
    #: The deviation of the estimates about the prototype's value, in steps.
    scatters: Vector
    #: For each prototype.
    prices: Vector
    #: Prototypes × columns. A column whose slopes and offsets are all 0 has no say.
    slopes: Matrix
    offsets: Matrix
    #: In steps.
    fills: Matrix
    #: Factors × columns, in steps: what a present cell tells of a factor's score, and what that tells of a blank.
    readings: Matrix
    loadings: Matrix

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Estimator):
            return NotImplemented
        return all(map(np.array_equal, self.saved_form().values(), other.saved_form().values()))

    def saved_form(self) -> dict[str, np.ndarray]:
        return {declared.name: getattr(self, declared.name) for declared in fields(self)}

    @staticmethod
    def from_saved_form(saved: dict[str, np.ndarray], columns: int) -> "Estimator":
        """Raises ValueError, TypeError or LookupError for arrays that are no estimator for so many columns."""
        prices = checked(saved["prices"], np.float64, (None,))
        lists = {name: checked(saved[name], np.float64, (columns,)) for name in ("origins", "units", "scatters")}
        shape = (len(prices), columns)
        grids = {name: checked(saved[name], np.float64, shape) for name in ("slopes", "offsets", "fills")}
        shape = (len(saved["loadings"]), columns)
        grids |= {name: checked(saved[name], np.float64, shape) for name in ("readings", "loadings")}
        if not len(prices) or lists["units"].min() <= 0:
            raise ValueError("Expected a prototype, and units above 0")
        return Estimator(prices=prices, **lists, **grids)

    @cached_property
    def telling(self) -> Indices:
        """The columns that choose the prototype."""
        return np.flatnonzero(self.slopes.any(axis=0) | self.offsets.any(axis=0))

    @cached_property
    def stirs(self) -> Vector:
        """What each of the first columns counts for in a row's phase. No few of them add up to another."""
        count = min(len(self.units), MOST_TELLING)
        return 1 + np.sqrt(np.arange(2, count + 2) * _GOLDEN_RATIO) % 1

    @cached_property
    def frequencies(self) -> Vector:
        """Of each column's wave. They are unrelated, so that a row's estimates are too."""
        return LOWEST_FREQUENCY * (1 + np.sqrt(np.arange(1, len(self.units) + 1) * math.e))

    @cached_property
    def amplitudes(self) -> Vector:
        """Of each column's wave, in steps."""
        return self.scatters / WAVE_DEVIATION

    def fill(self, points: Matrix) -> None:
        """Replace each NaN by its estimate."""
        is_blank = np.isnan(points)
        rows = np.flatnonzero(is_blank.any(axis=1))
        is_blank = is_blank[rows]
        steps = (points[rows] - self.origins) / self.units
        steps[is_blank] = 0
        present = (~is_blank).astype(float)
        costs = self.prices + steps @ self.slopes.T + present @ self.offsets.T
        estimates = self.fills[costs.argmin(axis=1)]
        if len(self.loadings):
            scores = factor_scores((steps - estimates) * present, present, self.readings, self.loadings)
            estimates += _products(scores, self.loadings.T)

        places, columns = np.nonzero(is_blank)
        phases = _products(steps[:, : len(self.stirs)], self.stirs[None])[:, 0]
        waves = np.arcsin(np.sin(phases[places] * self.frequencies[columns]))
        scattered = estimates[places, columns] + waves * self.amplitudes[columns]
        points[rows[places], columns] = scattered * self.units[columns] + self.origins[columns]

    def moved(self, movements: Vector) -> "Estimator":
        """For a matrix to whose columns these have been added."""
        return replace(self, origins=self.origins + movements)

    def divided(self, unit: float) -> "Estimator":
        """For a matrix that has been divided by this."""
        return replace(self, origins=self.origins / unit, units=self.units / unit)


def factor_scores(residuals: Matrix, present: Matrix, readings: Matrix, loadings: Matrix) -> Matrix:
    """Rows × factors. Each is expected from what the earlier ones leave of the residuals, which are 0 for blanks."""
    scores = _products(residuals, readings)
    for factor, reading in enumerate(readings):
        overlaps = _products(present, reading * loadings[: factor + 1])
        explained = (scores[:, :factor] * overlaps[:, :factor]).sum(axis=1)
        scores[:, factor] = (scores[:, factor] - explained) / (1 + overlaps[:, factor])
    return scores


def _products(rows: Matrix, lines: Matrix) -> Matrix:
    """`rows @ lines.T`, whose last bits would depend on the number of cores."""
    return np.asarray(np.einsum("ij,kj->ik", rows, lines))


def estimator_from_centres(centres: Matrix) -> Estimator:
    """A row's blanks get the values of the centre that is nearest in its other cells, or of equal ones the first."""
    origins = centres.mean(axis=0)
    spreads = np.ptp(centres, axis=0)
    unit = spreads.max() or 1.0
    steps = (centres - origins) / unit
    has_say = most_telling(spreads)
    return Estimator(
        origins=origins,
        units=np.full(len(origins), unit),
        scatters=np.zeros(len(origins)),
        # Squared distances in this unit may be small, and the price must not outweigh them.
        prices=TIE_BREAK**2 * np.arange(len(centres)),
        slopes=-2 * steps * has_say,
        offsets=steps**2 * has_say,
        fills=steps,
        readings=np.empty((0, len(origins))),
        loadings=np.empty((0, len(origins))),
    )


def most_telling(strengths: Vector) -> Mask:
    """Which columns have a say, given how much the prototypes differ in each."""
    has_say = np.zeros(len(strengths), bool)
    has_say[np.argsort(-strengths, kind="stable")[:MOST_TELLING]] = True
    return has_say & (strengths > 0)
