"""What each column is like within each cluster, and how that reads. `profiling` works these out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from core.analysis.areas import Areas
from core.base.arrays import Indices, Matrix, Vector
from core.base.formatting import percent
from core.base.text import tr
from core.prepare.degrees import latitude_text, longitude_text
from core.prepare.short_titles import short_word
from core.prepare.styles import shown
from core.prepare.titles import NO_TITLES, Titles
from core.prepare.value_titles import ValueTitles
from core.table.levels import truth_of

#: A variance of shares below this is rounding error.
NO_VARIANCE = 1e-12
#: A mean may lie this far outside its values, through rounding error.
ROUNDING = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class _ColumnProfile:
    name: str
    #: Whether the column was clustered on, rather than only describing the clusters.
    used: bool
    #: Whether another column says nearly the same, and speaks for this one in traits and rules.
    is_lesser_copy: bool = False
    #: Those of all the columns, since a short title depends on the others.
    titles: Titles = NO_TITLES

    @property
    def value_titles(self) -> ValueTitles:
        return self.titles.values(self.name)

    def heading(self, most: int | None = None) -> str:
        """The column's title in about so many characters, or else in full."""
        return self.titles.full(self.name) if most is None else self.titles.short(self.name, most)


@dataclass(frozen=True, eq=False, kw_only=True)
class AmountProfile(_ColumnProfile):
    #: The share of the column's variation that lies between the clusters.
    separation: float
    #: How to show its values; see `styles.shown`.
    style: str
    #: Each cluster's. NaN for one in which every cell is blank.
    means: Vector
    #: The mean and the standard deviation of all the rows that were clustered.
    mean: float
    deviation: float
    #: Whether its only values are 0 and 1.
    flag: bool
    #: On a scale, for each value that has a word: the share of each cluster's answers that are this one.
    answer_shares: Mapping[float, Vector] = field(default_factory=dict)
    #: Each cluster's deviation as a share of the table's. Only for clusters of pieces, which may share their means.
    spreads: Vector | None = None
    #: Each cluster's sum, in which a row counts as often as its case weight says. None for dates and places.
    totals: Vector | None = None

    @property
    def effects(self) -> Vector:
        """How many deviations each cluster's mean lies from the table's."""
        return np.nan_to_num((self.means - self.mean) / (self.deviation or 1))

    @property
    def is_on_a_scale(self) -> bool:
        """Whether every mean lies between two words of a scale."""
        words = self.value_titles.words
        if not self.value_titles.is_scale:
            return False
        return not ((self.means < min(words) - ROUNDING) | (self.means > max(words) + ROUNDING)).any()

    def heading(self, most: int | None = None) -> str:
        """With the unit."""
        title = super().heading(most)
        return self.value_titles.heading(title) if self._has_unit else title

    def number(self, cluster: int | None) -> str:
        """A cluster's mean for reading, or with None the table's."""
        mean = self._mean_of(cluster)
        if self.flag and np.isfinite(mean):
            return percent(mean)
        return shown(mean, self.style)

    def word(self, cluster: int | None) -> str | None:
        """What that mean is nearest to on a scale, or what a flag's share is the share of, unless that is "Yes"."""
        mean = self._mean_of(cluster)
        if not self.flag or not np.isfinite(mean):
            return self.value_titles.word_near(mean) if self.is_on_a_scale else None
        word = self.value_titles.words.get(1)
        return None if word is None or truth_of(word) else word

    def text(self, cluster: int | None, *, with_unit: bool = False) -> str:
        """The number and its word, such as "4.2 (Agree)"."""
        number = self.number(cluster)
        if word := self.word(cluster):
            return tr("{number} ({word})", number=number, word=short_word(word))
        return self.value_titles.with_unit(number) if with_unit and self._has_unit else number

    def centre(self, cluster: int) -> float | str | None:
        """A cluster's mean as a cell of an exported table."""
        mean = float(self.means[cluster])
        if np.isnan(mean):
            return None
        return shown(mean, "date") if self.style == "date" else mean

    @property
    def _has_unit(self) -> bool:
        return self.style == "number" and not self.flag

    def _mean_of(self, cluster: int | None) -> float:
        return self.mean if cluster is None else self.means[cluster]


@dataclass(frozen=True, eq=False, kw_only=True)
class CoordinateProfile(AmountProfile):
    """Of a place's latitude or longitude, as its `style` says. Its means are the centres on the globe.

    Longitudes run on across the date line, so that those on both sides of it are near each other.
    """

    areas: Areas

    def number(self, cluster: int | None) -> str:
        mean = self._mean_of(cluster)
        if not np.isfinite(mean):
            return shown(mean)
        return (latitude_text if self.style == "latitude" else longitude_text)(mean, self.areas.decimals)

    def centre(self, cluster: int) -> float | None:
        degrees = float((self.areas.latitudes if self.style == "latitude" else self.areas.longitudes)[cluster])
        return None if np.isnan(degrees) else degrees


@dataclass(frozen=True, eq=False, kw_only=True)
class CategoryProfile(_ColumnProfile):
    #: The share of the column's variation (its Gini impurity) that lies between the clusters.
    separation: float
    #: As they are shown: in their order if they have one, and otherwise the commonest first.
    #: Blanks, and all the rarest together, are levels too.
    levels: tuple[str, ...]
    #: Clusters × levels. Each cluster's add up to 1.
    shares: Matrix
    #: Each level's share of all the rows that were clustered.
    overall: Vector
    #: How many rows have each level, whatever they weigh.
    rows: Indices
    #: Whether the last level is that of all the rarest together, and none of those is the commonest anywhere.
    has_minor_others: bool = False

    @property
    def effects(self) -> Matrix:
        """How many deviations each level's share in each cluster lies from its share in the table."""
        variances = np.maximum(self.overall * (1 - self.overall), NO_VARIANCE)
        return (self.shares - self.overall) / np.sqrt(variances)

    def commonest(self, cluster: int | None) -> int:
        """Its place among the levels, for a cluster or the whole table. The others count if they may hide it."""
        shares = self.overall if cluster is None else self.shares[cluster]
        if self.has_minor_others and shares[:-1].any():
            return int(shares[:-1].argmax())
        return int(shares.argmax())

    def centre(self, cluster: int) -> str:
        """A cluster's commonest level."""
        return self.levels[self.commonest(cluster)]


Profile = AmountProfile | CategoryProfile


def used_areas(profiles: Sequence[Profile]) -> list[Areas]:
    """For each place that was clustered on, in the order of their names."""
    of_places = {each.areas.place: each.areas for each in profiles if isinstance(each, CoordinateProfile) and each.used}
    return [of_places[place] for place in sorted(of_places)]
