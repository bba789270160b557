"""Takes the words for rare levels out of a recipe and its features: labels, and places in an order or a scale."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.model.small_groups import FEWEST
from core.prepare.features import Amount, Feature
from core.prepare.recipe import Recipe
from core.prepare.value_titles import ValueTitles
from core.prepare.values import is_amount
from core.run.result import Result
from core.table.codes import are_coded_levels, number_or_none
from core.table.levels import truth_of
from core.table.meaning import Point, Wording
from core.table.table import Column, level_key

#: Stands in for a rare level's name. It is part of a file, and so is not translated.
UNNAMED_LEVEL = "(unnamed category {number})"

_COUNTING = Progress(Text("Looking for small groups"), 0.0)


@dataclass(frozen=True, kw_only=True)
class Nameable:
    """Which of a column's levels may be named."""

    name: str
    #: By `level_key`: how many of the rows that are described have each level. One that no row of
    #: the table has is not listed.
    rows: Mapping[str, int]
    titles: ValueTitles
    #: Whether it is an amount. A scale keeps the words of steps that nobody chose, which another table may hold.
    is_amount: bool
    #: Whether the recipe was made for another table, in which such a step may have been one row's.
    is_borrowed: bool

    def allows(self, level: str, word: str) -> bool:
        """`word` is what the level is called. A code for "missing" may always be named."""
        rows = self.rows.get(level_key(level))
        if not level or (rows or 0) >= FEWEST or are_coded_levels([level], self.titles.choice.missing_codes)[0]:
            return True
        is_nobody_s = rows is None and not self.is_borrowed
        return self.is_amount and (is_nobody_s or self._is_stock_answer(word))

    def labels(self, value_labels: Mapping[str, str]) -> dict[str, str]:
        return {level: label for level, label in value_labels.items() if self.allows(level, label)}

    def wording(self, wording: Wording) -> Wording:
        order = tuple(level for level in wording.order if self.allows(level, level))
        return replace(wording, value_labels=self.labels(wording.value_labels), order=order)

    def points(self, points: tuple[Point, ...], stand_in: str) -> tuple[Point, ...]:
        """A level that is a number names nothing. `stand_in` takes the place of a word, and may count as {number}."""
        kept = []
        unnamed = 0
        for point in points:
            if number_or_none(point.level) is not None or self.allows(point.level, point.level):
                kept.append(point)
            else:
                unnamed += 1
                kept.append(Point(stand_in.format(number=unnamed), point.value))
        return tuple(kept)

    def feature(self, feature: Feature, stand_in: str) -> Feature:
        labelled = replace(feature, value_labels=self.labels(feature.value_labels))
        if isinstance(labelled, Amount):
            return replace(labelled, points=self.points(labelled.points, stand_in))
        return labelled

    def _is_stock_answer(self, word: str) -> bool:
        """Such a word would be there whatever the rows said, as would a tick that repeats its column's name."""
        if self.titles.is_stock_scale and word in self.titles.words.values():
            return True
        return truth_of(word) is not None or level_key(word) in level_key(self.name)


def nameable_levels(result: Result, names: list[str]) -> Task[dict[str, Nameable]]:
    """For those of these columns that have any words. The rows of small clusters do not count."""
    nameable = {}
    described_rows = result.rows[(result.sizes >= FEWEST)[result.fit.labels]]
    for name in names:
        worded = _worded_levels(result, name)
        if not worded:
            continue
        column = result.table.named[name]
        choice = result.recipe.columns[name]
        nameable[name] = Nameable(
            name=name,
            rows=_rows_by_level(column, worded, described_rows),
            titles=ValueTitles(result.recipe.wording(name), choice),
            is_amount=is_amount(column, choice),
            is_borrowed=result.refitted,
        )
        yield _COUNTING
    return nameable


def without_rare_words(recipe: Recipe, nameable: Mapping[str, Nameable], stand_in: str) -> Recipe:
    if not nameable:
        return recipe
    choices = dict(recipe.columns)
    for name, levels in nameable.items():
        choices[name] = replace(choices[name], points=levels.points(choices[name].points, stand_in))
    wordings = {name: levels.wording(recipe.wording(name)) for name, levels in nameable.items()}
    return recipe.with_all_columns(choices, recipe.truth).with_wordings(wordings)


def _worded_levels(result: Result, name: str) -> list[str]:
    wording = result.recipe.wording(name)
    feature = result.transform.named.get(name)
    scored = [point.level for point in result.recipe.columns[name].points]
    return [*wording.value_labels, *wording.order, *scored, *(feature.value_labels if feature else ())]


def _rows_by_level(column: Column, worded: Sequence[str], rows: Indices) -> dict[str, int]:
    """See `Nameable.rows`."""
    if column.values is not None:
        # An amount may have a million values, of which a few have labels.
        numbers = [number for number in map(number_or_none, worded) if number is not None]
        column = replace(column, values=np.where(np.isin(column.values, numbers), column.values, np.nan))
    categories = column.categories
    counts = categories.counts(rows)
    return dict(zip(map(level_key, categories.levels), counts.tolist(), strict=True))
