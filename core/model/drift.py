"""Whether a column of amounts has changed its units or moved since the clusters were made."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.formatting import readable
from core.base.notices import Notice
from core.base.text import Text, tr
from core.prepare.features import Amount
from core.prepare.short_titles import short_word
from core.prepare.styles import shown
from core.prepare.value_titles import ValueTitles

#: Percentiles are taken from this many rows. More would take longer to sort, and barely move them.
SAMPLE = 100_000
#: With fewer values than these, chance alone would too often look like a shift, or like other units.
FEWEST_FOR_A_SHIFT = 5
FEWEST_FOR_UNITS = 10
#: Sizes within this factor of each other count as alike. A lower one would take growth for a change of units.
ALIKE_FACTOR = 2
#: The median may move by this share of the original spread. A small table is allowed more, for chance.
MEDIAN_TOLERANCE = 0.2


class Percentiles(NamedTuple):
    """The same five that an `Amount` keeps."""

    p5: float
    p25: float
    median: float
    p75: float
    p95: float

    @property
    def spread(self) -> float:
        return self.p95 - self.p5

    @property
    def size(self) -> float:
        """How far from zero the values typically are."""
        return float(np.abs([self.p25, self.median, self.p75, self.p95]).mean())


def drift_notices(feature: Amount, name: str, values: Vector, value_titles: ValueTitles) -> list[Notice]:
    """At most one warning about the column that is called `name`, whose `values` now stand for the feature."""
    sample = values[spaced(len(values), SAMPLE)]
    sample = sample[~np.isnan(sample)]
    # A model that was passed on has no quantiles of a short column.
    if len(sample) < FEWEST_FOR_A_SHIFT or not feature.quantiles:
        return []
    then = Percentiles(*feature.quantiles)
    now = Percentiles(*np.percentile(sample, [5, 25, 50, 75, 95]))

    has_units = feature.style != "date" and not feature.points
    if has_units and len(sample) >= FEWEST_FOR_UNITS and _is_rescaled(then, now):
        text = Text(
            "“{name}” may be in other units: its values are about {factor} times what they were.",
            name=name,
            factor=readable(now.size / then.size, digits=2),
        )
        return [Notice(text, warning=True)]

    # The median of a column with few values jumps a long way when its counts change only a little.
    median_moved = not feature.discrete and _median_moved(then, now, len(sample))
    if median_moved or _middle_halves_are_apart(then, now):
        text = Text(
            "“{name}” has shifted: its median was {then} and is now {now}.",
            name=name,
            then=_median_text(then.median, feature, value_titles),
            now=_median_text(now.median, feature, value_titles),
        )
        return [Notice(text, warning=True)]
    return []


def _median_text(median: float, feature: Amount, value_titles: ValueTitles) -> str:
    number = shown(median, feature.style)
    word = value_titles.ticks(np.array([median])).get(median, number)
    if word != number:
        return tr("{number} ({word})", number=number, word=short_word(word))
    return value_titles.with_unit(number) if feature.style == "number" else number


def _is_rescaled(then: Percentiles, now: Percentiles) -> bool:
    """Other units multiply the size and the spread by one factor, where a shift changes only the size."""
    if 0 in (then.spread, now.spread, then.size, now.size):
        return False
    size_factor = now.size / then.size
    spread_factor = now.spread / then.spread
    return not _is_near_one(size_factor) and _is_near_one(spread_factor / size_factor)


def _is_near_one(factor: float) -> bool:
    return 1 / ALIKE_FACTOR < factor < ALIKE_FACTOR


def _median_moved(then: Percentiles, now: Percentiles, count: int) -> bool:
    allowed = then.spread * (MEDIAN_TOLERANCE + 1 / count**0.5)
    return allowed > 0 and abs(now.median - then.median) > allowed


def _middle_halves_are_apart(then: Percentiles, now: Percentiles) -> bool:
    return now.p75 < then.p25 or now.p25 > then.p75
