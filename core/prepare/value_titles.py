"""What a column's levels and the points of its scale are called."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from core.base.formatting import one_line, readable
from core.base.names import name_key
from core.base.text import tr
from core.prepare.meaning.scales import ranking_of
from core.prepare.recipe import ColumnChoice
from core.table.codes import are_coded_levels, number_or_none
from core.table.meaning import Wording
from core.table.table import level_key

#: Labelled numbers that lie farther apart than those of a scale from 0 to 10 only mark some amounts, such as an age
#: of "90 or more".
LONGEST_LABELLED_SCALE = 10
#: A label of nothing but these only holds a place, as between the ends of a scale.
_FILLERS = " .。…_-–—·"
#: The number that opens a label such as "5 - Very much" or "(1) Never".
_OWN_NUMBER = re.compile(r"[(\[]?(-?\d+)(?:[)\]:=]|\.(?!\d)|\s[-–=])\s*(?=[^\W\d])")


@dataclass(frozen=True)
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
        return self.choice.is_tick_box

    @property
    def is_scale(self) -> bool:
        """Whether its `words` mark the steps of a scale."""
        if len(self.words) < 2:
            return False
        return bool(self.choice.points) or max(self.words) - min(self.words) <= LONGEST_LABELLED_SCALE

    @cached_property
    def is_stock_scale(self) -> bool:
        """Whether its words are those of a scale that the vocabulary knows."""
        return bool(self._heights)

    @cached_property
    def rises(self) -> bool:
        """Whether a higher step is known to mean more. Codes may as well run from "Always" to "Never"."""
        return self.is_stock_scale and self._heights == sorted(self._heights)

    @cached_property
    def steps(self) -> list[float]:
        """The values that an answer can have, from the lowest, if there are points or it `is_scale`."""
        if self.choice.points or not self.is_scale:
            return sorted({point.value for point in self.choice.points})
        return sorted({*self.words, *range(math.ceil(min(self.words)), math.ceil(max(self.words)))})

    def with_unit(self, amount: str) -> str:
        """A currency's sign goes before the amount, and any other unit after it."""
        unit = self.unit
        if not unit or not amount[-1:].isdigit():
            return amount
        if unicodedata.category(unit[-1]) == "Sc":
            return f"-{unit}{amount[1:]}" if amount.startswith("-") else unit + amount
        return amount + unit if unit == "%" else f"{amount} {unit}"

    def heading(self, title: str) -> str:
        """The column's title over amounts that lack their unit."""
        if not self.unit or re.search(rf"(?<![^\W\d_]){re.escape(self.unit)}(?![^\W\d_])", title):
            return title
        return f"{title} ({self.unit})"

    def level(self, level: str) -> str:
        """Its label, with its code if another has that label too, or else the level itself."""
        return self._labels.get(level_key(level), level) if self._labels else level

    def levels(self, levels: Sequence[str]) -> list[str]:
        """As `level`, but also told from any of these levels that is spelled like the label."""
        if not self._labels:
            return list(levels)
        return told_apart([self.level(level) for level in levels], levels)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each level's place by its `level_key`, if the levels have an order."""
        by_points = [point.level for point in sorted(self.choice.points, key=lambda point: point.value)]
        return {level_key(level): place for place, level in enumerate(self.wording.order or by_points)}

    def place(self, level: str) -> int:
        """In the `order`. Any other level comes last."""
        return self.order.get(level_key(level), len(self.order))

    @cached_property
    def all_words(self) -> dict[float, list[str]]:
        """For a column that is taken as an amount: the values that have any words, from the lowest."""
        if self.is_tick_box:
            return {}
        if self.choice.points:
            values: Mapping[str, float | None] = dict(self.choice.points)
        else:
            values = {code: number_or_none(code) for code in self.wording.value_labels}
        levels = list(values)
        words_of: dict[float, list[str]] = defaultdict(list)
        for level in compress(levels, ~are_coded_levels(levels, self.choice.missing_codes)):
            value = values[level]
            word = _without_own_number(self.level(level), [value, number_or_none(level)])
            if value is not None and word.strip(_FILLERS) and number_or_none(word) is None:
                words_of[value].append(word)
        return dict(sorted(words_of.items()))

    @cached_property
    def words(self) -> dict[float, str]:
        """The first of each value's `all_words`."""
        return {value: words[0] for value, words in self.all_words.items()}

    def ticks(self, values: np.ndarray) -> dict[float, str]:
        """What to write at each step of an axis, if these values lie on a scale with words or are a tick box's."""
        if self.is_tick_box:
            by_value = sorted(self.choice.points, key=lambda point: point.value)
            return {value: tr("Ticked") if level else tr("Not ticked") for level, value in by_value}
        if not self.is_scale or ((values < self.steps[0]) | (values > self.steps[-1])).any():
            return {}
        return {step: self.words.get(step) or readable(step) for step in self.steps}

    def word_near(self, mean: float) -> str | None:
        """That of the nearest point or whole number, if it has any."""
        if not self.words or not math.isfinite(mean):
            return None
        if not self.choice.points:
            return self.words.get(math.floor(mean + 0.5))
        return self.words.get(min(reversed(self.steps), key=lambda value: abs(value - mean)))

    @cached_property
    def _heights(self) -> list[float]:
        """How much each of the `words` means. Empty unless the vocabulary knows that of all of them."""
        words = tuple(self.words.values())
        ranking = ranking_of(words)
        if ranking is None or ranking.no_answers:
            return []
        return [ranking.heights[word] for word in words]

    @cached_property
    def _labels(self) -> dict[str, str]:
        """By `level_key`."""
        labels = self.wording.value_labels
        codes = [code for code, label in labels.items() if one_line(label).strip(_FILLERS)]
        titles = told_apart([one_line(labels[code]) for code in codes], codes)
        return {level_key(code): title for code, title in zip(codes, titles, strict=True)}


def told_apart(titles: Sequence[str], codes: Sequence[str]) -> list[str]:
    """A label that reads like another title is followed by what it stands for."""
    if list(titles) == list(codes):
        return list(titles)
    counts = Counter(map(name_key, titles))
    return [
        title if title == code or counts[name_key(title)] == 1 else f"{title} ({code})"
        for title, code in zip(titles, codes, strict=True)
    ]


def _without_own_number(label: str, own_numbers: Sequence[float | None]) -> str:
    opening = _OWN_NUMBER.match(label)
    return label[opening.end() :] if opening and float(opening[1]) in own_numbers else label
