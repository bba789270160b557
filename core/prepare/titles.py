"""What a column, its levels and the points of its scale are called under a recipe."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from core.base.formatting import one_line, quoted_listing
from core.base.names import name_key
from core.base.text import tr
from core.prepare.codes import are_coded_levels, number_or_none
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.short_titles import short_titles
from core.table.meaning import Wording
from core.table.table import level_key, number_as_level

#: The most characters of a column's title in a sentence.
LONGEST_IN_A_SENTENCE = 60
#: A label of nothing but these only holds a place, as between the ends of a scale.
_FILLERS = " .。…_-–—·"
#: The number that opens a label such as "5 - Very much" or "(1) Never".
_OWN_NUMBER = re.compile(r"[(\[]?(-?\d+)(?:[)\]:=]|\.(?!\d)|\s[-–=])\s*(?=[^\W\d])")


@dataclass(frozen=True, eq=False)
class ValueTitles:
    """What one column's values are called."""

    wording: Wording = field(default_factory=Wording)
    choice: ColumnChoice = field(default_factory=ColumnChoice)

    @property
    def unit(self) -> str:
        """Points have none."""
        return "" if self.choice.points else one_line(self.wording.unit)

    @property
    def is_tick_box(self) -> bool:
        points = self.choice.points
        return len(points) == 2 and any(not point.level for point in points)

    def level(self, level: str) -> str:
        """Its label, with its code if another has that label too, or else the level itself."""
        return self._labels.get(level_key(level), level) if self._labels else level

    def levels(self, levels: Sequence[str]) -> list[str]:
        """As `level`, but also told from any of these levels that is spelled like the label."""
        if not self._labels:
            return list(levels)
        return _told_apart([self.level(level) for level in levels], levels)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each level's place by its `level_key`, if the levels have an order."""
        by_points = [point.level for point in sorted(self.choice.points, key=lambda point: point.value)]
        return {level_key(level): place for place, level in enumerate(self.wording.order or by_points)}

    def place(self, level: str) -> int:
        """In the `order`. Any other level comes last."""
        return self.order.get(level_key(level), len(self.order))

    @cached_property
    def words(self) -> dict[float, str]:
        """For a column that is taken as an amount: the values that have words, from the lowest."""
        if self.choice.points:
            values: Mapping[str, float | None] = dict(self.choice.points)
        else:
            values = {code: number_or_none(code) for code in self.wording.value_labels}
        levels = list(values)
        words_of: dict[float, list[str]] = defaultdict(list)
        for level in compress(levels, ~are_coded_levels(levels, self.choice.missing_codes)):
            value = values[level]
            word = _without_own_number(self.level(level), level)
            if value is not None and word and number_or_none(word) is None:
                words_of[value].append(word)
        return {value: " / ".join(words_of[value]) for value in sorted(words_of)}

    def word_near(self, mean: float) -> str | None:
        """That of the nearest point or whole number, if it has any."""
        if not self.words or not math.isfinite(mean):
            return None
        if not self.choice.points:
            return self.words.get(math.floor(mean + 0.5))
        highest_first = sorted((point.value for point in self.choice.points), reverse=True)
        return self.words.get(min(highest_first, key=lambda value: abs(value - mean)))

    @cached_property
    def _labels(self) -> dict[str, str]:
        """By `level_key`."""
        labels = self.wording.value_labels
        codes = [code for code, label in labels.items() if one_line(label).strip(_FILLERS)]
        titles = _told_apart([one_line(labels[code]) for code in codes], codes)
        return {level_key(code): title for code, title in zip(codes, titles, strict=True)}


class Titles:
    """What a recipe's columns are called. No two get the same title. Keep one for as long as its recipe."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._shorts: dict[int, dict[str, str]] = {}
        self._values: dict[str, ValueTitles] = {}

    def full(self, name: str) -> str:
        """The column's label, with its name if another column is called that too, or else its name."""
        return self._fulls.get(name, name)

    def short(self, name: str, most: int = LONGEST_IN_A_SENTENCE) -> str:
        """The part of `full` that differs from the other columns', in about so many characters at most."""
        if most not in self._shorts:
            self._shorts[most] = dict(zip(self._fulls, short_titles(list(self._fulls.values()), most), strict=True))
        return self._shorts[most].get(name, name)

    def quoted(self, names: Iterable[str], most: int = 5) -> str:
        """The first few columns' short titles, for a sentence."""
        return quoted_listing(map(self.short, names), most)

    def with_name(self, name: str) -> str:
        """For a tip: the full title, and under it the column's name if that is something else."""
        full = self.full(name)
        return name if full == name else "\n".join([full, tr("Column: {name}", name=name)])

    def values(self, name: str) -> ValueTitles:
        if name not in self._values:
            choice = self._recipe.columns.get(name, ColumnChoice())
            self._values[name] = ValueTitles(self._recipe.wording(name), choice)
        return self._values[name]

    @cached_property
    def _fulls(self) -> dict[str, str]:
        names = self._recipe.column_order
        labels = [one_line(self._recipe.wording(name).label) for name in names]
        titles = [label if any(map(str.isalpha, label)) else name for label, name in zip(labels, names, strict=True)]
        return dict(zip(names, _told_apart(titles, names), strict=True))


def _told_apart(titles: Sequence[str], codes: Sequence[str]) -> list[str]:
    """A label that reads like another title is followed by what it stands for."""
    if list(titles) == list(codes):
        return list(titles)
    counts = Counter(map(name_key, titles))
    return [
        title if title == code or counts[name_key(title)] == 1 else f"{title} ({code})"
        for title, code in zip(titles, codes, strict=True)
    ]


def _without_own_number(label: str, level: str) -> str:
    opening = _OWN_NUMBER.match(label)
    return label[opening.end() :] if opening and number_as_level(float(opening[1])) == level else label
